package dev.agentlaunchpad.board.runner.internal.workspace;

import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.StopSignal;
import dev.agentlaunchpad.board.runner.internal.agent.ProgramSettings;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.process.Child;
import dev.agentlaunchpad.board.runner.internal.process.FailureOutput;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/**
 * Runs the project's own commands in a workspace: the setup, the check and hooks. Each call gives
 * null, or the failure with the lines that name it and the end of its output.
 */
public final class ProjectCommands {
  private final RunSettings settings;
  private final ProgramSettings programs;
  private final CopiedFiles copied;
  private final StopSignal stop;

  @Inject
  ProjectCommands(
      RunSettings settings, ProgramSettings programs, CopiedFiles copied, StopSignal stop) {
    this.settings = settings;
    this.programs = programs;
    this.copied = copied;
    this.stop = stop;
  }

  /** Whether a workspace may hold more than its commit after {@link #setUp}. */
  public boolean provideFiles(Workspace workspace) {
    return settings.setup() != null || !copied.paths().isEmpty() || !workspace.keep().isEmpty();
  }

  /** Copies the project's untracked files, and runs the setup. */
  public @Nullable String setUp(Workspace workspace, BooleanSupplier isWanted, OutputStream log)
      throws IOException, InterruptedException {
    copied.copyTo(workspace.folder());
    return runLine("setup", settings.setup(), workspace, isWanted, log);
  }

  public @Nullable String check(Workspace workspace, BooleanSupplier isWanted, OutputStream log)
      throws IOException, InterruptedException {
    return runLine("check", settings.check(), workspace, isWanted, log);
  }

  /** Throws {@link HeldLease.Abandoned} once it is no longer wanted, or the run is stopped. */
  public @Nullable String run(
      String what,
      List<String> words,
      Workspace workspace,
      BooleanSupplier isWanted,
      OutputStream log)
      throws IOException, InterruptedException {
    Map<String, String> variables = new HashMap<>(programs.environment());
    variables.putAll(workspace.variables());
    FailureOutput output = new FailureOutput();
    Child.Exit exit;
    try (OutputStream out = programs.secrets().masking(List.of(output, log))) {
      exit =
          new Child(
                  workspace.slot(),
                  new Launch(words, workspace.folder(), variables),
                  new Child.Streams("", out, null))
              .run(settings.checkTimeout(), () -> !stop.isRequested() && isWanted.getAsBoolean());
    }
    // Waiting for a stop would hold up the queue at every failure, and a retry leaves time for one.
    boolean mayBeSignalled = exit.status() > 128 || settings.checkRetries() == 0;
    if (exit.end() == Child.End.STOPPED || stop.cameWith(mayBeSignalled ? exit.status() : 0)) {
      throw new HeldLease.Abandoned();
    }
    String how =
        exit.end() == Child.End.TIMED_OUT
            ? "was stopped at the time limit of " + Notices.duration(settings.checkTimeout())
            : "failed with status " + exit.status();
    if (exit.status() == 0) {
      return null;
    }
    // A secret with colour codes inside it is whole only now that they are gone.
    return ("The " + what + " " + how + ".\n" + programs.secrets().mask(output.text())).strip();
  }

  private @Nullable String runLine(
      String what,
      @Nullable String line,
      Workspace workspace,
      BooleanSupplier isWanted,
      OutputStream log)
      throws IOException, InterruptedException {
    if (line == null) {
      return null;
    }
    String shown = Wire.clip(programs.secrets().mask(line), 200);
    return run(what + " `" + shown + "`", Launch.shell(line), workspace, isWanted, log);
  }
}
