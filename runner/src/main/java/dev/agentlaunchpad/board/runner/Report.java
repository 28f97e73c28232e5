package dev.agentlaunchpad.board.runner;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.CheckResult;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.agent.Permissions;
import dev.agentlaunchpad.board.runner.internal.forge.ForgeText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a stretch of a board's event log comes to: what was finished, what was sent back, and what
 * it cost. It does not change once it is made.
 */
public final class Report {
  private static final int MOST_REMEMBERED = 256;

  /**
   * A task that was finished.
   *
   * @param title empty if the task has been deleted since
   * @param landedCommit the commit that holds its work on the target; null if it did not land
   * @param pullRequest the web address of its pull request, if it had one
   */
  public record Done(
      String taskId, String title, @Nullable String landedCommit, @Nullable String pullRequest) {}

  /**
   * A command, or a {@code tool(subject)}, that agents were not allowed.
   *
   * @param taskIds the tasks on which it was denied, earliest first
   * @param allow the patterns that would allow it; none if only the agent's own settings can
   */
  public record Denial(String what, List<String> taskIds, List<String> allow) {}

  /** One run of an agent, the check or a reviewer, which may have taken no time. */
  public interface ProgramRun extends CriticalPath.Segment {
    /** The job, check slot or reviewer in which it ran. */
    String agentId();

    /** How it ended, if it was a check. */
    @Nullable CheckResult checkResult();
  }

  private final Summary summary;
  private final List<Done> done = new ArrayList<>();
  private final List<Event> setbacks = new ArrayList<>();
  private final Map<String, Spent> byTask = new TreeMap<>();
  private final Map<String, Spent> byParent = new TreeMap<>();
  private final Map<String, Spent> byAgent = new TreeMap<>();
  private Spent total = Spent.NOTHING;
  private final Map<CheckResult, Integer> checks = new EnumMap<>(CheckResult.class);
  private final List<Event> flakyChecks = new ArrayList<>();
  private final Map<String, Set<String>> denials = new LinkedHashMap<>();
  private final CriticalPath criticalPath;
  private final List<ProgramRun> programRuns;

  private final Board board;
  private final Map<String, List<String>> ancestors = new HashMap<>();
  private final Map<String, List<String>> doneChildren = new HashMap<>();
  private final Map<String, Optional<Task>> recent = new HashMap<>();

  private Report(long sequence, Board board) {
    this.board = board;
    this.summary = board.queries().summary();
    Timeline timeline =
        new Timeline(id -> find(id).map(task -> task.gates().contains(Gate.REVIEW)).orElse(false));
    String cursor = Long.toString(sequence);
    while (cursor != null) {
      Page<Event> page =
          board
              .queries()
              .events(
                  EventFilter.builder().build(),
                  PageRequest.first(PageRequest.MAX_LIMIT).at(cursor));
      page.items().forEach(this::add);
      page.items().forEach(timeline::add);
      cursor = page.nextCursor();
    }
    this.criticalPath = timeline.criticalPath(this::prerequisitesOf);
    this.programRuns = timeline.programRuns();
  }

  /** Of the events after this {@linkplain Event#sequence sequence number}; 0 for the whole log. */
  public static Report after(long sequence, Board board) {
    return new Report(sequence, board);
  }

  /** The board as it stood when the report was made, with the tasks that need a person. */
  public Summary summary() {
    return summary;
  }

  /** Why the work of one of the {@link #setbacks} went back, on one line. */
  public static String gist(Event setback) {
    return Notices.gist(requireNonNullElse(setback.text(), ""));
  }

  /** The finished tasks, earliest first. */
  public List<Done> done() {
    return Collections.unmodifiableList(done);
  }

  /** The failures, expiries and rejections, earliest first. Each names its task. */
  public List<Event> setbacks() {
    return Collections.unmodifiableList(setbacks);
  }

  /** What all runs of programs took. */
  public Spent total() {
    return total;
  }

  /** What each task's runs took, in the order of the ids. */
  public Map<String, Spent> byTask() {
    return Collections.unmodifiableMap(byTask);
  }

  /** What the runs of each parent and of all tasks under it took, in the order of the ids. */
  public Map<String, Spent> byParent() {
    return Collections.unmodifiableMap(byParent);
  }

  /** What each agent's runs took, in the order of the ids. */
  public Map<String, Spent> byAgent() {
    return Collections.unmodifiableMap(byAgent);
  }

  /** How many runs of the check on tasks ended in each way, without the ways that none did. */
  public Map<CheckResult, Integer> checks() {
    return Collections.unmodifiableMap(checks);
  }

  /** The checks that passed on a commit that had failed, earliest first. Each names its task. */
  public List<Event> flakyChecks() {
    return Collections.unmodifiableList(flakyChecks);
  }

