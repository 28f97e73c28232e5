package dev.agentlaunchpad.board.runner.internal.queue;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.CheckResult;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.LruCache;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.RunState;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.StateTracker;
import dev.agentlaunchpad.board.runner.internal.attempt.Change;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.log.Logs;
import dev.agentlaunchpad.board.runner.internal.workspace.OwnRepository;
import dev.agentlaunchpad.board.runner.internal.workspace.ProjectCommands;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspaces;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** The workspaces in which checks run, each on a thread of its own. They are opened as needed. */
@Singleton
public final class CheckSlots implements AutoCloseable {
  private static final int REMEMBERED = 1000;

  /** The planner numbers its checks from 1. */
  private static final int OF_TARGET = 0;

  /**
   * How a check has ended.
   *
   * @param failure null unless it ran to its end and failed
   * @param trouble what kept it from running, if anything did
   */
  record Ended(
      int run, CheckResult result, @Nullable String failure, @Nullable Exception trouble) {}

  private final Board board;
  private final RunSettings settings;
  private final Target target;
  private final Workspaces workspaces;
  private final ProjectCommands commands;
  private final Logs logs;
  private final Notices notices;
  private final StateTracker tracker;

  /** The last used comes first, as its caches are the warmest. */
  private final Deque<Workspace> free = new ConcurrentLinkedDeque<>();

  private final Map<Integer, Thread> threads = new ConcurrentHashMap<>();
  private final Set<Integer> wanted = ConcurrentHashMap.newKeySet();

  /** Whether each of the latest commits has passed. */
  private final Map<String, Boolean> results = LruCache.of(REMEMBERED);

  @Inject
  CheckSlots(
      Board board,
      RunSettings settings,
      Target target,
      Workspaces workspaces,
      ProjectCommands commands,
      Logs logs,
      Notices notices,
      StateTracker tracker) {
    this.board = board;
    this.settings = settings;
    this.target = target;
    this.workspaces = workspaces;
    this.commands = commands;
    this.logs = logs;
    this.notices = notices;
    this.tracker = tracker;
  }

  /** Starts the check of the target before any claim. Its result is the failure, if any. */
  public FutureTask<Optional<String>> checkTarget(Commit tip)
      throws IOException, InterruptedException {
    Workspace slot = take();
    String words = "Checking " + target.branch() + " before any claim.";
    notices.say(Notice.Kind.CHECKING, slot.agentId(), null, words);
    tracker.begin(slot.agentId(), RunState.Step.CHECK, null);
    FutureTask<Optional<String>> result =
        new FutureTask<>(
            () -> {
              try {
                BooleanSupplier isWanted = () -> wanted.contains(OF_TARGET);
                OutputStream noLog = OutputStream.nullOutputStream();
                for (int retries = settings.checkRetries(); ; retries--) {
                  String failure = run(slot, tip.id(), tip.tree(), tip.id(), isWanted, noLog);
                  if (failure == null || retries == 0) {
                    return Optional.ofNullable(failure);
                  }
                }
              } finally {
                giveBack(slot);
              }
            });
    launch(OF_TARGET, slot, result);
    return result;
  }

  boolean hasPassed(String commit) {
    return settings.check() == null || results.getOrDefault(commit, false);
  }

  boolean hasFailed(String commit) {
    return !results.getOrDefault(commit, true);
  }

  /**
   * Starts the check of a commit that makes this change.
   *
   * @param isOnTarget whether its base is the target's tip, which a failure may then be down to
   */
  void start(
      int run, Task task, String commit, Change change, boolean isOnTarget, Consumer<Ended> done)
      throws IOException, InterruptedException {
    Workspace slot = take();
    tracker.begin(slot.agentId(), RunState.Step.CHECK, task);
    notices.tell(Notice.Kind.CHECKING, slot.agentId(), task, null);
    Runnable work =
        () -> {
          Ended ended;
          try {
            ended = check(run, slot, task, commit, change, isOnTarget);
          } catch (IOException | InterruptedException | RuntimeException e) {
            ended = new Ended(run, CheckResult.CANCELLED, null, e);
          }
          giveBack(slot);
          wanted.remove(run);
          threads.remove(run);
          done.accept(ended);
        };
    launch(run, slot, work);
  }

  private void launch(int run, Workspace slot, Runnable work) {
    wanted.add(run);
    Thread thread = new Thread(work, "taskboard-" + slot.agentId());
    threads.put(run, thread);
    thread.start();
  }

  void cancel(int run) {
    wanted.remove(run);
  }

  /** Cancels all checks, and waits for their end. */
  public void cancelAll() throws InterruptedException {
    wanted.clear();
    for (Thread thread : threads.values()) {
      thread.join();
    }
  }

  @Override
  public void close() throws IOException {
    for (Workspace slot : free) {
      workspaces.release(slot, /* isTidy= */ true);
    }
  }

  private Ended check(
      int run, Workspace slot, Task task, String commit, Change change, boolean isOnTarget)
      throws IOException, InterruptedException {
    Gate gate = requireNonNull(task.gate());
    BooleanSupplier isWanted = () -> wanted.contains(run);
    Commit base = change.base();
    long start = System.nanoTime();
    CheckResult result = hasFailed(commit) ? CheckResult.FLAKY : CheckResult.PASSED;
    String failure = null;
    String output = null;
    try (Logs.Log log = logs.open(task, Wire.word(gate) + " by " + slot.agentId())) {
      failure = run(slot, commit, change.tree(), base.id(), isWanted, log);
      output = failure != null ? failure : log.tail();
      if (failure != null && isOnTarget && !results.containsKey(base.id())) {
        log.heading("the same on " + target.branch() + " alone");
        run(slot, base.id(), base.tree(), base.id(), isWanted, log);
      }
      if (failure != null) {
        result = CheckResult.FAILED;
        failure =
            (hasFailed(base.id()) && isOnTarget
                    ? target.branch() + " fails without this work too. "
                    : "")
                + failure;
      }
    } catch (HeldLease.Abandoned e) {
      result = CheckResult.CANCELLED;
    }
    try {
      board
          .worker(slot.agentId())
          .recordCheck(
              task.id(), gate, Duration.ofNanos(System.nanoTime() - start), result, output);
    } catch (BoardException e) {
      notices.warnOnce("A check was not recorded. " + e.withoutAdvice().getMessage());
    }
    return new Ended(run, result, failure, null);
  }

  private @Nullable String run(
      Workspace slot,
      String commit,
      String tree,
      String base,
      BooleanSupplier isWanted,
      OutputStream log)
      throws IOException, InterruptedException {
    slot.reset(tree, new OwnRepository.Head(null, commit, target.branch(), base));
    String failure = commands.setUp(slot, isWanted, log);
    if (failure == null) {
      failure = commands.check(slot, isWanted, log);
    }
    results.put(commit, failure == null);
    return failure;
  }

  private Workspace take() throws IOException, InterruptedException {
    Workspace slot = free.pollFirst();
    return slot != null ? slot : workspaces.open("check");
  }

  private void giveBack(Workspace slot) {
    tracker.begin(slot.agentId(), RunState.Step.IDLE, null);
    free.addFirst(slot);
  }
}
