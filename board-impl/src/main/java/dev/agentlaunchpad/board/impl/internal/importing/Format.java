package dev.agentlaunchpad.board.impl.internal.importing;

import dev.agentlaunchpad.board.internal.Wire;

/** The kinds of plan that can be imported. */
enum Format {
  MARKDOWN("the checklist"),
  BACKLOG("Backlog.md"),
  RALPH("prd.json"),
  TASK_MASTER("Task Master"),
  BEADS("Beads"),
  TASKBOARD("the tasks file"),
  SNAPSHOT("the snapshot");

  private final String place;

  Format(String place) {
    this.place = place;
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
