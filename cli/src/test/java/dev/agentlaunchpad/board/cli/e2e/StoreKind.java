package dev.agentlaunchpad.board.cli.e2e;

import dev.agentlaunchpad.board.impl.PostgresCluster;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;

/** The stores that processes can share. */
enum StoreKind {
  JSON,
  SQLITE,
  POSTGRES;

  /** The variables that name a new, empty board. */
  Map<String, String> variables(Path folder) {
    return switch (this) {
      case JSON -> Map.of("STATE_FILE", folder.resolve("state.json").toString());
      case SQLITE -> Map.of("STATE_FILE", folder.resolve("state.db").toString());
      case POSTGRES ->
          Map.of(
              "STATE_FILE",
              PostgresCluster.shared().url(),
              "TASKBOARD_BOARD",
              UUID.randomUUID().toString());
    };
  }
}
