package dev.agentlaunchpad.board.runner.internal.run;

import dagger.BindsInstance;
import dagger.Component;
import dagger.Provides;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.runner.internal.FilePatterns;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.StateTracker;
import dev.agentlaunchpad.board.runner.internal.StopSignal;
import dev.agentlaunchpad.board.runner.internal.agent.ProgramSettings;
import dev.agentlaunchpad.board.runner.internal.destination.Destination;
import dev.agentlaunchpad.board.runner.internal.destination.LocalBranch;
import dev.agentlaunchpad.board.runner.internal.destination.RemoteBranch;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.forge.Forges;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.plan.PlanSession;
import dev.agentlaunchpad.board.runner.internal.process.SecretMask;
import dev.agentlaunchpad.board.runner.internal.workspace.CopiedFiles;
import java.time.Clock;
import javax.inject.Singleton;

/** Wires one run. */
@Singleton
@Component(modules = RunComponent.Bindings.class)
public interface RunComponent {
  static Factory factory() {
    return DaggerRunComponent.factory();
  }

  Dispatcher dispatcher();

  PlanSession planSession();

  @dagger.Module
  interface Bindings {
    @Provides
    static SecretMask secrets(ProgramSettings programs) {
      return programs.secrets();
    }

    @Provides
    @Singleton
    static Destination destination(Target target, LocalBranch local, RemoteBranch remote) {
      return target.remote() == null ? local : remote;
    }
  }

  @Component.Factory
  interface Factory {
    RunComponent create(
        @BindsInstance Board board,
        @BindsInstance RunSettings settings,
        @BindsInstance ProgramSettings programs,
        @BindsInstance Repository repository,
        @BindsInstance Target target,
        @BindsInstance FilePatterns patterns,
        @BindsInstance CopiedFiles copied,
        @BindsInstance Forges forges,
        @BindsInstance Clock clock,
        @BindsInstance StateTracker tracker,
        @BindsInstance StopSignal stop,
        @BindsInstance Notices notices);
  }
}
