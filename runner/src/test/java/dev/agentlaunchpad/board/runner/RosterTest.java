package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Usage;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RosterTest extends OnAProject {
  private final SettableClock clock = new SettableClock();

  /** Defines an agent that notes its name and its task, and then runs the script. */
  private static Map<String, ?> script(String name, String script, String... capabilities) {
    return Map.of(
        "command",
            List.of(
                "sh", "-c", "printf '%s ' " + name + ":$TASKBOARD_TASK_ID >>$T/turns; " + script),
        "capabilities", List.of(capabilities));
  }

  private Runner.Builder pair(String one, String two) {
    return runner()
        .clock(clock)
        .agent("one", script("one", one))
        .agent("two", script("two", two, "design"));
  }

  @Test
  void aTaskGetsTheFirstAgentWithItsCapabilities() throws Exception {
    add("a");
    add("b", spec -> spec.capabilities(List.of("design")));
    assertThat(run(pair(WRITE, WRITE).with("one,two"))).isTrue();
    assertThat(read("turns")).isEqualTo("one:a two:b");
  }

  @Test
  void theNextAgentCarriesOnThroughAnOutage() throws Exception {
    add("a", "b");
    Running running = start(pair("exit 75", WRITE).with("one,two").attempts(1));
    assertThat(running.finish()).isTrue();
    assertThat(read("turns")).isEqualTo("one:a two:a two:b");
    assertThat(running.runner().state().pauses())
        .isEqualTo(Map.of("one", clock.instant().plusSeconds(5)));
  }

  @Test
  void aTaskWaitsForTheOnlyAgentThatFitsIt() throws Exception {
    add("a", spec -> spec.capabilities(List.of("design")));
    Running running = runUntilIdle(pair(WRITE, firstThen("exit 75", WRITE)).with("one,two"));
    clock.advance(Duration.ofSeconds(5));
    assertThat(running.finish()).isTrue();
    assertThat(read("turns")).isEqualTo("two:a two:a");
  }

  @Test
  void aSetbackGoesToTheAgentForRetries() throws Exception {
    add("a");
    assertThat(run(pair("exit 1", WRITE).with("one").retryWith("two"))).isTrue();
    assertThat(read("turns")).isEqualTo("one:a two:a");
  }

  @Test
  void anAgentThatCannotWorkIsRetiredAlone() throws Exception {
    add("a", "b");
    install("broken", "#!/bin/sh\r\ntrue\r\n");
    assertThat(
            run(
                pair(WRITE, WRITE)
                    .agent("bad", Map.of("command", "broken"))
                    .with("bad,one")
                    .attempts(1)))
        .isTrue();
    assertThat(said(Notice.Kind.RETIRED))
        .singleElement()
        .asString()
        .contains("could not be started");
  }

  @Test
  void aNamedAgentReviews() throws Exception {
    board.planner().setGates(Set.of(Gate.REVIEW));
    add("a");
    assertThat(run(pair(WRITE, APPROVE).with("one").reviewer("two"))).isTrue();
    assertThat(read("turns")).isEqualTo("one:a two:a");
  }

  @Test
  void aTokenBudgetStartsNoMoreAttempts() throws Exception {
    add("a", "b", "c");
    run(
        runner(WRITE + "; " + result("{'usage': {'input_tokens': 50, 'output_tokens': 10}}"))
            .tokenBudget(100));
    assertThat(filesOn("main")).containsExactly("a", "b", "shared");
    assertThat(said()).contains("120 tokens are used");
  }

  @Test
  void aTimeOutCountsAtAnEstimate() throws Exception {
    add("a");
    String agent = firstThen("sleep 600", WRITE + "; " + result("{'usage': {'cost_usd': 1}}"));
    assertThat(run(runner(agent).timeout(Duration.ofSeconds(2)).budget(BigDecimal.valueOf(50))))
        .isTrue();
    Usage first = events("a", EventType.RAN).get(0).usage();
    assertThat(first.isEstimate()).isTrue();
    assertThat(first.costUsd()).isPositive();
  }
}
