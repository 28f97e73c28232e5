package dev.agentlaunchpad.board.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.internal.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReplySizeTest extends BoardFixture {
  private static final int TEN_KIB = 10 * 1024;
  private static final String TITLE = "😀\"".repeat(Limits.TITLE_CHARACTERS / 2);
  private static final String TEXT = "é\n".repeat(Limits.TEXT_BYTES / 3);

  private Tree fitting(String tool, Map<String, ?> arguments) {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    String request = PipeClient.call(1, tool, Json.text(arguments));
    StdioServer.serve(
        board,
        ToolSelection.parse(tool),
        new ByteArrayInputStream(PipeClient.bytes(request)),
        line);
    assertThat(line.size()).as(tool).isLessThanOrEqualTo(TEN_KIB);
    Tree response = Tree.parse(line.toString(UTF_8));
    assertThat(response.get("result.isError")).as(response.toString()).isEqualTo(false);
    return PipeClient.payload(response);
  }

  private List<String> addLargeTasks(String idPadding) {
    List<String> ids = IntStream.range(10, 35).mapToObj(i -> i + idPadding).toList();
    for (String id : ids) {
      board.planner().addTasks(List.of(TaskSpec.builder(TITLE).id(id).description(TEXT).build()));
      board.claim(id, id);
      board.worker(id).comment(ids.get(0), TEXT);
    }
    return ids;
  }

  @Test
  void longTextsAreClippedAndTheReplySaysSo() {
    addLargeTasks("");

    Tree found = fitting("search_tasks", Map.of());
    Tree shown = fitting("show_task", Map.of("task_id", "10"));

    assertThat(found.list("tasks")).hasSize(20);
    assertThat(found.text("tasks.0.title")).endsWith("…");
    assertThat(found.text("clipped")).contains("title", "full: true");
    assertThat(shown.text("clipped")).contains("description");
    assertThat(fitting("list_events", Map.of()).text("clipped")).contains("text");
    assertThat(fitting("board_summary", Map.of()).get("by_status.claimed")).isEqualTo(25L);
  }

  @Test
  void fullGivesEverything() {
    addLargeTasks("");

    Tree shown = ok("show_task", "{'task_id':'10','full':true,'limit':1}");

    assertThat(shown.get("task.description")).isEqualTo(TEXT);
    assertThat(shown.get("history.0.text")).isEqualTo(TEXT);
    assertThat(shown.map()).doesNotContainKey("clipped");
  }

  @Test
  void longIdsShortenThePageAndLoseNothing() {
    List<String> ids = addLargeTasks("😀".repeat(Limits.ID_CHARACTERS - 2));

    assertThat(allPages("search_tasks", "tasks", "id")).isEqualTo(ids);
    assertThat(allPages("list_agents", "agents", "agent_id")).isEqualTo(ids);
    assertThat(allPages("list_events", "events", "sequence")).hasSize(75).doesNotHaveDuplicates();
    assertThat(fitting("board_summary", Map.of()).text("clipped")).contains("in_progress");
    assertThat(fitting("show_task", Map.of("task_id", ids.get(0))).get("task.id"))
        .isEqualTo(ids.get(0));
  }

  private List<Object> allPages(String tool, String list, String key) {
    List<Object> values = new ArrayList<>();
    Object cursor = "";
    while (cursor != null) {
      Tree page = fitting(tool, Map.of("cursor", cursor));
      values.addAll(page.each(list, key));
      cursor = page.get("next_cursor");
    }
    return values;
  }

  @Test
  void listTasksIsNeverClipped() {
    board.planner().addTasks(Collections.nCopies(30, TaskSpec.builder(TITLE).build()));

    assertThat(ok("list_tasks", "{}").each("tasks", "title")).hasSize(30).containsOnly(TITLE);
  }

  @Test
  void theWorkerListingFitsAndEverySchemaIsFlat() {
    assertThat(listing("worker").getBytes(UTF_8).length).isLessThanOrEqualTo(TEN_KIB);
    assertThat(listing("all"))
        .contains("delete_task")
        .doesNotContain("$ref", "$defs", "anyOf", "oneOf", "allOf", "\"type\":[");
  }

  private String listing(String tools) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    byte[] request = PipeClient.bytes(PipeClient.request(1, "tools/list", "{}"));
    StdioServer.serve(board, ToolSelection.parse(tools), new ByteArrayInputStream(request), out);
    return out.toString(UTF_8);
  }

  @Test
  void repliesToChangesAreClippedToo() {
    List<String> paths = IntStream.range(0, 1000).mapToObj(i -> "src/main/file" + i).toList();
    board
        .planner()
        .addTasks(List.of(TaskSpec.builder(TITLE).id("a").description(TEXT).paths(paths).build()));
    board
        .planner()
        .addTasks(
            Collections.nCopies(3000, TaskSpec.builder("Next").dependsOn(List.of("a")).build()));

    assertThat(fitting("update_task", Map.of("task_id", "a", "priority", 1)).text("clipped"))
        .contains("description", "show_task");
    assertThat(
            fitting("block", Map.of("task_id", "T1", "agent_id", "me", "reason", TEXT))
                .text("clipped"))
        .contains("reason");
    assertThat(fitting("claim_next", Map.of("agent_id", "me")).text("clipped")).contains("paths");
    Tree completed =
        fitting("complete", Map.of("task_id", "a", "agent_id", "me", "summary", "Done"));
    assertThat(completed.text("clipped")).contains("made_ready");
    assertThat(completed.text("made_ready.0")).isEqualTo("T10");
    assertThat(catalogue.read("taskboard://task/a").orElseThrow()).hasSizeLessThan(TEN_KIB);
  }

  @Test
  void addTasksNamesEveryTaskThatItMade() {
    Reply reply =
        catalogue
            .call("add_tasks", Map.of("tasks", Collections.nCopies(500, Map.of("title", "T"))))
            .join();
    assertThat(Tree.parse(reply.text()).list("tasks")).hasSize(500);
  }
}
