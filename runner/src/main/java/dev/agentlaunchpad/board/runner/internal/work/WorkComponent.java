package dev.agentlaunchpad.board.runner.internal.work;

import dagger.BindsInstance;
import dagger.Component;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.StopSignal;
import dev.agentlaunchpad.board.runner.internal.agent.ProgramSettings;
import java.time.Clock;
import javax.inject.Singleton;

/** Wires one worker. */
@Singleton
@Component
public interface WorkComponent {
  static Factory factory() {
    return DaggerWorkComponent.factory();
  }

  WorkLoop loop();

  @Component.Factory
  interface Factory {
    WorkComponent create(
        @BindsInstance Board board,
        @BindsInstance WorkSettings settings,
        @BindsInstance ProgramSettings programs,
        @BindsInstance StopSignal stop,
        @BindsInstance Clock clock,
        @BindsInstance Notices notices);
  }
}
