package dev.agentlaunchpad.board.runner.internal.agent;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.StopSignal;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.process.Child;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import dev.agentlaunchpad.board.runner.internal.process.SecretMask;
import dev.agentlaunchpad.board.runner.internal.process.Slot;
import dev.agentlaunchpad.board.runner.internal.process.Tail;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** Runs an agent's program on a claim, and works out how that went. */
public final class AgentRunner {
  private static final int TAIL_BYTES = 2000;
  private static final int TRY_AGAIN_LATER = 75;

  /** A program that lets its task go needs a moment to exit. */
  private static final Duration AFTER_GIVING_UP = Duration.ofSeconds(2);

  /** Claude is known to hang now and then after its result. */
  private static final Duration AFTER_FINISHING = Duration.ofSeconds(10);

  private static final Pattern LIMITED =
      Pattern.compile(
          "(?i)\\b(429|529)\\b|rate.?limit|usage limit|hit your .{0,20}limit|quota|overloaded|credit balance|resource.?exhausted");
  private static final Pattern LOGGED_OUT =
      Pattern.compile(
          "(?i)\\b401\\b|unauthorized|not logged in|/login|api.?key|auth(entication)?.?(error|failed)|auth method");

  /**
   * Where a program runs.
   *
   * @param exchange a fresh folder for its prompt and its result
   * @param variables those that it gets for running here
   * @param out where its output is shown or stored, with secrets masked
   * @param sparesLeftovers whether what it leaves running may go on
   */
  public record Place(
      Slot slot,
      Path folder,
      Path exchange,
      Map<String, String> variables,
      OutputStream out,
      OutputStream err,
      boolean sparesLeftovers) {
    public static Place in(Workspace workspace, Path exchange, OutputStream log) {
      return new Place(
          workspace.slot(),
          workspace.folder(),
          exchange,
          workspace.variables(),
          log,
          log,
          /* sparesLeftovers= */ false);
    }
  }

  private final ProgramSettings settings;
  private final StopSignal stop;

  @Inject
  AgentRunner(ProgramSettings settings, StopSignal stop) {
    this.settings = settings;
    this.stop = stop;
  }

  public static Path resultFile(Path exchange) {
    return exchange.resolve("result.json");
  }

  public AgentRun run(
      AgentProgram program, NextClaim claim, HeldLease lease, String prompt, Place place)
      throws IOException, InterruptedException {
    Map<String, String> variables = new HashMap<>(settings.environment());
    variables.putAll(settings.boardVariables());
    variables.putAll(place.variables());
    Launch launch =
        new Launch(program.words(), place.folder(), variables)
            .with("TASKBOARD_AGENT", lease.agentId())
            .with("TASKBOARD_TASK_ID", lease.task().id())
            .with(
                "TASKBOARD_PROMPT",
                Files.writeString(place.exchange().resolve("prompt.md"), prompt).toString())
            .with("TASKBOARD_RESULT", resultFile(place.exchange()).toString());
    Observer seen = new Observer(program, lease);
    Dialect.Conversation talk;
    if (program.dialect() != null) {
      talk =
          program.dialect().open(launch, prompt, place.exchange(), requireNonNull(seen.transcript));
    } else {
      String input = settings.input() == null ? prompt : settings.input().apply(claim);
      talk = new Dialect.Conversation(launch, Child.Input.of(input), seen.out);
    }
    Child.Exit exit;
    SecretMask secrets = settings.secrets();
    try (OutputStream heard = talk.out();
        OutputStream out = secrets.masking(List.of(heard, place.out()));
        OutputStream err = secrets.masking(List.of(seen.err, place.err()))) {
      Child.Streams streams = new Child.Streams(talk.in(), out, err);
      exit =
          new Child(place.slot(), talk.launch(), streams)
              .sparingLeftovers(place.sparesLeftovers())
              .run(settings.timeout(), seen::isWanted);
    }
    return seen.conclude(exit, stop.cameWith(exit.status()), resultFile(place.exchange()));
  }

  private record Ended(AgentRun.Ending ending, String how) {}

  /** What is seen of one run. */
  private final class Observer {
    final Tail out = new Tail(TAIL_BYTES);
    final Tail err = new Tail(TAIL_BYTES);
    final @Nullable Transcript transcript;
    private final AgentProgram program;
    private final HeldLease lease;
    private long heldAtNanos = System.nanoTime();

