package dev.agentlaunchpad.board.mcp;

import static dev.agentlaunchpad.board.mcp.PipeClient.INITIALIZED;
import static dev.agentlaunchpad.board.mcp.PipeClient.call;
import static dev.agentlaunchpad.board.mcp.PipeClient.request;
import static org.assertj.core.api.Assertions.assertThat;

import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema.ServerCapabilities;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One transcript, to Taskboard's stdio server and to the SDK's own with the same catalogue. */
@Timeout(120)
class StockServerTest extends BoardFixture {
  private static final String INITIALIZE =
      request(
          "'hello'",
          "initialize",
          "{'protocolVersion':'VERSION','clientInfo':{'name':'test','version':'1'},"
              + "'capabilities':{'roots':{'listChanged':true},'sampling':{}}}");
  private static final List<String> REQUESTS =
      List.of(
          request(0, "ping", "{}"),
          request(1, "tools/list", "{}"),
          request(2, "resources/list", "{}"),
          request(3, "resources/templates/list", "{}"),
          call(4, "claim", "{'task_id':'docs','agent_id':'a'}"),
          call(5, "claim", "{'task_id':'parser','agent_id':'a'}"),
          call(6, "submit", "{'task_id':'parser','agent_id':'a','commit_hash':'HASH'}"),
          call("'seven'", "claim_next", "{'agent_id':'b','wait_seconds':1}"),
          request(8, "tools/call", "{'name':'list_tasks'}"),
          call(9, "status", "{'task_id':7}"),
          call(10, "search_tasks", "{'limit':'1','label':null}"),
          request(11, "resources/read", "{'uri':'taskboard://board/summary'}"),
          request(12, "resources/read", "{'uri':'taskboard://task/docs'}"),
          request(13, "resources/read", "{'uri':'taskboard://task/nope'}"),
          request(14, "prompts/list", "{}"),
          request(15, "prompts/get", "{'name':'plan','arguments':{'goal':'A parser'}}"),
          request(16, "prompts/get", "{'name':'work'}"),
          request(17, "completion/complete", "{}"));

  /** Starts a host's own SDK server, and returns what stops it. */
  private Runnable host(boolean isAsync, PipeClient client) {
    McpSpecifications taskboard = McpSpecifications.of(catalogue);
    StdioServerTransportProvider transport =
        new StdioServerTransportProvider(
            McpJsonDefaults.getMapper(), client.serverInput(), client.serverOutput());
    ServerCapabilities offered =
        ServerCapabilities.builder().tools(null).resources(null, null).prompts(null).build();
    return isAsync
        ? McpServer.async(transport)
                .serverInfo("taskboard", Catalogue.version())
                .instructions(catalogue.instructions())
                .capabilities(offered)
                .validateToolInputs(false)
                .tools(taskboard.asyncTools())
                .resources(taskboard.asyncResources())
                .resourceTemplates(taskboard.asyncResourceTemplates())
                .prompts(taskboard.asyncPrompts())
                .build()
            ::close
        : McpServer.sync(transport)
                .serverInfo("taskboard", Catalogue.version())
                .instructions(catalogue.instructions())
                .capabilities(offered)
                .validateToolInputs(false)
                .tools(taskboard.syncTools())
                .resources(taskboard.syncResources())
                .resourceTemplates(taskboard.syncResourceTemplates())
                .prompts(taskboard.syncPrompts())
                .build()
            ::close;
  }

  @ParameterizedTest
  @CsvSource({
    "2024-11-05, false",
    "2025-03-26, true",
    "2025-06-18, false",
    "2025-11-25, true",
    "1999-01-01, false"
  })
  void bothGiveTheSameReplies(String version, boolean isAsync) throws IOException {
    List<Tree> own;
    addPlan();
    try (PipeClient client = new PipeClient()) {
      var ended = client.serve(board, "all");
      own = converse(client, version);
      client.endInput();
      ended.join();
    }
    closeBoard();
    openBoard();
    addPlan();

    try (PipeClient client = new PipeClient()) {
      Runnable stop = host(isAsync, client);
      List<Tree> stock = converse(client, version);
      stop.run();

      // The SDK's builder adds this to any server. Taskboard logs nothing to its clients.
      stock.get(0).at("result.capabilities").map().remove("logging");
      assertThat(own).containsExactlyElementsOf(stock);
    }
  }

  private static List<Tree> converse(PipeClient client, String version) throws IOException {
    List<Tree> replies = new ArrayList<>();
    replies.add(client.ask(INITIALIZE.replace("VERSION", version)));
    client.send(INITIALIZED);
    for (String request : REQUESTS) {
      Tree reply = client.ask(request);
      // The SDK lists resources and prompts in no set order.
      if (request.contains("resources/list")) {
        ((List<?>) reply.get("result.resources"))
            .sort(Comparator.comparing(it -> new Tree(it).text("uri")));
      }
      if (request.contains("prompts/list")) {
        ((List<?>) reply.get("result.prompts"))
            .sort(Comparator.comparing(it -> new Tree(it).text("name")));
      }
      replies.add(reply);
    }
    return replies;
  }
}
