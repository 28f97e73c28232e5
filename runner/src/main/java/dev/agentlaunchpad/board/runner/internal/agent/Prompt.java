package dev.agentlaunchpad.board.runner.internal.agent;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Brief;
import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.Names;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A claim as Markdown for a model. Unlike the brief, it has each text whole. */
public final class Prompt {
  private static final int LONGEST_NOTE = 16_000;

  /** How many of the latest events of each kind are told. */
  private static final Map<EventType, Integer> TOLD =
      Map.of(
          EventType.COMMENTED, 20,
          EventType.BLOCKED, 10,
          EventType.UNBLOCKED, 10,
          EventType.REDONE, 1,
          EventType.RECOVERED, 2,
          EventType.REVOKED, 2,
          EventType.REJECTED, 3,
          EventType.FAILED, 1,
          EventType.RELEASED, 1);

  private final StringBuilder text = new StringBuilder();

  private Prompt() {}

  public static Prompt titled(String title, @Nullable String body) {
    return new Prompt().paragraph("# " + title).paragraph(body);
  }

  /** The task, what it builds on and what has happened to it. */
  public static Prompt of(Board board, NextClaim claim) {
    Task task = requireNonNull(claim.task());
    Brief brief = requireNonNull(claim.brief());
    Prompt prompt =
        titled(
            (task.gate() == null ? "Task " : "Judge the work on task ")
                + Names.oneLine(task.id() + ": " + task.title()),
            task.spec().description());
    Brief.Parent parent = brief.parent();
    if (parent != null) {
      prompt.section(
          "Part of " + Names.oneLine(parent.id() + ": " + parent.title()),
          quote(board.status(parent.id()).spec().description()));
    }
    prompt.list("Criteria", "", task.spec().criteria().stream().map(Criterion::toString).toList());
    prompt.list("Paths", "Others work beside you, so change only these:", task.spec().paths());
    for (Brief.Dependency dependency : brief.dependencies()) {
      Submission work = board.status(dependency.id()).submission();
      prompt.work("Builds on " + Names.oneLine(dependency.id() + ": " + dependency.title()), work);
    }
    prompt.history(
        board.queries().history(task.id(), PageRequest.first(PageRequest.MAX_LIMIT)).items());
    if (task.gate() != null) {
      prompt.work("The work to judge", task.submission());
    } else if (brief.handIn() != null) {
      prompt.work("The last hand-in", brief.handIn());
    }
    return prompt;
  }

  public Prompt section(String title, @Nullable String body) {
    return paragraph("## " + title).paragraph(body);
  }

  /** Adds nothing if there are no items. */
  public Prompt list(String title, String introduction, List<String> items) {
    return items.isEmpty()
        ? this
        : section(title, introduction)
            .paragraph(
                items.stream()
                    .map(item -> "- " + item.replace("\n", "\n  "))
                    .collect(Collectors.joining("\n")));
  }

  /** How to go about it: these rules, what the program may run, and the project's instructions. */
  public Prompt rules(
      String title, List<String> rules, AgentProgram program, @Nullable String instructions) {
    List<String> all = new ArrayList<>(rules);
    if (program.mayRun() != null) {
      all.add(
          "This session may run "
              + program.mayRun()
              + ". If something is denied, look for a way that is allowed.");
    }
    all.add("Nobody is watching, so do not wait for an answer.");
    list(title, "", all);
    return instructions == null || instructions.isBlank()
        ? this
        : section("The project's instructions", instructions);
  }

