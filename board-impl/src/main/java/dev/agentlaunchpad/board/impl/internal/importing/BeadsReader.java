package dev.agentlaunchpad.board.impl.internal.importing;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.TaskField;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the records of a Beads export, one issue each.
 *
 * <p>There, a child waits for what blocks its parent, and is put off with a parent that has {@code
 * defer_until}. A parent's status holds no child up, and neither does a link to an unknown issue.
 */
final class BeadsReader {
  /** The types of Gas Town's own bookkeeping, which it also writes as labels: {@code gt:agent}. */
  private static final Set<String> NO_WORK =
      Set.of(
          "merge-request",
          "gate",
          "molecule",
          "message",
          "agent",
          "role",
          "rig",
          "event",
          "convoy");

  private static final String ON_HOLD = "Records that are no work to do now, which are on hold";

  /** A wait for the children of another issue: for all of them, or for any one. */
  private record Fanout(String waiter, String spawner, boolean isForAny) {}

  private final ImportDraft draft;
  private final List<Fanout> fanouts = new ArrayList<>();
  private final List<Map.Entry<String, String>> furtherParents = new ArrayList<>();
  private final Set<String> deferred = new HashSet<>();

  private BeadsReader(ImportDraft draft) {
    this.draft = draft;
  }

  static boolean recognizes(Set<String> keys, boolean isJsonLines) {
    boolean hasTimes = keys.contains("created_at") || keys.contains("updated_at");
    return ForeignTask.hasNoOwnField(keys)
        && !keys.contains("tasks")
        && (keys.contains("issue_type")
            || (isJsonLines
                && keys.containsAll(Set.of("id", "title", "status"))
                && (hasTimes || keys.contains("priority") || keys.contains("_type"))));
  }

  static void read(ImportDraft draft, List<?> records) {
    BeadsReader reader = new BeadsReader(draft);
    reader
        .newest(records)
        .forEach(
            (id, issue) ->
                Checks.at(
                    "issue \"" + Wire.clip(id, 60) + "\"", () -> reader.readIssue(id, issue)));
    reader.link();
    draft.keepParentsOfFinishedWorkOpen();
  }

  /** A union merge in git leaves both versions of an issue. */
  private Map<String, ForeignTask> newest(List<?> records) {
    Map<String, ForeignTask> issues = new LinkedHashMap<>();
    for (int i = 0; i < records.size(); i++) {
      Map<String, ?> json = new LinkedHashMap<>(Loose.object("record " + (i + 1), records.get(i)));
      // Taken out here, as ForeignTask would not tell this key from "type".
      String type = ForeignTask.textOf(json.remove("_type"));
      ForeignTask issue = new ForeignTask(draft, json);
      String id = issue.text("id");
      if (!type.isEmpty() && !type.equals("issue")) {
        draft.omissions.add("Records that are not issues", type);
      } else if (id.isBlank()) {
        draft.omissions.add("Records without an id", "record " + (i + 1));
      } else {
        issues.merge(
            id,
            issue,
            (earlier, later) -> {
              draft.omissions.add(
                  "The older record of an issue that has two; the newer counts", id);
              return time(earlier, "updated_at").isAfter(time(later, "updated_at"))
                  ? earlier
                  : later;
            });
      }
    }
    return issues;
  }

  private static Instant time(ForeignTask issue, String key) {
    try {
      return OffsetDateTime.parse(issue.text(key)).toInstant();
    } catch (DateTimeException e) {
      return Instant.MIN;
    }
  }

  /** Returns whether it became a task. */
  private boolean readIssue(String id, ForeignTask issue) {
    String word = issue.text("status");
    if (word.equals("tombstone") || issue.flag("is_template")) {
      draft.omissions.add("Deleted issues and templates", id);
      draft.abandoned.add(id);
      return false;
    }
    issue
        .named(id, issue.text("title"))
        // Some versions of Beads leave out a priority of 0.
        .set(TaskField.PRIORITY, requireNonNullElse(issue.get("priority"), 0))
        .describe(issue.text("description"))
        .section("design", "Design")
        .section("acceptance_criteria", "Acceptance criteria")
        .section("notes", "Notes")
        .set(TaskField.LABELS, issue.get("labels"))
        .set(TaskField.KIND, issue.get("issue_type", "type"))
        .status(word)
        .ignore("content_hash", "dependency_count", "dependent_count", "comment_count");
    if (issue.status().isFinal() && !issue.text("close_reason").isEmpty()) {
      issue.status(issue.status(), issue.text("close_reason"));
    }
    if (word.equals("pinned")) {
      draft.abandoned.add(id);
    }
    String hold = issue.status().isFinal() ? null : whyNeverReady(id, issue);
    if (hold != null) {
      issue.status(Status.BLOCKED, "In Beads it is " + hold + ", and so not ready.");
      draft.omissions.add(ON_HOLD, id + " (" + hold + ")");
    }
    readLinks(id, issue);
    issue.add(issue.comments());
    return true;
  }

