package dev.agentlaunchpad.board.impl.internal.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.Boards;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SnapshotTest {
  private static final String HEAD = "{'format': 'taskboard-snapshot', 'version': 1, ";
  private static final String LEASE =
      "'state': {'status': 'claimed', 'agent_id': 'agent-1', 'expires_at': '2030-01-01T00:00:00Z'}";

  private final Sandbox sandbox = new Sandbox();
  @TempDir Path folder;

  @AfterEach
  void close() {
    sandbox.close();
  }

  @Test
  void randomBoardsComeBackExactlyAndCarryOnAlike() {
    Set<Status> seen = EnumSet.noneOf(Status.class);
    for (int seed = 0; seed < 40; seed++) {
      try (Sandbox original = new Sandbox();
          Sandbox copy = new Sandbox()) {
        new RandomWork(original, seed).steps(150);
        original.board.queries().tasks().forEach(task -> seen.add(task.status()));
        String snapshot = original.snapshot();
        copy.advance(Duration.between(copy.instant(), original.instant()));
        new RandomWork(copy, -seed).steps(5);
        copy.advance(Duration.between(copy.instant(), original.instant()));
        copy.restore(snapshot);
        assertThat(copy.snapshot()).as("seed %d", seed).isEqualTo(snapshot);

        new RandomWork(original, seed + 100).steps(50);
        new RandomWork(copy, seed + 100).steps(50);
        String later = original.snapshot();
        assertThat(copy.snapshot()).as("seed %d", seed).isEqualTo(later);

        original.admin().reset();
        original.restore(later);
        assertThat(original.snapshot()).as("seed %d", seed).isEqualTo(later);
      }
    }
    assertThat(seen).containsExactlyInAnyOrder(Status.values());
  }

  @Test
  void aSnapshotOfVersionOneStillRestoresWithItsDigest() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("version-1.json")) {
      String sample = new String(in.readAllBytes(), UTF_8);
      sandbox.restore(sample);
      assertThat(sandbox.snapshot())
          .isEqualTo(
              sample
                  .replace("\"version\": 1", "\"version\": 3")
                  .replace(
                      "\"reason\": \"No key",
                      "\"cause\": \"on_hold\",\n        \"reason\": \"No key"));
      assertThat(sample).contains("\"digest\": \"" + sandbox.admin().digest() + "\"");
    }
  }

  @Test
  void aBoardOnTheSameFileSeesARestoreWithHiddenTasksAndKeepsItsSideTables() throws IOException {
    Path tasks =
        Files.writeString(
            folder.resolve("tasks.json"),
            json("[{'id': 'a', 'title': 'A', 'depends_on': ['gone']}, {'id': 'b', 'title': 'B'}]"));
    try (Sandbox first = new Sandbox(Boards.builder().tasksFile(tasks).warnings(warning -> {}));
        Sandbox second = new Sandbox(Boards.builder().tasksFile(tasks).warnings(warning -> {}))) {
      first.board.claim("b", "agent-1");
      Files.writeString(tasks, json("[{'id': 'a', 'title': 'A', 'depends_on': ['gone']}]"));
      first.board.sideTable("notes").update("key", old -> Optional.of("before"));
      String snapshot = first.snapshot();
      first.admin().reset();
      first.board.sideTable("notes").update("key", old -> Optional.of("after"));
      first.restore(snapshot);

      assertThat(second.snapshot())
          .isEqualTo(snapshot)
          .contains("left_file")
          .doesNotContain("before", "waits_for");
      assertThat(second.board.sideTable("notes").get("key")).contains("after");
    }
  }

  @Test
  void aHandWrittenSnapshotNeedsNoBookkeeping() {
    sandbox.restore(
        "\ufeff"
            + json(
                HEAD
                    + """
        'digest': 'stale',
        'events': [{'seq': 7, 'type': 'added'}, {'type': 'commented', 'task_id': 'b', 'text': 'x'}],
        'tasks': [
          {'definition': {'id': 'b', 'title': 'B', 'depends_on': ['a']}, 'waits_for': 'a'},
          {'definition': {'id': 'T1', 'title': 'C', 'depends_on': ['b']}},
          {'definition': {'id': 'a', 'title': 'A'}, 'state': {'status': 'submitted', 'agent_id': 'agent-1'}}]}
        """));
    assertThat(sandbox.board.listTasks()).extracting(Task::id).containsExactly("b");
    assertThat(sandbox.board.queries().lastSequence()).isEqualTo(2);
    assertThat(sandbox.add(TaskSpec.builder("New"))).isEqualTo("T2");
  }

  static Stream<List<String>> invalidSnapshots() {
    String a = "{'definition': {'id': 'a', 'title': 'A'}";
    return Stream.of(
        List.of("", "empty"),
        List.of("{'tasks': []}", "use import"),
        List.of(
            "{'tasks': [{'new': 1}], 'format': 'taskboard-snapshot', 'version': 99}",
            "upgrade Taskboard"),
        List.of(HEAD + "\n'tasks': [" + a, "line 2, $.tasks[0].definition"),
        List.of(HEAD + "'agents': []}", "tasks is missing"),
        List.of(HEAD + "'tasks': [], 'evnts': []}", "\"evnts\" is not known"),
        List.of(HEAD + "'tasks': {}}", "tasks must be a list"),
        List.of(HEAD + "'tasks': [], 'tasks': []}", "given twice"),
        List.of(
            HEAD + "'tasks': [" + a + "}, " + a + "}]}",
            "tasks[1] (\"a\"): an earlier task has this id"),
        List.of(
            HEAD + "'tasks': [" + a + ", 'state': {'status': 'done'}}]}", "status must be one of"),
        List.of(
            HEAD + "'tasks': [" + a + ", 'state': {'status': 'submitted'}}]}",
            "agent_id is missing"),
        List.of(
            HEAD + "'tasks': [" + a + ", " + LEASE.replace("claimed", "open") + "}]}",
            "\"agent_id\" is not known"),
        List.of(
            HEAD
                + "'tasks': ["
                + a
                + ", "
                + LEASE
                + "}, "
                + a.replace("'a'", "'b'")
                + ", "
                + LEASE
                + "}]}",
            "live leases on both \"a\" and \"b\""),
        List.of(
            HEAD + "'tasks': [" + a.replace("}", ", 'depends_on': ['x']}}") + "]}",
            "depends on \"x\""),
        List.of(HEAD + "'tasks': [" + a.replace("}", ", 'depends_on': ['a']}}") + "]}", "a -> a"),
        List.of(HEAD + "'tasks': [], 'agents': [{'id': 'x'}, {'id': 'x'}]}", "agents[1]"),
        List.of(
            HEAD + "'tasks': [], 'events': [{'type': 'reset'}, {'seq': 1, 'type': 'reset'}]}",
            "events[1]: seq must be more than 1"));
  }

  @ParameterizedTest
  @MethodSource("invalidSnapshots")
  void anInvalidSnapshotIsRefusedAndNothingChanges(List<String> textAndCause) {
    sandbox.add(TaskSpec.builder("Stays"));
    String before = sandbox.snapshot();
    assertThatThrownBy(() -> sandbox.restore(json(textAndCause.get(0))))
        .hasFieldOrPropertyWithValue("code", ErrorCode.INVALID_INPUT)
        .hasMessageContaining(textAndCause.get(1));
    assertThat(sandbox.snapshot()).isEqualTo(before);
  }

  private static String json(String text) {
    return text.replace('\'', '"');
  }
}
