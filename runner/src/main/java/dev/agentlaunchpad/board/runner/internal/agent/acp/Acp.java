package dev.agentlaunchpad.board.runner.internal.agent.acp;

import dev.agentlaunchpad.board.runner.internal.agent.AgentDialect;
import dev.agentlaunchpad.board.runner.internal.agent.AgentSpec;
import dev.agentlaunchpad.board.runner.internal.agent.Permissions;
import dev.agentlaunchpad.board.runner.internal.agent.Transcript;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import java.io.IOException;
import java.nio.file.Path;

/** Any program that speaks the Agent Client Protocol on its stdin and stdout. */
public record Acp(AgentSpec spec, Permissions permissions) implements AgentDialect {
  @Override
  public String mayRun() {
    return permissions.description() + ", as well as what its own settings allow";
  }

  @Override
  public Conversation open(Launch launch, String prompt, Path exchange, Transcript said)
      throws IOException {
    Path folder = launch.folder().toRealPath();
    PipeTransport pipes = new PipeTransport();
    Turn turn = new Turn(pipes, new ToolCalls(permissions, folder, said), said);
    turn.start(folder, spec.model(), prompt);
    return new Conversation(
        launch.withArguments(spec.args()), pipes::writeTo, pipes.stdout(turn::programEnded));
  }
}
