package dev.agentlaunchpad.board.http.internal.web;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.http.internal.JsonObject;
import dev.agentlaunchpad.board.internal.PlainText;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.Payloads;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What was handed in for a task: the work that stands, and earlier rounds with their verdicts. */
final class Rounds {
  private static final int EARLIER = 20;
  private static final int CHARACTERS = 8_000;

  private Rounds() {}

  /** The work, with the runs of the check on it that are among these events. */
  static @Nullable Object current(Task task, List<Event> latest) {
    Submission work = task.submission();
    if (work == null) {
      return null;
    }
    List<Event> checks =
        latest.stream()
            .takeWhile(event -> event.type() != EventType.REVIEW_REQUESTED)
            .filter(event -> event.type() == EventType.RAN)
            .filter(event -> event.gate() == Gate.CHECK || event.gate() == Gate.LAND)
            .toList();
    return toJson(work, Integer.MAX_VALUE).with("checks", History.toJson(checks, CHARACTERS));
  }

  /** Newest first. */
  static Object earlier(Queries queries, Task task) {
    Page<Event> verdicts = queries.earlierHandIns(task.id(), PageRequest.first(EARLIER));
    Function<Event, Object> round =
        verdict ->
            toJson(requireNonNull(verdict.submission()), CHARACTERS)
                .with("verdict", History.toJson(verdict, CHARACTERS));
    return JsonObject.of("first", verdicts.items().stream().map(round).toList())
        .with("has_more", verdicts.nextCursor() != null);
  }

  private static JsonObject toJson(Submission work, int characters) {
    String summary = work.summary();
    return JsonObject.of("by", work.agentId())
        .with("at", Wire.time(work.submittedAt()))
        .with("commit", work.commitHash())
        .with("landed", work.landedCommit())
        .with("is_already_done", work.isAlreadyDone())
        .with("is_approved", work.approvedBy() != null)
        .with("summary", summary == null ? null : Markdown.of(Wire.clip(summary, characters)))
        .with("evidence", work.evidence().stream().map(each -> evidence(each, characters)).toList())
        .with("artifacts", work.artifacts().stream().map(Payloads::artifact).toList())
        .with("receipt", work.receipt().stream().map(Rounds::pass).toList());
  }

  private static Object evidence(Evidence entry, int characters) {
    return JsonObject.of("type", Wire.word(entry.type()))
        .with("criterion", entry.criterion())
        .with("value", Wire.clip(PlainText.of(entry.value()), characters));
  }

  private static Object pass(Submission.Pass pass) {
    return JsonObject.of("gate", Wire.word(pass.gate()))
        .with("by", pass.agentId())
        .with("note", pass.note() == null ? null : Wire.clip(pass.note(), CHARACTERS));
  }
}
