package dev.agentlaunchpad.board.cli.view;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Brief;
import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.OnExpiry;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Table;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.mcp.internal.Obstacles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One task at length. */
public final class TaskPage {
  private static final String INDENT = "  ";

  private TaskPage() {}

  public static void printTitle(Task task, Output out) {
    out.line(TaskText.id(task.id()).add("  " + task.title()));
  }

  /** The title, the state and the short fields. */
  public static void printFacts(Task task, Output out) {
    printTitle(task, out);
    Facts facts = new Facts();
    addState(task, facts);
    addDefinition(task.spec(), facts);
    facts.print(out);
  }

  /** As {@link #printFacts}, with the long texts and what was handed in. */
  public static void printInFull(Task task, Output out) {
    printFacts(task, out);
    printText("Description", task.spec().description(), out);
    printCriteria(task.spec().criteria(), out);
    printText("Reason", task.reason(), out);
    Submission submission = task.submission();
    if (submission != null) {
      printSubmission(submission, out);
    }
  }

  public static void printBrief(Brief brief, Output out) {
    printText("Description", brief.description(), out);
    printCriteria(brief.criteria(), out);
    if (!brief.dependencies().isEmpty()) {
      out.heading("Builds on");
      for (Brief.Dependency dependency : brief.dependencies()) {
        String commit = requireNonNullElse(dependency.commitHash(), "");
        out.line(
            Text.of(INDENT + dependency.id() + "  " + dependency.title() + "  ")
                .add(Style.DIM, commit));
        out.paragraph(INDENT + INDENT, requireNonNullElse(dependency.summary(), ""));
      }
    }
    printNotes("Earlier attempts", brief.earlierAttempts(), out);
    printNotes("Comments", brief.comments(), out);
    if (brief.isTruncated()) {
      out.blankLine();
      out.line(Text.of(Style.DIM, "Some of this was cut; `taskboard show` has it all."));
    }
  }

  private static void addState(Task task, Facts facts) {
    facts.add("Status", TaskText.status(task.status()).add(task.isReady() ? ", ready" : ""));
    Lease lease = task.lease();
    if (lease != null) {
      facts
          .add("Held by", lease.agentId())
          .add("Lease", TaskText.timeLeft(lease))
          .add("Worktree", lease.worktree());
    }
    Submission submission = task.submission();
    if (submission != null) {
      facts
          .add("Submitted by", submission.agentId())
          .add("Commit", submission.commitHash())
          .add("Approved by", submission.approvedBy());
    }
    Integer most = task.spec().maxAttempts();
    if (task.attempts() > 0 || most != null) {
      facts.add("Attempts lost", task.attempts() + (most == null ? "" : " of " + most));
    }
    facts
        .add("In its way", Obstacles.OWN.describe(task))
        .add("Why", task.reason() == null ? null : TaskText.note(task))
        .add("Retry at", Wire.optionalTime(task.retryAt()))
        .add("Waits for", task.blockedBy())
        .add("Assignee", task.assignee());
  }

  private static void addDefinition(TaskSpec spec, Facts facts) {
    facts
        .add("Priority", spec.priority())
        .add("Shares", spec.rewardShares())
        .add("Depends on", spec.dependsOn())
        .add("Kind", spec.kind())
        .add("Labels", spec.labels())
        .add("Capabilities", spec.capabilities())
        .add("Paths", spec.paths())
        .add("Repository", spec.repository())
        .add("Review", spec.review() ? "required" : null)
        .add("Lease length", spec.lease() == null ? null : Words.duration(spec.lease()))
        .add("Retry delay", spec.retryDelay() == null ? null : Words.duration(spec.retryDelay()))
        .add("On expiry", spec.onExpiry() == OnExpiry.HOLD ? "hold" : null)
        .add("Chain", spec.chainId())
        .add("Reply to", spec.replyTo())
        .add("Dedupe key", spec.dedupeKey());
  }

  private static void printSubmission(Submission submission, Output out) {
    printText("Summary", submission.summary(), out);
    if (!submission.evidence().isEmpty()) {
      out.heading("Evidence");
      Table table = new Table().indented().keepWhole(2);
      for (Evidence entry : submission.evidence()) {
        table.row(Wire.word(entry.type()), entry.criterion(), entry.value());
      }
      table.print(out);
    }
    if (!submission.artifacts().isEmpty()) {
      out.heading("Artifacts");
      Table table = new Table().indented().alignRight(1).keepWhole(0).keepWhole(2);
      for (Submission.Artifact artifact : submission.artifacts()) {
        table.row(artifact.path(), Words.count(artifact.size(), "byte"), artifact.sha256());
      }
      table.print(out);
    }
  }

  private static void printText(String heading, @Nullable String text, Output out) {
    if (text != null) {
      out.heading(heading);
      out.paragraph(INDENT, text);
    }
  }

  private static void printCriteria(List<Criterion> criteria, Output out) {
    if (!criteria.isEmpty()) {
      out.heading("Criteria");
      Facts facts = new Facts();
      criteria.forEach(criterion -> facts.add(criterion.id(), criterion.text()));
      facts.print(out);
    }
  }

  private static void printNotes(String heading, List<Brief.Note> notes, Output out) {
    if (!notes.isEmpty()) {
      out.heading(heading);
      for (Brief.Note note : notes) {
        EventText.printNote(note.time(), note.type(), note.actor(), note.text(), out);
      }
    }
  }
}
