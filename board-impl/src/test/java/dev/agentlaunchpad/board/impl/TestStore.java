package dev.agentlaunchpad.board.impl;

import dev.agentlaunchpad.board.impl.internal.store.JsonFileStore;
import dev.agentlaunchpad.board.impl.internal.store.MemoryStore;
import dev.agentlaunchpad.board.impl.internal.store.jdbc.JdbcStore;
import dev.agentlaunchpad.board.impl.internal.store.jdbc.PostgresUrl;
import dev.agentlaunchpad.board.spi.Store;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The stores that the one suite runs on. */
public enum TestStore {
  MEMORY,
  JSON,
  SQLITE,
  POSTGRES;

  /** Makes a new, empty store, and returns what points a builder at it. */
  public UnaryOperator<Boards.Builder> create(Path folder) {
    return switch (this) {
      case MEMORY -> {
        Store store = new MemoryStore();
        yield builder -> builder.store(store);
      }
      case JSON -> builder -> builder.stateFile(folder.resolve("state.json"));
      case SQLITE -> builder -> builder.stateFile(folder.resolve("state.db"));
      case POSTGRES -> {
        String url = PostgresCluster.shared().url();
        String name = UUID.randomUUID().toString();
        yield builder -> builder.state(url).boardName(name);
      }
    };
  }

  /** A store without a board on top: in this folder, or for PostgreSQL at this URL. */
  public Store open(Path folder, @Nullable String url) {
    return switch (this) {
      case MEMORY -> new MemoryStore();
      case JSON -> new JsonFileStore(folder.resolve("state.json"), warning -> {});
      case SQLITE -> JdbcStore.sqlite(folder.resolve("state.db"), /* readOnly= */ false);
      case POSTGRES -> JdbcStore.postgres(PostgresUrl.parse(url, Map.of()), "default");
    };
  }
}
