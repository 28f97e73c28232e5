package dev.agentlaunchpad.board.impl;

import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** A part of the store suite: its tests run once on each store. */
@ParameterizedClass
@EnumSource(TestStore.class)
public abstract class OnEveryStore extends BoardFixture {
  @Parameter TestStore store;

  @Override
  protected TestStore store() {
    return store;
  }
}
