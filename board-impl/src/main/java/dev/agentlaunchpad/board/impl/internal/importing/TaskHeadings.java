package dev.agentlaunchpad.board.impl.internal.importing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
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

  private static final Pattern STEP = Pattern.compile("(?i)\\P{L}*?(?:step|phase|part)\\h\\d.*");
  private static final Pattern OVER_WORK =
      Pattern.compile(
          "(?i)\\P{L}*+(?:(?:implementation|proposed|detailed|required) )?"
              + "(?:tasks|steps|changes|plan|implementation)\\W*+");
  private static final Pattern OVER_CHECKS =
      Pattern.compile(
          "(?i)criteri|accept|verif|valida|\\btest|checks|review|quality|deliverable|completion"
              + "|of done|done when|before you|prerequisite");
  private static final Pattern CAPTION =
      Pattern.compile("[*\\p{L}][^:]{1,40}(?::\\**|\\*\\*)\\h*+");
  private static final int CAPTION_LEVEL = 7;

  private TaskHeadings() {}

  /** The tasks by their line numbers. None if the file's tasks are its checkboxes. */
  static Map<Integer, ChecklistEntry> in(List<MarkdownLine> lines, Omissions omissions) {
    Map<Integer, ChecklistEntry> tasks = in(lines, omissions, TaskHeadings::taskAt);
    Set<MarkdownLine> steps = tasks.isEmpty() ? stepsIn(lines, omissions) : Set.of();
    return steps.isEmpty()
        ? tasks
        : in(lines, omissions, line -> steps.contains(line) ? entryAt(line) : null);
  }

  private static Map<Integer, ChecklistEntry> in(
      List<MarkdownLine> lines,
      Omissions omissions,
      Function<MarkdownLine, @Nullable ChecklistEntry> taskAt) {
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
          line.level() > 0 || (isCode && line.text().startsWith("##")) ? taskAt.apply(line) : null;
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

  /**
   * The headings such as "Step 3", or "3." under "Tasks", of a plan whose checkboxes only check the
   * work. With no checkbox at all, such a file is as often a tutorial or a report.
   */
  private static Set<MarkdownLine> stepsIn(List<MarkdownLine> lines, Omissions omissions) {
    Set<MarkdownLine> steps = new HashSet<>();
    Set<MarkdownLine> work = new HashSet<>();
    boolean hasChecks = false;
    Deque<Map.Entry<Integer, MarkdownLine>> above = new ArrayDeque<>();
    for (MarkdownLine line : lines) {
      Checkbox box = line.role() == MarkdownLine.Role.CODE ? null : Checkbox.in(line.heading());
      if (box != null) {
        List<MarkdownLine> over =
            above.stream().filter(it -> it.getKey() > 1).map(Map.Entry::getValue).toList();
        // The checkboxes of "Phase 3: Testing" are work.
        if (over.stream()
            .anyMatch(it -> !steps.contains(it) && OVER_CHECKS.matcher(it.text()).find())) {
          hasChecks = true;
        } else {
          boolean hasId = new ChecklistEntry(line, box, box.text()).id != null;
          work.add(
              over.stream().filter(it -> !hasId && steps.contains(it)).findFirst().orElse(line));
        }
      } else if (line.level() > 0
          || (line.role() != MarkdownLine.Role.CODE && CAPTION.matcher(line.text()).matches())) {
        int level = line.level() > 0 ? line.level() : CAPTION_LEVEL;
        above.removeIf(it -> it.getKey() >= level);
        boolean isNumbered =
            line.heading().matches("\\W*+\\d++[.)].*")
                && !above.isEmpty()
                && OVER_WORK.matcher(above.element().getValue().heading()).matches();
        if (line.level() > 1 && (isNumbered || STEP.matcher(line.heading()).matches())) {
          steps.add(line);
        }
        above.push(Map.entry(level, line));
      }
    }
    if (hasChecks && work.isEmpty() && steps.size() < 2) {
      omissions.add(
          "The checkboxes all seem to be checks on work that the text describes. If so, empty the board with `taskboard reset`, and run `taskboard plan FILE`.");
    }
    return hasChecks && steps.size() > Math.max(1, 3 * work.size()) ? steps : Set.of();
  }

  private static @Nullable ChecklistEntry taskAt(MarkdownLine line) {
    ChecklistEntry entry = entryAt(line);
    return TASK.matcher(entry.titleWithId.replace("`", "")).lookingAt() ? entry : null;
  }

  private static ChecklistEntry entryAt(MarkdownLine line) {
    Checkbox box = Checkbox.in(line.heading());
    String text = box == null ? line.heading() : box.text();
    ChecklistEntry entry =
        new ChecklistEntry(line, box, text.replaceFirst("^[^\\p{L}\\p{N}*`\\[(]++", ""));
    Matcher label = TASK.matcher(entry.titleWithId.replace("`", ""));
    entry.isTaskHeading = true;
    entry.isDone |= DONE_TITLE.matcher(text).find();
    entry.id =
        requireNonNullElse(
            entry.id, label.lookingAt() ? PlanSource.slug(label.group()) : entry.slug());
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
