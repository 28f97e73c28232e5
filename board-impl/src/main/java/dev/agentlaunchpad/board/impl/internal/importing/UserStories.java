package dev.agentlaunchpad.board.impl.internal.importing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Reads what a Spec Kit file says its user stories depend on. The file says it in prose, so a story
 * of which nothing clear is said waits for all those before it.
 */
final class UserStories {
  private static final int MOST = 100;
  private static final String STORY = "(?:User Story|Story|US)[\\h-]?\\d++";
  private static final Pattern IS_STORY = Pattern.compile("(?i)\\b" + STORY);
  private static final Pattern NAME =
      Pattern.compile("(?i)\\b(?:" + STORY + "|Phase \\d++(?:\\.\\d++)?|T\\d++)");
  private static final Pattern SUBJECT =
      Pattern.compile(
          "(?i)[-*|\\h]*+((?:"
              + STORY
              + "|Phase \\d++)(?:[^:.]{0,80}:|(?![*\\h]*+(?:\\([^)]*+\\)[*\\h]*+)?(?:and|[,&+/→]))))");
  private static final Pattern NO_NEED =
      Pattern.compile(
          "(?i)\\b(?:no|not(?! start| begin)|independent(?:ly)?|may|parallel|alongside|blocks)\\b"
              + ".{0,200}?(?=[.;(—–]| - |\\b(?:but|after|once|though|needs|requires|uses)\\b|$)");
  private static final Pattern FREE =
      Pattern.compile(
          "(?i)\\b(?:after|on|only|once)\\W++(?:\\w++ )?(?:foundation|setup|phase [12]\\b)"
              + "|no (?:\\w++ )?dependenc|\\bindependent\\b");
  private static final Pattern ALL_BEFORE =
      Pattern.compile("(?i)\\b(?:all|previous|prior|other|earlier) (?:\\w++ )?stories");
  private static final Pattern ALL_FREE =
      Pattern.compile(
          "(?i)stories (?:are (?!not)(?:\\w++ )?independent\\b|can (?!not)(?:\\w++ ){1,4}(?:parallel|any order))");

  private static final Pattern PEERS =
      Pattern.compile(
          "(?i)(?:^|[.:;])\\W{0,9}+(?:"
              + STORY
              + "(?:\\h?\\([^)]{0,40}\\))?(?:[*,&/\\h]|and){1,9}+){2,20}+"
              + "(?:are \\W*+independent\\b(?! of)|can (?!not)(?:\\w++ ){1,3}in parallel(?! with))");

  private UserStories() {}

  /** The earlier stories that each one needs. */
  static Map<ChecklistEntry, List<ChecklistEntry>> needs(
      List<MarkdownLine> lines, List<ChecklistEntry> entries) {
    List<ChecklistEntry> stories =
        entries.stream()
            .filter(entry -> entry.box == null && IS_STORY.matcher(entry.title).find())
            .toList();
    if (stories.size() < 2 || stories.size() > MOST) {
      return Map.of();
    }
    Map<ChecklistEntry, String> said = new LinkedHashMap<>();
    stories.forEach(story -> said.put(story, statementsOn(story, lines)));
    // The template's "can proceed in parallel" stays in files that go on to say otherwise.
    boolean saysNoMore = said.values().stream().allMatch(String::isEmpty);
    boolean areAllFree =
        lines.stream()
            .flatMap(line -> ALL_FREE.matcher(line.text()).results())
            .anyMatch(claim -> saysNoMore || claim.group().endsWith("independent"));
    List<Set<String>> peers =
        lines.stream()
            .flatMap(line -> PEERS.matcher(line.text()).results())
            .map(claim -> namesIn(claim.group()))
            .toList();
    Map<ChecklistEntry, List<ChecklistEntry>> needs = new LinkedHashMap<>();
    List<ChecklistEntry> before = new ArrayList<>();
    said.forEach(
        (story, text) -> {
          String needed = NO_NEED.matcher(text).replaceAll("");
          Set<String> names = namesIn(story.title + " " + needed);
          List<ChecklistEntry> named =
              before.stream().filter(other -> isNamed(other, names)).toList();
          boolean isClear = areAllFree || !named.isEmpty() || FREE.matcher(text).find();
          List<ChecklistEntry> others = new ArrayList<>(before);
          peers.stream()
              .filter(group -> isNamed(story, group))
              .forEach(
                  group ->
                      others.removeIf(other -> isNamed(other, group) && !named.contains(other)));
          needs.put(story, isClear && !ALL_BEFORE.matcher(needed).find() ? named : others);
          before.add(story);
        });
    return needs;
  }

  /** The bullets that open with its name, and any line of its own on what it depends on. */
  private static String statementsOn(ChecklistEntry story, List<MarkdownLine> lines) {
    Set<String> names = namesIn(story.title);
    StringBuilder text = new StringBuilder();
    int indent = Integer.MAX_VALUE;
    for (MarkdownLine line : lines) {
      Matcher subject = SUBJECT.matcher(line.text());
      if (line.role() != MarkdownLine.Role.CODE && subject.lookingAt()) {
        boolean isOwn = !Collections.disjoint(names, namesIn(subject.group(1)));
        indent = isOwn ? line.indent() : Integer.MAX_VALUE;
        text.append(isOwn ? ";" + line.text().substring(subject.end()) : "");
      } else if (line.indent() > indent) {
        text.append(line.text());
      } else {
        indent = Integer.MAX_VALUE;
      }
    }
    story.body.stream()
        .filter(line -> line.text().matches("(?i)\\W*+(?:depend|prerequisite|requires).*"))
        .forEach(line -> text.append(';').append(line.text()));
    return text.toString();
  }

  private static boolean isNamed(ChecklistEntry story, Set<String> names) {
    Set<String> own = new HashSet<>(namesIn(story.title));
    story.all().forEach(part -> own.addAll(namesIn(String.valueOf(part.id))));
    return !Collections.disjoint(own, names);
  }

  private static Set<String> namesIn(String text) {
    return NAME.matcher(text)
        .results()
        .map(name -> name.group().toLowerCase(Locale.ROOT).replaceFirst("^[us]\\D++", "us"))
        .collect(Collectors.toSet());
  }
}
