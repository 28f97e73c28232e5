package dev.agentlaunchpad.board.mcp;

import static dev.agentlaunchpad.board.mcp.PipeClient.INITIALIZE;
import static dev.agentlaunchpad.board.mcp.PipeClient.INITIALIZED;
import static dev.agentlaunchpad.board.mcp.PipeClient.bytes;
import static dev.agentlaunchpad.board.mcp.PipeClient.call;
import static dev.agentlaunchpad.board.mcp.PipeClient.payload;
import static dev.agentlaunchpad.board.mcp.PipeClient.request;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.Boards;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class StdioServerTest extends BoardFixture {
  private static final String PING = request(99, "ping", "{}");

  private static List<Tree> serve(Board board, byte[] input) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    StdioServer.serve(board, ToolSelection.parse("worker"), new ByteArrayInputStream(input), out);
    return out.toString(UTF_8).lines().map(Tree::parse).toList();
  }

  private List<Tree> serve(String... lines) {
    return serve(board, bytes(lines));
  }

  @ParameterizedTest
  @CsvSource({"2024-11-05,2024-11-05", "2025-06-18,2025-06-18", "1999-01-01,2025-11-25"})
  void theHandshakeAgreesOnAVersion(String asked, String agreed) {
    List<Tree> replies = serve(INITIALIZE.replace("2025-06-18", asked), INITIALIZED);

    assertThat(replies).hasSize(1);
    Tree result = replies.get(0).at("result");
    assertThat(result.get("protocolVersion")).isEqualTo(agreed);
    assertThat(result.get("serverInfo.name")).isEqualTo("taskboard");
    assertThat(result.at("capabilities").map()).containsOnlyKeys("tools", "resources", "prompts");
    assertThat(result.text("instructions")).contains("claim_next");
  }

  @Test
  void everyRequestIsAnsweredEvenIfInitializedNeverCame() {
    List<Tree> replies =
        serve(INITIALIZE, request(1, "tools/list", "{}"), call(2, "list_tasks", "null"), PING);

    assertThat(replies)
        .extracting(reply -> reply.get("id"))
        .containsExactlyInAnyOrder("hello", 1L, 2L, 99L);
    assertThat(replies).allMatch(reply -> reply.map().containsKey("result"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          not json                                                         | -32700 |
          {'jsonrpc':'2.0','id':1,                                         | -32700 |
          {'jsonrpc':'2.0','id':1,'method':'ping'} junk                    | -32700 |
          []                                                               | -32600 |
          7                                                                | -32600 |
          {}                                                               | -32600 |
          {'jsonrpc':'2.0','id':null,'method':'ping'}                      | -32600 |
          {'jsonrpc':'2.0','id':{},'method':'ping'}                        | -32600 |
          {'id':1,'method':'ping'}                                         | -32600 | 1
          {'jsonrpc':'2.0','id':1,'method':7}                              | -32600 | 1
          {'jsonrpc':'2.0','id':1,'method':'nope'}                         | -32601 | 1
          {'jsonrpc':'2.0','id':1,'method':'initialize'}                   | -32602 | 1
          {'jsonrpc':'2.0','id':1,'method':'tools/call','params':[]}       | -32602 | 1
          {'jsonrpc':'2.0','id':1,'method':'tools/call','params':{'name':'reset'}} | -32602 | 1
          {'jsonrpc':'2.0','id':1,'method':'resources/read'}               | -32602 | 1
          {'jsonrpc':'2.0','id':1,'method':'resources/read','params':{'uri':'x'}} | -32002 | 1
          """)
  void aBadLineGetsAnErrorAndTheServerLivesOn(String line, long code, Long id) {
    List<Tree> replies = serve(line, call(99, "list_tasks", "{}"));

    assertThat(replies).extracting(reply -> reply.get("id")).containsExactly(id, 99L);
    assertThat(replies.get(0).get("error.code")).isEqualTo(code);
  }

  @Test
  void endlessNestingAndEndlessNumbersAreParseErrors() {
    List<Tree> replies = serve("[".repeat(100_000), "9".repeat(1_000_000));

    assertThat(replies).extracting(it -> it.get("error.code")).containsExactly(-32700L, -32700L);
  }

  @Test
  void blankLinesNotificationsAndStrayResponsesGetNoReply() {
    assertThat(
            serve(
                "",
                " \r",
                "{'jsonrpc':'2.0','method':'notifications/nope'}",
                "{'jsonrpc':'2.0','method':'notifications/cancelled'}",
                "{'jsonrpc':'2.0','id':5,'result':{}}",
                PING + "\r"))
        .containsExactly(Tree.json("{'jsonrpc':'2.0','id':99,'result':{}}"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "-1", "1.5", "123456789012345678901234567890", "''", "'é'"})
  void anyIdComesBackAsItWasSent(String id) {
    assertThat(serve(request(id, "ping", "{}"), call(id, "list_tasks", "{}")))
        .extracting(reply -> reply.at("id"))
        .containsExactly(Tree.json(id), Tree.json(id));
  }

  @Test
  void aLastLineWithoutItsEndIsServed() {
    byte[] line = bytes(PING);

    assertThat(serve(board, Arrays.copyOf(line, line.length - 1))).hasSize(1);
  }

  @Test
  void argumentsThatAreNoObjectAreRefusedInTheEnvelope() {
    Tree reply = serve(call(1, "list_tasks", "[1]")).get(0);

    assertThat(reply.get("result.isError")).isEqualTo(true);
    assertThat(payload(reply).get("error.code")).isEqualTo("INVALID_INPUT");
  }

  @Test
  void aLineMayBeAsLongAsTheLimit() {
    String longest = PING + " ".repeat(Limits.REQUEST_BYTES - PING.length());

    List<Tree> replies = serve(longest, longest + " ", PING);

    assertThat(replies).extracting(reply -> reply.get("id")).containsExactly(99L, null, 99L);
    assertThat(replies.get(1).text("error.message")).contains("16 MiB");
  }

  @Test
  void aLongLineIsRefusedBeforeItEnds() throws Exception {
    try (PipeClient client = new PipeClient()) {
      var unused = client.serve(board, "core");
      client.send(new byte[Limits.REQUEST_BYTES + 1]);

      assertThat(client.receive().get("error.code")).isEqualTo(-32600L);
      assertThat(client.ask("the rest\n" + PING).get("id")).isEqualTo(99L);
    }
  }

  @Test
  void pipelinedCallsTakeEffectInOrderAndShareSyncs(@TempDir Path folder) {
    List<TaskSpec> chain = new ArrayList<>();
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < 1250; i++) {
      List<String> before = i == 0 ? List.of() : List.of("t" + (i - 1));
      chain.add(TaskSpec.builder("Link").id("t" + i).dependsOn(before).build());
      String arguments = "{'task_id':'t" + i + "','agent_id':'a','commit_hash':'HASH'}";
      for (String tool : List.of("claim", "submit", "submit", "status")) {
        lines.add(call(lines.size(), tool, arguments));
      }
    }
    board.close();
    board = Boards.builder().stateFile(folder.resolve("state.json")).createIfMissing(true).open();
    board.planner().addTasks(chain);
    List<Integer> groups = new ArrayList<>();

    List<Tree> replies =
        serve(
            intercepting("together", calls -> groups.add(((List<?>) calls[0]).size())),
            bytes(lines.toArray(String[]::new)));

    assertThat(replies).hasSize(5000);
    for (int i = 0; i < replies.size(); i++) {
      assertThat(replies.get(i).get("id")).isEqualTo((long) i);
      assertThat(replies.get(i).get("result.isError")).isEqualTo(i % 4 == 2);
    }
    assertThat(payload(replies.get(2)).get("error.code")).isEqualTo("ALREADY_SUBMITTED");
    assertThat(payload(replies.get(4999)).get("status")).isEqualTo("submitted");
    assertThat(groups).hasSizeBetween(1, 50);
    assertThat(groups.stream().mapToInt(size -> size).sum()).isEqualTo(5000);
  }

  @Test
  void readsSeeTheChangesQueuedBeforeThem() {
    addPlan();

    List<Tree> replies =
        serve(
            call(1, "claim_next", "{'agent_id':'a'}"),
            request(2, "resources/read", "{'uri':'taskboard://task/parser'}"),
            call(3, "claim_next", "{'agent_id':'b'}"),
            call(4, "list_tasks", "{}"));

    assertThat(Tree.parse(replies.get(1).text("result.contents.0.text")).get("task.claimed_by"))
        .isEqualTo("a");
    assertThat(payload(replies.get(3)).list("tasks")).isEmpty();
  }

  @Test
  void aLoneCallRunsOnTheReadingThread() {
    addPlan();
    List<Thread> threads = new ArrayList<>();

    serve(
        intercepting("worker", arguments -> threads.add(Thread.currentThread())),
        bytes(call(1, "claim_next", "{'agent_id':'a'}")));

    assertThat(threads).containsExactly(Thread.currentThread());
  }

  @Test
  void aFailedSyncIsReportedToEveryCallThatSharedIt() {
    addPlan();
    Board full =
        intercepting(
            "together",
            calls -> {
              throw new BoardException(ErrorCode.STORAGE_ERROR, "The disk is full.");
            });
    String claim = call(1, "claim_next", "{'agent_id':'a'}");

    assertThat(serve(full, bytes(claim, claim)))
        .extracting(reply -> payload(reply).get("error.code"))
        .containsExactly("STORAGE_ERROR", "STORAGE_ERROR");
  }

  @Test
  void aReplyDoesNotWaitForTheRestOfTheNextLine() throws Exception {
    addPlan();
    try (PipeClient client = new PipeClient()) {
      var unused = client.serve(board, "worker");
      byte[] input = bytes(call(1, "claim_next", "{'agent_id':'a'}"), PING);
      client.send(Arrays.copyOf(input, input.length - 9));

      assertThat(payload(client.receive()).get("task.id")).isEqualTo("parser");
    }
  }

  @Test
  void theServerEndsWhenTheClientStopsReading() throws Exception {
    try (PipeClient client = new PipeClient()) {
      OutputStream closed = client.serverOutput();
      closed.close();
      addPlan();
      client.send(call(1, "claim", "{'task_id':'parser','agent_id':'a'}"));

      StdioServer.serve(board, ToolSelection.core(), client.serverInput(), closed);

      assertThat(board.status("parser").status()).isEqualTo(Status.CLAIMED);
    }
  }
}
