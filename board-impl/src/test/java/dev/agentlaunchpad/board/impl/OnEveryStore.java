package dev.agentlaunchpad.board.impl;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** A part of the store suite: its tests run once on each store. */
@ParameterizedClass
@MethodSource("stores")
public abstract class OnEveryStore extends BoardFixture {
  @Parameter TestStore store;

  /** All of them, unless {@code -Dtaskboard.stores=MEMORY,JSON} names some. */
  static Stream<TestStore> stores() {
    String named = System.getProperty("taskboard.stores");
    return named == null
        ? Stream.of(TestStore.values())
        : Pattern.compile(",").splitAsStream(named).map(TestStore::valueOf);
  }

  @Override
  protected TestStore store() {
    return store;
  }
}
