package dev.agentlaunchpad.board.mcp;

import static dev.agentlaunchpad.board.ErrorCode.INVALID_INPUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.ErrorCode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannerToolsTest extends BoardFixture {
  @Test
  void aPlanIsAddedWholeInThePlannersName() {
    Tree added =
        ok(
            "add_tasks",
            "{'agent_id':'lead','tasks':[{'title':'One'},{'title':'Two','depends_on':['#1']}]}");

    assertThat(added.each("tasks", "id")).containsExactly("T1", "T2");
    assertThat(added.each("tasks", "ready")).containsExactly(true, false);
    assertThat(ok("list_events", "{'agent_id':'lead'}").each("events", "task_id"))
        .containsExactly("T1", "T2");
    assertThat(ok("list_events", "{'cursor':1}").each("events", "sequence")).containsExactly(2L);
    assertThat(ok("next_task", "{}").get("task.created_by")).isEqualTo("lead");
  }

  @Test
  void oneBadTaskIsNamedAndNothingIsAdded() {
    String plan = "{'tasks':[{'title':'One'},{'title':'Two','priority':1.5}]}";

    assertThat(refused(INVALID_INPUT, "add_tasks", plan)).contains("tasks[1]", "priority");
    assertThat(ok("next_task", "{}").get("task")).isNull();
  }

  @Test
  void anEditErasesOnlyWhatClearNames() {
    add("{'id':'t','title':'T','description':'Kept','labels':['x'],'kind':'bug','review':true}");

    Tree edited =
        ok(
            "update_task",
            "{'task_id':'t','priority':1,'title':'','description':null,'labels':[],"
                + "'review':false,'clear':['kind']}");

    assertThat(edited.at("task").map())
        .containsEntry("priority", 1L)
        .containsEntry("title", "T")
        .containsEntry("description", "Kept")
        .containsEntry("labels", List.of("x"))
        .containsEntry("review", false)
        .containsEntry("kind", null);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          update_task | {'task_id':'nope','title':''}                    | Nothing to change
          update_task | {'task_id':'nope','status':'submitted'}          | status
          update_task | {'task_id':'nope','priority':'asap'}             | priority
          update_task | {'task_id':'nope','clear':['colour']}            | colour
          update_task | {'task_id':'nope','kind':'bug','clear':['kind']} | also in clear
          assign      | {'task_id':'nope','agent_id':'a'}                | assignee
          assign      | {'task_id':'nope','assignee':'a','unassign':true} | unassign
          recover     | {'outcome':'retry','task_id':''}                 | all: true
          recover     | {'outcome':'retry','task_id':'nope','all':true}  | all: true
          review      | {'task_id':'nope','agent_id':'a','verdict':'ok'} | approve, reject
          review      | {'task_id':'nope','verdict':'approve'}           | agent_id
          move_task   | {'task_id':'nope','to':'doing'}                  | in_progress
          add_tasks   | {'tasks':[]}                                     | tasks
          list_agents | {'limit':0}                                      | limit
          """)
  void badInputIsRefusedBeforeTheTaskIsLookedUp(String tool, String arguments, String mention) {
    assertThat(refused(INVALID_INPUT, tool, arguments)).contains(mention);
  }

  @Test
  void aReservationIsLiftedOnlyOnRequest() {
    addPlan();

    assertThat(ok("assign", "{'task_id':'lexer','assignee':'a'}").get("assignee")).isEqualTo("a");
    refused(INVALID_INPUT, "assign", "{'task_id':'lexer','assignee':null}");
    assertThat(ok("assign", "{'task_id':'lexer','unassign':true}").get("assignee")).isNull();
  }

  @Test
  void aTaskMovesThroughReview() {
    add("{'id':'t','title':'T','review':true}", "{'id':'u','title':'U','depends_on':['t']}");
    for (String verdict : List.of("reject", "approve")) {
      ok("move_task", "{'task_id':'t','agent_id':'a','to':'in_progress'}");
      Tree moved = ok("move_task", "{'task_id':'t','agent_id':'a','to':'review','summary':'s'}");
      assertThat(moved.get("status")).isEqualTo("in_review");
      refused(
          ErrorCode.SELF_REVIEW, "review", "{'task_id':'t','agent_id':'a','verdict':'approve'}");

      Tree judged = ok("review", "{'task_id':'t','agent_id':'b','verdict':'" + verdict + "'}");

      boolean approved = verdict.equals("approve");
      assertThat(judged.get("column")).isEqualTo(approved ? "done" : "backlog");
      assertThat(judged.get("made_ready")).isEqualTo(approved ? List.of("u") : List.of());
    }
  }

  @Test
  void theSummaryShowsWhatToRecover() {
    add(
        "{'id':'t','title':'T','max_attempts':1}",
        "{'id':'u','title':'U','max_attempts':1}",
        "{'id':'v','title':'V','depends_on':['t']}");
    for (String id : List.of("t", "u")) {
      board.claim(id, "a");
      board.worker("a").fail(id, "Broke");
    }

    Tree summary = ok("board_summary", "{}");

    assertThat(summary.get("by_status.failed")).isEqualTo(2L);
    assertThat(summary.get("by_column.backlog")).isEqualTo(3L);
    assertThat(summary.each("needs_attention", "id")).containsExactly("t", "u");
    assertThat(summary.at("stranded.0"))
        .isEqualTo(Tree.json("{'id':'v','behind':'t','cause':'failed'}"));
    assertThat(ok("recover", "{'task_id':'u','outcome':'blocked'}").get("status"))
        .isEqualTo("blocked");
    assertThat(ok("recover", "{'all':true,'outcome':'retry'}").each("recovered", "task_id"))
        .containsExactly("t");
    assertThat(ok("unblock", "{'task_id':'u'}").get("status")).isEqualTo("open");
    assertThat(ok("cancel", "{'task_id':'u','reason':'Moot'}").get("reason")).isEqualTo("Moot");
  }

  @Test
  void agentsAndTransitionsAreListed() {
    addPlan();
    board.claim("parser", "a");

    assertThat(ok("list_agents", "{}").at("agents.0").map())
        .containsEntry("agent_id", "a")
        .containsEntry("task_id", "parser");
    assertThat(ok("list_transitions", "{'task_id':'parser'}").each("transitions", "from"))
        .containsOnly("claimed");
    assertThat(ok("list_transitions", "{}").each("transitions", "from")).contains("open");
  }
}
