package dev.agentlaunchpad.board.impl.internal.importing;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the records of a Beads export, one issue each. */
final class BeadsReader {
  private static final List<Map.Entry<String, String>> SECTIONS =
      List.of(
          Map.entry("design", "Design"),
          Map.entry("acceptance_criteria", "Acceptance criteria"),
          Map.entry("notes", "Notes"));
  private static final Set<String> READ =
      Set.of(
          "_type",
          "id",
          "title",
          "description",
          "design",
          "acceptance_criteria",
          "notes",
          "status",
          "priority",
          "issue_type",
          "labels",
          "dependencies",
          "comments",
          "close_reason",
          "content_hash",
          "dependency_count",
          "dependent_count",
          "comment_count");

  private record Link(String type, String target) {}

  private final ImportDraft draft = new ImportDraft();

  /** For each issue, those whose children it waits for. */
  private final Map<String, List<String>> gates = new LinkedHashMap<>();

  private int records;

  /** Whether this is an issue as {@code bd list --json} prints it, and no task of ours. */
  static boolean isIssue(@Nullable Object entry) {
    return entry instanceof Map<?, ?> json && json.containsKey("issue_type");
  }

  void read(@Nullable Object entry) {
    records++;
    try {
      readRecord(Loose.object("it", entry));
    } catch (BoardException e) {
      Object id = entry instanceof Map<?, ?> json ? json.get("id") : null;
      String name = id == null ? "" : " \"" + Wire.clip(id.toString(), 60) + "\"";
      throw Checks.invalid("record " + records + name + ": " + e.getMessage());
    }
  }

  private void readRecord(Map<String, ?> json) {
    Fields fields = Fields.of(json);
    String type = requireNonNullElse(fields.optionalString("_type"), "issue");
    if (!type.equals("issue")) {
      draft.omissions.add("Records that are not issues", Wire.clip(type, 60));
      return;
    }
    String id = fields.string("id");
    String word = requireNonNullElse(fields.optionalString("status"), "open");
    if (word.equals("tombstone") || fields.flag("is_template")) {
      draft.omissions.add("Deleted issues and templates", id);
      draft.abandoned.add(id);
      return;
    }
    List<String> dependencies = dependencies(id, fields);
    TaskSpec spec =
        TaskSpec.builder(fields.string("title"))
            .id(id)
            // Some versions of Beads leave out a priority of 0.
            .priority((int) fields.integer("priority", 0, Integer.MAX_VALUE, 0))
            .dependsOn(dependencies)
            .description(Description.of(fields, SECTIONS))
            .labels(fields.strings("labels"))
            .kind(fields.optionalString("issue_type"))
            .chainId(draft.parents.get(id))
            .build();
    Status status = status(id, word);
    String note =
        requireNonNullElse(
            Checks.optionalText("close_reason", fields.optionalString("close_reason")),
            "Marked \"" + word + "\" in Beads.");
    draft.add(
        new ImportedTask(spec, status, status == Status.OPEN ? null : note, comments(fields)));
    draft.omissions.addFields(json, READ);
  }

  ImportDraft finish() {
    Map<String, List<String>> children = new HashMap<>();
    draft.parents.forEach(
        (child, parent) -> children.computeIfAbsent(parent, key -> new ArrayList<>()).add(child));
    gates.forEach(
        (id, parents) ->
            parents.forEach(p -> draft.imply(id, children.getOrDefault(p, List.of()))));
    draft.inheritDependencies();
    return draft;
  }

  private List<String> dependencies(String id, Fields fields) {
    List<String> blocking = new ArrayList<>();
    for (Link link : fields.objects("dependencies", BeadsReader::link)) {
      switch (link.type) {
        case "blocks" -> blocking.add(link.target);
        case "conditional-blocks" -> {
          blocking.add(link.target);
          draft.omissions.add("The condition of a conditional-blocks link, which just blocks", id);
        }
        case "waits-for" -> gates.computeIfAbsent(id, key -> new ArrayList<>()).add(link.target);
        case "parent-child" -> draft.parents.putIfAbsent(id, link.target);
        default ->
            draft.omissions.add(
                "Links of the type " + Wire.clip(link.type, 60) + ", which do not block",
                id + " to " + link.target);
      }
    }
    return blocking;
  }

  private static Link link(Map<String, ?> json) {
    Fields fields = Fields.of(json);
    return new Link(
        requireNonNullElse(fields.optionalString("type"), "blocks"),
        fields.string("depends_on_id"));
  }

  private static List<ImportedTask.Comment> comments(Fields issue) {
    return issue.objects("comments", Fields::of).stream()
        .filter(comment -> comment.has("text"))
        .map(
            comment ->
                new ImportedTask.Comment(
                    Checks.optionalId("author", comment.optionalString("author")),
                    Checks.text("a comment", comment.string("text"))))
        .toList();
  }

  private Status status(String id, String word) {
    return switch (Loose.fold(word)) {
      case "open" -> Status.OPEN;
      case "closed" -> Status.SUBMITTED;
      case "inprogress", "hooked" -> {
        draft.omissions.add("That work had begun, as nobody holds a lease; these are open", id);
        yield Status.OPEN;
      }
      case "blocked", "deferred" -> Status.BLOCKED;
      default -> {
        draft.omissions.add("The status \"" + Wire.clip(word, 60) + "\"; these are on hold", id);
        yield Status.BLOCKED;
      }
    };
  }
}
