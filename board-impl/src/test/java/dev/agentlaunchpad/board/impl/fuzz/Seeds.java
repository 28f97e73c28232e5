package dev.agentlaunchpad.board.impl.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.Worker;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.impl.TestClock;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Valid inputs for the fuzzer to start from, written by today's code so that they stay valid. */
final class Seeds {
  static final String COMMIT = "0123456789abcdef0123456789abcdef01234567";

  static final String EVERY_FIELD =
      """
      {"tasks": [
        {"id": "a", "title": "A", "priority": 1, "reward_shares": 8, "depends_on": [],
         "description": "d", "labels": ["l"], "kind": "k", "chain_id": "c", "assignee": "x",
         "capabilities": ["gpu"], "paths": ["src/**/*.{c,h}", "doc/[a-z]?"], "lease_seconds": 1.5,
         "max_attempts": 2, "retry_delay_seconds": 3, "on_expiry": "hold", "review": true,
         "criteria": [{"id": "c1", "text": "t"}], "dedupe_key": "once"},
        {"id": "b", "title": "B", "depends_on": ["a"], "reply_to": "a", "repository": "."},
        {"id": "c", "title": "C", "paths": ["src/x.c"]}]}
      """;

  private Seeds() {}

  static Stream<byte[]> tasksFiles() {
    return Stream.of(
            EVERY_FIELD,
            "\uFEFF[{\"ID\": 7, \"Title\": \"é\", \"priority\": \"2\", \"dependsOn\": [7, \"x\"], \"z\": 1e3}]\r\n",
            "{\"tasks\": [{\"id\": \"a\", \"title\": \"A\"}, {\"id\": \"a\"")
        .map(text -> text.getBytes(UTF_8));
  }

  static Stream<byte[]> stateFiles(Path folder) throws IOException {
    Path file = folder.resolve("seed.json");
    Files.deleteIfExists(file);
    byte[] small;
    try (Board board = builder(folder).stateFile(file).open()) {
      board
          .planner()
          .addTasks(List.of(task("a").build(), task("b").dependsOn(List.of("a")).build()));
      board.claim("a", "x");
      small = Files.readAllBytes(file);
      board.admin().reset();
      work(board);
    }
    byte[] whole = Files.readAllBytes(file);
    return Stream.of(
        small,
        whole,
        Arrays.copyOf(small, small.length - 40),
        new String(small, UTF_8).replace("\":", "\": ").getBytes(UTF_8));
  }

  static Stream<byte[]> snapshots(Path folder) throws IOException {
    Path tasks = Files.writeString(folder.resolve("seed-tasks.json"), EVERY_FIELD);
    try (Board fromFile = builder(folder).inMemory().tasksFile(tasks).open();
        Board worked = builder(folder).inMemory().open()) {
      fromFile.claim("c", "x");
      work(worked);
      return Stream.of(snapshot(fromFile), snapshot(worked));
    }
  }

  static Boards.Builder builder(Path folder) {
    return Boards.builder()
        .clock(new TestClock())
        .projectFolder(folder)
        .createIfMissing(true)
        .warnings(warning -> {});
  }

  static byte[] snapshot(Board board) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    board.admin().snapshot(out);
    return out.toByteArray();
  }

  /** Leaves tasks in most states, and a record of each kind. */
  private static void work(Board board) {
    board
        .planner("p")
        .addTasks(
            Stream.of(
                    task("a").criteria(List.of(Criterion.of("c", "t"))).review(true),
                    task("b"),
                    task("c").maxAttempts(1),
                    task("d").dependsOn(List.of("b", "e")).dedupeKey("k"),
                    task("e").paths(List.of("src/*")).retryDelay(Duration.ofSeconds(1)),
                    task("f"),
                    task("g"))
                .map(TaskSpec.Builder::build)
                .toList());
    Worker worker = board.worker("x");
    worker.register(List.of("gpu"));
    board.claim("a", "x");
    worker.complete(
        "a",
        Completion.builder()
            .summary("s")
            .evidence(List.of(Evidence.verification("c", "ran")))
            .build());
    board.claim("b", "x");
    board.submit("b", "x", COMMIT);
    board.claim("c", "x");
    worker.fail("c", "no");
    board.claim("e", "x");
    worker.comment("e", "hi");
    worker.block("f", "wait");
    board.admin().deleteTask("g");
  }

  private static TaskSpec.Builder task(String id) {
    return TaskSpec.builder("T").id(id);
  }
}
