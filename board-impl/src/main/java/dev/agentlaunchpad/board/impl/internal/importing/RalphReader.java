package dev.agentlaunchpad.board.impl.internal.importing;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.TaskField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the {@code prd.json} of a Ralph loop, which takes one story at a time by priority. */
final class RalphReader {
  private RalphReader() {}

  /** Loops of people's own making have other names for the list, but keep {@code passes}. */
  static boolean recognizes(Map<String, ?> root) {
    return root.keySet().stream().anyMatch(key -> Loose.fold(key).equals("userstories"))
        || Stream.of("stories", "tasks")
            .anyMatch(
                key -> root.get(key) instanceof List<?> list && isStory(ForeignTask.keysOf(list)));
  }

  private static boolean isStory(Set<String> keys) {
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
    for (Object entry : root.list("userStories", "stories", "tasks")) {
      String place = "story " + (stories.size() + 1);
      ForeignTask story = new ForeignTask(draft, Loose.object(place, entry));
      stories.add(
          Checks.at(
              place, () -> readStory(draft, story.citing(source.footer()), stories.size() + 1)));
    }
    root.reportUnread();
    if (inOrder) {
      stories.sort(Comparator.comparing(story -> story.spec().priority()));
      Sequence sequence = new Sequence();
      for (ImportedTask story : stories) {
        List<String> unfinished = story.isFinished() ? List.of() : List.of(story.id());
        draft.imply(story.id(), sequence.next(story.id(), unfinished, /* isParallel= */ false));
      }
    }
  }

  private static ImportedTask readStory(ImportDraft draft, ForeignTask story, int position) {
    String id = story.text("id");
    if (id.isBlank()) {
      id = String.valueOf(position);
      draft.omissions.add("Stories without an id, which get their position as one", id);
    }
    story
        .named(id, story.text("title", "name"))
        .set(TaskField.PRIORITY, story.get("priority"))
        .dependingOn(story.dependencies())
        .describe(story.text("description"))
        .section("notes", "Notes")
        .criteria(
            story.list("acceptanceCriteria").stream()
                .map(ForeignTask::textOf)
                .filter(text -> !text.isBlank())
                .toList());
    return (story.flag("passes")
            ? story.status(Status.SUBMITTED, draft.format.marked("passes"))
            : story.status(story.text("status")))
        .add(List.of());
  }
}
