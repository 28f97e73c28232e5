package dev.agentlaunchpad.board.cli.view;

import static dev.agentlaunchpad.board.cli.view.TaskPage.INDENT;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Brief;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.List;

/** The brief that an agent gets when it claims a task. */
public final class BriefPage {
  private BriefPage() {}

  public static void print(Brief brief, Output out) {
    TaskPage.printText("Description", brief.description(), out);
    TaskPage.printCriteria(brief.criteria(), out);
    Brief.Parent parent = brief.parent();
    if (parent != null) {
      out.heading("Part of");
      out.line(INDENT + parent.id() + "  " + parent.title());
      out.paragraph(INDENT + INDENT, requireNonNullElse(parent.description(), ""));
    }
    printDependencies(brief.dependencies(), out);
    Submission work = brief.handIn();
    if (work != null) {
      out.heading("Last handed in");
      Facts facts = new Facts();
      SubmissionPage.addFacts(work, facts);
      facts.print(out);
      SubmissionPage.print(work, out);
    }
    printNotes("Earlier attempts", brief.earlierAttempts(), out);
    printNotes("Comments", brief.comments(), out);
    if (brief.isTruncated()) {
      out.blankLine();
      out.line(Text.of(Style.DIM, "Some of this was cut; `taskboard show` has it all."));
    }
  }

  public static void printNotes(String heading, List<Brief.Note> notes, Output out) {
    if (!notes.isEmpty()) {
      out.heading(heading);
    }
    for (Brief.Note note : notes) {
      EventText.printNote(note.time(), Wire.word(note.type()), note.actor(), note.text(), out);
    }
  }

  private static void printDependencies(List<Brief.Dependency> dependencies, Output out) {
    if (!dependencies.isEmpty()) {
      out.heading("Builds on");
    }
    for (Brief.Dependency dependency : dependencies) {
      String landed = dependency.landedCommit();
      String commit =
          landed != null ? "landed as " + landed : requireNonNullElse(dependency.commitHash(), "");
      out.line(
          Text.of(INDENT + dependency.id() + "  " + dependency.title() + "  ")
              .add(Style.DIM, commit));
      out.paragraph(INDENT + INDENT, requireNonNullElse(dependency.summary(), ""));
    }
  }
}
