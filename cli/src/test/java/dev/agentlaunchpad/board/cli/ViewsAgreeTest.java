package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.http.HttpServer;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.internal.Json;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One board with a task of every kind, seen through the terminal, MCP, the web board and A2A. */
class ViewsAgreeTest {
  private static final String PLAN =
      """
      [{"id": "shipped", "title": "S", "reward_shares": 7}, {"id": "dropped", "title": "D"},
       {"id": "orphan", "title": "O", "depends_on": ["dropped"]}, {"id": "flaky", "title": "F"},
       {"id": "held", "title": "H", "priority": 1}, {"id": "behind", "title": "B", "depends_on": ["held"]},
       {"id": "urgent", "title": "U", "priority": 2, "depends_on": ["shipped"]},
       {"id": "waits", "title": "W", "priority": 1, "depends_on": ["urgent"]}]
      """;
  private static final List<String> BACKLOG =
      List.of("urgent", "flaky", "waits", "behind", "orphan", "held");

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void fillBoard() {
    shell = Shell.withEmptyBoard(folder);
    shell.typing(PLAN).ok("add --file -");
    shell.ok("claim shipped");
    shell.ok("submit shipped --commit " + Shell.COMMIT);
    shell.ok("cancel dropped");
    shell.ok("block held --reason Unclear");
    for (int i = 0; i < 3; i++) {
      shell.ok("claim flaky");
      shell.ok("fail flaky --reason Red");
    }
  }

  @Test
  void workThatCannotLandSaysWhyInEachCommand() {
    String why = "Edits in the way";
    try (Board board = Boards.builder().stateFile(folder.resolve("board.json")).open()) {
      board.planner().setGates(Set.of(Gate.LAND));
      board.claim("urgent", "me");
      board.submit("urgent", "me", Shell.COMMIT);
      board.worker("queue").reportWait("urgent", why);
    }

    assertThat(List.of("status", "show urgent", "report", "report --json"))
        .allSatisfy(command -> assertThat(shell.ok(command)).contains(why));
    shell.ok("reject urgent --gate land");
  }

  @Test
  void theSameTasksNeedAPersonForTheSameReasons() throws Exception {
    Object summary = shell.json("status").get("needs_attention");
    Object cards = lane(0);

    assertThat(each(summary, "id"))
        .containsExactly("flaky", "held", "orphan")
        .isEqualTo(each(cards, "id"));
    assertThat(each(summary, "reason"))
        .containsExactly("3 setbacks in a row", "Unclear", "stranded behind dropped (cancelled)");
    assertThat(each(cards, "obstacle"))
        .containsExactly("3 setbacks in a row", null, "stranded behind dropped (cancelled)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"status", "board", "graph", "list --unfinished", "list --all", "search"})
  void theTerminalSaysWhyATaskNeedsAPerson(String command) {
    assertThat(shell.ok(command)).contains("3 setbacks in a row", "stranded behind dropped");
  }

  @Test
  void theBacklogHasOneOrder() throws Exception {
    assertThat(each(shell.json("board").get("backlog"), "id"))
        .isEqualTo(BACKLOG)
        .isEqualTo(each(lane(1), "id"));
    assertThat(shell.ok("board"))
        .containsSubsequence(BACKLOG.stream().map(id -> "\n" + id + " P").toList());
  }

  @Test
  void theCountsAreTheSame() throws Exception {
    Map<?, ?> totals = (Map<?, ?>) get("/ui/state").get("totals");

    assertThat(shell.ok("status")).contains("1 of 7 tasks done", "2 ready, 1 waiting, 2 stranded");
    assertThat(Shell.parse(Json.text(totals.get("by_state"))))
        .containsAllEntriesOf(
            Map.of("submitted", 1.0, "ready", 2.0, "waiting", 1.0, "stranded", 2.0));
    assertThat(
            List.of(
                totals.get("total"),
                shell.json("status").get("total"),
                get("/a2a/tasks").get("totalSize")))
        .containsOnly(8.0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"board", "graph", "graph --format dot", "graph --format mermaid"})
  void finishedWorkIsFoldedUnlessAskedFor(String command) {
    assertThat(shell.ok(command))
        .contains("folded; see --all")
        .doesNotContain("shipped", "missing");
    assertThat(shell.ok(command + " --all")).contains("shipped").doesNotContain("folded");
  }

  @ParameterizedTest
  @ValueSource(strings = {"board --json", "graph --json", "list --all --json"})
  void programsGetFinishedWorkUnlessTheyDeclineIt(String command) {
    assertThat(shell.ok(command)).contains("\"id\":\"shipped\"");
    assertThat(shell.ok(command + " --unfinished"))
        .contains("\"id\":\"urgent\"")
        .doesNotContain("\"id\":\"shipped\"");
  }

  private Object lane(int index) throws Exception {
    return each(get("/ui/state").get("lanes"), "cards").get(index);
  }

  private Map<String, Object> get(String path) throws Exception {
    try (Board board = Boards.builder().stateFile(folder.resolve("board.json")).open();
        HttpServer server = HttpServer.builder(board).port(0).start()) {
      HttpRequest request =
          HttpRequest.newBuilder(server.uri().resolve(path)).header("A2A-Version", "1.0").build();
      return Shell.parse(HttpClient.newHttpClient().send(request, BodyHandlers.ofString()).body());
    }
  }

  private static List<Object> each(Object list, String key) {
    return ((List<?>) list).stream().<Object>map(entry -> ((Map<?, ?>) entry).get(key)).toList();
  }
}
