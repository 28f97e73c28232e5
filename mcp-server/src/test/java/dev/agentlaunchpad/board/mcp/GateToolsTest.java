package dev.agentlaunchpad.board.mcp;

import static dev.agentlaunchpad.board.ErrorCode.ALREADY_CLAIMED;
import static dev.agentlaunchpad.board.ErrorCode.CONFLICT;
import static dev.agentlaunchpad.board.ErrorCode.ILLEGAL_TRANSITION;
import static dev.agentlaunchpad.board.ErrorCode.INVALID_INPUT;
import static dev.agentlaunchpad.board.ErrorCode.SELF_REVIEW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Gate;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class GateToolsTest extends BoardFixture {
  private Tree handIn(Gate... gates) {
    addPlan();
    board.planner().setGates(Set.of(gates));
    board.claim("parser", "a");
    return ok(
        "complete",
        "{'task_id':'parser','agent_id':'a','summary':'Parses','commit_hash':'HASH','evidence':'14 passed'}");
  }

  private static String verdict(String more) {
    return "{'task_id':'parser','agent_id':'r'," + more + "}";
  }

  @Test
  void workPassesEachGateAndKeepsAReceipt() {
    assertThat(handIn(Gate.CHECK, Gate.REVIEW, Gate.LAND).get("gate")).isEqualTo("check");
    assertThat(ok("review", verdict("'verdict':'approve','gate':'check'")).get("gate"))
        .isEqualTo("review");
    ok("review", verdict("'verdict':'approve','note':'Fine'"));
    assertThat(ok("status", "{'task_id':'parser'}").get("gate")).isEqualTo("land");

    Tree landed = ok("review", verdict("'verdict':'approve','gate':'land','landed_commit':'HASH'"));

    assertThat(landed.get("made_ready")).isEqualTo(List.of("docs"));
    Tree work = ok("show_task", "{'task_id':'parser'}").at("task.submission");
    assertThat(work.each("receipt", "gate")).containsExactly("check", "review", "land");
    assertThat(work.get("receipt.1.note")).isEqualTo("Fine");
    assertThat(ok("claim_next", "{'agent_id':'b'}").get("brief.dependencies.0.landed_commit"))
        .isEqualTo(HASH);
  }

  @Test
  void aReviewerLeasesTheWorkWithItsEvidence() {
    handIn(Gate.REVIEW);
    assertThat(ok("next_task", "{'gate':'review'}").get("task.id")).isEqualTo("parser");

    Tree taken = ok("claim_next", "{'agent_id':'r','gate':'review'}");

    assertThat(taken.get("task.gate")).isEqualTo("review");
    assertThat(taken.get("brief.hand_in.commit_hash")).isEqualTo(HASH);
    assertThat(taken.get("brief.hand_in.evidence.0.value")).isEqualTo("14 passed");
    assertThat(ok("board_summary", "{}").each("at_gates", "claimed_by")).containsExactly("r");
    refused(
        ALREADY_CLAIMED, "review", "{'task_id':'parser','agent_id':'other','verdict':'approve'}");
  }

  @Test
  void rejectedWorkStaysReadable() {
    handIn(Gate.REVIEW);
    assertThat(ok("claim", verdict("'gate':'review'")).get("gate")).isEqualTo("review");
    ok("review", verdict("'verdict':'reject','note':'No comments'"));

    assertThat(ok("show_task", "{'task_id':'parser'}").get("history.0.hand_in.commit_hash"))
        .isEqualTo(HASH);
    offer("core");
    Tree brief = ok("claim", "{'task_id':'parser','agent_id':'b'}").at("brief");
    assertThat(brief.get("earlier_attempts.0.text")).isEqualTo("No comments");
    assertThat(brief.get("hand_in.submitted_by")).isEqualTo("a");
  }

  @Test
  void aVerdictThatDoesNotFitChangesNothing() {
    handIn(Gate.LAND);
    long lastEvent = board.queries().lastSequence();

    assertThat(refused(ILLEGAL_TRANSITION, "review", verdict("'verdict':'approve'")))
        .contains("land");
    refused(
        CONFLICT,
        "review",
        verdict(
            "'verdict':'approve','gate':'land','expected_submitted_at':'2026-01-01T00:00:00Z'"));
    refused(SELF_REVIEW, "claim", "{'task_id':'parser','agent_id':'a','gate':'land'}");
    assertThat(refused(INVALID_INPUT, "review", verdict("'verdict':'approve','gate':'merge'")))
        .contains("gate", "check, review, land");
    assertThat(
            refused(
                INVALID_INPUT,
                "review",
                verdict("'verdict':'reject','gate':'land','landed_commit':'HASH'")))
        .contains("landed_commit", "leave it out");
    assertThat(board.queries().lastSequence()).isEqualTo(lastEvent);
  }

  @Test
  void onlyWhoeverCanJudgeCanTakeAGate() {
    handIn(Gate.REVIEW);
    offer("worker");

    assertThat(refused(INVALID_INPUT, "claim_next", "{'agent_id':'r','gate':'review'}"))
        .contains("gate");
    assertThat(reply("claim", verdict("'gate':'review'")).isError()).isTrue();
    assertThat(board.status("parser").lease()).isNull();
  }

  @Test
  void workWithoutACommitHasToSayThatItWasAlreadyDone() {
    addPlan();
    board.planner().setGates(Set.of(Gate.LAND));
    board.claim("parser", "r");

    assertThat(refused(INVALID_INPUT, "complete", verdict("'summary':'S'")))
        .contains("already_done");
    assertThat(ok("complete", verdict("'summary':'S','already_done':true")).get("gate"))
        .isEqualTo("review");
  }
}
