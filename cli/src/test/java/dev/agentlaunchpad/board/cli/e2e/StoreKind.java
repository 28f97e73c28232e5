package dev.agentlaunchpad.board.cli.e2e;

import java.nio.file.Path;
import java.util.Map;

/** The stores that processes can share. */
enum StoreKind {
  JSON;

  /** The variables that name a new, empty board. */
  Map<String, String> variables(Path folder) {
    return Map.of("STATE_FILE", folder.resolve("state.json").toString());
  }
}