    Observer(AgentProgram program, HeldLease lease) {
      this.program = program;
      this.lease = lease;
      this.transcript = program.dialect() == null ? null : new Transcript();
    }

    boolean isWanted() {
      HeldLease.Standing standing = lease.standing();
      if (standing != HeldLease.Standing.GIVEN_UP) {
        heldAtNanos = System.nanoTime();
      }
      return !stop.isRequested()
          && standing != HeldLease.Standing.LOST
          && System.nanoTime() - heldAtNanos < AFTER_GIVING_UP.toNanos()
          && !hangsAfterFinishing();
    }

    AgentRun conclude(Child.Exit exit, boolean stopping, Path resultFile) {
      Ended ended =
          stopping
              ? new Ended(AgentRun.Ending.STOPPED, "was stopped with its runner")
              : classify(exit);
      int status = exit.status();
      ResultFile result = ResultFile.NONE;
      String refusal = "";
      try {
        result = ResultFile.read(resultFile, settings.secrets());
      } catch (BoardException e) {
        if (ended.ending() == AgentRun.Ending.SUCCEEDED
            || ended.ending() == AgentRun.Ending.FAILED) {
          status = -1;
          refusal = " Its result file was refused: " + e.getMessage();
          ended = new Ended(AgentRun.Ending.FAILED, ended.how());
        }
      }
      String cause = program.name() + " " + ended.how() + "." + refusal;
      String said = transcript == null ? "" : transcript.words().strip();
      Usage used = transcript == null ? Usage.UNKNOWN : transcript.usage();
      return new AgentRun(
          ended.ending(),
          status,
          cause,
          lastWords(said),
          requireNonNullElse(result.summary(), said.isEmpty() ? cause : said),
          result,
          exit.duration(),
          used.equals(Usage.UNKNOWN) ? result.usage() : used,
          transcript != null && ended.ending() == AgentRun.Ending.UNAVAILABLE
              ? transcript.resetsAt()
              : null,
          transcript == null ? List.of() : transcript.denials(),
          exit.end() != Child.End.EXITED && !hangsAfterFinishing());
    }

    private Ended classify(Child.Exit exit) {
      if (exit.end() == Child.End.TIMED_OUT) {
        return new Ended(
            AgentRun.Ending.FAILED,
            "was stopped at the time limit of " + Notices.duration(settings.timeout()));
      }
      if (exit.end() == Child.End.STOPPED && !hangsAfterFinishing()) {
        return new Ended(AgentRun.Ending.STOPPED, "was stopped");
      }
      int status = Math.max(0, exit.status());
      String how = "exited with status " + status;
      if (status == TRY_AGAIN_LATER) {
        return new Ended(AgentRun.Ending.UNAVAILABLE, how + ", to be tried again later");
      }
      if (status >= 126 && err.text().endsWith(Child.NOT_STARTED)) {
        return new Ended(AgentRun.Ending.UNUSABLE, "could not be started");
      }
      String error = transcript == null ? null : transcript.error();
      if (status == 0 && error == null) {
        return new Ended(AgentRun.Ending.SUCCEEDED, how);
      }
      // Only a known program's own error is searched: any other output may quote the project's.
      String reason =
          transcript == null
              ? ""
              : transcript.errorStatus() + " " + requireNonNullElse(error, err.text());
      if (LIMITED.matcher(reason).find()) {
        return new Ended(AgentRun.Ending.UNAVAILABLE, "met a rate limit or a quota");
      }
      return LOGGED_OUT.matcher(reason).find()
          ? new Ended(AgentRun.Ending.UNUSABLE, "is not logged in")
          : new Ended(AgentRun.Ending.FAILED, status == 0 ? "reported an error" : how);
    }

    /** Each stream keeps its own end, so that a talkative one cannot push out the other's. */
    private String lastWords(String said) {
      if (transcript == null) {
        return (out.text() + "\n" + err.text().replace(Child.NOT_STARTED, "")).strip();
      }
      String words = requireNonNullElse(transcript.error(), said);
      return words.isEmpty() ? err.text() : Wire.clip(words, TAIL_BYTES);
    }

    private boolean hangsAfterFinishing() {
      return transcript != null && transcript.hasBeenFinishedFor(AFTER_FINISHING);
    }
  }
}
