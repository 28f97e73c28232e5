package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import dagger.BindsInstance;
import dagger.Component;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import java.util.List;
import javax.inject.Singleton;
import org.junit.jupiter.api.Test;

class BoardModuleTest {
  @Singleton
  @Component(modules = BoardModule.class)
  interface Host {
    Board board();

    Planner planner();

    @Component.Factory
    interface Factory {
      Host create(@BindsInstance Boards.Builder settings);
    }
  }

  @Test
  void hostComponentGetsOneBoardAndItsViews() {
    Host host = DaggerBoardModuleTest_Host.factory().create(Boards.builder().inMemory());

    host.planner().addTasks(List.of(TaskSpec.builder("Embed the board").build()));

    try (Board board = host.board()) {
      assertThat(board.listTasks()).extracting(Task::id).containsExactly("T1");
    }
  }
}
