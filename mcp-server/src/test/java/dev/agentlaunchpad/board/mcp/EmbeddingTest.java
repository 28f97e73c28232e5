package dev.agentlaunchpad.board.mcp;

import static dev.agentlaunchpad.board.mcp.PipeClient.INITIALIZE;
import static dev.agentlaunchpad.board.mcp.PipeClient.INITIALIZED;
import static dev.agentlaunchpad.board.mcp.PipeClient.call;
import static dev.agentlaunchpad.board.mcp.PipeClient.payload;
import static dev.agentlaunchpad.board.mcp.PipeClient.request;
import static org.assertj.core.api.Assertions.assertThat;

import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class EmbeddingTest extends BoardFixture {
  private static final List<String> READS =
      List.of(
          request(1, "tools/list", "{}"),
          request(2, "resources/templates/list", "{}"),
          request(3, "resources/read", "{'uri':'taskboard://board/summary'}"),
          request(4, "resources/read", "{'uri':'taskboard://task/docs'}"),
          request(5, "resources/read", "{'uri':'taskboard://task/nope'}"),
          request(6, "tools/call", "{'name':'list_tasks'}"),
          call(7, "status", "{'task_id':7}"),
          call(8, "search_tasks", "{'limit':'1','label':null}"));

  /** Starts a host's own SDK server, and returns what stops it. */
  private Runnable host(boolean isAsync, PipeClient client) {
    McpSpecifications taskboard = McpSpecifications.of(catalogue);
    StdioServerTransportProvider transport =
        new StdioServerTransportProvider(
            McpJsonDefaults.getMapper(), client.serverInput(), client.serverOutput());
    return isAsync
        ? McpServer.async(transport)
                .validateToolInputs(false)
                .tools(taskboard.asyncTools())
                .resources(taskboard.asyncResources())
                .resourceTemplates(taskboard.asyncResourceTemplates())
                .build()
            ::close
        : McpServer.sync(transport)
                .validateToolInputs(false)
                .tools(taskboard.syncTools())
                .resources(taskboard.syncResources())
                .resourceTemplates(taskboard.syncResourceTemplates())
                .build()
            ::close;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aHostsServerAnswersAsTaskboardsOwnDoes(boolean isAsync) throws IOException {
    addPlan();
    try (PipeClient hosted = new PipeClient();
        PipeClient own = new PipeClient()) {
      Runnable stop = host(isAsync, hosted);
      var unused = own.serve(board, "all");
      hosted.ask(INITIALIZE);
      hosted.send(INITIALIZED);

      for (String request : READS) {
        assertThat(hosted.ask(request)).isEqualTo(own.ask(request));
      }
      String list = request(9, "resources/list", "{}");
      assertThat(hosted.ask(list).list("result.resources"))
          .hasSize(2)
          .hasSameElementsAs(own.ask(list).list("result.resources"));
      Tree claim = hosted.ask(call(10, "claim_next", "{'agent_id':'a','wait_seconds':1}"));
      assertThat(payload(claim).get("task.id")).isEqualTo("parser");
      stop.run();
    }
  }
}
