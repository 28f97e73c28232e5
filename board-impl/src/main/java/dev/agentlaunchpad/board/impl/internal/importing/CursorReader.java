package dev.agentlaunchpad.board.impl.internal.importing;

import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Loose;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a plan of Cursor's, whose tasks are the {@code todos} of its front matter. */
final class CursorReader {
  /** Each task carries the plan's text, unless the copies would come to more than this. */
  private static final int MOST_COPIED_CHARACTERS = 8_000_000;

  private CursorReader() {}

  /** Returns false, and adds nothing, if the file has no such list or an empty one. */
  static boolean read(ImportDraft draft, String text, PlanSource source, boolean inOrder) {
    List<String> lines = text.replaceFirst("^\\s*+(<!--.*-->\\s*+)?", "").lines().toList();
    int end = MarkdownLine.frontMatterEnd(lines);
    List<String> front = lines.subList(0, Math.max(end, 0));
    if (front.stream().noneMatch(line -> line.matches("\\h*+todos:\\h*+(\\[\\h*+[^]\\h].*)?"))) {
      return false;
    }
    ForeignTask plan = new ForeignTask(draft, BacklogFile.frontMatter(draft, source, front));
    List<ForeignTask> todos = todosOf(draft, plan);
    String body = String.join("\n", lines.subList(end + 1, lines.size())).strip();
    boolean fits = (long) body.length() * todos.size() <= MOST_COPIED_CHARACTERS;
    String context = (plan.text("overview") + "\n\n" + (fits ? body : "")).strip();
    for (ForeignTask todo : todos) {
      Checks.at("to-do " + (draft.tasks.size() + 1), () -> add(todo, context, source));
    }
    if (inOrder && todos.stream().allMatch(todo -> todo.dependencies().isEmpty())) {
      ListOrder.chain(draft, List.copyOf(draft.tasks.values()));
    }
    if (!todos.isEmpty() && body.lines().anyMatch(line -> Checkbox.in(line) != null)) {
      draft.omissions.add("Checkboxes below the front matter are not tasks: its todos are.");
    }
    return !todos.isEmpty();
  }

  /** A project has its to-dos in phases, and may repeat them at the top. */
  private static List<ForeignTask> todosOf(ImportDraft draft, ForeignTask plan) {
    List<ForeignTask> todos = new ArrayList<>();
    List<Object> entries = new ArrayList<>(plan.list("todos"));
    for (Object phase : plan.list("phases")) {
      entries.addAll(new ForeignTask(draft, Loose.object("a phase", phase)).list("todos"));
    }
    Set<List<String>> seen = new HashSet<>();
    for (Object entry : entries) {
      Object fields = entry instanceof String ? Map.of("content", entry) : entry;
      ForeignTask todo = new ForeignTask(draft, Loose.object("a to-do", fields));
      if (seen.add(List.of(todo.text("id"), todo.text("content", "title")))) {
        todos.add(todo);
      }
    }
    return todos;
  }

  private static ImportedTask add(ForeignTask todo, String context, PlanSource source) {
    String title = todo.text("content", "title").strip().replaceAll("\\s*\\n\\s*", " ");
    String id = todo.text("id").strip();
    return todo.citing(source.footer())
        .named(id.isEmpty() ? PlanSource.slug(title) : id, title)
        .dependingOn(todo.dependencies())
        .describe(todo.text("description"))
        .describe(context.isEmpty() ? "" : "This task is one part of this plan:\n\n" + context)
        .status(todo.text("status"))
        .add(List.of());
  }
}
