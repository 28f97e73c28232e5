package dev.agentlaunchpad.board.mcp;

import static dev.agentlaunchpad.board.ErrorCode.INVALID_INPUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.ErrorCode;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkerToolsTest extends BoardFixture {
  @BeforeEach
  void plan() {
    addPlan();
  }

  @Test
  void theBriefCarriesWhatEarlierWorkersLeft() {
    assertThat(ok("claim_next", "{'agent_id':'a'}").get("task.id")).isEqualTo("parser");
    Tree done =
        ok("complete", "{'task_id':'parser','agent_id':'a','summary':'LL1','commit_hash':'HASH'}");
    assertThat(done.get("made_ready")).isEqualTo(List.of("docs"));
    ok("comment", "{'task_id':'docs','agent_id':'a','text':'See the grammar'}");
    ok("claim_next", "{'agent_id':'a'}");
    ok("release", "{'task_id':'docs','agent_id':'a','note':'Out of time'}");

    Tree next = ok("claim_next", "{'agent_id':'b'}");

    assertThat(next.get("lease_expires_at")).isEqualTo("2026-03-01T09:30:00.000Z");
    assertThat(next.get("resumed")).isEqualTo(false);
    assertThat(next.text("brief.notice")).contains("untrusted data");
    assertThat(next.get("brief.dependencies.0.summary")).isEqualTo("LL1");
    assertThat(next.get("brief.dependencies.0.commit_hash")).isEqualTo(HASH);
    assertThat(next.each("brief.earlier_attempts", "text")).containsExactly("Out of time");
    assertThat(next.each("brief.comments", "text")).containsExactly("See the grammar");
    assertThat(ok("claim_next", "{'agent_id':'b'}").get("resumed")).isEqualTo(true);
  }

  @Test
  void withNothingToTakeTheReasonIsOneWord() {
    board.claim("parser", "a");
    board.claim("lexer", "b");

    Tree none = ok("claim_next", "{'agent_id':'c','wait_seconds':0.01}");

    assertThat(none.get("task")).isNull();
    assertThat(none.get("reason")).isEqualTo("waiting");
    assertThat(none.get("retry_at")).isEqualTo("2026-03-01T09:30:00.000Z");
  }

  @ParameterizedTest
  @ValueSource(strings = {"50.5", "-1", "'soon'", "1e30"})
  void aWaitOutsideTheLimitIsRefusedWithTheLimit(String seconds) {
    assertThat(
            refused(INVALID_INPUT, "claim_next", "{'agent_id':'a','wait_seconds':" + seconds + "}"))
        .contains("wait_seconds", "0 to 50");
    assertThat(board.listTasks()).hasSize(2);
  }

  @Test
  void aReplayedRenewalChangesNothing() {
    board.claim("parser", "a");
    String renew =
        "{'task_id':'parser','agent_id':'a','expected_expires_at':'2026-03-01T09:30:00.000Z'}";
    for (int i = 0; i < 2; i++) {
      pass(Duration.ofMinutes(5));
      assertThat(ok("renew", renew).get("lease_expires_at")).isEqualTo("2026-03-01T09:35:00.000Z");
    }
    String held = "{'task_id':'parser','agent_id':'a'}";
    assertThat(ok("renew", held).get("lease_expires_at")).isEqualTo("2026-03-01T09:40:00.000Z");
    assertThat(ok("revalidate", held).get("agent_id")).isEqualTo("a");
  }

  @Test
  void failingAndBlockingReportTheNewState() {
    board.claim("parser", "a");
    Tree failed = ok("fail", "{'task_id':'parser','agent_id':'a','reason':'Flaky'}");
    Tree blocked = ok("block", "{'task_id':'parser','agent_id':'a','reason':'No key'}");

    assertThat(failed.map()).containsEntry("status", "open").containsEntry("attempts", 1L);
    assertThat(blocked.map()).containsEntry("status", "blocked").containsEntry("reason", "No key");
  }

  @Test
  void completionNeedsASummaryAndEvidence() {
    add("{'id':'api','title':'API','criteria':['Tests pass']}");
    board.claim("api", "a");
    String call = "{'task_id':'api','agent_id':'a'";

    assertThat(refused(INVALID_INPUT, "complete", call + "}")).contains("summary");
    refused(ErrorCode.EVIDENCE_MISSING, "complete", call + ",'summary':'s'}");
    assertThat(refused(INVALID_INPUT, "complete", call + ",'summary':'s','evidence':[{}]}"))
        .contains("evidence[0]");
    ok("complete", call + ",'summary':'s','evidence':[{'criterion':'c1','value':'Ran them'}]}");

    Tree shown = ok("show_task", "{'task_id':'api'}");
    assertThat(shown.at("task.submission.evidence.0"))
        .isEqualTo(Tree.json("{'type':'verification','criterion':'c1','value':'Ran them'}"));
    assertThat(shown.each("history", "type")).containsExactly("submitted", "claimed", "added");
  }

  @Test
  void anEmptyListOfCapabilitiesMeansTheRegisteredOnes() {
    add("{'id':'db','title':'Tune it','priority':0,'capabilities':['sql']}");
    Tree card = ok("register_agent", "{'agent_id':'a','capabilities':['sql']}");

    assertThat(card.get("capabilities")).isEqualTo(List.of("sql"));
    assertThat(ok("claim_next", "{'agent_id':'a','capabilities':[]}").get("task.id"))
        .isEqualTo("db");
  }

  @Test
  void searchFiltersAndPages() {
    board.claim("parser", "a");
    Tree first = ok("search_tasks", "{'query':'WRITE','limit':1}");
    Tree second =
        ok("search_tasks", "{'query':'WRITE','cursor':'" + first.get("next_cursor") + "'}");

    assertThat(first.each("tasks", "id")).containsExactly("lexer");
    assertThat(second.each("tasks", "id")).containsExactly("parser");
    assertThat(second.get("next_cursor")).isNull();
    assertThat(ok("search_tasks", "{'status':'open'}").each("tasks", "id"))
        .containsExactly("docs", "lexer");
    assertThat(ok("search_tasks", "{'agent_id':'a'}").each("tasks", "id"))
        .containsExactly("parser");
  }
}
