package dev.agentlaunchpad.board.runner.internal.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.RunOption;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.lease.WorkFinder;
import dev.agentlaunchpad.board.runner.internal.order.Scope;
import dev.agentlaunchpad.board.runner.internal.process.Child;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import dev.agentlaunchpad.board.runner.internal.process.SecretMask;
import dev.agentlaunchpad.board.runner.internal.process.Slot;
import dev.agentlaunchpad.board.runner.internal.process.Tail;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/**
 * Runs the operator's line when something newly needs a person, an agent retires or the run ends.
 * It has a thread of its own, so that a slow line holds up no work.
 */
@Singleton
final class Notifier {
  private static final Duration LIMIT = Duration.ofSeconds(30);
  private static final long LOOK_EVERY_MILLIS = 500;
  private static final int MOST_TASKS = 20;

  /** The events after which a task that needs a person needs one anew. */
  private static final Set<EventType> CAUSES =
      EnumSet.of(
          EventType.BLOCKED,
          EventType.FAILED,
          EventType.EXPIRED,
          EventType.REVIEW_REQUESTED,
          EventType.WAIT_REPORTED);

  private final Board board;
  private final @Nullable String line;
  private final Repository repository;
  private final SecretMask secrets;
  private final Scope scope;
  private final WorkFinder finder;
  private final Notices notices;
  private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
  private Set<String> told = Set.of();
  private boolean isStarted;
  private long lookedAtSequence = -1;
  private volatile boolean hasHeard;
  private volatile String stopReason = "";

  @Inject
  Notifier(
      Board board,
      RunSettings settings,
      Repository repository,
      SecretMask secrets,
      Scope scope,
      WorkFinder finder,
      Notices notices) {
    this.board = board;
    this.line = settings.options().get(RunOption.NOTIFY);
    this.repository = repository;
    this.secrets = secrets;
    this.scope = scope;
    this.finder = finder;
    this.notices = notices;
  }

  /** What needs a person already is not news. */
  @SuppressWarnings("FutureReturnValueIgnored") // It ends with the thread.
  void start() {
    if (line != null) {
      isStarted = true;
      newlyNeeded();
      notices.addListener(this::hear);
      thread.scheduleWithFixedDelay(this::look, 0, LOOK_EVERY_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  /** Returns once all has been told. */
  void end(String how) throws InterruptedException {
    if (isStarted) {
      thread.execute(this::look);
      thread.execute(() -> run("ended", (how + " " + stopReason).strip(), List.of()));
    }
    thread.shutdown();
    thread.awaitTermination(1, TimeUnit.HOURS);
  }

  private void hear(Notice notice) {
    hasHeard = true;
    if (notice.kind() == Notice.Kind.RETIRED) {
      thread.execute(() -> run("retired", notice.message(), List.of()));
    } else if (notice.kind() == Notice.Kind.STOPPING) {
      stopReason = notice.message();
    }
  }

  private void look() {
    try {
      List<Task> tasks = newlyNeeded();
      if (!tasks.isEmpty()) {
        String message =
            tasks.stream().limit(MOST_TASKS).map(Notifier::need).collect(joining("\n"));
        int more = tasks.size() - MOST_TASKS;
        run("needs_person", more > 0 ? message + "\nAnd " + more + " more." : message, tasks);
      }
    } catch (BoardException e) {
      // The main loop tells of a store that is away, and the next look catches up.
    }
  }

  private List<Task> newlyNeeded() {
    long sequence = board.queries().lastSequence();
    // The run may leave a review to a person without any event.
    if (sequence == lookedAtSequence && !hasHeard) {
      return List.of();
    }
    hasHeard = false;
    scope.catchUp();
    Map<String, Task> needed = new LinkedHashMap<>();
    for (Task task : board.queries().summary().needsAttention()) {
      if (scope.has(task) && !finder.goesOnWith(task)) {
        needed.put(cause(task) + " " + task.id(), task);
      }
    }
    Set<String> before = told;
    told = Set.copyOf(needed.keySet());
    lookedAtSequence = sequence;
    needed.keySet().removeAll(before);
    return List.copyOf(needed.values());
  }

  private long cause(Task task) {
    return board.queries().history(task.id(), PageRequest.first()).items().stream()
        .filter(event -> CAUSES.contains(event.type()))
        .mapToLong(Event::sequence)
        .findFirst()
        .orElse(0);
  }

  private static String need(Task task) {
    Gate gate = task.gate();
    String state =
        gate != null
            ? "waits at the gate " + Wire.word(gate)
            : "is " + (task.status() == Status.OPEN ? "stranded" : Wire.word(task.status()));
    String reason = task.reason();
    return Notices.gist(task.id() + " " + state + ": " + (reason == null ? task.title() : reason));
  }

  private static Object fields(Task task) {
    Map<String, Object> json = Json.object("id", task.id(), "title", task.title());
    Json.with(json, "status", Wire.word(task.status()), "gate", Wire.optionalWord(task.gate()));
    return Json.with(json, "reason", task.reason(), "pull_request", task.pullRequest());
  }

  private void run(String event, String message, List<Task> tasks) {
    List<Object> details = tasks.stream().map(Notifier::fields).toList();
    String input = Json.text(Json.object("event", event, "message", message, "tasks", details));
    Launch launch =
        new Launch(Launch.shell(requireNonNull(line)), repository.top(), repository.variables())
            .with("TASKBOARD_MESSAGE", secrets.mask(message));
    Tail output = new Tail(500);
    String failure;
    try (Slot slot = Slot.takeFree(repository.runnerFolder().resolve("notify"), "line")) {
      Child.Exit exit =
          new Child(slot, launch, new Child.Streams(secrets.mask(input) + "\n", output, null))
              .sparingLeftovers(true)
              .run(LIMIT, () -> true);
      if (exit.status() == 0) {
        return;
      }
      failure =
          exit.end() == Child.End.TIMED_OUT
              ? "was stopped after " + Notices.duration(LIMIT) + "."
              : "failed with status " + exit.status() + ".\n" + output.text();
    } catch (IOException | InterruptedException e) {
      failure = "could not run: " + e.getMessage();
    }
    notices.say(Notice.Kind.WARNING, Notices.gist(secrets.mask("The notify line " + failure)));
  }
}
