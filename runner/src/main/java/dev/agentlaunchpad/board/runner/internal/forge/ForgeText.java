package dev.agentlaunchpad.board.runner.internal.forge;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.PlainText;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.Spent;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Tasks as text for a forge, in which their words mention, close and embed nothing. */
public final class ForgeText {
  /** GitHub takes 65,536 characters in a body. */
  private static final int LONGEST_BODY = 60_000;

  /** The places inside {@code @name}, {@code #1}, {@code !1}, {@code GH-1} and an issue's link. */
  private static final Pattern REFERENCE =
      Pattern.compile(
          "(?i)(?<=@)(?<![a-z0-9]@)(?=\\w)|(?<=[#!]|GH-|/issues/|/pull/|/pulls/)(?=\\d)");

  private ForgeText() {}

  /** For a title or a commit message. An invisible word joiner splits each reference. */
  public static String inert(String text) {
    return REFERENCE.matcher(text).replaceAll("\u2060");
  }

  /** Markdown that shows this text as it is. */
  public static String markdown(String text) {
    return inert(PlainText.of(text).strip()).replaceAll("[\\\\`*_\\[\\]<>&|~#$]", "\\\\$0");
  }

  public static String title(String title) {
    return inert(Wire.clip(PlainText.of(title).replaceAll("\\s+", " "), 200));
  }

  /** A task's summary and its criteria with their evidence, and then a line of facts. */
  public static String of(Task task, Spent spent, UnaryOperator<String> mask) {
    UnaryOperator<String> shown = text -> markdown(Wire.clip(mask.apply(text), 8000));
    UnaryOperator<String> line = text -> shown.apply(text).replaceAll("\\s+", " ");
    Submission work = requireNonNull(task.submission());
    StringBuilder list = new StringBuilder();
    for (Criterion criterion : task.spec().criteria()) {
      list.append("- **" + line.apply(criterion.text()) + "**\n");
      work.evidence().stream()
          .filter(entry -> Objects.equals(criterion.id(), entry.criterion()))
          .forEach(entry -> list.append("  - " + line.apply(entry.value()) + "\n"));
    }
    work.evidence().stream()
        .filter(entry -> entry.criterion() == null)
        .forEach(entry -> list.append("- " + line.apply(entry.value()) + "\n"));
    return paragraphs(
        Wire.clip(
            paragraphs(shown.apply(requireNonNullElse(work.summary(), "")), list.toString()),
            LONGEST_BODY),
        "Task " + line.apply(task.id()) + ": " + effort(spent));
  }

  /** The line that closes the task's issue, after a line break; empty if it has none. */
  public static String closing(Task task) {
    return task.spec().closes() == null ? "" : "\nCloses: " + task.spec().closes();
  }

  /** As in "2 attempts, $1.20.". */
  public static String effort(Spent spent) {
    String cost = spent.costText();
    return spent.attempts()
        + (spent.attempts() == 1 ? " attempt" : " attempts")
        + (cost.isEmpty() ? "." : ", " + cost + ".");
  }

  /** As many sections as fit in one body, and then how many more there are. */
  public static String body(String introduction, List<String> sections) {
    StringBuilder body = new StringBuilder(introduction);
    int shown = 0;
    while (shown < sections.size() && body.length() + sections.get(shown).length() < LONGEST_BODY) {
      body.append("\n\n").append(sections.get(shown++));
    }
    return paragraphs(
        body.toString(),
        shown == sections.size() ? "" : "And " + (sections.size() - shown) + " more.");
  }

  private static String paragraphs(String first, String second) {
    return (first.strip() + "\n\n" + second.strip()).strip();
  }
}
