package dev.agentlaunchpad.board.impl;

import java.nio.file.Path;

/** Tests that need only the default store. */
public abstract class OnJsonFile extends BoardFixture {
  @Override
  protected TestStore store() {
    return TestStore.JSON;
  }

  protected Path stateFile() {
    return folder.resolve("state.json");
  }
}
