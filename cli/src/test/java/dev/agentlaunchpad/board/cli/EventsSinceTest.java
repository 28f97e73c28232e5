package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.internal.Wire;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EventsSinceTest {
  private final Instant now = Instant.now();

  @TempDir Path folder;
  private Shell shell;

  /** Adds tasks named for how many hours ago that was, two at each time. */
  @BeforeEach
  void fillLog() {
    shell = new Shell(folder);
    shell.variables.put("STATE_FILE", "board.json");
    for (int hours : List.of(200, 30, 13, 2, 1)) {
      Clock then = Clock.fixed(now.minus(Duration.ofHours(hours)), ZoneOffset.UTC);
      try (Board board =
          Boards.builder()
              .stateFile(folder.resolve("board.json"))
              .createIfMissing(true)
              .clock(then)
              .open()) {
        board
            .planner()
            .addTasks(
                Stream.of("a", "b")
                    .map(name -> TaskSpec.builder("T").id(name + hours).build())
                    .toList());
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "90s, 0",
    "1h30m, 2",
    "1.5h, 2",
    "12h, 4",
    "1d, 6",
    "1w, 8",
    "999999999w, 10",
    "2020-01-01T00:00+02:00, 10",
    "2999-01-01T00:00Z, 0"
  })
  void theLogStartsAtTheMomentGiven(String since, int events) {
    assertThat(shell.ok("events --since " + since).lines()).hasSize(events);
  }

  @Test
  void eventsAtTheVeryTimeAreIncluded() {
    assertThat(
            shell
                .ok("events --json --since " + Wire.time(now.minus(Duration.ofHours(2))))
                .lines()
                .map(line -> Shell.parse(line).get("task_id")))
        .containsExactly("a2", "b2", "a1", "b1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"12", "1M", "yesterday", "2026-03-01", "2026-03-01T09:30"})
  void anAmbiguousMomentIsRefused(String since) {
    shell.run("events --since " + since).assertRefused(64, "--since", "12h", "zone");
  }

  @Test
  void aSecondStartingPointIsRefused() {
    shell.run("events --since 1h --tail 3").assertRefused(64, "--since", "--tail");
  }
}
