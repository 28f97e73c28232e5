package dev.agentlaunchpad.board.impl.internal.importing;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;

/** The kinds of plan that can be imported. */
enum Format {
  MARKDOWN("the checklist"),
  BACKLOG("Backlog.md"),
  RALPH("prd.json"),
  TASK_MASTER("Task Master"),
  BEADS("Beads"),
  GITHUB("GitHub"),
  TASKBOARD("the tasks file"),
  SNAPSHOT("the snapshot");

  private final String place;

  Format(String place) {
    this.place = place;
  }

  /** The refusal of a file that has none of these formats. */
  static BoardException unknown(String why) {
    return Checks.invalid(
        "it is in no known format: "
            + why
            + " To have an agent make tasks of it, run `taskboard plan FILE`.");
  }

  /** Its name in a report. */
  String word() {
    return Wire.word(this).replace('_', '-');
  }

  /** Why a task has its status. */
  String marked(String status) {
    return "Marked \"" + Wire.clip(status, 60) + "\" in " + place + ".";
  }
}
