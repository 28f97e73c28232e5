package dev.agentlaunchpad.board.runner.internal.agent;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.internal.PlainText;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.agent.AgentRun.Ending;
import dev.agentlaunchpad.board.runner.internal.process.Child;
import dev.agentlaunchpad.board.runner.internal.process.Tail;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is seen of one run of a program, and how that run is judged to have ended. */
final class Observer {
  private static final int TAIL_BYTES = 2000;
  private static final int TRY_AGAIN_LATER = 75;

  /** Claude is known to hang now and then after its result. */
  private static final Duration AFTER_FINISHING = Duration.ofSeconds(10);

  private record Ended(Ending ending, String how) {}

  final Tail out = new Tail(TAIL_BYTES);
  final Tail err = new Tail(TAIL_BYTES);

  /** It stays empty for the operator's own program. */
  final Transcript transcript;

  private final String name;
  private final @Nullable AgentDialect dialect;
  private final ProgramSettings settings;
  private final Clock clock;

  Observer(AgentProgram program, ProgramSettings settings, Clock clock, Narrative narrative) {
    this.name = program.name();
    this.dialect = program.dialect();
    this.settings = settings;
    this.clock = clock;
    this.transcript = new Transcript(clock, narrative);
  }

  /** What the program has last said or done, on one line. */
  @Nullable String action() {
    return transcript.narrative().action();
  }

  /** Whether nothing more is to be had from waiting for it. */
  boolean isStuck() {
    return transcript.hasBeenFinishedFor(AFTER_FINISHING) || transcript.isStalled();
  }

  AgentRun conclude(Child.Exit exit, boolean stopping, Path resultFile, @Nullable Task task) {
    boolean isCutShort =
        exit.end() != Child.End.EXITED && !transcript.hasBeenFinishedFor(AFTER_FINISHING);
    Transcript.Retry retry = transcript.retry();
    // A program that we stop reports that as its error, which hides the provider's.
    String error = retry != null && isCutShort ? retry.error() : transcript.error();
    Ended ended =
        stopping
            ? new Ended(Ending.STOPPED, "was stopped with its runner.")
            : isCutShort ? cutShort(exit, retry) : exited(Math.max(0, exit.status()), error);
    boolean hadItsChance = ended.ending() == Ending.SUCCEEDED || ended.ending() == Ending.FAILED;
    String fault = null;
    ResultFile result = null;
    try {
      result = ResultFile.read(resultFile, task, settings.secrets());
      if (result != null && result.gaveUp() != null) {
        fault = "gave up: " + Wire.clip(result.gaveUp(), TAIL_BYTES);
      } else if (result == null && dialect != null && ended.ending() == Ending.SUCCEEDED) {
        fault = "ended without writing its result file, so it has not finished.";
      }
    } catch (BoardException e) {
      fault = ended.how() + " Its result file was refused: " + e.getMessage();
    }
    int status = exit.status();
    if (fault != null && hadItsChance) {
      status = -1;
      ended = new Ended(Ending.FAILED, fault);
    }
    result = requireNonNullElse(result, ResultFile.NONE);
    List<String> denials = transcript.denials();
    String cause = name + " " + ended.how();
    if (ended.ending() == Ending.FAILED && !denials.isEmpty()) {
      cause += " It was denied: " + Notices.some(denials) + ".";
    }
    String said = transcript.words().strip();
    Usage used = transcript.usage();
    return new AgentRun(
        ended.ending(),
        status,
        cause,
        lastWords(requireNonNullElse(error, said)),
        requireNonNullElse(result.summary(), said.isEmpty() ? cause : said),
        result,
        exit.duration(),
        used.equals(Usage.UNKNOWN) ? result.usage() : used,
        ended.ending() == Ending.UNAVAILABLE ? resetsAt(requireNonNullElse(error, "")) : null,
        denials,
        isCutShort);
  }

  private Ended cutShort(Child.Exit exit, Transcript.@Nullable Retry retry) {
    boolean isLate = exit.end() == Child.End.TIMED_OUT;
    if (retry != null && (isLate || transcript.isStalled())) {
      return ended(Trouble.in(retry.error(), retry.status()).orElse(Trouble.OUTAGE));
    }
    return isLate
        ? new Ended(
            Ending.FAILED,
            "was stopped at the time limit of " + Notices.duration(settings.timeout()) + ".")
        : new Ended(Ending.STOPPED, "was stopped.");
  }

  private Ended exited(int status, @Nullable String error) {
    String how = "exited with status " + status;
    if (status == TRY_AGAIN_LATER) {
      return new Ended(Ending.UNAVAILABLE, how + ", to be tried again later.");
    }
    if (status >= 126 && err.text().endsWith(Child.NOT_STARTED)) {
      return new Ended(Ending.UNUSABLE, "could not be started.");
    }
    if (status == 0 && error == null && !transcript.awaitsTask()) {
      return new Ended(Ending.SUCCEEDED, how + ".");
    }
    Ended failed = new Ended(Ending.FAILED, status == 0 ? "reported an error." : how + ".");
    if (dialect == null) {
      return failed;
    }
    long httpStatus = Math.max(transcript.errorStatus(), dialect.httpStatus(status));
    return Trouble.in(requireNonNullElse(error, err.text()), httpStatus)
        .map(Observer::ended)
        .orElse(
            transcript.awaitsTask()
                ? new Ended(Ending.UNUSABLE, "could not open a session.")
                : failed);
  }

  private static Ended ended(Trouble trouble) {
    return new Ended(trouble.ending, trouble.how + ".");
  }

  private @Nullable Instant resetsAt(String error) {
    Instant stated = transcript.resetsAt();
    return stated != null
        ? stated
        : Trouble.resetIn(error, clock.instant().atZone(ZoneId.systemDefault()));
  }

  /** Each stream keeps its own end, so that a talkative one cannot push out the other's. */
  private String lastWords(String said) {
    String words =
        dialect == null
            ? out.text() + "\n" + err.text().replace(Child.NOT_STARTED, "")
            : said.isEmpty() ? err.text() : Wire.clip(said, TAIL_BYTES);
    // The loss of a colour code can make a secret whole.
    return settings.secrets().mask(words.lines().map(PlainText::of).collect(joining("\n"))).strip();
  }
}
