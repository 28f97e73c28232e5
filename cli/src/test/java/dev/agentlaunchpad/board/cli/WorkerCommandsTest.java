package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class WorkerCommandsTest {
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void openBoard() throws IOException {
    shell = Shell.withTasks(folder, Shell.TASKS);
    shell.variables.put("TASKBOARD_AGENT", "agent-1");
  }

  @Test
  void claimAndSubmitPrintTheToolsPayloads() {
    assertThat(shell.json("claim parser"))
        .containsOnlyKeys("task_id", "agent_id", "lease_expires_at");
    assertThat(shell.ok("submit parser --json --commit " + Shell.COMMIT))
        .isEqualTo(
            "{\"task_id\":\"parser\",\"status\":\"submitted\",\"submitted_by\":\"agent-1\",\"commit_hash\":\""
                + Shell.COMMIT
                + "\"}\n");
  }

  @Test
  void aRefusalIsOneLineAndWithJsonAlsoTheEnvelope() {
    shell.run("claim docs").assertRefused(1, "NOT_READY", "parser");
    Shell.Result result = shell.run("claim ghost --json");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).startsWith("{\"error\":{\"code\":\"TASK_NOT_FOUND\",\"message\":");
  }

  @Test
  void claimWithoutAnIdTakesTheBestTaskAndPrintsItsBrief() {
    shell.ok("claim parser");
    assertThat(shell.ok("complete parser --summary", "Handles unary minus"))
        .isEqualTo("Completed parser; it is now submitted. Now ready: docs.\n");
    shell.ok("comment docs Use the railroad diagrams");
    assertThat(shell.ok("claim"))
        .startsWith("Claimed docs for agent-1")
        .contains("Handles unary minus", "Use the railroad diagrams");
    assertThat(shell.ok("claim")).startsWith("Resumed docs");
  }

  @ParameterizedTest
  @ValueSource(strings = {"claim", "claim --wait 0.05", "next"})
  void nothingToClaimExitsTwo(String line) {
    shell.ok("claim parser --agent other-1");
    shell.ok("claim lexer --agent other-2");
    Shell.Result result = shell.run(line);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).startsWith("Nothing to claim");
  }

  @Test
  void aWaitingClaimTakesWhatASubmissionFrees() {
    shell.ok("claim parser --agent other-1");
    shell.ok("claim lexer --agent other-2");
    CompletableFuture<String> waiter =
        CompletableFuture.supplyAsync(() -> shell.ok("claim --wait"));
    shell.ok("submit parser --agent other-1 --commit " + Shell.COMMIT);
    assertThat(waiter.join()).startsWith("Claimed docs");
  }

  @Test
  void aHolderRenewsRevalidatesReleasesFailsAndBlocks() {
    Object expiry = shell.json("claim parser").get("lease_expires_at");
    assertThat(shell.ok("renew parser --expected-expires-at " + expiry))
        .startsWith("Renewed parser");
    assertThat(shell.ok("revalidate parser")).startsWith("Revalidated parser");
    assertThat(shell.json("release parser --note Later")).containsEntry("attempts", 0.0);
    shell.run("renew parser").assertRefused(1, "NOT_CLAIMED");
    shell.ok("claim parser");
    assertThat(shell.json("fail parser --reason Hangs")).containsEntry("attempts", 1.0);
    assertThat(shell.ok("block parser --reason Keys")).isEqualTo("Blocked parser.\n");
    assertThat(shell.ok("show parser")).contains("Later", "Hangs", "Keys");
  }

  @Test
  void completeTakesEvidenceInBothForms() {
    shell.ok("add Ship --id ship --criterion Tested --criterion Released");
    shell.ok("claim ship");
    shell
        .run("complete ship --summary Done --evidence c1=a=b")
        .assertRefused(1, "EVIDENCE_MISSING", "c2");
    shell.run("complete ship --summary Done --evidence c1").assertRefused(64, "CRITERION=HOW");
    shell.ok(
        "complete ship --summary Done --evidence c1=a=b --evidence",
        "{\"type\": \"release\", \"criterion\": \"c2\", \"value\": \"1.2.0\"}");
    assertThat(shell.ok("show ship")).contains("verification  c1  a=b", "release       c2  1.2.0");
  }

  @Test
  void capabilitiesComeFromTheFlagOrTheCard() {
    shell.ok("add Tune --id tune --capability sql,java");
    shell.run("claim tune --capability sql").assertRefused(1, "MISSING_CAPABILITY");
    assertThat(shell.ok("agents register --capability sql --capability java"))
        .contains("java, sql");
    shell.ok("claim tune");
    assertThat(shell.ok("agents")).containsPattern("agent-1 +tune .* ago +java, sql");
  }

  @Test
  void serveOffersTheSelectedTools() {
    shell.typing(
        """
        {"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
        {"jsonrpc":"2.0","id":1,"method":"tools/list"}
        {"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"claim","arguments":{"task_id":"parser","agent_id":"agent-1"}}}
        """);
    assertThat(shell.ok("serve --tools worker --keep-alive --bind-leases"))
        .hasLineCount(3)
        .contains("\"name\":\"claim_next\"");
    shell.run("renew parser").assertRefused(1, "NOT_CLAIMED");
    assertThat(shell.ok("serve")).doesNotContain("\"name\":\"claim_next\"");
  }
}
