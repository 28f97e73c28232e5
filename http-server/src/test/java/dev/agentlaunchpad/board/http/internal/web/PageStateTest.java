package dev.agentlaunchpad.board.http.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.internal.Json;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PageStateTest extends PageRequests {
  private static final String NEEDS = "lanes.0.cards";
  private static final String BACKLOG = "lanes.1.cards";

  @Test
  void eachTaskIsInItsColumnWithReadyWorkFirst() throws Exception {
    add(task("held"), task("judged").review(true), task("done"));
    add(task("waits", "held").priority(1), task("later"), task("urgent").priority(2));
    handIn("done", "agent-1");
    handIn("judged", "agent-1");
    board.claim("held", "agent-2");

    Object state = state("");

    assertThat(each(state, BACKLOG, "id")).containsExactly("urgent", "later", "waits");
    assertThat(at(state, BACKLOG + ".2.waits_for.first")).isEqualTo(List.of("held"));
    assertThat(each(state, "lanes.2.cards", "holder")).containsExactly("agent-2");
    assertThat(each(state, "lanes.3.cards", "id")).containsExactly("judged");
    assertThat(each(state, "lanes.4.cards", "id")).containsExactly("done");
  }

  @Test
  void strandedTaskIsListedUnderItsCauseOrElseByItself() throws Exception {
    add(task("broken").maxAttempts(1), task("b", "broken"), task("c", "b"));
    add(task("dropped"), task("orphan", "dropped"));
    failOnce("broken");
    board.planner().cancel("dropped", null);

    Object state = state("");

    assertThat(each(state, NEEDS, "id")).containsExactly("broken", "orphan");
    assertThat(at(state, NEEDS + ".0.strands.first")).isEqualTo(List.of("b", "c"));
    assertThat(at(state, NEEDS + ".1.obstacle")).isEqualTo("stranded behind dropped (cancelled)");
    assertThat(each(state("status=stranded"), BACKLOG, "id")).containsExactly("b", "c", "orphan");
  }

  @Test
  void filtersCombine() throws Exception {
    add(task("a").labels(List.of("ui")).kind("bug"), task("b").labels(List.of("ui")));
    add(task("c").description("Mend the Parser").assignee("agent-1"));

    assertThat(each(state("label=ui"), BACKLOG, "id")).containsExactly("a", "b");
    assertThat(each(state("label=ui&kind=bug"), BACKLOG, "id")).containsExactly("a");
    assertThat(each(state("q=parser+mend"), BACKLOG, "id")).containsExactly("c");
    assertThat(each(state("agent=agent-1&q="), BACKLOG, "id")).containsExactly("c");
  }

  @ParameterizedTest
  @ValueSource(strings = {"view=chart", "status=busy", "done_page=0", "view=progress&range=year"})
  void badParameterIsNamed(String query) throws Exception {
    HttpResponse<String> reply = send(request("/ui/state?" + query));

    assertThat(reply.statusCode()).isEqualTo(400);
    assertThat(reply.body()).contains(query.replaceAll(".*&|=\\w+$", ""));
  }

  @Test
  void largeBoardGivesSmallRepliesInEveryView() throws Exception {
    List<TaskSpec> chain = new ArrayList<>(List.of(task("t0").build()));
    for (int i = 1; i < 3000; i++) {
      chain.add(task("t" + i, "t" + (i - 1)).title("long ".repeat(100)).build());
    }
    board.planner().addTasks(chain);

    for (String query : List.of("", "view=graph", "view=progress", "task=t7")) {
      assertThat(send(request("/ui/state?" + query)).body().length()).isBetween(1_000, 50_000);
    }
    Object lastPage = at(state("backlog_page=9999"), "lanes.1");
    assertThat(at(lastPage, "skipped")).isEqualTo(3000L - Lanes.PAGE_SIZE);
    assertThat(each(state("view=graph&around=t2000"), "graph.nodes", "id"))
        .hasSize(DrawnGraph.MOST_NODES)
        .contains("t1970", "t2000", "t2030");
    Object found = state("view=graph&q=t2999");
    assertThat(each(found, "graph.nodes", "id")).containsExactly("t2998", "t2999");
    assertThat(each(found, "graph.nodes", "matches")).containsExactly(false, true);
    assertThat(each(found, "graph.nodes", "hidden")).containsExactly(1L, 0L);
  }

  @Test
  void graphMarksTheCriticalPathButNotAShortcutAcrossIt() throws Exception {
    add(task("a"), task("b", "a"), task("c", "a", "b"), task("side"));

    Object graph = at(state("view=graph"), "graph");

    assertThat(each(graph, "nodes", "critical")).containsExactly(true, true, true, false);
    assertThat(each(graph, "edges", "from")).containsExactly("a", "a", "b");
    assertThat(each(graph, "edges", "critical")).containsExactly(true, false, true);
  }

  @Test
  void progressCountsWhatWasPlannedAndDoneByEachTime() throws Exception {
    add(task("a").rewardShares(5), task("b").rewardShares(7));
    pass(Duration.ofHours(1));
    handIn("a", "agent-1");
    pass(Duration.ofHours(3));
    add(task("c"));
    handIn("b", "agent-2");

    Object progress = at(state("view=progress"), "progress");

    List<Object> done = each(progress, "points", "done");
    assertThat(List.of(done.get(23), done.get(24), done.get(96))).containsExactly(0L, 1L, 2L);
    assertThat(each(progress, "points", "planned")).startsWith(2L).endsWith(2L, 3L);
    assertThat(at(progress, "done_last_hour")).isEqualTo(1L);
    assertThat(each(progress, "earnings.first", "shares")).containsExactly(7L, 5L);
    assertThat(at(progress, "events.0.type")).isEqualTo("submitted");
  }

  @Test
  void markdownThatWouldGrowHugeOrDeepIsStillShown() throws Exception {
    List<String> texts =
        List.of(
            "[a]: http://127.0.0.1/" + "x".repeat(10_000) + "\n\n" + "[a] ".repeat(5_000),
            "|a".repeat(4_000) + "\n" + "|-".repeat(4_000) + "\n" + "|b\n".repeat(4_000),
            ">".repeat(30_000) + " deep",
            "- ".repeat(15_000) + "deep",
            "*a **b ".repeat(2_000) + " c** d*".repeat(2_000),
            "![".repeat(5_000) + "deep" + "](x)".repeat(5_000));
    for (int i = 0; i < texts.size(); i++) {
      add(task("t" + i).description(texts.get(i)));

      String shown = Json.text(at(state("task=t" + i), "panel.description"));

      assertThat(shown.length()).as("text " + i).isBetween(20_000, 400_000);
    }
  }

  @Test
  void markdownPastTheLimitStaysPlain() {
    String longest = "*a*" + "b".repeat(Markdown.LONGEST - 3);

    assertThat(Markdown.words(longest)).startsWith("ab");
    assertThat(Markdown.words(longest + "b")).startsWith("*a*b");
  }

  @Test
  void panelNamesBothKindsOfNeighbour() throws Exception {
    add(task("a"), task("b/é 1", "a"), task("c", "b/é 1"));

    Object panel = at(state("task=b%2F%C3%A9+1"), "panel");

    assertThat(each(panel, "needs.first", "id")).containsExactly("a");
    assertThat(each(panel, "frees.first", "id")).containsExactly("c");
    assertThat(at(state("task=gone"), "panel")).isEqualTo(Map.of("id", "gone"));
  }
}
