package dev.agentlaunchpad.board.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.impl.Boards;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FleetTest extends ServerFixture {
  private interface Client {
    String ask(String request) throws Exception;
  }

  @Test
  void twoHundredClientsDrainABoardAndDoNoTaskTwice(@TempDir Path folder) throws Exception {
    board.close();
    board = Boards.builder().stateFile(folder.resolve("board.json")).createIfMissing(true).open();
    String[] ids = IntStream.range(0, 600).mapToObj(n -> "T" + n).toArray(String[]::new);
    add(ids);
    start();
    List<Callable<List<String>>> agents = new ArrayList<>();
    for (int n = 0; n < 200; n++) {
      String agent = "agent-" + n;
      Client client = n % 4 == 0 ? overSse() : overStreamableHttp();
      agents.add(() -> drain(client, agent));
    }

    List<String> done = new ArrayList<>();
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<List<String>> agent : threads.invokeAll(agents)) {
        done.addAll(agent.get());
      }
    } finally {
      threads.shutdownNow();
    }

    assertThat(done).containsExactlyInAnyOrder(ids);
  }

  private Client overStreamableHttp() throws Exception {
    String session = beginSession();
    return request -> send(post("/mcp", request, "Mcp-Session-Id", session)).body();
  }

  private Client overSse() throws Exception {
    Events stream = open(to("/sse"));
    String messages = stream.next();
    return request -> {
      assertThat(status(post(messages, request))).isEqualTo(200);
      return stream.next();
    };
  }

  private static List<String> drain(Client client, String agent) throws Exception {
    List<String> done = new ArrayList<>();
    while (true) {
      String claim = client.ask(call("claim_next", "{'agent_id':'" + agent + "'}"));
      assertThat(inPayload(claim, "error")).isNull();
      if (inPayload(claim, "task") == null) {
        return done;
      }
      String id = (String) inPayload(claim, "task.id");
      String arguments =
          "{'task_id':'%s','agent_id':'%s','commit_hash':'%s'}".formatted(id, agent, HASH);
      assertThat(inPayload(client.ask(call("submit", arguments)), "status")).isEqualTo("submitted");
      done.add(id);
    }
  }
}
