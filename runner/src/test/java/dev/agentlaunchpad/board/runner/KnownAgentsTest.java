package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Usage;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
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

  private static final String FINISH = WRITE + "; " + result("{}");
  private static final String KEEP_WORDS = "printf '%s\\n' \"$@\" >$T/words; ";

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
                "{'type':'tool_use','tool_id':'t'}",
                "{'type':'message','role':'assistant','content':'Do'}",
                "{'type':'message','role':'assistant','content':'ne.'}",
                "{'type':'result','stats':{'input_tokens':1400,'cached':400,'output_tokens':20,'total_tokens':1450}}")),
        arguments(
            "opencode",
            "0.5",
            List.of(
                "{'type':'step_finish','sessionID':'s','part':{'cost':0.25,'tokens':{'input':500,'output':20,'reasoning':5,'cache':{'read':200}}}}",
                "{'type':'text','part':{'text':'Done.'}}",
                "{'type':'step_finish','part':{'cost':0.25,'tokens':{'input':500,'output':25,'cache':{'read':200}}}}")));
  }

  @ParameterizedTest
  @MethodSource("successes")
  void lastWordsAndUsageAreRead(String name, BigDecimal cost, List<String> lines) throws Exception {
    standIn(name, lines, "echo not JSON; " + FINISH);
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
  @MethodSource("successes")
  void withoutAResultItHasNotFinished(String name, BigDecimal cost, List<String> lines)
      throws Exception {
    standIn(name, lines, WRITE);
    assertThat(run(runner().with(name).attempts(1))).isFalse();
    assertThat(texts("a", EventType.FAILED))
        .singleElement()
        .asString()
        .contains("has not finished", "Done.");
    assertThat(project.resolve("a")).doesNotExist();
  }

  @Test
  void anOutageCostsNoAttempt() throws Exception {
    standIn(
        "claude",
        List.of("{'type':'result','is_error':true,'api_error_status':500,'result':'API Error'}"),
        "exit 1");
    start(runner().with("claude"));
    awaitNotice("Released a");
    assertThat(board.status("a").setbacks()).isZero();
  }

  @Test
  void aProgramThatMeansToSleepForHoursIsStoppedAtNoCost() throws Exception {
    standIn(
        "claude",
        List.of(
            "{'type':'system','subtype':'api_retry','retry_delay_ms':7200000,'error_status':429,'error':'rate_limit'}"),
        "exec sleep 600");
    start(runner().with("claude"));
    awaitNotice("Released a");
    assertThat(board.status("a").setbacks()).isZero();
  }

  @Test
  void aDenialIsReportedWithWhatAllowsIt() throws Exception {
    String denials =
        "'permission_denials':[{'tool_name':'Bash','tool_input':{'command':'cd web && npm install x'}},{'tool_name':'WebFetch','tool_input':{'url':'u'}}],'usage'";
    standIn("claude", List.of(CLAUDE_RESULT.replace("'usage'", denials)), FINISH);
    assertThat(run(runner().with("claude"))).isTrue();
    assertThat(Report.after(0, board).denials())
        .extracting(Report.Denial::what, Report.Denial::taskIds, Report.Denial::allow)
        .containsExactly(
            tuple("cd web && npm install x", List.of("a"), List.of("npm install *")),
            tuple("WebFetch(u)", List.of("a"), List.of()));
  }

  @ParameterizedTest
  @CsvSource({"1.19.5, false", "opencode v2.2.5, true"})
  void onlyOpenCode2GetsAServerOfItsOwn(String version, boolean isStandalone) throws Exception {
    variables.put("VERSION", version);
    standIn("opencode", List.of(), KEEP_WORDS + FINISH);
    assertThat(run(runner().with("opencode"))).isTrue();
    assertThat(read("words").contains("--standalone")).isEqualTo(isStandalone);
  }

  @ParameterizedTest
  @CsvSource({"0, true", "1, false"})
  void claudesSandboxIsOnWhereItWorks(int status, boolean isOn) throws Exception {
    for (String probed : List.of("bwrap", "socat", "sandbox-exec")) {
      install(probed, "#!/bin/sh\nexit " + status + "\n");
    }
    standIn("claude", List.of(CLAUDE_RESULT), KEEP_WORDS + FINISH);
    assertThat(run(runner().with("claude"))).isTrue();
    assertThat(read("words").contains("autoAllowBashIfSandboxed")).isEqualTo(isOn);
  }

  @Test
  void claudeStartsAsOutsideAnySession() throws Exception {
    variables.put("CLAUDECODE", "1");
    standIn(
        "claude",
        List.of(CLAUDE_RESULT),
        "test -z \"$CLAUDECODE\" || exit 1; " + KEEP_WORDS + FINISH);
    assertThat(run(runner().with("claude"))).isTrue();
    assertThat(read("words")).contains("\"disabledMcpjsonServers\":[\"taskboard\"]");
  }

  @Test
  void geminiKeepsTheUsersOwnPolicies() throws Exception {
    Path own = Files.createDirectories(folder.resolve(".gemini/policies"));
    standIn("gemini", List.of(), KEEP_WORDS + FINISH);
    assertThat(run(runner().with("gemini"))).isTrue();
    assertThat(read("words")).contains("--policy=" + own);
  }

  @Test
  void whatAKilledSandboxLeavesIsNoWork() throws Exception {
    add("a");
    assertThat(
            run(
                WRITE
                    + "; mkdir .claude; touch .bashrc .claude/agents .keep; chmod 444 .bashrc .claude/agents"))
        .isTrue();
    assertThat(sh("git ls-files").lines()).containsExactly(".keep", "a", "shared");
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
        FINISH);
    assertThat(run(runner().with("claude"))).isTrue();
    assertThat(said()).doesNotContain("Pausing");
  }

  @Test
  void aHangAfterTheResultIsNoFailure() throws Exception {
    standIn("claude", List.of(CLAUDE_RESULT), FINISH + "; exec sleep 600");
    assertThat(run(runner().with("claude"))).isTrue();
    assertThat(events("a", EventType.FAILED)).isEmpty();
  }

  @Test
  void itMayRunTheCheckAndGetsTheWordsPassedOn() throws Exception {
    standIn("claude", List.of(CLAUDE_RESULT), KEEP_WORDS + "cat >$T/stdin; " + FINISH);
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
        "#!/bin/sh\n[ \"$TASKBOARD_RESULT\" ] || { echo \"$VERSION\"; exit; }\ncat <<'END'\n"
            + String.join("\n", lines).replace('\'', '"')
            + "\nEND\n"
            + then
            + "\n");
  }
}
