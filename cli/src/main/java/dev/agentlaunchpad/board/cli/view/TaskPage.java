package dev.agentlaunchpad.board.cli.view;

import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.OnExpiry;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.BoardReads;
import dev.agentlaunchpad.board.operations.Obstacles;
import dev.agentlaunchpad.board.runner.Project;
import dev.agentlaunchpad.board.runner.Spent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One task at length. */
public final class TaskPage {
  static final String INDENT = "  ";

  private TaskPage() {}

  public static void printTitle(Task task, Output out) {
    out.line(TaskText.id(task.id()).add("  " + task.title()));
  }

  /** The title, the state and the short fields. */
  public static void printFacts(Task task, Output out) {
    printFacts(task, Project.Place.NOWHERE, Spent.NOTHING, out);
  }

  private static void printFacts(Task task, Project.Place place, Spent spent, Output out) {
    printTitle(task, out);
    Facts facts = new Facts();
    addState(task, facts);
    facts.add("Branch", place.branch()).add("Folder", place.folder()).add("Cost", spent.costText());
    addDefinition(task.spec(), facts);
    facts.print(out);
  }

  /** As {@link #printFacts}, with the long texts and what was handed in. */
  public static void printInFull(Task task, Output out) {
    printInFull(task, Project.Place.NOWHERE, Spent.NOTHING, out);
  }

  public static void printInFull(Task task, Project.Place place, Spent spent, Output out) {
    printFacts(task, place, spent, out);
    printText("Description", task.spec().description(), out);
    printCriteria(task.spec().criteria(), out);
    printText("Reason", task.reason(), out);
    Submission submission = task.submission();
    if (submission != null) {
      SubmissionPage.print(submission, out);
    }
  }

  private static void addState(Task task, Facts facts) {
    facts.add("Status", TaskText.status(task.status()).add(task.isReady() ? ", ready" : ""));
    facts.add("At gate", Wire.optionalWord(task.gate())).add("Progress", TaskText.progress(task));
    Lease lease = task.lease();
    if (lease != null) {
      facts
          .add("Held by", lease.agentId())
          .add("Held for", TaskText.timeHeld(lease))
          .add("Lease", TaskText.timeLeft(lease))
          .add("Worktree", lease.worktree());
    }
    Submission submission = task.submission();
    if (submission != null) {
      SubmissionPage.addFacts(submission, facts);
    }
    Integer most = task.spec().maxAttempts();
    if (task.attempts() > 0 || most != null) {
      facts.add("Attempts lost", task.attempts() + (most == null ? "" : " of " + most));
    }
    facts
        .add("In its way", Obstacles.OWN.describe(task))
        .add("Why", TaskText.reason(task))
        .add("Retry at", Wire.optionalTime(task.retryAt()))
        .add("Waits for", BoardReads.blockers(task))
        .add("Assignee", task.assignee())
        .add("Gates", Wire.words(task.gates()))
        .add("Target", task.target())
        .add("Pull request", task.pullRequest());
  }

  private static void addDefinition(TaskSpec spec, Facts facts) {
    facts
        .add("Priority", spec.priority())
        .add("Shares", spec.setsShares() ? spec.rewardShares() : null)
        .add("Depends on", spec.dependsOn())
        .add("Part of", spec.parent())
        .add("Closes", spec.closes())
        .add("Kind", spec.kind())
        .add("Labels", spec.labels())
        .add("Capabilities", spec.capabilities())
        .add("Paths", spec.paths())
        .add("Repository", spec.repository())
        .add("Review", spec.review() ? "required" : null)
        .add("Code", spec.noCode() ? "none needed" : null)
        .add("Lease length", spec.lease() == null ? null : Words.duration(spec.lease()))
        .add("Retry delay", spec.retryDelay() == null ? null : Words.duration(spec.retryDelay()))
        .add("On expiry", spec.onExpiry() == OnExpiry.HOLD ? "hold" : null)
        .add("Chain", spec.chainId())
        .add("Reply to", spec.replyTo())
        .add("Redoes", spec.redoes())
        .add("Reverts", spec.reverts())
        .add("Dedupe key", spec.dedupeKey());
  }

  static void printText(String heading, @Nullable String text, Output out) {
    if (text != null) {
      out.heading(heading);
      out.paragraph(INDENT, text);
    }
  }

  static void printCriteria(List<Criterion> criteria, Output out) {
    if (!criteria.isEmpty()) {
      out.heading("Criteria");
      Facts facts = new Facts();
      criteria.forEach(criterion -> facts.add(criterion.id(), criterion.text()));
      facts.print(out);
    }
  }
}
