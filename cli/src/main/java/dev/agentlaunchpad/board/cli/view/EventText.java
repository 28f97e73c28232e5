package dev.agentlaunchpad.board.cli.view;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Entries of the event log. */
public final class EventText {
  private static final int TYPE_WIDTH = 16;

  /** An event of these types that names no gate belongs to the gate review. */
  private static final Set<EventType> SPEAK_OF_REVIEW =
      Set.of(EventType.REVIEW_REQUESTED, EventType.APPROVED, EventType.REJECTED);

  private EventText() {}

  /** One line, aligned without knowing the others, as a log that is followed has no end. */
  public static Text line(Event event) {
    String sequence = Long.toString(event.sequence());
    String margin = " ".repeat(Math.max(0, 5 - sequence.length()));
    Text line =
        Text.of(Style.DIM, margin + sequence + "  " + Wire.time(event.time()) + "  ")
            .add(type(event.type(), event.status()).fit(TYPE_WIDTH));
    if (event.taskId() != null) {
      line = line.add("  ").add(TaskText.id(event.taskId()));
    }
    if (event.actor() != null) {
      line = line.add("  by " + event.actor());
    }
    line = line.add(Style.DIM, atGate(event, "  "));
    return event.text() == null ? line : line.add("  " + event.text());
  }

  /** An entry in a task's history, with its text in full below it. */
  public static void printInFull(Event event, Output out) {
    printNote(
        event.time(),
        Wire.word(event.type()) + atGate(event, " "),
        event.actor(),
        event.text(),
        out);
    Submission work = event.submission();
    if (work != null) {
      SubmissionPage.printEarlier(work, "    ", out);
    }
  }

  static void printNote(
      Instant time, String what, @Nullable String actor, @Nullable String text, Output out) {
    out.line(
        Text.of(Style.DIM, "  " + Wire.time(time) + "  ")
            .add(what + (actor == null ? "" : " by " + actor)));
    out.paragraph("    ", requireNonNullElse(text, ""));
  }

  private static Text type(EventType type, @Nullable Status after) {
    return Text.of(after == null ? Style.PLAIN : TaskText.style(after), Wire.word(type));
  }

  private static String atGate(Event event, String lead) {
    Gate gate = event.gate();
    return gate == null || (gate == Gate.REVIEW && SPEAK_OF_REVIEW.contains(event.type()))
        ? ""
        : lead + "at " + Wire.word(gate);
  }
}
