package dev.agentlaunchpad.board.cli.view;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Table;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.internal.Wire;

/** Work that was handed in. */
final class SubmissionPage {
  private SubmissionPage() {}

  static void addFacts(Submission submission, Facts facts) {
    facts
        .add("Submitted by", submission.agentId())
        .add("Submitted at", Wire.time(submission.submittedAt()))
        .add(
            "Commit",
            submission.isAlreadyDone() ? "none; said to be already done" : submission.commitHash())
        .add("Approved by", submission.approvedBy())
        .add("Landed as", submission.landedCommit());
  }

  static void print(Submission submission, Output out) {
    TaskPage.printText("Summary", submission.summary(), out);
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
    if (!submission.receipt().isEmpty()) {
      out.heading("Gates passed");
      for (Submission.Pass pass : submission.receipt()) {
        EventText.printNote(pass.time(), Wire.word(pass.gate()), pass.agentId(), pass.note(), out);
      }
    }
  }

  /** Work that was sent back, below its entry in a history. */
  static void printEarlier(Submission submission, String indent, Output out) {
    String commit = submission.commitHash() == null ? "" : " as " + submission.commitHash();
    out.line(Text.of(Style.DIM, indent + "Handed in by " + submission.agentId() + commit));
    out.paragraph(indent + TaskPage.INDENT, requireNonNullElse(submission.summary(), ""));
    for (Evidence entry : submission.evidence()) {
      out.paragraph(
          indent + TaskPage.INDENT,
          requireNonNullElse(entry.criterion(), Wire.word(entry.type())) + ": " + entry.value());
    }
  }
}
