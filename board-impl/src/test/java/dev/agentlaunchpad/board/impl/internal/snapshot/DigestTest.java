package dev.agentlaunchpad.board.impl.internal.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.OnExpiry;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DigestTest {
  @Test
  void routesToOneStateAgree() {
    for (int seed = 0; seed < 60; seed++) {
      try (Sandbox one = new Sandbox();
          Sandbox other = new Sandbox()) {
        build(one, seed, new Random(seed + 1000));
        build(other, seed, new Random(seed + 2000));
        assertThat(other.snapshot()).isNotEqualTo(one.snapshot());
        assertThat(other.admin().digest()).as("seed %d", seed).isEqualTo(one.admin().digest());
        assertThat(other.diff(one.snapshot())).isEmpty();
      }
    }
  }

  /**
   * Builds the state that the seed stands for, in an order and with detours that the route picks.
   */
  private static void build(Sandbox sandbox, int seed, Random route) {
    Random plan = new Random(seed);
    List<List<Integer>> needs = new ArrayList<>();
    List<Integer> fates = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      needs.add(IntStream.range(0, i).filter(unused -> plan.nextInt(7) == 0).boxed().toList());
      fates.add(plan.nextInt(7));
    }
    Map<Integer, String> ids = new HashMap<>();
    while (ids.size() < needs.size()) {
      int i = route.nextInt(needs.size());
      if (ids.containsKey(i) || !ids.keySet().containsAll(needs.get(i))) {
        continue;
      }
      if (route.nextBoolean()) {
        String detour = sandbox.add(TaskSpec.builder("Detour"));
        sandbox.board.worker("passer-by").comment(detour, "Not needed");
        sandbox.admin().deleteTask(detour);
      }
      sandbox.advance(Duration.ofSeconds(route.nextInt(100)));
      String id =
          sandbox.add(
              TaskSpec.builder("Alike")
                  .id(i == 5 ? "given" : null)
                  .labels(shuffled(List.of("a", "b", "c"), route))
                  .dependsOn(shuffled(needs.get(i).stream().map(ids::get).toList(), route)));
      ids.put(i, id);
      if (fates.get(i) == 0) {
        sandbox.board.worker("agent-" + route.nextInt(9)).block(id, "Waits");
      } else if (fates.get(i) == 1) {
        sandbox.board.worker("agent-1").comment(id, "Noted");
      } else if (fates.get(i) < 4 && sandbox.board.status(id).isReady()) {
        if (route.nextBoolean()) {
          sandbox.board.claim(id, "agent-2");
          sandbox.board.worker("agent-2").release(id, "Not mine");
        }
        sandbox.board.claim(id, "agent-1");
        sandbox.board.submit(id, "agent-1", Sandbox.COMMIT);
      }
    }
  }

  @Test
  void aCallChangesTheDigestExactlyWhenItChangesWhatTheBoardShows() {
    for (int seed = 0; seed < 15; seed++) {
      try (Sandbox sandbox = new Sandbox()) {
        RandomWork work = new RandomWork(sandbox, seed);
        for (int step = 0; step < 100; step++) {
          List<?> shown = shown(sandbox.board);
          String digest = sandbox.admin().digest();
          work.step();
          assertThat(sandbox.admin().digest().equals(digest))
              .as("seed %d, step %d", seed, step)
              .isEqualTo(shown(sandbox.board).equals(shown));
        }
      }
    }
  }

  private static List<?> shown(Board board) {
    List<Object> facts = new ArrayList<>();
    PageRequest all = PageRequest.first(PageRequest.MAX_LIMIT);
    for (Task task : board.queries().tasks()) {
      long comments =
          board.queries().history(task.id(), all).items().stream()
              .filter(event -> event.type() == EventType.COMMENTED)
              .count();
      Collections.addAll(
          facts,
          task.spec(),
          task.status(),
          task.attempts(),
          task.assignee(),
          task.reason(),
          comments);
      Collections.addAll(facts, task.gates(), task.target(), task.gate(), task.lease() != null);
    }
    board.queries().agents(all).items().stream()
        .filter(agent -> !agent.capabilities().isEmpty())
        .forEach(agent -> Collections.addAll(facts, agent.id(), agent.capabilities()));
    facts.add(board.queries().gates());
    return facts;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Migration 014     | Migration 015     | summary
          byte for byte     | by eye            | evidence
          "web-agent"       | "new-agent"       | agent_id
          "attempts": 1     | "attempts": 2     | attempts
          owns the domain   | runs the domain   | reason
          Still checking    | Not checking      | comments
          "reviewer"        | "planner-2"       | comments
          same status       | same code         | criteria
          "content"         | "copy"            | labels
          """)
  void anEditChangesTheDigestAndTheDiffNamesIt(String from, String to, String field) {
    try (Sandbox sandbox = new Sandbox()) {
      sandbox.admin().populate("sprint_demo");
      String snapshot = sandbox.snapshot();
      sandbox.restore(snapshot.replace(from, to));
      assertThat(snapshot).doesNotContain(sandbox.admin().digest());
      assertThat(sandbox.diff(snapshot)).singleElement().asString().contains(": " + field + " is ");
    }
  }

  @Test
  void anExpiryCountsWheneverItHappenedAndWhetherOrNotItIsRecorded() {
    Set<String> digests = new HashSet<>();
    for (int start = 0; start < 2; start++) {
      try (Sandbox sandbox = new Sandbox()) {
        sandbox.advance(Duration.ofDays(start));
        sandbox.board.claim(sandbox.add(TaskSpec.builder("A").onExpiry(OnExpiry.HOLD)), "agent-1");
        sandbox.advance(Duration.ofHours(1));
        digests.add(sandbox.admin().digest());
        assertThat(sandbox.diff(sandbox.snapshot())).isEmpty();
        assertThat(sandbox.admin().reap()).hasSize(1);
        digests.add(sandbox.admin().digest());
      }
    }
    assertThat(digests).hasSize(1);
  }

  @Test
  void aTargetWithALeaseStillMatchesDaysLater() {
    try (Sandbox sandbox = new Sandbox()) {
      sandbox.admin().populate("sprint_demo");
      String target = sandbox.snapshot();
      sandbox.advance(Duration.ofDays(3));
      assertThat(sandbox.diff(target))
          .anyMatch(sentence -> sentence.contains("status is \"open\""));
      sandbox.admin().populate("sprint_demo");
      assertThat(sandbox.diff(target)).isEmpty();
    }
  }

  @Test
  void theDiffPairsGeneratedIdsAndNamesOnlyWhatChanged() {
    try (Sandbox target = new Sandbox();
        Sandbox actual = new Sandbox()) {
      target.add(
          TaskSpec.builder("Docs").dependsOn(List.of(target.add(TaskSpec.builder("Parser")))));
      target.add(TaskSpec.builder("Missing").id("m"));
      actual.add(TaskSpec.builder("Extra"));
      actual.add(
          TaskSpec.builder("Docs")
              .dependsOn(List.of(actual.add(TaskSpec.builder("Parser").priority(1)))));
      assertThat(actual.diff(target.snapshot()))
          .containsExactly(
              "Task \"T1\" (\"Extra\") is on the board but not in the snapshot.",
              "Task \"T2\" (\"Parser\"): priority is 1 on the board and 3 in the snapshot.",
              "Task \"m\" is in the snapshot but not on the board.");
    }
  }

  @Test
  void itMattersWhetherTwoTasksShareADependency() {
    Set<String> digests = new HashSet<>();
    for (String second : List.of("T1", "T2")) {
      try (Sandbox sandbox = new Sandbox()) {
        sandbox.add(TaskSpec.builder("Alike"));
        sandbox.add(TaskSpec.builder("Alike"));
        sandbox.add(TaskSpec.builder("A").dependsOn(List.of("T1")));
        sandbox.add(TaskSpec.builder("B").dependsOn(List.of(second)));
        digests.add(sandbox.admin().digest());
      }
    }
    assertThat(digests).hasSize(2);
  }

  private static List<String> shuffled(List<String> values, Random random) {
    List<String> copy = new ArrayList<>(values);
    Collections.shuffle(copy, random);
    return copy;
  }
}
