package dev.agentlaunchpad.board.impl.internal.importing;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.ImportOption;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.TaskField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes tasks of a Markdown checklist, as Kiro, Spec Kit, OpenSpec and people write them. */
final class ChecklistReader {
  private static final int MOST_LINKS = 2_000_000;
  private static final Pattern DEPENDS_ON =
      Pattern.compile(
          "(?i)(?<!\\p{L})(?:depends(?: on)?|blocked[_ ]by|dep(?:s|endencies)?[*_]*:)([^);\\n]{1,400})");

  private final ImportDraft draft;
  private final List<MarkdownLine> lines;
  private final String footer;
  private final boolean inOrder;
  private final boolean bySection;

  /** The items so far whose ids have a digit, and so cannot be mistaken for words. */
  private final List<String> items = new ArrayList<>();

  private final Map<String, Integer> positions = new HashMap<>();
  private final Map<ChecklistEntry, List<String>> unfinished = new HashMap<>();
  private int links;

  private ChecklistReader(
      ImportDraft draft, String text, PlanSource source, Set<ImportOption> options) {
    this.draft = draft;
    this.lines = MarkdownLine.read(text);
    this.footer = source.footer();
    this.inOrder = !options.contains(ImportOption.PARALLEL);
    this.bySection = options.contains(ImportOption.BY_SECTION);
  }

  static void read(ImportDraft draft, String text, PlanSource source, Set<ImportOption> options) {
    source.nameIn(draft);
    if (!CursorReader.read(draft, text, source, !options.contains(ImportOption.PARALLEL))) {
      new ChecklistReader(draft, text, source, options).read();
    }
  }

  private void read() {
    ChecklistEntry top = ChecklistOutline.of(lines, draft.omissions);
    boolean isOnePhase = top.id != null || ChecklistEntry.PHASE.matcher(top.title).lookingAt();
    boolean hasGroups = top.children.stream().anyMatch(entry -> !entry.children.isEmpty());
    List<ChecklistEntry> entries =
        bySection && isOnePhase && !hasGroups ? List.of(top) : top.children;
    giveIds(bySection ? entries : entries.stream().flatMap(entry -> entry.all().stream()).toList());
    List<ChecklistEntry> roots = bySection ? entries : withTestsAfterTheirCode(entries);
    addAll(roots, null, Set.of());
    if (inOrder) {
      new ChecklistOrder(unfinished, this::imply).follow(lines, roots, bySection, draft.omissions);
    }
    boolean hasItems = top.all().stream().noneMatch(entry -> entry.isTaskHeading);
    if (!bySection && hasItems && (hasGroups || isOnePhase)) {
      draft.hints.add(
          "If items are too small to land alone, or add a test that is meant to fail, use --by-section: it makes one task of each phase or group. To switch after an import, first empty the board with `taskboard reset`.");
    } else if (bySection && !hasGroups && !isOnePhase) {
      draft.hints.add("The file has no phases or groups, so each item is a task.");
    }
  }

  /** The file's own ids come first, and the checkboxes' before the headings'. */
  private void giveIds(List<ChecklistEntry> entries) {
    List<String> numbers =
        entries.stream()
            .map(entry -> entry.box == null || entry.id != null ? null : entry.box.number())
            .filter(Objects::nonNull)
            .toList();
    boolean numbersAreIds = Set.copyOf(numbers).size() == numbers.size();
    Map<String, ChecklistEntry> owners = new HashMap<>();
    for (boolean sections : new boolean[] {false, true}) {
      entries.stream()
          .filter(entry -> entry.id != null && entry.isSection() == sections)
          .forEach(entry -> owners.putIfAbsent(entry.id, entry));
    }
    Map<String, Integer> repeats = new HashMap<>();
    for (ChecklistEntry entry : entries) {
      String number = numbersAreIds && entry.box != null ? entry.box.number() : null;
      String wanted = entry.id != null ? entry.id : number != null ? number : entry.slug();
      String id = wanted;
      while (!owners.computeIfAbsent(id, unused -> entry).equals(entry)) {
        id = wanted + "-" + (repeats.merge(wanted, 1, Integer::sum) + 1);
      }
      if (entry.id != null && !id.equals(wanted)) {
        draft.omissions.add(ImportDraft.REPEATED_ID, wanted + " as " + id);
      }
      entry.id = id;
    }
  }

  /** Adds siblings, and returns what to wait for until they and all their parts are done. */
  private List<String> addAll(
      List<ChecklistEntry> entries, @Nullable String parent, Set<String> ancestors) {
    List<String> allUnfinished = new ArrayList<>();
    for (ChecklistEntry entry : entries) {
      ImportedTask task =
          Checks.at("line " + entry.line.number(), () -> add(entry, parent, ancestors));
      List<String> parts = List.of();
      if (!bySection && !entry.children.isEmpty()) {
        Set<String> above = new HashSet<>(ancestors);
        above.add(task.id());
        entry.children = withTestsAfterTheirCode(entry.children);
        parts = addAll(entry.children, task.id(), above);
        if (task.isFinished() && !parts.isEmpty()) {
          draft.omissions.add("Ticked items over unticked ones, which are still to do", task.id());
        } else if (!task.isFinished() && entry.hasOwnWork()) {
          draft.keepOpen(task.id(), "Items with both subitems and lines of their own");
        }
      }
      List<String> own = task.isFinished() ? parts : withStrays(task.id(), parts);
      unfinished.put(entry, own);
      allUnfinished.addAll(own);
    }
    return allUnfinished;
  }

