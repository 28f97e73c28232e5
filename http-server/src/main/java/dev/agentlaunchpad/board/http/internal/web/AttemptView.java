package dev.agentlaunchpad.board.http.internal.web;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Diff;
import dev.agentlaunchpad.board.http.internal.JsonObject;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.PlainText;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.Payloads;
import dev.agentlaunchpad.board.runner.Project;
import dev.agentlaunchpad.board.runner.TaskLog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A task's log and its change, as they grow. */
final class AttemptView {
  private static final int LINES = 1000;
  private static final int LINE_CHARACTERS = 2000;

  private AttemptView() {}

  /** The last of the lines that have come since the cursor. */
  static Object log(Project project, Fields address) throws IOException {
    TaskLog log = project.log(address.id("task"));
    String cursor = requireNonNullElse(address.optionalString("cursor"), "");
    List<String> lines = new ArrayList<>();
    TaskLog.Part part;
    do {
      part = log.read(cursor);
      cursor = part.cursor();
      lines.addAll(part.lines());
      // One line more than the page keeps tells it that some are left out.
      lines.subList(0, Math.max(0, lines.size() - LINES - 1)).clear();
    } while (part.hasMore());
    lines.replaceAll(line -> Wire.clip(PlainText.of(line), LINE_CHARACTERS));
    return Map.of("lines", lines, "cursor", cursor, "most", LINES);
  }

  static Object diff(Project project, Fields address) throws IOException {
    return project
        .diff(address.id("task"))
        .<Object>map(work -> toJson(work.diff()))
        .orElse(Map.of("total", 0));
  }

  static Object toJson(Diff diff) {
    return JsonObject.of("files", diff.files().stream().map(Payloads::changedFile).toList())
        .with("total", diff.totalFiles())
        .with("is_last_commit_only", diff.isLastCommitOnly());
  }
}
