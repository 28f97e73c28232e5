package dev.agentlaunchpad.board.runner.internal.destination;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.agentlaunchpad.board.internal.PlainText;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.StopSignal;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.process.SecretMask;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import javax.inject.Inject;
import javax.inject.Singleton;

/** The remote of a run that pushes. Git has the person's credentials there, and never prompts. */
@Singleton
public final class Remote {
  private static final Duration FIRST_WAIT = Duration.ofMillis(200);
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(15);

  /** A race with another push, or a fault of the server's, looks like a refusal at first. */
  private static final int REFUSALS_IN_A_ROW = 3;

  private static final Pattern DENIED =
      Pattern.compile(
          "(?i)authentication failed|permission denied \\(|could not read (username|password)|returned error: 40[13]|denied to|repository (\\S+ )?not found|was archived|host key verification failed");

  public enum Outcome {
    DONE,
    /** The ref is not where it was expected, or is not there to fetch. */
    STALE,
    REFUSED,
    /** No answer came, so a push may or may not have taken effect. */
    ABSENT
  }

  /** What came of a call, with git's words unless it is done. */
  public record Result(Outcome outcome, String words) {
    public boolean isDone() {
      return outcome == Outcome.DONE;
    }
  }

  /** Ends the run, since no waiting mends it. */
  public static final class Refusal extends IOException {
    private static final long serialVersionUID = 1L;

    public Refusal(String message) {
      super(message);
    }
  }

  /** One try. */
  public interface Call {
    Result make() throws IOException;
  }

  private final Repository repository;
  private final Target target;
  private final SecretMask secrets;
  private final StopSignal stop;
  private final Notices notices;

  /** Held while the target's ref may change, so that a slow fetch cannot undo a later push. */
  private final Object targetLock = new Object();

  /** When the last fetch of each refspec that succeeded had begun. Guarded by that lock. */
  private final Map<String, Long> fetchedAtNanos = new HashMap<>();

  private volatile boolean isAway;

  @Inject
  Remote(
      Repository repository, Target target, SecretMask secrets, StopSignal stop, Notices notices) {
    this.repository = repository;
    this.target = target;
    this.secrets = secrets;
    this.stop = stop;
    this.notices = notices;
  }

  public boolean isUsed() {
    return target.remote() != null;
  }

  public String name() {
    return requireNonNull(target.remote());
  }

  /** It may hold a credential. */
  public String url() {
    return requireNonNullElse(repository.setting("remote." + name() + ".url"), name());
  }

  /** Brings the target up to date, and waits while the remote is away. */
  public void fetchTarget(Git git) throws IOException {
    long askedAt = System.nanoTime();
    Result result = await(() -> tryFetchTarget(git, askedAt));
    if (!result.isDone()) {
      throw refusal(result);
    }
  }

  /** One try, unless a fetch has begun since this time. */
  Result tryFetchTarget(Git git, long sinceNanos) throws IOException {
    return fetchWithTarget(git, sinceNanos, List.of());
  }

  /**
   * Moves the remote's branch if it is still at {@code from}. Waits while the remote is away, and
   * throws {@link HeldLease.Abandoned} once the lease has ended.
   */
  Result pushTarget(Git git, String commit, String from, BooleanSupplier isLeased)
      throws IOException {
    return await(
        () -> {
          synchronized (targetLock) {
            if (!isLeased.getAsBoolean()) {
              throw new HeldLease.Abandoned();
            }
            Result result = tryPush(git, commit, target.localRef(), from);
            if (result.isDone()) {
              git.ask("update-ref", "-m", "taskboard: land", target.ref(), commit);
            }
            return result;
          }
        });
  }

  /** One try. */
  public Result fetch(Git git, String... refspecs) throws IOException {
    return fetch(git, name(), secrets, refspecs);
  }

  /**
   * One try at making the refs under a local prefix those under a prefix of the remote's. The
   * target comes along, so that it is no older than they are.
   */
  public Result mirror(Git git, String theirs, String ours) throws IOException {
    return fetchWithTarget(git, System.nanoTime(), List.of("+" + theirs + "*:" + ours + "*"));
  }

  /** Callers that wait for the lock together share one fetch. */
  private Result fetchWithTarget(Git git, long sinceNanos, List<String> mirrored)
      throws IOException {
    List<String> refspecs = new ArrayList<>(mirrored);
    refspecs.add("+" + target.localRef() + ":" + target.ref());
    synchronized (targetLock) {
      if (fetchedAtNanos.getOrDefault(refspecs.get(0), sinceNanos) - sinceNanos > 0) {
        return new Result(Outcome.DONE, "");
      }
      long start = System.nanoTime();
      List<String> words = new ArrayList<>(refspecs);
      if (!mirrored.isEmpty()) {
        words.addAll(0, List.of("--prune", "--no-prune-tags"));
      }
      Result result = fetch(git, words.toArray(String[]::new));
      if (result.isDone()) {
        refspecs.forEach(refspec -> fetchedAtNanos.put(refspec, start));
      }
      return result;
    }
  }

