package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Usage;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Stand-ins that print lines of the same shape as the real programs. */
class KnownAgentsTest extends OnAProject {
  private static final String CLAUDE_RESULT =
      "{'type':'result','is_error':false,'api_error_status':null,'result':'Done.','session_id':'s','total_cost_usd':0.25,'usage':{'input_tokens':900,'cache_creation_input_tokens':100,'cache_read_input_tokens':400,'output_tokens':50}}";

  static Stream<Arguments> successes() {
    return Stream.of(
        arguments(
            "claude",
            "0.25",
            List.of("{'type':'system','session_id':'s','model':'m'}", CLAUDE_RESULT)),
        arguments(
            "codex",
            null,
            List.of(
                "{'type':'thread.started','thread_id':'s'}",
                "{'type':'item.completed','item':{'type':'agent_message','text':'Done.'}}",
                "{'type':'turn.completed','usage':{'input_tokens':1400,'cached_input_tokens':400,'output_tokens':50}}")),
        arguments(
            "gemini",
            null,
            List.of(
                "{'type':'init','session_id':'s','model':'m'}",
                "{'type':'message','role':'assistant','content':'Looking'}",
                "{'type':'tool_use'}",
                "{'type':'message','role':'assistant','content':'Do'}",
                "{'type':'message','role':'assistant','content':'ne.'}",
                "{'type':'result','stats':{'input_tokens':1400,'cached':400,'output_tokens':50}}")),
        arguments(
            "opencode",
            "0.5",
            List.of(
                "{'type':'step_finish','sessionID':'s','part':{'cost':0.25,'tokens':{'input':500,'output':25,'cache':{'read':200}}}}",
                "{'type':'text','part':{'text':'Done.'}}",
                "{'type':'step_finish','part':{'cost':0.25,'tokens':{'input':500,'output':25,'cache':{'read':200}}}}")));
  }

  @ParameterizedTest
  @MethodSource("successes")
  void lastWordsAndUsageAreRead(String name, BigDecimal cost, List<String> lines) throws Exception {
    standIn(name, lines, "echo not JSON; " + WRITE);
    assertThat(run(runner().with(name))).isTrue();
    assertThat(board.status("a").submission().summary()).isEqualTo("Done.");
    assertThat(events("a", EventType.RAN).get(0).usage())
        .extracting(
            Usage::inputTokens,
            Usage::cachedTokens,
            Usage::outputTokens,
            Usage::costUsd,
            Usage::session)
        .containsExactly(1000L, 400L, 50L, cost, "s");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          claude   | {'type':'result','subtype':'success','is_error':true,'api_error_status':429,'result':'Rejected'}
          codex    | {'type':'turn.failed','error':{'message':'last status: 429 Too Many Requests'}}
          gemini   | {'type':'result','error':{'message':'Request a quota increase, or use another auth method'}}
          opencode | {'type':'error','error':{'name':'APIError','data':{'message':'Slow down','statusCode':429}}}
          """)
  void aRateLimitPausesTheRunAtNoCost(String name, String line) throws Exception {
    standIn(name, List.of(line), "exit 1");
    start(runner().with(name));
    awaitNotice("Released a");
    assertThat(said()).contains("Pausing for 5s");
    assertThat(board.status("a").setbacks()).isZero();
  }

  @Test
  void aLoginErrorEndsTheRunAtNoCost() throws Exception {
    standIn(
        "claude", List.of("{'type':'result','is_error':true,'result':'Not logged in'}"), "exit 1");
    assertThat(run(runner().with("claude").stay(true))).isFalse();
    assertThat(board.status("a"))
        .extracting(Task::isReady, Task::setbacks)
        .containsExactly(true, 0);
  }

  @Test
  void wordsAboutRateLimitsAreNoRateLimit() throws Exception {
    standIn(
        "claude",
        List.of(CLAUDE_RESULT.replace("Done.", "Added a rate limit that answers 429")),
        WRITE);
    assertThat(run(runner().with("claude"))).isTrue();
    assertThat(said()).doesNotContain("Pausing");
  }

  @Test
  void aHangAfterTheResultIsNoFailure() throws Exception {
    standIn("claude", List.of(CLAUDE_RESULT), WRITE + "; exec sleep 600");
    assertThat(run(runner().with("claude"))).isTrue();
    assertThat(events("a", EventType.FAILED)).isEmpty();
  }

  @Test
  void itMayRunTheCheckAndGetsTheWordsPassedOn() throws Exception {
    standIn(
        "claude",
        List.of(CLAUDE_RESULT),
        "printf '%s\\n' \"$@\" >$T/words; cat >$T/stdin; " + WRITE);
    run(
        runner()
            .with("claude")
            .check("test -e shared && true")
            .command(List.of("--model", "small"))
            .input(claim -> "JSON"));
    assertThat(read("words"))
        .contains("Bash(test -e shared *)", "Bash(true *)")
        .endsWith("--model\nsmall");
    assertThat(read("stdin")).startsWith("# Task a: Do a");
  }

  private void standIn(String name, List<String> lines, String then) throws IOException {
    add("a");
    install(
        name,
        "#!/bin/sh\ncat <<'END'\n"
            + String.join("\n", lines).replace('\'', '"')
            + "\nEND\n"
            + then
            + "\n");
  }
}
