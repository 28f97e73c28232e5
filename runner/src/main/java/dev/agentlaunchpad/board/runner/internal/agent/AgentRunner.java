package dev.agentlaunchpad.board.runner.internal.agent;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.SecretDigests;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.StateTracker;
import dev.agentlaunchpad.board.runner.internal.StopSignal;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.log.Logs;
import dev.agentlaunchpad.board.runner.internal.process.Child;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import dev.agentlaunchpad.board.runner.internal.process.SecretMask;
import dev.agentlaunchpad.board.runner.internal.process.Slot;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** Runs an agent's program on a claim, and works out how that went. */
public final class AgentRunner {
  /** A program that lets its task go needs a moment to exit. */
  private static final Duration AFTER_GIVING_UP = Duration.ofSeconds(2);

  /**
   * Where a program runs.
   *
   * @param exchange a fresh folder for its prompt and its result
   * @param variables those that it gets for running here
   * @param out where its output is shown or stored, with secrets masked
   * @param readable takes the same, but with an agent's stream told in words
   * @param sparesLeftovers whether what it leaves running may go on
   */
  public record Place(
      Slot slot,
      Path folder,
      Path exchange,
      Map<String, String> variables,
      OutputStream out,
      OutputStream err,
      OutputStream readable,
      boolean sparesLeftovers) {
    public static Place in(Workspace workspace, Path exchange, Logs.Log log) {
      return in(workspace, exchange, log.raw(), log.readable());
    }

    public static Place in(
        Workspace workspace, Path exchange, OutputStream raw, OutputStream readable) {
      return new Place(
          workspace.slot(),
          workspace.folder(),
          exchange,
          workspace.variables(),
          raw,
          raw,
          readable,
          /* sparesLeftovers= */ false);
    }
  }

  /**
   * What a program runs for.
   *
   * @param task null for a plan
   * @param input the stdin of the operator's own program; null for the prompt
   */
  public record Assignment(
      String agentId, @Nullable Task task, @Nullable String input, BooleanSupplier isWanted) {}

  private final ProgramSettings settings;
  private final StopSignal stop;
  private final Clock clock;
  private final StateTracker tracker;

  @Inject
  AgentRunner(ProgramSettings settings, StopSignal stop, Clock clock, StateTracker tracker) {
    this.tracker = tracker;
    this.clock = clock;
    this.settings = settings;
    this.stop = stop;
  }

  public static Path resultFile(Path exchange) {
    return exchange.resolve("result.json");
  }

  public AgentRun run(
      AgentProgram program, NextClaim claim, HeldLease lease, String prompt, Place place)
      throws IOException, InterruptedException {
    String input =
        settings.input() == null || program.dialect() != null
            ? null
            : settings.input().apply(claim);
    Assignment assignment =
        new Assignment(lease.agentId(), lease.task(), input, whileWanted(lease));
    AgentRun run = run(program, assignment, prompt, place);
    if (!run.result().ignored().isEmpty()) {
      lease.say(
          Notice.Kind.WARNING,
          "The result of "
              + lease.task().id()
              + " has keys that were ignored: "
              + Wire.clip(Notices.some(run.result().ignored()), 200)
              + ".");
    }
    return run;
  }

  public AgentRun run(AgentProgram program, Assignment assignment, String prompt, Place place)
      throws IOException, InterruptedException {
    Task task = assignment.task();
    Map<String, String> variables = new HashMap<>(settings.environment());
    if (task != null) {
      variables.putAll(settings.boardVariables());
    }
    variables.putAll(place.variables());
    // Only what the program is given counts, since a weak password can be found from its digest.
    variables.merge(SecretDigests.VARIABLE, SecretMask.in(variables).digests(), String::concat);
    Launch launch =
        new Launch(program.words(), place.folder(), variables)
            .with("TASKBOARD_AGENT", assignment.agentId())
            .with("TASKBOARD_TASK_ID", task == null ? "" : task.id())
            .with(
                "TASKBOARD_PROMPT",
                Files.writeString(place.exchange().resolve("prompt.md"), prompt).toString())
            .with("TASKBOARD_RESULT", resultFile(place.exchange()).toString());
    SecretMask secrets = settings.secrets();
    Narrative narrative = new Narrative(place.readable(), place.folder(), secrets);
    Observer seen = new Observer(program, settings, clock, narrative);
    tracker.watch(
        assignment.agentId(), () -> Optional.ofNullable(seen.action()), seen.transcript::usage);
    AgentDialect.Conversation talk;
    if (program.dialect() != null) {
      talk = program.dialect().open(launch, prompt, place.exchange(), seen.transcript);
    } else {
      String input = requireNonNullElse(assignment.input(), prompt);
      talk = new AgentDialect.Conversation(launch, Child.Input.of(input), seen.out);
    }

    Child.Exit exit;
    boolean isOwn = program.dialect() == null;
    Consumer<String> lines = isOwn ? narrative::printed : narrative::aside;
    OutputStream asItIs = isOwn ? place.readable() : OutputStream.nullOutputStream();
    try (narrative;
        OutputStream heard = talk.out();
        OutputStream out =
            secrets.masking(List.of(heard, place.out(), asItIs, Lines.ofText(lines)));
        OutputStream err =
            secrets.masking(
                List.of(seen.err, talk.err(), place.err(), asItIs, Lines.ofText(lines)))) {
      exit =
          new Child(place.slot(), talk.launch(), new Child.Streams(talk.in(), out, err))
              .sparingLeftovers(place.sparesLeftovers())
              .run(
                  settings.timeout(),
                  () ->
                      assignment.isWanted().getAsBoolean()
                          && !stop.isRequested()
                          && !seen.isStuck());
    }
    return seen.conclude(exit, stop.cameWith(exit.status()), resultFile(place.exchange()), task);
  }

  private BooleanSupplier whileWanted(HeldLease lease) {
    AtomicLong heldAtNanos = new AtomicLong(System.nanoTime());
    return () -> {
      HeldLease.Standing standing = lease.standing();
      if (standing != HeldLease.Standing.GIVEN_UP) {
        heldAtNanos.set(System.nanoTime());
      }
      return standing != HeldLease.Standing.LOST
          && System.nanoTime() - heldAtNanos.get() < AFTER_GIVING_UP.toNanos();
    };
  }
}
