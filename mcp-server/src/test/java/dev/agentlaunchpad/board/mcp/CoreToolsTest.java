package dev.agentlaunchpad.board.mcp;

import static dev.agentlaunchpad.board.ErrorCode.ALREADY_CLAIMED;
import static dev.agentlaunchpad.board.ErrorCode.ALREADY_SUBMITTED;
import static dev.agentlaunchpad.board.ErrorCode.INVALID_INPUT;
import static dev.agentlaunchpad.board.ErrorCode.LEASE_LIMIT;
import static dev.agentlaunchpad.board.ErrorCode.NOT_CLAIMED;
import static dev.agentlaunchpad.board.ErrorCode.NOT_READY;
import static dev.agentlaunchpad.board.ErrorCode.TASK_NOT_FOUND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ErrorCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CoreToolsTest extends BoardFixture {
  @BeforeEach
  void plan() {
    addPlan();
    offer("core");
  }

  private void assertReply(String tool, String arguments, String expected) {
    assertThat(reply(tool, arguments).text())
        .isEqualTo(Tree.json(expected.replace("HASH", HASH)).toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"core", "all"})
  void repliesHaveExactlyTheKeysOfTheContract(String tools) {
    offer(tools);
    assertReply(
        "claim",
        "{'task_id':'parser','agent_id':'a'}",
        "{'task_id':'parser','agent_id':'a','lease_expires_at':'2026-03-01T09:30:00.000Z'}");
    assertReply(
        "list_tasks",
        "{'agent_id':'a'}",
        """
        {'tasks':[
          {'id':'parser','title':'Write the parser','priority':1,'reward_shares':80,
           'status':'claimed','claimed_by':'a','lease_expires_at':'2026-03-01T09:30:00.000Z'},
          {'id':'lexer','title':'Write the lexer','priority':3,'reward_shares':1,
           'status':'open','claimed_by':null,'lease_expires_at':null}]}
        """);
    assertReply(
        "status",
        "{'task_id':'docs'}",
        """
        {'id':'docs','title':'Document it','status':'open','priority':2,'reward_shares':1,
         'depends_on':['parser'],'blocked_by':['parser'],'claimed_by':null,
         'lease_expires_at':null,'submitted_by':null,'commit_hash':null}
        """);
    assertReply(
        "submit",
        "{'task_id':'parser','agent_id':'a','commit_hash':'HASH'}",
        "{'task_id':'parser','status':'submitted','submitted_by':'a','commit_hash':'HASH'}");
    assertReply(
        "status",
        "{'task_id':'parser'}",
        """
        {'id':'parser','title':'Write the parser','status':'submitted','priority':1,
         'reward_shares':80,'depends_on':[],'blocked_by':[],'claimed_by':null,
         'lease_expires_at':null,'submitted_by':'a','commit_hash':'HASH'}
        """);
  }

  @Test
  void claimRefusesInTheOrderOfTheContract() {
    add("{'id':'done','title':'Done'}", "{'id':'free','title':'Free'}");
    board.claim("done", "a");
    board.submit("done", "a", HASH);
    board.claim("lexer", "a");
    board.claim("parser", "b");

    refused(TASK_NOT_FOUND, "claim", "{'task_id':'nope','agent_id':'a'}");
    refused(ALREADY_SUBMITTED, "claim", "{'task_id':'done','agent_id':'a'}");
    refused(ALREADY_CLAIMED, "claim", "{'task_id':'parser','agent_id':'a'}");
    refused(NOT_READY, "claim", "{'task_id':'docs','agent_id':'a'}");
    refused(LEASE_LIMIT, "claim", "{'task_id':'free','agent_id':'a'}");
  }

  @Test
  void submitRefusesInTheOrderOfTheContract() {
    board.claim("lexer", "a");
    board.submit("lexer", "a", HASH);
    board.claim("parser", "a");
    pass(Duration.ofMinutes(30));

    refused(INVALID_INPUT, "submit", "{'task_id':'nope','agent_id':'a','commit_hash':'abc'}");
    refused(TASK_NOT_FOUND, "submit", "{'task_id':'nope','agent_id':'a','commit_hash':'HASH'}");
    refused(ALREADY_SUBMITTED, "submit", "{'task_id':'lexer','agent_id':'b','commit_hash':'HASH'}");
    refused(NOT_CLAIMED, "submit", "{'task_id':'parser','agent_id':'a','commit_hash':'HASH'}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "''", "7", "true", "['a']", "{}"})
  void anythingButAStringIsRefusedByNameBeforeOtherChecks(String value) {
    for (String tools : List.of("core", "all")) {
      offer(tools);
      assertThat(refused(INVALID_INPUT, "list_tasks", "{'agent_id':" + value + "}"))
          .contains("agent_id");
      assertThat(refused(INVALID_INPUT, "claim", "{'task_id':'nope','agent_id':" + value + "}"))
          .contains("agent_id");
      assertThat(refused(INVALID_INPUT, "status", "{'task_id':" + value + "}")).contains("task_id");
      String submit = "{'task_id':'nope','agent_id':'a','commit_hash':" + value + "}";
      assertThat(refused(INVALID_INPUT, "submit", submit)).contains("commit_hash");
    }
  }

  @Test
  void submitRefusesAHashOfSixtyFourDigits() {
    String submit = "{'task_id':'nope','agent_id':'a','commit_hash':'" + "a".repeat(64) + "'}";
    assertThat(refused(INVALID_INPUT, "submit", submit)).contains("exactly 40");
  }

  @Test
  void absentArgumentsCountAsAnEmptyObject() {
    assertThat(ok("list_tasks", "null").each("tasks", "id")).containsExactly("parser", "lexer");
    assertThat(refused(INVALID_INPUT, "status", "null")).contains("task_id is missing");
  }

  @Test
  void unknownArgumentsAreIgnored() {
    assertThat(ok("list_tasks", "{'limit':1}").list("tasks")).hasSize(2);
    ok("claim", "{'task_id':'parser','agent_id':'a','worktree':{},'wait_seconds':5}");
    ok("submit", "{'task_id':'parser','agent_id':'a','commit_hash':'HASH','summary':1}");
    assertThat(ok("status", "{'task_id':'parser','x':1}").get("status")).isEqualTo("submitted");
  }

  @Test
  void claimTakesOptionsOnceAnotherSetIsOffered() {
    add("{'id':'db','title':'Tune it','capabilities':['sql']}");
    String claim = "{'task_id':'db','agent_id':'a','capabilities':['sql']}";

    refused(ErrorCode.MISSING_CAPABILITY, "claim", claim);
    offer("worker");
    assertThat(ok("claim", claim).get("task_id")).isEqualTo("db");
  }

  @Test
  void aFaultIsAnInternalErrorThatLeaksNoDetail() {
    Board faulty =
        intercepting(
            "status",
            arguments -> {
              throw new IllegalStateException("a detail for the log");
            });
    catalogue = Catalogue.of(faulty, ToolSelection.core());
    List<Throwable> logged = new ArrayList<>();
    Logger log = Logger.getLogger("dev.agentlaunchpad.board.mcp");
    log.setFilter(
        entry -> {
          logged.add(entry.getThrown());
          return false;
        });

    try {
      assertThat(refused(ErrorCode.INTERNAL_ERROR, "status", "{'task_id':'docs'}"))
          .doesNotContain("a detail");
    } finally {
      log.setFilter(null);
    }
    assertThat(logged).extracting(Throwable::getMessage).containsExactly("a detail for the log");
  }
}
