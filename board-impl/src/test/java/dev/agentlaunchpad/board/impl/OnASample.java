package dev.agentlaunchpad.board.impl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.Board;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;

/** Opens the sample of a released format on each store. In memory it restores the snapshot. */
abstract class OnASample extends OnEveryStore {
  Boards.Builder builder;
  Board board;

  abstract int format();

  @BeforeEach
  void openTheSample() throws IOException {
    clock.advance(Duration.between(clock.instant(), Instant.parse("2026-03-01T09:01:00Z")));
    builder = builder();
    switch (store()) {
      case MEMORY -> open(builder).admin().restore(new ByteArrayInputStream(sampleSnapshot()));
      case JSON -> Files.write(folder.resolve("state.json"), sample("state", "json"));
      case SQLITE -> Files.write(folder.resolve("state.db"), sample("schema", "db"));
      case POSTGRES -> {
        PostgresCluster cluster = PostgresCluster.shared();
        String database = cluster.newDatabase("");
        cluster.sql(database, new String(sample("schema", "sql"), UTF_8));
        builder.state(cluster.url(database)).boardName("default");
      }
    }
    board = open(builder);
  }

  byte[] sampleSnapshot() throws IOException {
    return sample("internal/snapshot/version", "json");
  }

  private byte[] sample(String name, String extension) throws IOException {
    try (InputStream in =
        OnASample.class.getResourceAsStream(name + "-" + format() + "." + extension)) {
      return in.readAllBytes();
    }
  }
}
