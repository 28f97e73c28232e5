package dev.agentlaunchpad.board.cli.worker;

import dev.agentlaunchpad.board.Brief;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.BriefPage;
import dev.agentlaunchpad.board.operations.Payloads;
import java.util.List;
import java.util.Map;

/** Tells the holder of a task what others have said since it claimed it. */
final class NewComments {
  private NewComments() {}

  /** As {@link Call#report(Object, Text)}, followed by the comments. */
  static int report(Call call, Map<String, Object> payload, Text line) {
    List<Brief.Note> comments = call.worker().newComments(call.taskId());
    return call.report(
        () -> Payloads.withNewComments(payload, comments),
        out -> {
          out.line(line);
          BriefPage.printNotes("New comments", comments, out);
        });
  }
}
