package dev.agentlaunchpad.board.impl.internal.importing;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.TaskField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the {@code prd.json} of a Ralph loop, which takes one story at a time by priority. */
final class RalphReader {
  private static final List<String> LIST_NAMES =
      List.of("userStories", "stories", "tasks", "features", "items");

  private RalphReader() {}

  /** Loops of people's own making have other names for the list, but keep {@code passes}. */
  static boolean recognizes(Map<String, ?> root) {
    return root.keySet().stream().anyMatch(key -> Loose.fold(key).equals("userstories"))
        || (root.get("stories") instanceof List<?> && !root.containsKey("tasks"))
        || LIST_NAMES.stream()
            .anyMatch(
                key -> root.get(key) instanceof List<?> list && isStory(ForeignTask.keysOf(list)));
  }

  static boolean isStory(Set<String> keys) {
    return keys.contains("passes") && ForeignTask.hasNoOwnField(keys);
  }

  static void read(ImportDraft draft, Map<String, ?> json, PlanSource source, boolean inOrder) {
    ForeignTask root = new ForeignTask(draft, json);
    source.nameIn(draft);
    String branch = root.text("branchName");
    if (!branch.isBlank()) {
      draft.planName = PlanSource.slug(branch.substring(branch.lastIndexOf('/') + 1));
    }
    List<ImportedTask> stories = new ArrayList<>();
    Map<String, Double> ranks = new HashMap<>();
    for (Object entry : root.list(LIST_NAMES.toArray(String[]::new))) {
      String place = "story " + (stories.size() + 1);
      ForeignTask story = new ForeignTask(draft, Loose.object(place, entry));
      ImportedTask task =
          Checks.at(
              place, () -> readStory(draft, story.citing(source.footer()), stories.size() + 1));
      stories.add(task);
      // A story that is put between two others has a priority such as 5.5, which no task can have.
      ranks.put(
          task.id(),
          story.get("priority") instanceof Number rank
              ? rank.doubleValue()
              : (double) task.spec().priority());
    }
    root.reportUnread();
    if (inOrder) {
      stories.sort(Comparator.comparing(story -> requireNonNull(ranks.get(story.id()))));
      ListOrder.chain(draft, stories);
    }
  }

  private static ImportedTask readStory(ImportDraft draft, ForeignTask story, int position) {
    String id = story.text("id");
    if (id.isBlank()) {
      id = String.valueOf(position);
      draft.omissions.add("Stories without an id, which get their position as one", id);
    }
    String title = story.text("title", "name");
    story
        .named(
            id, title.isBlank() ? story.text("description").lines().findFirst().orElse("") : title)
        .set(TaskField.PRIORITY, story.get("priority"))
        .dependingOn(story.dependencies())
        .describe(story.text("description"))
        .section("notes", "Notes")
        .criteria(
            story.list("acceptanceCriteria", "acceptance", "steps").stream()
                .map(RalphReader::criterion)
                .filter(text -> !text.isBlank())
                .toList());
    return (story.flag("passes")
            ? story.status(Status.SUBMITTED, draft.format.marked("passes"))
            : story.status(story.flag("blocked") ? "blocked" : story.text("status")))
        .add(List.of());
  }

  private static String criterion(Object entry) {
    return ForeignTask.textOf(
        entry instanceof Map<?, ?> fields
            ? Stream.of("description", "text", "criterion")
                .<Object>map(fields::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(entry)
            : entry);
  }
}
