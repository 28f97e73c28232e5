package dev.agentlaunchpad.board.impl.internal.importing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the tasks of a plan that writes them as headings, such as {@code ### Task 3: Bake}. */
final class TaskHeadings {
  private static final Pattern TASK =
      Pattern.compile(
          "\\[?(?:(?iu:task|tarefa|tarea|tâche|aufgabe|задача|任务|任務|タスク|작업)[\\h_-]?#?"
              + "(?:[A-Z]{1,6}-?(?=\\d)|[A-Z](?=[:.]|\\h[-–—]))?|T[-_]?(?=\\d))"
              + "(?:\\d++[a-z]?+(?:\\.\\d++[a-z]?+){0,8}+|(?<=\\h[A-Z]))(?![a-zA-Z]|[-–~]T?\\d++[^:])");
  private static final Pattern DONE_TITLE =
      Pattern.compile(
          "^\\W*[✅✔✓]|: [✅✔✓]|[✅✔✓]\\W*$|^~~.+~~|[✅(\\[—–-]\\h?(?i:done|completed?)[])*]*$");
  private static final Pattern DONE_LINE =
      Pattern.compile("(?i)[-*\\h]*+status[*:\\h]++\\W*+(?:done|completed?)\\W*+");

  private TaskHeadings() {}

  /** The tasks by their line numbers. None if the file's tasks are its checkboxes. */
  static Map<Integer, ChecklistEntry> in(List<MarkdownLine> lines, Omissions omissions) {
    Map<Integer, ChecklistEntry> tasks = new HashMap<>();
    List<ChecklistEntry> outside = new ArrayList<>();
    List<String> hidden = new ArrayList<>();
    ChecklistEntry open = null;
    for (MarkdownLine line : lines) {
      boolean isCode = line.role() == MarkdownLine.Role.CODE;
      if (open != null && ends(open, line)) {
        open = null;
      }
      ChecklistEntry task =
          line.level() > 0 || (isCode && line.text().startsWith("##")) ? taskAt(line) : null;
      Checkbox box = isCode ? null : Checkbox.in(line.text());
      if (task != null && isCode) {
        hidden.add("line " + line.number());
      }
      if (task != null && !isCode && (open == null || !Objects.equals(open.id, task.id))) {
        tasks.put(line.number(), task);
        open = task;
      } else if (open != null) {
        open.body.add(line);
      } else if (box != null) {
        outside.add(new ChecklistEntry(line, box, box.text()));
      }
    }
    if (isChecklist(List.copyOf(tasks.values()), outside)) {
      return Map.of();
    }
    hidden.forEach(
        line -> omissions.add("Headings in code blocks or comments, which are not tasks", line));
    Set<String> ticked = new HashSet<>();
    outside.stream().filter(ChecklistEntry::isAllTicked).forEach(item -> ticked.add(item.id));
    boolean areIdsUnique =
        tasks.values().stream().map(t -> t.id).distinct().count() == tasks.size();
    for (ChecklistEntry task : tasks.values()) {
      while (!task.body.isEmpty()
          && task.body.get(task.body.size() - 1).text().matches("[-*_\\s]*+")) {
        task.body.remove(task.body.size() - 1);
      }
      task.isDone |= (areIdsUnique && ticked.contains(task.id)) || isDoneByItsText(task);
    }
    return tasks;
  }

  /** A rule right under a line of text makes a heading of it, which its writer did not mean. */
  private static boolean ends(ChecklistEntry task, MarkdownLine line) {
    return line.level() > 0
        && line.level() <= task.line.level()
        && (line.text().stripLeading().startsWith("#") || task.line.text().charAt(0) != '#')
        && !(line.level() == task.line.level() && line.heading().matches("\\W*+Step \\d.*"));
  }

  private static @Nullable ChecklistEntry taskAt(MarkdownLine line) {
    Checkbox box = Checkbox.in(line.heading());
    String text = box == null ? line.heading() : box.text();
    ChecklistEntry entry =
        new ChecklistEntry(line, box, text.replaceFirst("^[^\\p{L}\\p{N}*`\\[(]++", ""));
    Matcher label = TASK.matcher(entry.titleWithId.replace("`", ""));
    if (!label.lookingAt()) {
      return null;
    }
    entry.isTaskHeading = true;
    entry.isDone |= DONE_TITLE.matcher(text).find();
    entry.id = requireNonNullElse(entry.id, PlanSource.slug(label.group()));
    entry.title = entry.title.replaceFirst("^·\\h++", "");
    return entry;
  }

  /**
   * Such headings may also be the title of a checklist, one of its sections, or notes on its items.
   */
  private static boolean isChecklist(List<ChecklistEntry> tasks, List<ChecklistEntry> outside) {
    if (tasks.size() == 1) {
      MarkdownLine lone = tasks.get(0).line;
      if (lone.level() == 1
          || (!outside.isEmpty() && outside.get(0).line.number() < lone.number())) {
        return true;
      }
    }
    Set<String> ids = new HashSet<>();
    Set<String> series = new HashSet<>();
    for (ChecklistEntry task : tasks) {
      ids.add(task.id);
      series.add(ChecklistEntry.seriesOf(requireNonNull(task.id)));
    }
    return outside.stream()
            .map(item -> item.id)
            .filter(id -> id != null && !ids.contains(id))
            .filter(id -> series.contains(ChecklistEntry.seriesOf(id)))
            .count()
        >= tasks.size();
  }

  private static boolean isDoneByItsText(ChecklistEntry task) {
    List<String> texts =
        task.body.stream()
            .filter(line -> line.role() != MarkdownLine.Role.CODE)
            .map(MarkdownLine::text)
            .toList();
    List<Checkbox> steps = texts.stream().map(Checkbox::in).filter(Objects::nonNull).toList();
    return (task.box == null && !steps.isEmpty() && steps.stream().allMatch(Checkbox::isTicked))
        || texts.stream().limit(10).anyMatch(DONE_LINE.asMatchPredicate());
  }
}
