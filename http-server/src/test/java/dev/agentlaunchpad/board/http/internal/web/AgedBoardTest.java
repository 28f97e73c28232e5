package dev.agentlaunchpad.board.http.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.http.HttpServer;
import dev.agentlaunchpad.board.impl.internal.store.MemoryStore;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.spi.Document;
import dev.agentlaunchpad.board.spi.Range;
import dev.agentlaunchpad.board.spi.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * More finished tasks than the page reads: t0000 to t1499, done a second apart, each after the one
 * before.
 */
class AgedBoardTest extends PageRequests {
  private static final int FINISHED = 1500;

  private final Set<String> keysRead = ConcurrentHashMap.newKeySet();

  @Override
  @BeforeEach
  void openAndServe() {
    board = builder().store(new RecordingStore()).open();
    served = board;
    server = HttpServer.builder(served).port(0).start();
    add(task("dropped"));
    board.planner().cancel("dropped", null);
    for (int i = 0; i < FINISHED; i++) {
      add(
          (i == 0 ? task(id(i)) : task(id(i), id(i - 1)))
              .labels(List.of("all", i < 3 ? "early" : "late")));
      pass(Duration.ofSeconds(1));
      handIn(id(i), "agent-1");
    }
    add(task("next", id(7)), task("orphan", "dropped"));
    keysRead.clear();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/ui/state",
        "/ui/state?view=graph",
        "/ui/state?view=graph&around=next",
        "/ui/state?view=progress",
        "/ui/state?task=t0007",
        "/ui/state?status=cancelled",
        "/ui/state?status=submitted&done_page=2",
        "/a2a/tasks",
        "/a2a/tasks?status=TASK_STATE_COMPLETED",
        "/a2a/tasks?status=TASK_STATE_CANCELED",
        "/a2a/tasks?status=TASK_STATE_SUBMITTED",
        "/a2a/tasks?statusTimestampAfter=2020-03-01T09:24:00Z"
      })
  void aReadLeavesOldWorkAlone(String path) throws Exception {
    assertThat(send(request(path).header("A2A-Version", "1.0")).statusCode()).isEqualTo(200);

    assertThat(keysRead).anyMatch(key -> key.startsWith("task ")).doesNotContain("task t0100");
  }

  @Test
  void totalsCountWhatWasNotRead() throws Exception {
    Object state = state("");

    assertThat(at(state, "totals.by_state.submitted")).isEqualTo(1500L);
    assertThat(at(state, "matching")).isEqualTo(1503L);
    assertThat(at(state, "lanes.4.total")).isEqualTo(1501L);
    assertThat(each(state, "lanes.4.cards", "id"))
        .hasSize(Lanes.PAGE_SIZE)
        .startsWith("t1499", "t1498");
  }

  @Test
  void theLastPageOfDoneHasTheOldestTask() throws Exception {
    Object done = at(state("done_page=9999"), "lanes.4");

    assertThat(at(done, "skipped")).isEqualTo(1480L);
    assertThat(each(done, "cards", "id")).hasSize(21).endsWith("t0000", "dropped");
  }

  @Test
  void aFilterFindsOldTasks() throws Exception {
    Object state = state("label=early");

    assertThat(each(state, "lanes.4.cards", "id")).containsExactly("t0002", "t0001", "t0000");
    assertThat(at(state, "may_be_more")).isEqualTo(false);
  }

  @Test
  void aCountThatStoppedShortSaysSo() throws Exception {
    Object done = at(state("label=all"), "lanes.4");

    assertThat(at(done, "total")).isEqualTo((long) BoardView.RECENT);
    assertThat(at(done, "may_be_more")).isEqualTo(true);
  }

  @Test
  void theChartStartsAtTheOldestTaskRead() throws Exception {
    Object progress = at(state("view=progress"), "progress");

    assertThat(at(progress, "is_cut")).isEqualTo(true);
    assertThat(each(progress, "points", "done")).startsWith(501L).endsWith(1500L);
    assertThat(each(progress, "points", "planned")).startsWith(502L).endsWith(1502L);
  }

  @Test
  void anOldTaskHasItsPanel() throws Exception {
    Object panel = at(state("task=t0007"), "panel");

    assertThat(each(panel, "needs.first", "state")).containsExactly("submitted");
    assertThat(each(panel, "frees.first", "id")).containsExactly("next", "t0008");
  }

  @Test
  void a2aPagesThroughEveryTaskOnce() throws Exception {
    List<Object> ids = new ArrayList<>();
    Object next = "";
    do {
      String path = "/a2a/tasks?pageSize=100&pageToken=" + next;
      Object page = JsonTree.parseRequest(send(request(path).header("A2A-Version", "1.0")).body());
      assertThat(at(page, "totalSize")).isEqualTo(1503L);
      ids.addAll(each(page, "tasks", "id"));
      next = at(page, "nextPageToken");
    } while (!next.equals(""));

    assertThat(ids)
        .hasSize(1503)
        .doesNotHaveDuplicates()
        .startsWith("next", "orphan", "t1499")
        .endsWith("t0000", "dropped");
  }

  private static String id(int number) {
    return String.format("t%04d", number);
  }

  private final class RecordingStore implements Store {
    private final Store memory = new MemoryStore();

    @Override
    public <T> T read(Function<Reader, T> work) {
      return memory.read(reader -> work.apply(recording(reader)));
    }

    @Override
    public <T> T write(Function<Writer, T> work) {
      return memory.write(work);
    }

    @Override
    public void close() {
      memory.close();
    }

    private Reader recording(Reader reader) {
      return new Reader() {
        @Override
        public Document get(String key) {
          keysRead.add(key);
          return reader.get(key);
        }

        @Override
        public List<Document> byKey(Range range) {
          List<Document> found = reader.byKey(range);
          found.forEach(document -> keysRead.add(document.key()));
          return found;
        }

        @Override
        public List<Map.Entry<String, Document>> byIndex(Range range) {
          List<Map.Entry<String, Document>> found = reader.byIndex(range);
          found.forEach(entry -> keysRead.add(entry.getValue().key()));
          return found;
        }
      };
    }
  }
}
