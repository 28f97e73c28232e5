package dev.agentlaunchpad.board.impl.internal.importing;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.internal.Checks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The tree of a checklist's headings and checkboxes.
 *
 * <p>commonmark says which lines are headings and code. Nesting goes by indentation alone, since
 * people indent by less than Markdown asks and mean it all the same.
 */
final class ChecklistOutline {
  private static final int DEEPEST = 50;

  private final Omissions omissions;
  private final ChecklistEntry root =
      new ChecklistEntry(new MarkdownLine(0, "", MarkdownLine.Role.HEADING, 0), null, "");
  private final Deque<ChecklistEntry> sections = new ArrayDeque<>(List.of(root));
  private final Deque<ChecklistEntry> items = new ArrayDeque<>();
  private int boxesInCode;

  private ChecklistOutline(Omissions omissions) {
    this.omissions = omissions;
  }

  /** The innermost heading over all the tasks, or else an entry that stands for the file. */
  static ChecklistEntry of(List<MarkdownLine> lines, Omissions omissions) {
    ChecklistOutline outline = new ChecklistOutline(omissions);
    Map<Integer, ChecklistEntry> tasks = TaskHeadings.in(lines, omissions);
    if (tasks.isEmpty()) {
      lines.forEach(outline::read);
    } else {
      outline.readAround(tasks, lines);
    }
    ChecklistEntry top = outline.root;
    outline.prune(top);
    if (top.children.isEmpty()) {
      throw Format.unknown(
          "it has no checkboxes, such as \"- [ ] Write the parser\""
              + (outline.boxesInCode > 0
                  ? ", except in code blocks or comments, where they are not tasks."
                  : "."));
    }
    outline.settleDoubtfulIds();
    while (top.children.size() == 1 && top.children.get(0).isSection()) {
      top = top.children.get(0);
    }
    outline.arrange(top);
    return top;
  }

  private void read(MarkdownLine line) {
    if (line.role() == MarkdownLine.Role.HEADING) {
      enter(ChecklistEntry.heading(line));
      return;
    }
    Checkbox box = Checkbox.in(line.text());
    if (box != null && line.role() == MarkdownLine.Role.CODE) {
      boxesInCode++;
      omissions.add(
          "Checkboxes in code blocks or comments, which are not tasks", "line " + line.number());
      box = null;
    }
    if (box != null || !(line.text().isBlank() || line.role() == MarkdownLine.Role.CONTINUATION)) {
      while (!items.isEmpty() && items.element().line.indent() >= line.indent()) {
        items.pop();
      }
    }
    ChecklistEntry owner = items.isEmpty() ? sections.element() : items.element();
    if (box != null) {
      items.push(new ChecklistEntry(line, box, box.text()));
      owner.children.add(items.element());
      checkDepth(items.size(), line);
    } else if (!(items.isEmpty() && line.text().matches("[-=*_\\h]{3,}+"))) {
      owner.body.add(line);
    }
  }

  /** Reads a plan whose tasks are headings, where other headings only group them. */
  private void readAround(Map<Integer, ChecklistEntry> tasks, List<MarkdownLine> lines) {
    for (int i = 0; i < lines.size(); i++) {
      MarkdownLine line = lines.get(i);
      ChecklistEntry task = tasks.get(line.number());
      if (task != null) {
        enter(task);
        i += task.body.size();
      } else if (line.role() == MarkdownLine.Role.HEADING) {
        enter(ChecklistEntry.heading(line));
      } else if (!line.text().matches("[-=*_\\h]{3,}+")) {
        sections.element().body.add(line);
        if (line.role() != MarkdownLine.Role.CODE && Checkbox.in(line.text()) != null) {
          String place = sections.element().title;
          omissions.add(
              "Checkboxes outside the headings that are tasks, which are not tasks and stay in the file",
              place.isEmpty() ? "line " + line.number() : "under \"" + place + "\"");
        }
      }
    }
  }

  private void enter(ChecklistEntry section) {
    items.clear();
    while (sections.element().line.level() >= section.line.level()) {
      sections.pop();
    }
    sections.element().children.add(section);
    sections.push(section);
  }

  private static void checkDepth(int depth, MarkdownLine line) {
    if (depth > DEEPEST) {
      throw Checks.invalid("line " + line.number() + " is nested more than " + DEEPEST + " deep.");
    }
  }

  /** Takes out headings without tasks, checkboxes without a word, and copies. */
  private void prune(ChecklistEntry entry) {
    List<ChecklistEntry> kept = new ArrayList<>();
    for (ChecklistEntry child : entry.children) {
      prune(child);
      if (child.isSection() && child.children.isEmpty()) {
        omissions.add("Headings without tasks, whose text stays in the file", child.title);
      } else if (child.title.isEmpty() && child.id == null && child.isBare()) {
        omissions.add("Empty checkboxes", "line " + child.line.number());
      } else if (!kept.isEmpty() && isCopy(kept.get(kept.size() - 1), child)) {
        omissions.add(
            "Items written twice in a row, ticked if either is", requireNonNull(child.id));
        kept.add(joined(kept.remove(kept.size() - 1), child));
      } else {
        kept.add(child);
      }
    }
    entry.children = kept;
  }

  /** To tick an item, Kiro at times writes a copy of its first line above it. */
  private static boolean isCopy(ChecklistEntry copy, ChecklistEntry item) {
    return copy.isBare()
        && !item.isSection()
        && copy.id != null
        && copy.id.equals(item.id)
        && copy.title.equals(item.title);
  }

  private static ChecklistEntry joined(ChecklistEntry copy, ChecklistEntry item) {
    if (!copy.isAllTicked()) {
      return item;
    }
    copy.body.addAll(item.body);
    copy.children = item.children;
    return copy;
  }

  /** "S3 bucket" and "1.5 seconds" lead with an id only if another entry has one like it. */
  private void settleDoubtfulIds() {
    Map<String, Set<String>> idsBySeries = new HashMap<>();
    List<ChecklistEntry> all = root.all();
    for (ChecklistEntry entry : all) {
      if (entry.id != null) {
        idsBySeries
            .computeIfAbsent(ChecklistEntry.seriesOf(entry.id), series -> new HashSet<>())
            .add(entry.id);
      }
    }
    boolean isAlone = all.stream().filter(entry -> !entry.isSection()).count() == 1;
    for (ChecklistEntry entry : all) {
      if (entry.doubtfulSeries != null
          && !isAlone
          && idsBySeries.getOrDefault(entry.doubtfulSeries, Set.of()).size() < 2) {
        entry.dropId();
      }
    }
  }

  /** Folds a heading that is alone under another into it, and nests 1.1 under the 1 before it. */
  private void arrange(ChecklistEntry entry) {
    while (entry.children.size() == 1
        && entry.children.get(0).isSection()
        && entry.children.get(0).id == null) {
      ChecklistEntry only = entry.children.get(0);
      entry.body.add(only.line);
      entry.body.addAll(only.body);
      entry.children = only.children;
    }
    List<ChecklistEntry> flat = entry.children;
    flat.forEach(this::arrange);
    entry.children = new ArrayList<>();
    Deque<ChecklistEntry> numbered = new ArrayDeque<>();
    for (ChecklistEntry child : flat) {
      while (!numbered.isEmpty() && !isNumberedUnder(child, numbered.element())) {
        numbered.pop();
      }
      (numbered.isEmpty() ? entry : numbered.element()).children.add(child);
      numbered.push(child);
    }
  }

  private static boolean isNumberedUnder(ChecklistEntry child, ChecklistEntry parent) {
    return child.id != null && parent.id != null && child.id.startsWith(parent.id + ".");
  }
}
