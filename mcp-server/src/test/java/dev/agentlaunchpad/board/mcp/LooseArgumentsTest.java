package dev.agentlaunchpad.board.mcp;

import static dev.agentlaunchpad.board.ErrorCode.INVALID_INPUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.operations.Operation;
import dev.agentlaunchpad.board.operations.Param;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LooseArgumentsTest extends BoardFixture {
  private static String quoted(String json) {
    return Json.text(json.replace('\'', '"'));
  }

  @Test
  void numbersFlagsAndListsAreReadFromStrings() {
    String task =
        "{'id':7,'title':'T','priority':'2','review':'true','lease_seconds':'1.5','labels':%s,'criteria':%s}"
            .formatted(quoted("['a','b']"), quoted("[{'id':'x','text':'Works'}]"));
    ok("add_tasks", "{'tasks':" + quoted("[" + task + "]") + "}");

    assertThat(ok("show_task", "{'task_id':7,'limit':'1'}").at("task").map())
        .containsEntry("id", "7")
        .containsEntry("priority", 2L)
        .containsEntry("review", true)
        .containsEntry("lease_seconds", new BigDecimal("1.5"))
        .containsEntry("labels", List.of("a", "b"))
        .containsEntry("criteria", List.of(Map.of("id", "x", "text", "Works")));
  }

  @Test
  void textThatOnlyLooksLikeJsonStaysText() {
    ok("add_tasks", "{'tasks':{'title':'[1]','paths':'[ab]*.c','criteria':['[ui] Loads']}}");

    TaskSpec spec = board.status("T1").spec();
    assertThat(spec.title()).isEqualTo("[1]");
    assertThat(spec.paths()).containsExactly("[ab]*.c");
    assertThat(spec.criteria()).containsExactly(Criterion.of("c1", "[ui] Loads"));
  }

  @Test
  void aBrokenListIsNotTakenForOneName() {
    String arguments = "{'agent_id':'a','capabilities':" + quoted("['java', 'sql'") + "}";

    assertThat(refused(INVALID_INPUT, "register_agent", arguments)).contains("capabilities");
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "\"\""})
  void anUnusedOptionalIsTheSameAsAnAbsentOne(String unused) {
    Map<String, Object> needed =
        Map.of("task_id", "parser", "agent_id", "a", "summary", "s", "text", "t", "reason", "r");
    for (Operation<?> tool : catalogue.toolbox().tools().values()) {
      Map<String, Object> least = new HashMap<>();
      Map<String, Object> padded = new HashMap<>();
      for (Param parameter : tool.parameters()) {
        padded.put(parameter.name(), Tree.parse(unused).value());
        if (parameter.isRequired()) {
          least.put(parameter.name(), needed.get(parameter.name()));
        }
      }
      padded.putAll(least);
      if (!tool.is(Operation.Trait.CORE)) {
        assertThat(onAFreshBoard(tool, padded))
            .as(tool.name())
            .isEqualTo(onAFreshBoard(tool, least));
      }
    }
  }

  private String onAFreshBoard(Operation<?> tool, Map<String, Object> arguments) {
    closeBoard();
    openBoard();
    addPlan();
    board.claim("parser", "a");
    return catalogue.call(tool.name(), arguments).join().text();
  }

  @Test
  void everyToolBeyondCoreRefusesAnUnknownArgumentByName() {
    List<String> beyondCore = ToolSelection.parse("all,-core").names();

    assertThat(beyondCore).hasSize(42);
    for (String tool : beyondCore) {
      assertThat(refused(INVALID_INPUT, tool, "{'colour':'red'}")).contains("colour");
    }
  }
}
