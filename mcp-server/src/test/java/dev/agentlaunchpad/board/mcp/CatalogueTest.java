package dev.agentlaunchpad.board.mcp;

import static dev.agentlaunchpad.board.ErrorCode.FORBIDDEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.operations.Operation;
import dev.agentlaunchpad.board.operations.Param;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogueTest extends BoardFixture {
  @Test
  void aPinnedCallerCannotChangeAnythingInAnotherName() {
    addPlan();
    board.claim("parser", "b");
    long lastEvent = board.queries().lastSequence();
    catalogue = catalogue.pinnedTo("a");
    Map<String, Object> valid =
        Tree.json(
                """
                {'task_id':'parser','agent_id':'b','commit_hash':'%s','reason':'r','summary':'s',
                 'text':'t','capabilities':['x'],'tasks':[{'title':'T'}],'assignee':'c',
                 'to':'done','verdict':'approve','outcome':'retry','subtasks':[{'title':'T'}],'title':'T'}
                """
                    .formatted(HASH))
            .map();
    int tried = 0;

    for (Operation<?> tool : catalogue.toolbox().tools().values()) {
      Map<String, Object> arguments = new HashMap<>(valid);
      arguments.keySet().retainAll(tool.parameters().stream().map(Param::name).toList());
      if (!tool.isReadOnly() && arguments.containsKey("agent_id")) {
        refused(FORBIDDEN, tool.name(), Json.text(arguments));
        tried++;
      }
    }

    assertThat(tried).isEqualTo(24);
    assertThat(board.queries().lastSequence()).isEqualTo(lastEvent);
  }

  @Test
  void aPinnedCallerActsUnderItsOwnNameAndReadsAboutAnyone() {
    catalogue = catalogue.pinnedTo("a");
    ok("add_tasks", "{'tasks':[{'title':'One'},{'title':'Two','assignee':'b'}]}");
    ok("claim", "{'task_id':'T1','agent_id':'a'}");

    assertThat(board.status("T1").createdBy()).isEqualTo("a");
    assertThat(ok("search_tasks", "{'agent_id':'b'}").each("tasks", "id")).containsExactly("T2");
    assertThat(catalogue.instructions()).contains("agent_id is \"a\"");
  }

  @Test
  void aToolThatIsNotOfferedDoesNotRun() {
    addPlan();
    offer("core");

    assertThat(refused(FORBIDDEN, "reset", "{}")).contains("admin");
    assertThat(refused(ErrorCode.INVALID_INPUT, "nope", "{}")).contains("list_tasks");
    assertThat(board.queries().tasks()).hasSize(3);
  }

  @Test
  void aReadOnlyBoardRefusesChangesAndSaysSoUpFront(@TempDir Path folder) throws IOException {
    Path tasks = Files.writeString(folder.resolve("tasks.json"), "[{\"id\":1,\"title\":\"T\"}]");
    board.close();
    board = Boards.builder().tasksFile(tasks).readOnly(true).open();
    offer("all");

    refused(ErrorCode.READ_ONLY, "claim_next", "{'agent_id':'a','wait_seconds':1}");
    assertThat(ok("list_tasks", "{}").each("tasks", "id")).containsExactly("1");
    assertThat(catalogue.instructions()).contains("read-only");
  }

  @Test
  void instructionsNameOnlyToolsOnOffer() {
    assertThat(catalogue.instructions()).contains("claim_next", "add_tasks");
    offer("core");
    assertThat(catalogue.instructions()).contains("list_tasks").doesNotContain("claim_next");
  }

  @Test
  void resourcesShowTheBoardATaskAndTheSchema() {
    add("{'id':'ui/é 1+1','title':'Odd id'}");

    assertThat(read("taskboard://board/summary")).isEqualTo(ok("board_summary", "{}"));
    assertThat(read("taskboard://task/ui%2F%C3%A9%201+1").get("task.title")).isEqualTo("Odd id");
    Tree schema = read("taskboard://schema");
    assertThat(schema.get("transitions"))
        .isEqualTo(ok("list_transitions", "{}").get("transitions"));
    assertThat(schema.get("columns.done")).isEqualTo(List.of("submitted", "cancelled"));
    assertThat(catalogue.read("taskboard://task/nope")).isEmpty();
    assertThat(catalogue.read("taskboard://other")).isEmpty();
    assertThatThrownBy(() -> catalogue.read("taskboard://task/5%")).hasMessageContaining("%25");
  }

  private Tree read(String uri) {
    return Tree.parse(catalogue.read(uri).orElseThrow());
  }
}
