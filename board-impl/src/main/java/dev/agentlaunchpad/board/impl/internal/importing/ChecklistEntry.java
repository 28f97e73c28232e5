package dev.agentlaunchpad.board.impl.internal.importing;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A checkbox or a heading of a checklist, with what stands under it. */
final class ChecklistEntry {
  static final Pattern PHASE =
      Pattern.compile("\\p{L}{1,20}\\h\\d{1,9}(?:\\.\\d{1,9}){0,4}(?![\\p{L}\\p{N}])");

  private static final Pattern TAG =
      Pattern.compile("(`?)(?:\\[(?<word>[^\\[\\]]{1,30})]|\\(P\\))\\1(?::?\\h++|:?$|(?=\\[))");
  private static final Pattern STORY = Pattern.compile("US-?\\d{1,4}");

  /** Such as {@code T001}, {@code 1.}, {@code 2.3b}, {@code [API-7]} or {@code Task 4:}. */
  private static final Pattern ID =
      Pattern.compile(
          "(?:Task\\h)?(`?)\\[?"
              + "(?<id>(?<series>[A-Z]{1,6}[-_]?)?\\d{1,9}[a-z]?"
              + "(?:\\.\\d{1,9}[a-z]?|(?<=\\d)-[a-zA-Z]){0,8})"
              + "\\1(?<mark>]?[.:)：]?)(?:\\h++(?:[-–—]\\h++)?|$|(?<=：))");

  /** A line in italics, as Kiro's {@code _Requirements: 1.2_}, which asks for no work. */
  private static final Pattern ASIDE = Pattern.compile("[-*\\h]*+(_.*_)?\\h*+", Pattern.DOTALL);

  private static final Pattern BOLD = Pattern.compile("^\\*\\*(?!/)(.+?)\\*\\*");
  private static final Pattern LAST_TAG = Pattern.compile("\\h(?:\\[P]|\\(P\\))$");

  final MarkdownLine line;

  /** Null for a heading, unless that has a checkbox itself. */
  final @Nullable Checkbox box;

  final List<MarkdownLine> body = new ArrayList<>();
  final Set<String> labels = new LinkedHashSet<>();
  List<ChecklistEntry> children = new ArrayList<>();
  String title;
  boolean isParallel;
  boolean isDone;

  /** Whether it is a heading that is a task, and so has its steps as its body. */
  boolean isTaskHeading;

  /** The id that it leads with, until each entry is given its final one. */
  @Nullable String id;

  /** The letters before the id's number, if the id could as well be a word such as "S3". */
  @Nullable String doubtfulSeries;

  final String titleWithId;

  ChecklistEntry(MarkdownLine line, @Nullable Checkbox box, String text) {
    this.line = line;
    this.box = box;
    isDone = box != null && box.isTicked();
    titleWithId = withoutTags(text);
    title = titleWithId;
    Matcher match = ID.matcher(title);
    if (match.lookingAt()) {
      String series = requireNonNullElse(match.group("series"), "");
      boolean isMarked = !match.group("mark").isEmpty();
      if (isMarked || !series.isEmpty() || match.group("id").contains(".")) {
        id = match.group("id");
        doubtfulSeries = isMarked || series.equals("T") ? null : series;
        title = withoutTags(title.substring(match.end()));
      }
    }
    if (box != null && box.isOptional()) {
      labels.add("optional");
    }
  }

  static ChecklistEntry heading(MarkdownLine line) {
    Checkbox box = Checkbox.in(line.heading());
    return new ChecklistEntry(line, box, box == null ? line.heading() : box.text());
  }

  /** The letters before an id's number. */
  static String seriesOf(String id) {
    return id.replaceFirst("\\d.*", "");
  }

  /** Takes note of the tags that mean something here. Others stay in the title. */
  private String withoutTags(String text) {
    Matcher last = LAST_TAG.matcher(text);
    String rest = text;
    if (last.find()) {
      isParallel = true;
      rest = text.substring(0, last.start());
    }
    rest = BOLD.matcher(rest).replaceFirst("$1");
    StringBuilder kept = new StringBuilder();
    int start = 0;
    for (Matcher tag = TAG.matcher(rest);
        tag.region(start, rest.length()).lookingAt();
        start = tag.end()) {
      String word = requireNonNullElse(tag.group("word"), "P");
      if (word.equals("P")) {
        isParallel = true;
      } else if (STORY.matcher(word).matches()) {
        labels.add(word);
      } else {
        kept.append(tag.group());
      }
    }
    return (kept + rest.substring(start)).strip();
  }

  /** Words, unlike a position, still name the same item after the file has been added to. */
  String slug() {
    Matcher phase = PHASE.matcher(title);
    return PlanSource.slug(box == null && phase.lookingAt() ? phase.group() : title);
  }

  /** Takes what looked like an id as the title's first word. */
  void dropId() {
    id = null;
    title = titleWithId;
  }

  boolean isSection() {
    return box == null && !isTaskHeading;
  }

  /** Whether nothing stands under it. */
  boolean isBare() {
    return children.isEmpty() && body.stream().allMatch(under -> under.text().isBlank());
  }

  /** Whether it is an item that asks for more than its subitems do. */
  boolean hasOwnWork() {
    return box != null
        && body.stream()
            .filter(under -> under.role() != MarkdownLine.Role.CONTINUATION)
            .anyMatch(under -> !ASIDE.matcher(under.text()).matches());
  }

  /** This entry and all under it, in the order of the file. */
  List<ChecklistEntry> all() {
    List<ChecklistEntry> all = new ArrayList<>();
    addTo(all);
    return all;
  }

  private void addTo(List<ChecklistEntry> all) {
    all.add(this);
    children.forEach(child -> child.addTo(all));
  }

  boolean isAllTicked() {
    return (isDone || isSection() || (box == null && !children.isEmpty()))
        && children.stream().allMatch(ChecklistEntry::isAllTicked);
  }

  int lastLine() {
    int own = body.isEmpty() ? line.number() : body.get(body.size() - 1).number();
    return children.isEmpty() ? own : Math.max(own, children.get(children.size() - 1).lastLine());
  }
}
