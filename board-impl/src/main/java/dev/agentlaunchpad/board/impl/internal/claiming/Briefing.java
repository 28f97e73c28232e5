package dev.agentlaunchpad.board.impl.internal.claiming;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Brief;
import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.EventRecord;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.Keys;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.model.Work;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers a task's brief. Each section has its own allowance, so that none crowds out another. */
public final class Briefing {
  private static final int DESCRIPTION_BYTES = 3000;
  private static final int CRITERIA_BYTES = 1600;
  private static final int DEPENDENCIES = 8;
  private static final int TITLE_BYTES = 80;
  private static final int SUMMARIES_BYTES = 1400;
  private static final int NOTES = 4;
  private static final int NOTES_BYTES = 1000;

  private final Ledger ledger;
  private final TaskRecord task;
  private boolean truncated;

  private record View(
      @Override @Nullable String description,
      @Override List<Criterion> criteria,
      @Override List<Brief.Dependency> dependencies,
      @Override List<Brief.Note> earlierAttempts,
      @Override List<Brief.Note> comments,
      @Override boolean isTruncated)
      implements Brief {}

  private record Delivered(
      @Override String id,
      @Override String title,
      @Override @Nullable String summary,
      @Override @Nullable String commitHash)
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
    Briefing briefing = new Briefing(ledger, task);
    return new View(
        briefing.cut(task.spec().description(), DESCRIPTION_BYTES),
        briefing.criteria(),
        briefing.dependencies(),
        briefing.notes(Index.ATTEMPTS.under(task.id())),
        briefing.notes(Index.COMMENTS.under(task.id())),
        briefing.truncated);
  }

  /** Every criterion is there, since each needs evidence. */
  private List<Criterion> criteria() {
    List<Criterion> all = task.spec().criteria();
    List<Criterion> criteria = new ArrayList<>();
    for (Criterion criterion : all) {
      criteria.add(
          Criterion.of(
              criterion.id(), requireNonNull(cut(criterion.text(), CRITERIA_BYTES / all.size()))));
    }
    return List.copyOf(criteria);
  }

  private List<Brief.Dependency> dependencies() {
    List<String> ids = task.spec().dependsOn();
    int shown = Math.min(ids.size(), DEPENDENCIES);
    truncated |= shown < ids.size();
    List<Brief.Dependency> dependencies = new ArrayList<>();
    for (String id : ids.subList(0, shown)) {
      TaskRecord dependency = ledger.find(id);
      if (dependency != null) {
        Work work = dependency.work();
        dependencies.add(
            new Delivered(
                id,
                requireNonNull(cut(dependency.spec().title(), TITLE_BYTES)),
                work == null ? null : cut(work.summary(), SUMMARIES_BYTES / shown),
                work == null ? null : work.commitHash()));
      }
    }
    return List.copyOf(dependencies);
  }

  private List<Brief.Note> notes(String index) {
    Deque<EventRecord> latest = new ArrayDeque<>();
    for (EventRecord event :
        ledger
            .events(index)
            .from(index + Keys.number(task.origin().afterEvent() + 1))
            .backwards()) {
      if (latest.size() == NOTES) {
        truncated = true;
        break;
      }
      latest.addFirst(event);
    }
    List<Brief.Note> notes = new ArrayList<>();
    for (EventRecord event : latest) {
      notes.add(
          new Remark(
              event.type(),
              event.time(),
              event.actor(),
              cut(event.text(), NOTES_BYTES / latest.size())));
    }
    return List.copyOf(notes);
  }

  /** Counts the bytes that the text takes in JSON, where a control character takes up to six. */
  private @Nullable String cut(@Nullable String text, int bytes) {
    int left = bytes;
    for (int i = 0; text != null && i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      int c = text.codePointAt(i);
      left -=
          c == '\n' || c == '"' || c == '\\' ? 2 : c < ' ' ? 6 : c < 0x80 ? 1 : c < 0x10000 ? 3 : 4;
      if (left < 0) {
        truncated = true;
        return text.substring(0, i) + "…";
      }
    }
    return text;
  }
}
