package dev.agentlaunchpad.board.impl.internal.claiming;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import dev.agentlaunchpad.board.Brief;
import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.EventRecord;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.model.Work;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Gathers a task's brief. Each section has its own allowance, so that none crowds out another. */
public final class Briefing {
  private static final int DESCRIPTION_BYTES = 3000;
  private static final int PARENT_BYTES = 500;
  private static final int CRITERIA_BYTES = 1600;
  private static final int DEPENDENCIES = 8;
  private static final int TITLE_BYTES = 80;
  private static final int SUMMARIES_BYTES = 1400;
  private static final int NOTES = 4;
  private static final int NOTES_BYTES = 1000;
  private static final int REVIEW_BYTES = 4000;
  private static final int HAND_IN_BYTES = 1000;
  private static final int EVIDENCE_ENTRIES = 8;

  /** How far back a note is looked for among events without one. */
  private static final int EVENTS_SEARCHED = 64;

  private final Ledger ledger;
  private final TaskRecord task;
  private final TextBudget budget = new TextBudget();

  private record View(
      @Override @Nullable String description,
      @Override List<Criterion> criteria,
      @Override Brief.@Nullable Parent parent,
      @Override List<Brief.Dependency> dependencies,
      @Override @Nullable Submission handIn,
      @Override List<Brief.Note> earlierAttempts,
      @Override List<Brief.Note> comments,
      @Override boolean isTruncated)
      implements Brief {
    @Override
    public boolean hasSubstance() {
      return description != null
          || !criteria.isEmpty()
          || parent != null
          || handIn != null
          || !comments.isEmpty()
          || earlierAttempts.stream().anyMatch(note -> isWritten(note.type(), note.text()));
    }
  }

  private record Whole(
      @Override String id, @Override String title, @Override @Nullable String description)
      implements Brief.Parent {}

  private record Delivered(
      @Override String id,
      @Override String title,
      @Override @Nullable String summary,
      @Override @Nullable String commitHash,
      @Override @Nullable String landedCommit)
      implements Brief.Dependency {}

  private record Remark(
      @Override EventType type,
      @Override Instant time,
      @Override @Nullable String actor,
      @Override @Nullable String text)
      implements Brief.Note {}

  private Briefing(Ledger ledger, TaskRecord task) {
    this.ledger = ledger;
    this.task = task;
  }

  public static Brief of(Ledger ledger, TaskRecord task) {
    return new Briefing(ledger, task).gather();
  }

  /** What others have said since this agent last claimed the task. */
  public static List<Brief.Note> newComments(Ledger ledger, TaskRecord task, String agentId) {
    List<EventRecord> comments = new ArrayList<>();
    if (ledger.eventsOf(task, Index.COMMENTS).first() != null) {
      for (EventRecord event : ledger.eventsOf(task, Index.HISTORY).backwards()) {
        boolean isOwn = agentId.equals(event.actor());
        if (comments.size() == NOTES || (isOwn && event.type() == EventType.CLAIMED)) {
          break;
        }
        if (!isOwn && event.type() == EventType.COMMENTED) {
          comments.add(event);
        }
      }
    }
    return new Briefing(ledger, task).notes(comments, DESCRIPTION_BYTES);
  }

  private Brief gather() {
    List<TaskRecord> ancestors = ledger.ancestors(task);
    List<EventRecord> attempts = latest(Index.ATTEMPTS, EVENTS_SEARCHED);
    // A review may comment on many lines, and the next attempt has to answer each.
    boolean isReviewed =
        attempts.stream()
            .anyMatch(
                event ->
                    event.type() == EventType.REJECTED
                        && event.gate() != Gate.CHECK
                        && event.gate() != Gate.LAND);
    return new View(
        budget.cut(task.spec().description(), DESCRIPTION_BYTES),
        criteria(),
        ancestors.isEmpty() ? null : parent(ancestors.get(0)),
        dependencies(ancestors),
        handIn(attempts),
        notes(attempts, isReviewed ? REVIEW_BYTES : NOTES_BYTES),
        notes(latest(Index.COMMENTS, NOTES + 1), NOTES_BYTES),
        budget.hasCut());
  }

  /** Every criterion is there, since each needs evidence. */
  private List<Criterion> criteria() {
    List<Criterion> all = task.spec().criteria();
    if (all.isEmpty()) {
      return all;
    }
    UnaryOperator<@Nullable String> cut =
        budget.sharing(CRITERIA_BYTES, all.stream().map(Criterion::text));
    return all.stream()
        .map(criterion -> Criterion.of(criterion.id(), requireNonNull(cut.apply(criterion.text()))))
        .toList();
  }