  private @Nullable String whyNeverReady(String id, ForeignTask issue) {
    if (time(issue, "defer_until").isAfter(draft.now)) {
      deferred.add(id);
      return "deferred until " + issue.text("defer_until");
    }
    for (String type : NO_WORK) {
      if (issue.text("issue_type", "type").equals(type)
          || issue.list("labels").contains("gt:" + type)) {
        return "of the type " + type;
      }
    }
    return issue.flag("ephemeral", "wisp") ? "ephemeral" : issue.flag("pinned") ? "pinned" : null;
  }

  private void readLinks(String id, ForeignTask issue) {
    List<String> blocking = new ArrayList<>();
    String parent = issue.text("parent");
    for (Object entry : issue.list("dependencies")) {
      ForeignTask link = issue.part(entry, "depends_on_id");
      // `bd show --json` gives the other issue itself, with the link's type beside it.
      String target = link.text("depends_on_id", "id");
      String type = link.text("dependency_type", "type").replace('_', '-');
      switch (target.isEmpty() ? "without a target" : type) {
        case "", "blocks" -> blocking.add(target);
        case "conditional-blocks" -> {
          blocking.add(target);
          draft.omissions.add("The condition of a conditional-blocks link, which just blocks", id);
        }
        case "waits-for" ->
            fanouts.add(new Fanout(id, target, link.text("metadata").contains("any-children")));
        case "parent-child" -> {
          if (parent.isEmpty()) {
            parent = target;
          } else if (!parent.equals(target)) {
            furtherParents.add(Map.entry(id, target));
          }
        }
        default ->
            draft.omissions.add(
                "Links of the type " + Wire.clip(type, 60) + ", which do not block",
                id + " to " + target);
      }
    }
    issue.dependingOn(blocking).set(TaskField.PARENT, parent.isEmpty() ? null : parent);
  }

  private void link() {
    Map<String, List<String>> children = draft.children();
    for (Fanout fanout : fanouts) {
      List<String> awaited = children.getOrDefault(fanout.spawner, List.of());
      if (!fanout.isForAny) {
        draft.imply(fanout.waiter, awaited);
      } else if (awaited.stream().map(draft::get).noneMatch(ImportedTask::isFinished)) {
        draft.imply(fanout.waiter, awaited);
        draft.omissions.add(
            "Waits for any child of an issue, which now are for all", fanout.waiter);
      }
    }
    for (Map.Entry<String, String> link : furtherParents) {
      ImportedTask parent = draft.tasks.get(link.getValue());
      if (parent != null && !parent.isFinished()) {
        draft.imply(link.getKey(), draft.dependenciesFrom(parent));
      }
      draft.omissions.add(
          "Second parents, of which only the dependencies count",
          link.getValue() + " of " + link.getKey());
    }
    for (String id : List.copyOf(draft.tasks.keySet())) {
      List<String> open =
          children.getOrDefault(id, List.of()).stream()
              .filter(child -> !draft.get(child).isFinished())
              .toList();
      if (deferred.contains(id)) {
        open.forEach(child -> draft.omissions.add(ON_HOLD, child + " (part of " + id + ")"));
      } else if (!open.isEmpty()) {
        freeChildren(draft.get(id), open);
      }
    }
  }

  /** Takes children from a parent that would hold them here and does not there. */
  private void freeChildren(ImportedTask parent, List<String> children) {
    List<String> blockers =
        draft.dependenciesFrom(parent).stream()
            .filter(id -> draft.tasks.containsKey(id) && !draft.get(id).isFinished())
            .toList();
    boolean holds =
        parent.status() == Status.BLOCKED
            || (parent.spec().parent() != null && deferred.contains(parent.spec().parent()))
            || (parent.isFinished() && !blockers.isEmpty());
    if (holds) {
      children.forEach(child -> draft.imply(child, parent.isFinished() ? List.of() : blockers));
      draft.detach(parent.id(), children, "since it would hold them up here and does not in Beads");
    }
  }
}
