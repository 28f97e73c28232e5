package dev.agentlaunchpad.board.cli.run;

import static dev.agentlaunchpad.board.internal.Json.object;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.internal.YamlTree;
import dev.agentlaunchpad.board.runner.Preview;

/** Prints what {@code run --dry-run} has found. */
final class PreviewText {
  private PreviewText() {}

  static Object json(Preview preview) {
    return object(
        "settings", preview.settings(),
        "permissions", preview.permissions(),
        "order",
            preview.order().stream()
                .map(step -> object("task_id", step.task().id(), "agent", step.agent()))
                .toList());
  }

  static void print(Preview preview, Output out) {
    out.heading("Settings");
    YamlTree.write(preview.settings()).lines().forEach(line -> out.line("  " + line));
    out.heading("Agents");
    preview.permissions().forEach(sentence -> out.paragraph("  ", sentence));
    out.heading("Order of work");
    int number = 0;
    for (Preview.Step step : preview.order()) {
      String agent = requireNonNullElse(step.agent(), "no agent fits");
      out.line(
          "%3d. %s  %s  (%s)".formatted(++number, step.task().id(), step.task().title(), agent));
    }
    if (number == 0) {
      out.line("  No task can be started.");
    }
  }
}