  /** As {@link #tryPush}, and waits while the remote is away. */
  public Result push(Git git, String commit, String ref, String expected) throws IOException {
    return await(() -> tryPush(git, commit, ref, expected));
  }

  /**
   * Moves a ref only from where it is expected. A plain push would also succeed onto a branch that
   * was rewound, and restore what was dropped. A ref that is at the commit already counts as moved.
   *
   * @param commit empty to delete the ref
   * @param expected empty for a ref that must not exist
   */
  public Result tryPush(Git git, String commit, String ref, String expected) throws IOException {
    // Git LFS uploads its files from a hook, and we run none.
    if (!commit.isEmpty() && Files.isDirectory(repository.common().resolve("lfs/objects"))) {
      Git.Answer uploaded = unattended(git).ask("lfs", "push", name(), commit);
      if (!uploaded.isOk()) {
        // Git LFS has many words for a refusal, so the remote's answer tells one from an absence.
        boolean isThere = unattended(git).ask("ls-remote", name(), target.localRef()).isOk();
        Result failed = resultOf(uploaded, secrets);
        return isThere ? new Result(Outcome.REFUSED, failed.words()) : failed;
      }
    }
    return push(
        git, name(), secrets, "--force-with-lease=" + ref + ":" + expected, commit + ":" + ref);
  }

  /** One try. */
  public Result delete(Git git, List<String> refs) throws IOException {
    return push(git, name(), secrets, refs.stream().map(ref -> ":" + ref).toArray(String[]::new));
  }

  /** Repeats a call until the remote answers. Throws {@link HeldLease.Abandoned} at a stop. */
  public Result await(Call call) throws IOException {
    Duration wait = FIRST_WAIT;
    for (int tries = 1, refusals = 0; ; tries++) {
      Result result = call.make();
      refusals = result.outcome() == Outcome.REFUSED ? refusals + 1 : 0;
      if (result.outcome() != Outcome.ABSENT && (refusals == 0 || refusals == REFUSALS_IN_A_ROW)) {
        isAway = false;
        return result;
      }
      if (refusals == 0 && tries > 1 && !isAway) {
        isAway = true;
        notices.say(Notice.Kind.WAITING, "Waiting for " + name() + " to answer. " + result.words());
      }
      try {
        if (stop.comesWithin(wait)) {
          throw new HeldLease.Abandoned();
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new HeldLease.Abandoned();
      }
      wait = Collections.min(List.of(wait.multipliedBy(3).dividedBy(2), LONGEST_WAIT));
    }
  }

  public Refusal refusal(Result result) {
    return new Refusal(name() + " refuses: " + result.words());
  }

  static Result fetch(Git git, String remote, SecretMask secrets, String... refspecs)
      throws IOException {
    List<String> words =
        List.of(
            "fetch",
            "--quiet",
            "--no-tags",
            "--no-prune",
            "--no-write-fetch-head",
            "--no-write-commit-graph",
            "--no-recurse-submodules",
            "--refmap=",
            remote);
    return resultOf(unattended(git).ask(words, refspecs), secrets);
  }

  static Result push(Git git, String remote, SecretMask secrets, String... more)
      throws IOException {
    List<String> words =
        List.of("push", "--porcelain", "--no-follow-tags", "--recurse-submodules=no", remote);
    return resultOf(unattended(git).ask(words, more), secrets);
  }

  private static Result resultOf(Git.Answer answer, SecretMask secrets) {
    String refused =
        answer.output().lines().filter(line -> line.startsWith("!\t")).collect(joining(" "));
    String words =
        secrets.mask(
            (answer.errors() + " " + refused.replaceAll("!\t\\S*\t", ""))
                .replaceAll("(?m)^hint:.*|(?<=://)[^/@\\s]*@", "")
                .replaceAll("\\s+", " ")
                .strip());
    Outcome outcome;
    if (answer.isOk()) {
      outcome = Outcome.DONE;
    } else if (refused.contains("[rejected]") || words.contains("couldn't find remote ref")) {
      outcome = Outcome.STALE;
    } else if (refused.contains("[remote rejected]") || DENIED.matcher(words).find()) {
      outcome = Outcome.REFUSED;
    } else {
      outcome = Outcome.ABSENT;
    }
    return new Result(outcome, Wire.clip(PlainText.of(words), 1000));
  }

  /** Git has no terminal here, but these would open a window, or wait on a dead connection. */
  private static Git unattended(Git git) {
    return git.with(
            Map.of(
                "GIT_ASKPASS", "true", "SSH_ASKPASS_REQUIRE", "never", "GCM_INTERACTIVE", "never"))
        .configured("http.lowSpeedLimit=1", "http.lowSpeedTime=120");
  }
}
