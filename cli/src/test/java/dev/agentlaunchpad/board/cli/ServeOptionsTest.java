package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ServeOptionsTest {
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void makeBoard() {
    shell = Shell.withEmptyBoard(folder);
    shell.variables.put("TASKBOARD_PORT", "0");
  }

  @Test
  void eachTransportRefusesTheOthersOptions() {
    shell.run("serve --http --keep-alive").assertRefused(64, "--keep-alive", "stdio");
    shell.run("serve --http --bind-leases").assertRefused(64, "--bind-leases", "stdio");
    shell.run("serve --port 0").assertRefused(64, "--port needs --http");
  }

  @Test
  void aBadValueIsNamed() {
    shell.run("serve --transport pigeon").assertRefused(64, "TASKBOARD_TRANSPORT", "stdio");
    shell.run("serve --http --port 70000").assertRefused(64, "TASKBOARD_PORT");
    shell.run("serve --http --public-url board").assertRefused(64, "TASKBOARD_PUBLIC_URL");
    shell.run("serve --http --allow-hosts a:1").assertRefused(64, "TASKBOARD_ALLOW_HOSTS");
    shell.variables.put("TASKBOARD_TOKEN", "two words");
    shell.run("serve --http").assertRefused(1, "TASKBOARD_TOKEN");
  }

  @Test
  void beyondLoopbackNeedsTheOperatorsToken() {
    shell.ok("token add agent-2");
    shell.run("serve --http --host 0.0.0.0").assertRefused(1, "TASKBOARD_TOKEN");
  }

  @Test
  void theAgentIsTheDefaultName() {
    shell.ok("add One");
    shell.typing(
        "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\",\"params\":{\"name\":\"claim\",\"arguments\":{\"task_id\":\"T1\"}}}\n");

    shell.ok("serve --agent ann");

    assertThat(shell.json("status T1")).containsEntry("claimed_by", "ann");
  }

  @Test
  void underARunnerAutoIsTheAgentThatHoldsTheTask() {
    shell.variables.put("TASKBOARD_TASK_ID", "T1");
    shell.typing(
        "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"initialize\",\"params\":{\"protocolVersion\":\"2025-06-18\"}}\n");

    assertThat(shell.ok("serve --agent auto")).contains("you are \\\"agent-1\\\"");
  }

  @Test
  void withoutACacheAutoStillServes() {
    shell.variables.put("XDG_CACHE_HOME", folder.resolve("board.json").toString());

    Shell.Result result = shell.run("serve --agent auto");

    assertThat(result.status()).isZero();
    assertThat(result.err()).contains("after a restart");
  }
}