  private Brief.Parent parent(TaskRecord parent) {
    return new Whole(
        parent.id(), title(parent), budget.cut(parent.spec().description(), PARENT_BYTES));
  }

  private List<Brief.Dependency> dependencies(List<TaskRecord> ancestors) {
    Set<String> ids = new LinkedHashSet<>(task.spec().dependsOn());
    for (TaskRecord child : ledger.storedChildren(task)) {
      if (ids.size() > DEPENDENCIES) {
        break;
      }
      ids.add(child.id());
    }
    ancestors.forEach(ancestor -> ids.addAll(ancestor.spec().dependsOn()));
    if (ids.isEmpty()) {
      return List.of();
    }
    List<TaskRecord> shown =
        first(DEPENDENCIES, List.copyOf(ids)).stream()
            .map(ledger::find)
            .filter(Objects::nonNull)
            .toList();
    UnaryOperator<@Nullable String> cut =
        budget.sharing(
            SUMMARIES_BYTES,
            shown.stream().map(TaskRecord::work).filter(Objects::nonNull).map(Work::summary));
    List<Brief.Dependency> dependencies = new ArrayList<>();
    for (TaskRecord dependency : shown) {
      Work work = dependency.work();
      dependencies.add(
          work == null
              ? new Delivered(dependency.id(), title(dependency), null, null, null)
              : new Delivered(
                  dependency.id(),
                  title(dependency),
                  cut.apply(work.summary()),
                  work.commitHash(),
                  work.landedCommit()));
    }
    return List.copyOf(dependencies);
  }

  private @Nullable Submission handIn(List<EventRecord> attempts) {
    Work work = task.work();
    for (int i = 0; work == null && i < attempts.size(); i++) {
      work = attempts.get(i).details().work();
    }
    if (work == null) {
      return null;
    }
    List<Evidence> evidence = first(EVIDENCE_ENTRIES, work.evidence());
    List<@Nullable String> texts = new ArrayList<>();
    texts.add(work.summary());
    work.receipt().forEach(pass -> texts.add(pass.note()));
    evidence.stream().filter(Briefing::isProse).forEach(entry -> texts.add(entry.value()));
    UnaryOperator<@Nullable String> cut = budget.sharing(HAND_IN_BYTES, texts.stream());
    return work.abridged(
        cut.apply(work.summary()),
        evidence.stream()
            .map(
                entry ->
                    isProse(entry)
                        ? Evidence.of(
                            entry.type(),
                            entry.criterion(),
                            requireNonNull(cut.apply(entry.value())))
                        : entry)
            .toList(),
        cut);
  }

  /**
   * The latest few of these events, oldest first. Those with words push out those without, and an
   * answer brings its question along.
   */
  private List<Brief.Note> notes(List<EventRecord> newestFirst, int bytes) {
    if (newestFirst.isEmpty()) {
      return List.of();
    }
    List<EventRecord> kept = new ArrayList<>(newestFirst);
    kept.sort(Comparator.comparing(event -> !isWritten(event.type(), event.text())));
    kept = new ArrayList<>(first(NOTES, kept));
    for (EventRecord event : List.copyOf(kept)) {
      if (event.type() == EventType.UNBLOCKED) {
        newestFirst.stream()
            .filter(hold -> hold.type() == EventType.BLOCKED && hold.sequence() < event.sequence())
            .findFirst()
            .filter(not(kept::contains))
            .ifPresent(kept::add);
      }
    }
    kept.sort(Comparator.comparingLong(EventRecord::sequence));
    int share = TextBudget.share(bytes, kept.stream().map(EventRecord::text));
    return kept.stream()
        .<Brief.Note>map(
            event ->
                new Remark(
                    event.type(),
                    event.time(),
                    event.actor(),
                    budget.cutMiddle(event.text(), share)))
        .toList();
  }

  private List<EventRecord> latest(Index index, int count) {
    List<EventRecord> events = new ArrayList<>();
    for (Iterator<EventRecord> all = ledger.eventsOf(task, index).backwards().iterator();
        events.size() < count && all.hasNext(); ) {
      events.add(all.next());
    }
    return events;
  }

  private <T> List<T> first(int count, List<T> all) {
    if (all.size() <= count) {
      return all;
    }
    budget.noteLeftOut();
    return all.subList(0, count);
  }

  private String title(TaskRecord other) {
    return requireNonNull(budget.cut(other.spec().title(), TITLE_BYTES));
  }

  /** The text of an expiry is the board's own. */
  private static boolean isWritten(EventType type, @Nullable String text) {
    return text != null && type != EventType.EXPIRED;
  }

  private static boolean isProse(Evidence entry) {
    return entry.type() == Evidence.Type.VERIFICATION;
  }
}
