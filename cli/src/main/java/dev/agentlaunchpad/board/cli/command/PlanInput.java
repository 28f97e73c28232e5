package dev.agentlaunchpad.board.cli.command;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.internal.Checks;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** A plan that a person names or pipes in. */
public final class PlanInput {

  private PlanInput() {}

  /** Reads the tasks of a plan, up to the size of one request. */
  public static List<TaskSpec> tasks(Call call, Parameter file) throws IOException {
    String name = call.arguments().required(file);
    byte[] bytes;
    try (InputStream in = call.input(file)) {
      bytes = in.readNBytes(Limits.REQUEST_BYTES + 1);
    }
    if (bytes.length > Limits.REQUEST_BYTES) {
      throw Checks.invalid("The plan is past the limit of 16 MiB; split it, or use `import`.");
    }
    try {
      return Boards.readTasks(new ByteArrayInputStream(bytes), name);
    } catch (BoardException e) {
      throw Checks.invalid((name.equals("-") ? "Standard input" : name) + ": " + e.getMessage());
    }
  }
}
