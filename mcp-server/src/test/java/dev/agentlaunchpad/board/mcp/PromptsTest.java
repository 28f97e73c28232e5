package dev.agentlaunchpad.board.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.modelcontextprotocol.spec.McpError;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PromptsTest extends BoardFixture {
  private Tree ask(String method, String params) {
    return new Tree(
        Protocol.of(catalogue, () -> true).answer(method, Tree.json(params).map()).join());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      core                   | [work]
      worker,split           | [work]
      worker,review          | [work, review]
      planner                | [work, plan, review]
      claim_next,review      | [review]
      status                 | []
      """)
  void aPromptNamesOnlyToolsOnOffer(String tools, String names) {
    offer(tools);
    List<Object> offered = ask("prompts/list", "{}").each("prompts", "name");

    assertThat(offered).hasToString(names);
    assertThat(
            ask("initialize", "{'protocolVersion':'x'}")
                .at("capabilities")
                .map()
                .containsKey("prompts"))
        .isEqualTo(!offered.isEmpty());
    List<String> absent =
        new ArrayList<>(List.of("claim_next", "file_task", "add_tasks", "split", "list_tasks"));
    absent.removeAll(ToolSelection.parse(tools).names());
    for (Object name : offered) {
      String text = ask("prompts/get", "{'name':'" + name + "'}").text("messages.0.content.text");
      assertThat(absent).noneMatch(text::contains);
    }
  }

  @Test
  void theGoalEndsThePlanningPrompt() {
    assertThat(
            ask("prompts/get", "{'name':'plan','arguments':{'goal':'A parser'}}")
                .text("messages.0.content.text"))
        .contains("add_tasks")
        .endsWith("My goal: A parser");
  }

  @Test
  void aPromptWhoseToolsAreMissingIsRefused() {
    offer("worker");

    assertThatThrownBy(() -> ask("prompts/get", "{'name':'review'}"))
        .isInstanceOf(McpError.class)
        .hasMessageContaining("prompts/list");
  }
}
