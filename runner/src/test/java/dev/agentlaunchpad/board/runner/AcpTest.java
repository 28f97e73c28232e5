package dev.agentlaunchpad.board.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Usage;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class AcpTest extends OnAProject {
  private static final String WORK = WRITE + "; " + result("{'summary': 'Wrote it'}");

  @BeforeEach
  void installParts() throws IOException {
    try (InputStream parts = getClass().getResourceAsStream("/acp-agent.sh")) {
      install("acp-parts", new String(parts.readAllBytes(), UTF_8));
    }
  }

  @Test
  void aTaskLands() throws Exception {
    add("a");

    assertThat(run(acp("echo Starting up; begin; " + WORK + "; stop"))).as(said()).isTrue();

    assertThat(landedBy("a")).containsExactly("a");
    assertThat(read("heard"))
        .contains("# Task a: Do a", "This session may run `test ! -e broken *`");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'inputTokens':1000,'cachedReadTokens':400,'outputTokens':50,'thoughtTokens':5,'totalTokens':1455",
        "'inputTokens':1400,'cachedReadTokens':400,'outputTokens':50,'thoughtTokens':5,'totalTokens':1450"
      })
  void usageIsReadHoweverTheCacheIsCounted(String tokens) throws Exception {
    add("a");
    String costs =
        "for sum in 0.25 0.75; do update usage_update \"'cost':{'amount':$sum,'currency':'USD'}\"; done; ";

    run(acp("begin; " + costs + WORK + "; stop end_turn \",'usage':{" + tokens + "}\""));

    assertThat(events("a", EventType.RAN).get(0).usage())
        .isEqualTo(
            Usage.fromFields(
                Map.of(
                    "input_tokens",
                    1000,
                    "cached_tokens",
                    400,
                    "output_tokens",
                    55,
                    "cost_usd",
                    0.75,
                    "session",
                    "s1")));
  }

  @Test
  void requestsAreAnsweredByTheRules() throws Exception {
    add("a");
    String script =
        """
        begin
        ln -s $T link
        ask() { if may "$2"; then echo $1 >>$T/allowed; fi; update tool_call_update "'toolCallId':'t1','status':'completed'"; }
        ask check "'kind':'execute','title':'test ! -e broken -a -e shared'"
        ask given "'kind':'execute','title':'Install','rawInput':{'command':'npm install'}"
        ask words "'kind':'execute','rawInput':{'command':['bash','-lc','git diff']}"
        ask edit "'kind':'edit','locations':[{'path':'$PWD/new/file'}]"
        update tool_call "'toolCallId':'t1','kind':'edit','content':[{'type':'diff','path':'shared'}]"
        ask announced "'status':'pending'"
        ask other "'kind':'execute','title':'git status','rawInput':{'command':'make deploy'}"
        ask chain "'kind':'execute','title':'git status && make'"
        ask elsewhere "'kind':'execute','rawInput':{'command':'rm shared','workdir':'$P'}"
        ask outside "'kind':'edit','locations':[{'path':'shared'},{'path':'new/../../x'}]"
        ask linked "'kind':'edit','locations':[{'path':'link/x'}]"
        ask git "'kind':'edit','locations':[{'path':'.git/config'}]"
        ask nameless "'kind':'delete','title':'Tidy up'"
        ask unknown "'kind':'teleport','title':'Away'"
        rm link
        """;

    assertThat(run(acp(script + WORK + "; stop").allow("npm *"))).as(said()).isTrue();

    assertThat(read("allowed").lines())
        .containsExactly("check", "given", "words", "edit", "announced");
    assertThat(events("a", EventType.RAN).get(0).denials())
        .contains("make deploy", "edit(.git/config)");
  }

  @Test
  void aRequestThatWeDoNotServeIsRefused() throws Exception {
    add("a");

    run(
        acp(
            "begin; send \"'id':7,'method':'terminal/create','params':{}\"; read -r no; echo \"$no\" >$T/no; "
                + WORK
                + "; stop"));

    assertThat(read("no")).contains("\"id\":7", "-32601");
    assertThat(status("a")).isEqualTo(Status.SUBMITTED);
  }

  @ParameterizedTest
  @CsvSource({
    "stop max_tokens, max_tokens",
    "stop refusal, refusal",
    "exit 0, middle of its turn",
    "reply {}; cat, does not follow",
    "rm $TASKBOARD_RESULT; stop, result"
  })
  void workThatStopsHalfWayDoesNotLand(String ending, String cause) throws Exception {
    add("a");

    assertThat(run(acp("begin; " + WORK + "; " + ending).attempts(1))).isFalse();

    assertThat(filesOn("main")).containsExactly("shared");
    assertThat(texts("a", EventType.FAILED)).singleElement().asString().contains(cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"429 'Slow down'", "500 'Internal error'"})
  void anOutageCostsNoAttempt(String error) throws Exception {
    add("a");

    start(acp("begin; refuse " + error + "; cat"));
    await(
        () ->
            !events("a", EventType.RELEASED).isEmpty() || !events("a", EventType.FAILED).isEmpty());

    assertThat(board.status("a").setbacks()).as(said()).isZero();
  }

  @Test
  void aTimeLimitSpentInSilenceIsAnOutage() throws Exception {
    add("a");

    start(acp("begin; cat").timeout(Duration.ofSeconds(3)));
    await(
        () ->
            !events("a", EventType.RELEASED).isEmpty() || !events("a", EventType.FAILED).isEmpty());

    assertThat(texts("a", EventType.RELEASED).get(0)).contains("outage");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "next; reply {}; next; refuse -32000 'Sign in first'; cat | not logged in",
        "next; refuse -32602 'Too old'; cat | Too old",
        "echo Usage: mine FILE >&2 | Usage: mine FILE"
      })
  void anAgentThatOpensNoSessionIsRetiredAtNoCost(String script, String cause) throws Exception {
    add("a");

    assertThat(run(acp(script))).isFalse();

    assertThat(texts("a", EventType.RELEASED)).singleElement().asString().contains(cause);
    assertThat(board.status("a").setbacks()).isZero();
  }

  @Test
  void theTimeLimitEndsTheProgram() throws Exception {
    add("a");

    run(
        acp("echo $$ >$T/pid; begin; update tool_call \"'toolCallId':'t1'\"; cat")
            .timeout(Duration.ofSeconds(3))
            .attempts(1));

    assertThat(texts("a", EventType.FAILED)).singleElement().asString().contains("time limit");
    assertThat(isRunning("pid")).isFalse();
  }

  @Test
  void itsWordsAndCallsAreTold() throws Exception {
    add("a");

    run(
        acp("begin; update agent_message_chunk \"'content':{'type':'text','text':'Looking.'}\"; "
                + "update tool_call \"'toolCallId':'c','kind':'execute','title':'bash','status':'pending'\"; "
                + "update tool_call_update \"'toolCallId':'c','status':'in_progress','rawInput':{'command':'npm test'}\"; "
                + "update tool_call_update \"'toolCallId':'c','status':'failed','content':[{'content':{'text':'1 failed'}}]\"; "
                + "may \"'kind':'execute','title':'npm publish'\"; stop")
            .attempts(1));

    assertThat(Project.of(board).log("a").read("").lines())
        .endsWith(
            "Looking.",
            "> Bash npm test",
            "! Failed: Bash npm test",
            "    1 failed",
            "! Denied: npm publish");
    assertThat(Project.of(board).rawLog("a").read("").lines())
        .anyMatch(line -> line.contains("jsonrpc"));
  }

  @Test
  void secretsInItsWordsAreMasked() throws Exception {
    add("a");
    variables.put("MY_TOKEN", "hunter2hunter2");

    run(
        acp("begin; update agent_message_chunk \"'content':{'type':'text','text':'I saw $MY_TOKEN'}\"; stop")
            .attempts(1));

    assertThat(texts("a", EventType.FAILED).get(0)).contains("I saw").doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "``|\"modelId\":\"big\"",
        ",'configOptions':[{'id':'m','category':'model'}]|\"configId\":\"m\",\"value\":\"big\""
      })
  void theModelIsChosenInTheWayThatTheAgentOffers(String offer, String request) throws Exception {
    add("a");
    List<String> words = words("begin \"" + offer + "\"; reply {}; next; " + WORK + "; stop");

    assertThat(run(runner().agent("mine", Map.of("acp", words, "model", "big")).with("mine")))
        .as(said())
        .isTrue();

    assertThat(read("heard")).contains(request);
  }

  @Test
  void itServesAsAReviewer() throws Exception {
    add("a", spec -> spec.review(true));
    List<String> judge =
        words("begin; may \"'kind':'execute','title':'git diff main'\" && " + APPROVE + "; stop");

    assertAllLands(runner(WRITE).agent("judge", Map.of("acp", judge)).reviewer("judge"));

    assertThat(read("heard")).contains("How to judge");
  }

  private Runner.Builder acp(String script) {
    return runner().agent("mine", Map.of("acp", words(script))).with("mine");
  }

  private static List<String> words(String script) {
    return List.of("sh", "-c", ". $T/bin/acp-parts; " + script);
  }
}
