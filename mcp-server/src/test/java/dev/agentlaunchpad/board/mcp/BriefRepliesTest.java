package dev.agentlaunchpad.board.mcp;

import static dev.agentlaunchpad.board.ErrorCode.EVIDENCE_MISSING;
import static dev.agentlaunchpad.board.ErrorCode.INVALID_INPUT;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replies gain keys where there is something to say, and nowhere else. */
class BriefRepliesTest extends BoardFixture {
  private static final String MINE = "'task_id':'parser','agent_id':'a'";

  @Test
  void aPlainTaskTakesTwoCalls() {
    addPlan();
    offer("worker");

    Tree next = ok("claim_next", "{'agent_id':'a'}");
    Tree done = ok("complete", "{" + MINE + ",'summary':'Done'}");

    assertThat(next.at("task").map())
        .containsOnlyKeys(
            "id",
            "title",
            "priority",
            "reward_shares",
            "status",
            "claimed_by",
            "lease_expires_at",
            "labels",
            "kind",
            "paths",
            "repository",
            "review",
            "attempts",
            "max_attempts");
    assertThat(next.at("brief").map())
        .containsOnlyKeys(
            "notice",
            "description",
            "criteria",
            "dependencies",
            "earlier_attempts",
            "comments",
            "truncated");
    assertThat(done)
        .isEqualTo(
            Tree.json(
                "{'task_id':'parser','status':'submitted','submitted_by':'a','commit_hash':null,'column':'done','lease_expires_at':null,'made_ready':['docs']}"));
  }

  @Test
  void anExpiryOrAFinishedDependencyAddsNoBrief() {
    addPlan();
    board.claim("parser", "b");
    pass(Duration.ofHours(1));

    assertThat(ok("claim", "{" + MINE + "}").map())
        .containsOnlyKeys("task_id", "agent_id", "lease_expires_at");
    board.submit("parser", "a", HASH);
    assertThat(ok("claim", "{'task_id':'docs','agent_id':'a'}").map()).doesNotContainKey("brief");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"7", "null", "{'tests':14}", "[{'criterion':'c1','value':'V'}]", "'[{broken'"})
  void submitIsNotRefusedForEvidenceThatNobodyAskedFor(String evidence) {
    addPlan();
    board.claim("parser", "a");

    assertThat(
            ok("submit", "{" + MINE + ",'commit_hash':'HASH','evidence':" + evidence + "}").map())
        .containsOnlyKeys("task_id", "status", "submitted_by", "commit_hash");
  }

  @Test
  void theCoreToolsCanMeetCriteria() {
    add("{'id':'parser','title':'T','description':'All of it','criteria':['Parses']}");
    offer("core");
    String submit = "{" + MINE + ",'commit_hash':'HASH'";

    Tree brief = ok("claim", "{" + MINE + "}").at("brief");

    assertThat(brief.get("description")).isEqualTo("All of it");
    assertThat(refused(EVIDENCE_MISSING, "submit", submit + "}"))
        .contains("c1")
        .doesNotContain("complete");
    assertThat(refused(INVALID_INPUT, "submit", submit + ",'evidence':[{'criterion':'c1'}]}"))
        .contains("evidence[0]: value");
    assertThat(
            ok("submit", submit + ",'evidence':[{'criterion':'c1','value':'Ran it'}]}")
                .get("status"))
        .isEqualTo("submitted");
  }

  @Test
  void commentsSinceTheClaimReachTheHolder() {
    addPlan();
    board.worker("lead").comment("parser", "Before");
    board.claim("parser", "a");
    assertThat(ok("renew", "{" + MINE + "}").map()).doesNotContainKey("new_comments");

    board.worker("lead").comment("parser", "Mind the tabs");

    assertThat(ok("renew", "{" + MINE + "}").each("new_comments", "text"))
        .containsExactly("Mind the tabs");
    assertThat(ok("complete", "{" + MINE + ",'summary':'S'}").each("new_comments", "text"))
        .containsExactly("Mind the tabs");
  }
}
