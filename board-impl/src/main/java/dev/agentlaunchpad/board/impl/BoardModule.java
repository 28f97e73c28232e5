package dev.agentlaunchpad.board.impl;

import dagger.Module;
import dagger.Provides;
import dev.agentlaunchpad.board.Admin;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.Queries;
import javax.inject.Singleton;

/**
 * Provides a board and its views to a singleton component that binds a {@link Boards.Builder}. The
 * board opens on first use; closing it is up to the host.
 */
@Module
public final class BoardModule {
  private BoardModule() {}

  @Provides
  @Singleton
  static Board board(Boards.Builder builder) {
    return builder.open();
  }

  @Provides
  static Planner planner(Board board) {
    return board.planner();
  }

  @Provides
  static Queries queries(Board board) {
    return board.queries();
  }

  @Provides
  static Admin admin(Board board) {
    return board.admin();
  }
}
