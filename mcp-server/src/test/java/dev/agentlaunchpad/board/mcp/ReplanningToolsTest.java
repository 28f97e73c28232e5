package dev.agentlaunchpad.board.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.ErrorCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplanningToolsTest extends BoardFixture {
  @BeforeEach
  void holdTheParser() {
    addPlan();
    board.claim("parser", "a");
  }

  @Test
  void aSplitTaskWaitsForItsSubtasks() {
    Tree split =
        ok(
            "split",
            "{'task_id':'parser','agent_id':'a','subtasks':[{'title':'One','criteria':['Works']},{'title':'Two','depends_on':['#1']}]}");

    assertThat(split.each("subtasks", "ready")).containsExactly(true, false);
    assertThat(ok("status", "{'task_id':'parser'}").get("children.total")).isEqualTo(2L);
    assertThat(ok("search_tasks", "{'parent':'parser'}").each("tasks", "id"))
        .containsExactly("T1", "T2");
    assertThat(ok("claim_next", "{'agent_id':'b','parent':'parser'}").get("brief.parent.id"))
        .isEqualTo("parser");
  }

  @Test
  void aFiledTaskWaitsForAPlanner() {
    Tree filed = ok("file_task", "{'agent_id':'a','title':'A bug','description':'In the lexer'}");

    assertThat(filed.get("status")).isEqualTo("blocked");
    assertThat(board.status(filed.text("task_id")).spec().description()).isEqualTo("In the lexer");
  }

  @Test
  void aReleaseCanWaitForAnotherTask() {
    ok("release", "{'task_id':'parser','agent_id':'a','wait_for':'lexer'}");

    assertThat(board.status("parser").blockedBy()).containsExactly("lexer");
  }

  @Test
  void aRevokedTaskIsFreeAtNoCost() {
    Tree revoked = ok("revoke", "{'task_id':'parser','reason':'Hung','agent_id':'lead'}");

    assertThat(revoked.map()).containsEntry("status", "open").containsEntry("attempts", 0L);
    assertThat(ok("list_events", "{'type':'revoked'}").each("events", "actor"))
        .containsExactly("lead");
  }

  @Test
  void redoingRedirectsTheDependents() {
    board.submit("parser", "a", HASH);

    assertThat(ok("redo", "{'task_id':'parser','reason':'It drops comments'}"))
        .isEqualTo(
            Tree.json(
                "{'task_id':'parser','follow_up':'T1','redirected':['docs'],'already_started':[]}"));
  }

  @Test
  void manyTasksAreEditedAtOnce() {
    add("{'id':'api','title':'API'}");

    Tree edited =
        ok(
            "update_task",
            "{'task_ids':['docs','lexer'],'priority':1,'add_depends_on':['api'],'remove_depends_on':['parser']}");

    assertThat(edited.each("tasks", "task_id")).containsExactly("docs", "lexer");
    assertThat(board.status("docs").blockedBy()).containsExactly("api");
    assertThat(board.status("lexer").spec().priority()).isEqualTo(1);
  }

  @Test
  void aTaskIsCancelledWithItsChildren() {
    add("{'id':'part','title':'Part','parent':'lexer'}");

    assertThat(
            ok("cancel", "{'task_id':'lexer','task_ids':[],'children':true}")
                .each("tasks", "task_id"))
        .containsExactlyInAnyOrder("lexer", "part");
  }

  @Test
  void aSearchForWorkCanBeNarrowed() {
    add(
        "{'id':'x','title':'X','priority':9,'kind':'bug'}",
        "{'id':'y','title':'Y','priority':9,'labels':['ui']}");

    assertThat(ok("next_task", "{'label':'ui'}").get("task.id")).isEqualTo("y");
    assertThat(ok("claim_next", "{'agent_id':'b','kind':'bug'}").get("task.id")).isEqualTo("x");
    assertThat(ok("claim_next", "{'agent_id':'c','kind':'chore'}").get("task")).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      split       | 'task_id':'parser','agent_id':'a'                                        | INVALID_INPUT    | subtasks
      split       | 'task_id':'parser','agent_id':'a','subtasks':[{'title':'T'},{}]          | INVALID_INPUT    | subtasks[1]: title
      split       | 'task_id':'parser','agent_id':'a','subtasks':[{'title':'T','kind':'k'}]  | INVALID_INPUT    | give only title
      split       | 'task_id':'parser','agent_id':'b','subtasks':[{'title':'T'}]             | NOT_CLAIMED      | parser
      file_task   | 'agent_id':'a'                                                           | INVALID_INPUT    | title is missing
      file_task   | 'agent_id':'b','title':'T'                                               | NOT_CLAIMED      | Claim one first
      release     | 'task_id':'parser','agent_id':'a','wait_for':['docs']                    | DEPENDENCY_CYCLE | docs
      release     | 'task_id':'parser','agent_id':'a','wait_for':['nope']                    | TASK_NOT_FOUND   | wait_for
      revoke      | 'task_id':'parser'                                                       | INVALID_INPUT    | reason is missing
      revoke      | 'task_id':'lexer','reason':'R'                                           | NOT_CLAIMED      | lexer
      redo        | 'task_id':'lexer','reason':'R'                                           | ILLEGAL_TRANSITION | lexer
      update_task | 'task_ids':['lexer','parser'],'priority':9                               | ALREADY_CLAIMED  | parser
      update_task | 'task_ids':['lexer'],'task_id':'docs','priority':9                       | INVALID_INPUT    | put every id in task_ids
      update_task | 'task_ids':[],'priority':9                                               | INVALID_INPUT    | task_id is missing
      cancel      | 'task_ids':['lexer','nope']                                              | TASK_NOT_FOUND   | nope
      cancel      | 'task_id':'lexer','children':'all'                                       | INVALID_INPUT    | children must be true or false
      claim_next  | 'agent_id':'b','parent':'nope'                                           | TASK_NOT_FOUND   | parent
      complete    | 'task_id':'parser','agent_id':'a','summary':'S','evidence':[7]           | INVALID_INPUT    | evidence[0]
      """)
  void aRefusalNamesItsCauseAndChangesNothing(
      String tool, String members, ErrorCode code, String cause) {
    String digest = board.admin().digest();
    long lastEvent = board.queries().lastSequence();

    assertThat(refused(code, tool, "{" + members + "}")).contains(cause);
    assertThat(board.admin().digest()).isEqualTo(digest);
    assertThat(board.queries().lastSequence()).isEqualTo(lastEvent);
  }
}
