package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TokenCommandsTest {
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void makeBoard() {
    shell = Shell.withEmptyBoard(folder);
  }

  @Test
  void aTokenIsPrintedOnceAndStoredNowhere() throws IOException {
    String token = shell.ok("token add agent-2 --tools worker,-block").strip();

    assertThat(token).matches("tb_\\S{20,}");
    assertThat(shell.ok("token list")).contains("agent-2", "worker,-block").doesNotContain(token);
    assertThat(Files.readString(folder.resolve("board.json"))).doesNotContain(token);
    assertThat(shell.ok("snapshot")).doesNotContain("agent-2");
  }

  @Test
  void jsonNamesAgentToolsAndToken() {
    assertThat(shell.json("token add agent-2"))
        .containsEntry("tools", "core")
        .containsOnlyKeys("agent_id", "tools", "token");
    assertThat(shell.json("token list").toString()).contains("agent_id=agent-2", "created_at=");
  }

  @Test
  void revokingNeedsATokenToRevoke() {
    shell.ok("token add agent-2");
    shell.ok("token revoke agent-2");

    shell.run("token revoke agent-2").assertRefused(1, "agent-2 has no token");
  }

  @Test
  void anUnknownSetMakesNoToken() {
    shell.run("token add agent-2 --tools wroker").assertRefused(64, "--tools", "wroker");
    assertThat(shell.ok("token list")).contains("No agent");
  }
}