  /** The whole prompt, which ends by saying how to answer. */
  public String endingWith(Path resultFile, Task task) {
    List<String> keys = new ArrayList<>();
    if (task.gate() != null) {
      keys.add("`verdict`, required: `\"approve\"` or `\"reject\"`.");
      keys.add(
          "`summary`: why. The next attempt acts on a rejection, so name each file and what to change.");
      keys.add(
          "`gave_up`: in place of a verdict, why you could not judge. Never approve what you could not read.");
    } else {
      keys.add("`summary`, required: what you did, in a few sentences.");
      if (!task.spec().criteria().isEmpty()) {
        keys.add(
            "`evidence`, required: one `{\"criterion\": ID, \"value\": \"how you checked it\"}` for each criterion, in a list.");
      }
      keys.add(
          "`gave_up`: if any of the task is left undone, what and why. Without this key or `question`, the work is taken as complete.");
      keys.add(
          "`question`: what a person has to answer before you can go on. The task then waits for the answer.");
      keys.add(
          "`already_done`: `true` if earlier work has covered the task and nothing needs to change.");
      keys.add(
          "`commit_message`: only if the project has a style for these. Otherwise it is the title and your summary.");
    }
    keys.add(
        "`tasks`: other work that you came upon and left, as a list of `{\"title\", \"description\"}`.");
    return endingWith(resultFile, keys);
  }

  public String endingWith(Path resultFile, List<String> keys) {
    String introduction =
        "A result is required, however it went. As your last step, write one JSON object to the file `"
            + resultFile
            + "`, with those of these keys that apply:";
    return list("When you are finished", introduction, keys).text.toString().stripTrailing() + "\n";
  }

  /** Set apart, so that a program's output is not taken for part of the prompt. */
  public static String quote(@Nullable String words) {
    return Wire.clipMiddle(requireNonNullElse(words, ""), LONGEST_NOTE, LONGEST_NOTE / 2)
        .lines()
        .map(line -> "> " + line)
        .collect(Collectors.joining("\n"));
  }

  private void work(String title, @Nullable Submission work) {
    if (work == null) {
      section(title, "It was cancelled.");
      return;
    }
    String commit = work.landedCommit() != null ? work.landedCommit() : work.commitHash();
    section(title, commit == null ? "It has no commit." : "Commit " + commit + ".")
        .paragraph(quote(work.summary()));
    for (Evidence entry : work.evidence()) {
      paragraph(
          quote(
              "Evidence"
                  + (entry.criterion() == null ? "" : " for " + entry.criterion())
                  + ": "
                  + entry.value()));
    }
  }

  private void history(List<Event> newestFirst) {
    Set<String> programs =
        newestFirst.stream()
            .filter(event -> event.type() == EventType.CLAIMED)
            .map(Event::actor)
            .collect(Collectors.toSet());
    Map<EventType, Integer> counts = new EnumMap<>(EventType.class);
    Deque<String> notes = new ArrayDeque<>();
    boolean isBeforeHandIn = false;
    for (Event event : newestFirst) {
      isBeforeHandIn |= event.type() == EventType.REVIEW_REQUESTED;
      if (event.text() != null
          && !(isBeforeHandIn && isError(event, programs))
          && counts.merge(event.type(), 1, Integer::sum) <= TOLD.getOrDefault(event.type(), 0)) {
        String by = event.actor() == null ? "" : " by " + Names.oneLine(event.actor());
        String when =
            isBeforeHandIn && event.type() == EventType.REJECTED ? ", before the last hand-in" : "";
        notes.addFirst(Wire.word(event.type()) + by + when + ":\n" + quote(event.text()));
      }
    }
    list(
        "So far",
        "Oldest first. What people and reviewers asked for still holds.",
        List.copyOf(notes));
  }

  /** A later hand-in outdates an error, but not what a person or a reviewer has asked for. */
  private static boolean isError(Event event, Set<String> programs) {
    return switch (event.type()) {
      case FAILED, RELEASED -> true;
      case REJECTED -> event.gate() != Gate.REVIEW && programs.contains(event.actor());
      default -> false;
    };
  }

  private Prompt paragraph(@Nullable String words) {
    if (words != null && !words.isBlank()) {
      text.append(words.strip()).append("\n\n");
    }
    return this;
  }
}
