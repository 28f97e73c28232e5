package dev.agentlaunchpad.board.mcp;

import static dev.agentlaunchpad.board.ErrorCode.FORBIDDEN;
import static dev.agentlaunchpad.board.ErrorCode.INVALID_INPUT;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AgentNamesTest extends BoardFixture {
  @Test
  void theDefaultStandsInForAMissingName() {
    addPlan();
    catalogue = catalogue.withDefaultAgent("a");

    assertThat(ok("claim", "{'task_id':'parser'}").get("agent_id")).isEqualTo("a");
    assertThat(ok("list_tasks", "{'agent_id':null}").each("tasks", "id")).contains("parser");
    assertThat(ok("claim_next", "{'agent_id':'b'}").get("task.claimed_by")).isEqualTo("b");
    ok("add_tasks", "{'tasks':[{'title':'T'}]}");
    assertThat(board.status("T1").createdBy()).isEqualTo("a");
    assertThat(ok("search_tasks", "{}").list("tasks")).hasSize(4);
    refused(INVALID_INPUT, "claim", "{'task_id':'parser','agent_id':7}");
  }

  @Test
  void withADefaultNoSchemaRequiresAName() {
    assertThat(catalogue.withDefaultAgent("a").tools())
        .noneMatch(tool -> String.valueOf(tool.inputSchema().get("required")).contains("agent_id"));
  }

  @Test
  void aSuffixTellsTwoCallersOfOneNameApart() {
    addPlan();
    Catalogue plain = catalogue;
    catalogue = plain.withAgentSuffix("@1");
    assertThat(ok("claim_next", "{'agent_id':'claude'}").get("task.claimed_by"))
        .isEqualTo("claude@1");
    assertThat(ok("claim_next", "{'agent_id':'claude@1'}").get("resumed")).isEqualTo(true);

    catalogue = plain.withAgentSuffix("@2");

    assertThat(ok("claim_next", "{'agent_id':'claude'}").get("task.id")).isEqualTo("lexer");
  }

  @Test
  void aDefaultDoesNotLiftAPin() {
    catalogue = catalogue.pinnedTo("a").withDefaultAgent("b");

    refused(FORBIDDEN, "claim_next", "{}");
  }
}