  /**
   * Kiro puts an item's optional tests under it. As its children they would come before the code
   * that they test.
   */
  private static List<ChecklistEntry> withTestsAfterTheirCode(List<ChecklistEntry> entries) {
    List<ChecklistEntry> ordered = new ArrayList<>();
    for (ChecklistEntry entry : entries) {
      ordered.add(entry);
      if (entry.hasOwnWork()
          && entry.children.stream()
              .allMatch(child -> child.box != null && child.box.isOptional())) {
        ordered.addAll(entry.children);
        entry.children = List.of();
      }
    }
    return ordered;
  }

  /** A parent waits only for its children, and so not for what is left under a ticked one. */
  private List<String> withStrays(String id, List<String> parts) {
    return Stream.concat(
            Stream.of(id),
            parts.stream().filter(part -> !id.equals(draft.get(part).spec().parent())))
        .toList();
  }

  private ImportedTask add(ChecklistEntry entry, @Nullable String parent, Set<String> ancestors) {
    String id = requireNonNull(entry.id);
    String text =
        MarkdownLine.join(
            bySection ? lines.subList(entry.line.number(), entry.lastLine()) : entry.body);
    boolean isGroup = bySection || entry.isSection();
    ForeignTask task =
        new ForeignTask(draft, Map.of())
            .named(id, wholeTitle(entry))
            .describe(text)
            .citing(footer)
            .set(TaskField.PARENT, parent)
            .set(TaskField.LABELS, List.copyOf(entry.labels))
            .dependingOn(isGroup ? List.of() : named(entry.title + "\n" + text, ancestors));
    if (!isGroup && id.chars().anyMatch(Character::isDigit)) {
      positions.put(id, items.size());
      items.add(id);
    }
    Checkbox box = entry.box;
    if (isGroup ? entry.isAllTicked() : entry.isDone) {
      task.status(Status.SUBMITTED, "Ticked in the checklist.");
    } else if (box != null && box.isTicked()) {
      draft.omissions.add("Ticked items over unticked ones, which are still to do", id);
    } else if (box != null && !box.mark().isEmpty()) {
      draft.omissions.add("The mark [" + box.mark() + "]; these are open", id);
    }
    if (box != null && box.isOptional() && !task.status().isFinal()) {
      draft.omissions.add(
          "That items marked * may be skipped; these are open, with the label optional", id);
    }
    return task.add(List.of());
  }

  /** A sentence that was wrapped goes on in lower case. */
  private static String wholeTitle(ChecklistEntry entry) {
    return entry.body.stream()
        .takeWhile(
            line ->
                line.role() == MarkdownLine.Role.CONTINUATION
                    && line.text().matches("\\s*+\\p{Ll}.*"))
        .map(line -> " " + line.text().strip())
        .collect(Collectors.joining("", entry.title, ""));
  }

  /** The earlier items that a text names after "depends on", one by one or as T001-T004. */
  private List<String> named(String text, Set<String> ancestors) {
    List<String> ids = new ArrayList<>();
    for (Matcher list = DEPENDS_ON.matcher(text); list.find(); ) {
      for (String word : list.group(1).replaceFirst("^[*_:\\h]+", "").split("[,&\\h]+", -1)) {
        List<String> found = itemsIn(word.replaceFirst("[._*]+$", ""));
        if (found.isEmpty() && !word.matches("and|(?i)(task|step)s?")) {
          if (word.matches("\\p{Lu}*\\d[\\d._*]*")) {
            draft.omissions.add("Dependencies on what is no earlier item", word);
          }
          break;
        }
        ids.addAll(found);
      }
    }
    ids.removeAll(ancestors);
    count(ids);
    return ids;
  }

  private List<String> itemsIn(String name) {
    String word =
        Stream.of(name, PlanSource.slug("Task " + name), PlanSource.slug("Step " + name))
            .filter(positions::containsKey)
            .findFirst()
            .orElse(name);
    String[] ends = positions.containsKey(word) ? new String[] {word} : word.split("[-–]", 2);
    Integer first = positions.get(ends[0]);
    Integer last = positions.get(ends[ends.length - 1]);
    return first == null || last == null || first > last
        ? List.of()
        : items.subList(first, last + 1);
  }

  private void imply(String id, List<String> dependencies) {
    count(dependencies);
    draft.imply(id, dependencies);
  }

  private void count(List<String> dependencies) {
    links += dependencies.size();
    if (links > MOST_LINKS) {
      throw Checks.invalid(
          "it makes more than "
              + MOST_LINKS
              + " dependencies; put its [P] items under headings, or use --parallel.");
    }
  }
}
