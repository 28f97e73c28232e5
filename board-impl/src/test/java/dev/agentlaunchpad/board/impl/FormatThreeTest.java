package dev.agentlaunchpad.board.impl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.agentlaunchpad.board.BlockCause;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.CheckResult;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.PullRequestStage;
import dev.agentlaunchpad.board.Task;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** One board as 2.0.0 wrote it to each store, and to a snapshot. The samples never change. */
class FormatThreeTest extends OnASample {
  private static final String DIGEST =
      "c847cf667eb464848f8891a98e4f275c7c88d5d28454bfdbac528cb6c2a1a49c";
  private static final String PULLS = "https://forge.example/acme/calc/pull/";

  @Override
  int format() {
    return 3;
  }

  @Test
  void opensWhole() throws IOException {
    assertThat(board.admin().digest()).isEqualTo(DIGEST);
    assertHoldsTheSample(board);
    assertThat(board.sideTable("notes").entries())
        .isEqualTo(store() == TestStore.MEMORY ? Map.of() : Map.of("key", "value"));
  }

  @Test
  void migrationCarriesAllOfIt() throws IOException {
    Boards.Builder source = builder;
    if (store() == TestStore.MEMORY) {
      // A board in memory cannot move, so its snapshot is restored to a file first.
      source =
          Boards.builder().clock(clock).stateFile(folder.resolve("a.json")).createIfMissing(true);
      open(source).admin().restore(new ByteArrayInputStream(sampleSnapshot()));
    }
    Path destination = folder.resolve("moved.db");

    source.migrate(destination.toString());

    Board moved = open(Boards.builder().clock(clock).stateFile(destination));
    assertHoldsTheSample(moved);
    assertThat(ids(moved.queries().followUps("wrong"))).containsExactly("T3");
    assertThat(moved.queries().summary().spending().estimatedRuns()).isEqualTo(1);
  }

  @Test
  void blockedTasksHaveTheirCauses() {
    assertThat(tasks("T1", "asked", "held"))
        .extracting(Task::blockCause)
        .containsExactly(BlockCause.FILED, BlockCause.ON_HOLD, BlockCause.AT_GATE);
  }

  @Test
  void workAtAGateSaysWhatItWaitsFor() {
    assertThat(board.status("waits").reason()).isEqualTo("No runner has the check");
    assertThat(tasks("pushed", "open", "stuck"))
        .extracting(Task::pullRequestStage, Task::pullRequest, Task::pullRequestHead)
        .containsExactly(
            tuple(PullRequestStage.PUSHED, null, "2".repeat(40)),
            tuple(PullRequestStage.OPEN, PULLS + 3, "3".repeat(40)),
            tuple(PullRequestStage.NEEDS_PERSON, PULLS + 4, "4".repeat(40)));
    assertThat(history(board, "waits")).endsWith(EventType.WAIT_REPORTED);
  }

  @Test
  void heldWorkGoesBackToItsGate() {
    Task held = board.planner().unblock("held", null);

    assertThat(held)
        .extracting(Task::gate, Task::pullRequestStage, Task::pullRequest)
        .containsExactly(Gate.LAND, PullRequestStage.OPEN, PULLS + 5);
    assertThat(held.submission().commitHash()).isEqualTo("5".repeat(40));
  }

  @Test
  void runsHaveTheirDetails() {
    List<Event> events = board.queries().history("landed", PageRequest.first(100)).items();

    assertThat(events.stream().map(Event::checkResult).filter(Objects::nonNull))
        .containsExactlyInAnyOrder(
            CheckResult.CANCELLED, CheckResult.FAILED, CheckResult.FLAKY, CheckResult.PASSED);
    assertThat(events)
        .filteredOn(event -> !event.denials().isEmpty())
        .extracting(Event::denials, event -> event.usage().isEstimate())
        .containsExactly(tuple(List.of("npm install", "WebFetch(example.com)"), true));
    assertThat(board.queries().summary().spending().estimatedRuns()).isEqualTo(1);
  }

  @Test
  void finishedTasksHaveTheirFollowUps() {
    assertThat(board.queries().followUps("landed"))
        .extracting(Task::id, task -> task.spec().redoes(), task -> task.spec().closes())
        .containsExactly(tuple("T2", "landed", "acme/calc#7"));
    assertThat(board.queries().followUps("wrong"))
        .extracting(Task::id, task -> task.spec().reverts())
        .containsExactly(tuple("T3", "wrong"));
    assertThat(history(board, "wrong")).contains(EventType.REVERTED);
  }

  private Stream<Task> tasks(String... ids) {
    return Stream.of(ids).map(board::status);
  }

  /** A later release writes the same snapshot, but for its version. */
  private void assertHoldsTheSample(Board actual) throws IOException {
    ByteArrayOutputStream snapshot = new ByteArrayOutputStream();
    actual.admin().snapshot(snapshot);
    assertThat(snapshot.toString(UTF_8).replaceFirst("\"version\": \\d+", "\"version\": 3"))
        .isEqualTo(new String(sampleSnapshot(), UTF_8));
  }
}
