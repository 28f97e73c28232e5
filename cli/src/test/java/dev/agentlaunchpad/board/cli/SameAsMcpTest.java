package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.mcp.Catalogue;
import dev.agentlaunchpad.board.mcp.Reply;
import dev.agentlaunchpad.board.mcp.ToolSelection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sends the same requests to two like boards, one through commands and one through tools. */
class SameAsMcpTest {
  private static final String PLAN =
      """
      [{"id": "a", "title": "A", "labels": ["old"], "kind": "bug", "review": true},
       {"id": "b", "title": "B", "depends_on": ["a"], "dedupe_key": "k"}]
      """;

  @TempDir Path forCommands;
  @TempDir Path forTools;
  private Shell shell;
  private Board board;

  @BeforeEach
  void openBoards() {
    shell = Shell.withEmptyBoard(forCommands);
    shell.typing(PLAN).ok("add --file -");
    Shell.withEmptyBoard(forTools).typing(PLAN).ok("add --file -");
    board = Boards.builder().stateFile(forTools.resolve("board.json")).open();
  }

  @AfterEach
  void boardsEndAlike() {
    try (Board closing = board) {
      assertThat(shell.json("snapshot --digest")).containsEntry("digest", closing.admin().digest());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a --title New --priority 1    | 'a', 'title': 'New', 'priority': 1          |
          a --label x --label y         | 'a', 'labels': ['x', 'y']                   |
          a --clear labels,kind         | 'a', 'clear': ['labels', 'kind']            |
          a --clear kind --label x      | 'a', 'clear': ['kind'], 'labels': ['x']     |
          b --clear dependsOn           | 'b', 'clear': ['dependsOn']                 |
          a --review=false              | 'a', 'review': false                        |
          a --title A                   | 'a', 'title': 'A'                           |
          a --clear labels --label x    | 'a', 'clear': ['labels'], 'labels': ['x']   | INVALID_INPUT
          a --clear title               | 'a', 'clear': ['title']                     | INVALID_INPUT
          b --clear dedupe_key          | 'b', 'clear': ['dedupe_key']                | INVALID_INPUT
          a --clear colour              | 'a', 'clear': ['colour']                    | INVALID_INPUT
          nobody --priority soon        | 'nobody', 'priority': 'soon'                | INVALID_INPUT
          nobody --priority 1           | 'nobody', 'priority': 1                     | TASK_NOT_FOUND
          a --depends-on b              | 'a', 'depends_on': ['b']                    | DEPENDENCY_CYCLE
          """)
  void anEditHasOneResult(String words, String arguments, String code) throws IOException {
    assertSame(
        "edit " + words, "update_task", "'agent_id': 'agent-1', 'task_id': " + arguments, code);
  }

  @Test
  void aTasksWholeLifeHasOneResult() throws IOException {
    String a = "'agent_id': 'agent-1', 'task_id': 'a'";
    assertSame(
        "add C --label x",
        "add_tasks",
        "'agent_id': 'agent-1', 'tasks': [{'title': 'C', 'labels': ['x']}]",
        null);
    assertSame("list", "list_tasks", "", null);
    assertSame("claim b", "claim", "'agent_id': 'agent-1', 'task_id': 'b'", "NOT_READY");
    assertSame("move a in_progress", "move_task", a + ", 'to': 'in_progress'", null);
    assertSame("edit a --title X", "update_task", a + ", 'title': 'X'", "ALREADY_CLAIMED");
    assertSame("renew a", "renew", a, null);
    assertSame("comment a Hello", "comment", a + ", 'text': 'Hello'", null);
    assertSame("fail a --reason Red", "fail", a + ", 'reason': 'Red'", null);
    assertSame("block a --reason Why", "block", a + ", 'reason': 'Why'", null);
    assertSame("status", "board_summary", "", null);
    assertSame("unblock a", "unblock", a, null);
    assertSame("block a --force", "block_tasks", a, null);
    assertSame(
        "unblock a b",
        "unblock",
        "'agent_id': 'agent-1', 'task_ids': ['a', 'b']",
        "ILLEGAL_TRANSITION");
    assertSame("unblock a", "unblock", a, null);
    assertSame("assign a agent-1", "assign", a + ", 'assignee': 'agent-1'", null);
    assertSame("move a in_progress", "move_task", a + ", 'to': 'in_progress'", null);
    assertSame("complete a --summary Done", "complete", a + ", 'summary': 'Done'", null);
    assertSame("approve a", "review", a + ", 'verdict': 'approve'", "SELF_REVIEW");
    assertSame(
        "approve a --agent lead",
        "review",
        "'agent_id': 'lead', 'task_id': 'a', 'verdict': 'approve'",
        null);
    assertSame("cancel b", "cancel", "'agent_id': 'agent-1', 'task_id': 'b'", null);
    assertSame("search --status submitted", "search_tasks", "'status': 'submitted'", null);
    assertSame("show a", "show_task", "'task_id': 'a'", null);
    assertSame("agents", "list_agents", "", null);
  }

  @Test
  void aChangingPlanHasOneResult() throws IOException {
    String me = "'agent_id': 'agent-1', ";
    assertSame("move a in_progress", "move_task", me + "'task_id': 'a', 'to': 'in_progress'", null);
    assertSame(
        "file Bug --description Here",
        "file_task",
        me + "'title': 'Bug', 'description': 'Here'",
        null);
    assertSame(
        "split a One Two",
        "split",
        me + "'task_id': 'a', 'subtasks': [{'title': 'One'}, {'title': 'Two'}]",
        null);
    assertSame("search --parent a", "search_tasks", "'parent': 'a'", null);
    assertSame(
        "claim --parent a --kind bug", "claim_next", me + "'parent': 'a', 'kind': 'bug'", null);
    assertSame(
        "release T2 --wait-for b",
        "release",
        me + "'task_id': 'T2', 'wait_for': 'b'",
        "DEPENDENCY_CYCLE");
    assertSame(
        "release T2 --wait-for T3", "release", me + "'task_id': 'T2', 'wait_for': 'T3'", null);
    assertSame("claim T3", "claim", me + "'task_id': 'T3'", null);
    assertSame("revoke T3 --reason Hung", "revoke", me + "'task_id': 'T3', 'reason': 'Hung'", null);
    assertSame(
        "edit T2 T3 --priority 1 --remove-depends-on T3 --add-depends-on T1",
        "update_task",
        me
            + "'task_ids': ['T2', 'T3'], 'priority': 1, 'remove_depends_on': 'T3', 'add_depends_on': 'T1'",
        null);
    assertSame(
        "cancel a T1 --children", "cancel", me + "'task_ids': ['a', 'T1'], 'children': true", null);
    assertSame("redo a --reason Needed", "redo", me + "'task_id': 'a', 'reason': 'Needed'", null);
    assertSame(
        "revert a --reason No",
        "revert",
        me + "'task_id': 'a', 'reason': 'No'",
        "ILLEGAL_TRANSITION");
  }

  @Test
  void aReviewHasOneResult() throws IOException {
    String a = "'agent_id': 'agent-1', 'task_id': 'a'";
    String lead = "'agent_id': 'lead', 'task_id': 'a'";
    assertSame("claim a", "claim", a, null);
    assertSame("comment a Tabs --agent lead", "comment", lead + ", 'text': 'Tabs'", null);
    assertSame("renew a", "renew", a, null);
    assertSame(
        "complete a --summary S --evidence passed=14",
        "complete",
        a + ", 'summary': 'S', 'evidence': 'passed=14'",
        null);
    assertSame(
        "next --gate review --agent lead",
        "next_task",
        "'agent_id': 'lead', 'gate': 'review'",
        null);
    assertSame(
        "claim --gate review --agent lead",
        "claim_next",
        "'agent_id': 'lead', 'gate': 'review'",
        null);
    assertSame(
        "approve a --gate land --agent lead",
        "review",
        lead + ", 'verdict': 'approve', 'gate': 'land'",
        "ILLEGAL_TRANSITION");
    assertSame(
        "reject a --expected-submitted-at 2020-01-01T00:00Z --agent lead",
        "review",
        lead + ", 'verdict': 'reject', 'expected_submitted_at': '2020-01-01T00:00Z'",
        "CONFLICT");
    assertSame("reject a --agent lead", "review", lead + ", 'verdict': 'reject'", null);
    assertSame("show a", "show_task", "'task_id': 'a'", null);
  }

  private void assertSame(String command, String tool, String members, String code)
      throws IOException {
    Map<String, ?> arguments =
        Loose.object("arguments", JsonTree.parseRequest("{" + members.replace('\'', '"') + "}"));
    Reply reply = Catalogue.of(board, ToolSelection.parse("all")).call(tool, arguments).join();
    Shell.Result result = shell.run(command + " --json");

    assertThat(timeless(result.out().strip())).as(command).isEqualTo(timeless(reply.text()));
    assertThat(result.status()).as(reply.text()).isEqualTo(code == null ? 0 : 1);
    if (code != null) {
      assertThat(reply.text()).contains(code);
    }
  }

  private static String timeless(String json) {
    return json.replaceAll("\\d{4}-[-\\d]+T[\\d:.]+Z", "TIME");
  }
}