  /** What agents were not allowed, earliest first. */
  public List<Denial> denials() {
    return denials.entrySet().stream()
        .map(
            row ->
                new Denial(
                    row.getKey(), List.copyOf(row.getValue()), Permissions.toAllow(row.getKey())))
        .toList();
  }

  /** What ran where and when, in the order of their ends. */
  public List<ProgramRun> programRuns() {
    return programRuns;
  }

  /** Where the time went, and what would have shortened it. */
  public CriticalPath criticalPath() {
    return criticalPath;
  }

  /**
   * The body for one pull request of all that was finished: each task's summary, evidence and cost.
   * It closes those tasks' issues, and mentions nothing else. It reads the tasks from the board.
   */
  public String markdown() {
    List<Task> tasks =
        done.stream()
            .flatMap(task -> board.queries().find(task.taskId()).stream())
            .filter(task -> task.submission() != null)
            .toList();
    Set<String> reverted =
        tasks.stream().map(task -> task.spec().reverts()).filter(Objects::nonNull).collect(toSet());
    String closing =
        tasks.stream()
            .filter(task -> !reverted.contains(task.id()))
            .map(ForgeText::closing)
            .distinct()
            .collect(joining());
    List<String> sections =
        tasks.stream()
            .filter(task -> task.children().total() == 0 || byTask.containsKey(task.id()))
            .map(
                task ->
                    "### "
                        + ForgeText.markdown(ForgeText.title(task.title()))
                        + "\n\n"
                        + ForgeText.of(
                            task, byTask.getOrDefault(task.id(), Spent.NOTHING), text -> text))
            .toList();
    return ForgeText.body(
        "%d done, %d unfinished. In all: %s\n%s"
            .formatted(
                sections.size(), summary.unfinished().size(), ForgeText.effort(total), closing)
            .strip(),
        sections);
  }

  /** A task's events lie close together, so remembering a few tasks spares most reads. */
  private Optional<Task> find(String id) {
    if (recent.size() > MOST_REMEMBERED) {
      recent.clear();
    }
    return recent.computeIfAbsent(id, board.queries()::find);
  }

  private void add(Event event) {
    String id = event.taskId();
    if (id == null) {
      return;
    }
    switch (event.type()) {
      case RAN -> count(id, event);
      case FAILED, EXPIRED, REJECTED -> {
        // A lease on a gate runs out at no cost.
        if (event.type() != EventType.EXPIRED || event.status() != Status.IN_REVIEW) {
          setbacks.add(event);
        }
      }
      case SUBMITTED, APPROVED, RECOVERED -> {
        if (event.status() == Status.SUBMITTED) {
          Optional<Task> task = find(id);
          task.map(found -> found.spec().parent())
              .ifPresent(
                  parent -> doneChildren.computeIfAbsent(parent, k -> new ArrayList<>()).add(id));
          done.add(
              new Done(
                  id,
                  task.map(Task::title).orElse(""),
                  task.map(Task::submission).map(Submission::landedCommit).orElse(null),
                  task.map(Task::pullRequest).orElse(null)));
        }
      }
      default -> {}
    }
  }

  private void count(String taskId, Event run) {
    total = total.plus(run);
    run.denials()
        .forEach(what -> denials.computeIfAbsent(what, k -> new LinkedHashSet<>()).add(taskId));
    if (run.checkResult() != null) {
      checks.merge(run.checkResult(), 1, Integer::sum);
    }
    if (run.checkResult() == CheckResult.FLAKY) {
      flakyChecks.add(run);
    }
    count(byTask, taskId, run);
    count(byAgent, String.valueOf(run.actor()), run);
    for (String parent : ancestors.computeIfAbsent(taskId, this::parentsOf)) {
      count(byParent, parent, run);
    }
  }

  private static void count(Map<String, Spent> rows, String key, Event run) {
    rows.put(key, rows.getOrDefault(key, Spent.NOTHING).plus(run));
  }

  /** A parent's own attempts count with its children's. */
  private List<String> parentsOf(String taskId) {
    List<String> parents = new ArrayList<>();
    find(taskId)
        .ifPresent(
            task -> {
              parents.addAll(task.ancestors());
              if (task.children().total() > 0) {
                parents.add(taskId);
              }
            });
    return parents;
  }

  /** A task waits for its children, its dependencies and those of its ancestors. */
  private List<String> prerequisitesOf(String taskId) {
    List<String> awaited = new ArrayList<>(doneChildren.getOrDefault(taskId, List.of()));
    Stream.concat(Stream.of(taskId), parentsOf(taskId).stream())
        .flatMap(id -> find(id).stream())
        .forEach(task -> awaited.addAll(task.spec().dependsOn()));
    return awaited;
  }
}
