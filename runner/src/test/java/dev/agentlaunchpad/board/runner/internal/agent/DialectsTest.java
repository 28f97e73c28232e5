package dev.agentlaunchpad.board.runner.internal.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.runner.SettableClock;
import dev.agentlaunchpad.board.runner.internal.process.Child;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import dev.agentlaunchpad.board.runner.internal.process.SecretMask;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import okio.Buffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Replays output of the shapes that the real programs print, with no process and no wait. */
class DialectsTest {
  private static final Child.Exit STOPPED = new Child.Exit(Child.End.STOPPED, -1, Duration.ZERO);

  @TempDir Path folder;
  private final SettableClock clock = new SettableClock();
  private final Buffer log = new Buffer();
  private Observer seen;
  private AgentDialect.Conversation talk;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          claude   |   1 | LIMIT  | {'type':'result','is_error':true,'api_error_status':429,'result':'Rejected'}
          claude   |   1 | OUTAGE | {'type':'result','is_error':true,'api_error_status':529,'result':'API Error'}
          claude   |   1 | CREDIT | {'type':'result','is_error':true,'api_error_status':400,'result':'Credit balance is too low'}
          claude   |   1 | MODEL  | {'type':'result','is_error':true,'api_error_status':404,'result':'An issue'}
          claude   |   1 | FLAG   | error: unknown option '--nope'
          codex    |   1 | LIMIT  | {'type':'turn.failed','error':{'message':'last status: 429 Too Many Requests'}}
          codex    |   1 | OUTAGE | {'type':'turn.failed','error':{'message':'Currently experiencing high demand'}}
          codex    |   1 | CREDIT | {'type':'turn.failed','error':{'message':'Quota exceeded. Check your plan.'}}
          codex    |   1 | MODEL  | {'type':'turn.failed','error':{'message':'unexpected status 404 Not Found'}}
          codex    |   2 | FLAG   | error: unexpected argument '--nope' found
          gemini   | 173 | LIMIT  | {'type':'result','error':{'message':'Request a quota increase, or use another auth method'}}
          gemini   | 247 | OUTAGE | {'type':'result','error':{'message':'[API Error: down]'}}
          gemini   | 147 | LOGIN  | {'type':'result','error':{'message':'[API Error: no]'}}
          gemini   | 148 | MODEL  | {'type':'result','error':{'message':'[API Error: model: nope]'}}
          gemini   |   1 | FLAG   | Unknown argument: nope
          opencode |   1 | LIMIT  | {'type':'error','error':{'name':'APIError','data':{'message':'Slow down','statusCode':429}}}
          opencode |   1 | OUTAGE | {'type':'error','error':{'type':'provider','message':'Down','status':500}}
          opencode |   1 | MODEL  | {'type':'error','error':{'type':'provider.no-route','message':'Model unavailable: a/b'}}
          opencode |   1 | FLAG   | Unrecognized flag: --nope in command opencode run
          """)
  void troubleIsToldFromFailure(String name, int status, Trouble trouble, String line)
      throws IOException {
    start(name, line);
    AgentRun run = exit(status);
    assertThat(run.ending()).isEqualTo(trouble.ending);
    assertThat(run.cause()).contains(trouble.how);
  }

  @Test
  void aPromptThatIsTooLongIsTheTasksFailure() throws IOException {
    start(
        "claude",
        "{'type':'result','is_error':true,'api_error_status':400,'result':'Prompt is too long: 529 over'}");
    assertThat(exit(1).ending()).isEqualTo(AgentRun.Ending.FAILED);
  }

  @Test
  void openCodesLogNamesAnUnknownModel() throws IOException {
    start(
        "opencode",
        "level=ERROR run=d message=failed ref=e error='ProviderModelNotFoundError: a/b' cause='x'",
        "{'type':'error','error':{'name':'UnknownError','data':{'message':'Unexpected server error.'}}}");
    assertThat(exit(1).cause()).contains(Trouble.MODEL.how);
  }

  @Test
  void claudeStatesTheReset() throws IOException {
    start(
        "claude",
        "{'type':'rate_limit_event','rate_limit_info':{'status':'rejected','resetsAt':1600000000}}",
        "{'type':'result','is_error':true,'api_error_status':429,'result':'Limit'}");
    assertThat(exit(1).resetsAt()).isEqualTo(Instant.ofEpochSecond(1_600_000_000));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Your quota will reset after 3h2m1s.   | 2020-01-01T13:02:01Z
          Please retry in 1.5s.                 | 2020-01-01T10:00:01.500Z
          or try again at 3:50 PM.              | 2020-01-01T14:51:00Z
          or try again at Jan 3rd, 2020 9:00 AM | 2020-01-03T08:01:00Z
          try again at 33:50 PM                 |
          try again later                       |
          """)
  void aResetIsReadFromAnError(String error, Instant reset) {
    assertThat(Trouble.resetIn(error, ZonedDateTime.parse("2020-01-01T11:00+01:00")))
        .isEqualTo(reset);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          claude   | {'type':'system','subtype':'api_retry','retry_delay_ms':546,'error_status':500,'error':'server_error'}
          codex    | {'type':'error','message':'Reconnecting... waiting for network'}
          gemini   | Attempt 1 failed with status 500. Retrying with backoff...
          opencode | {'type':'step_start'}
          """)
  void aMinuteOfRetriesIsAnOutage(String name, String line) throws IOException {
    start(name, line, line);
    clock.advance(Duration.ofSeconds(61));
    assertThat(seen.isStuck()).as("while an answer may be under way").isFalse();
    print(line);
    assertThat(seen.isStuck()).isTrue();
    assertThat(end(STOPPED).cause()).contains(Trouble.OUTAGE.how);
  }

  @ParameterizedTest
  @CsvSource({"text, true", "step_start, false"})
  void openCodeSleepsUntilAStepStarts(String next, boolean isStuck) throws IOException {
    start(
        "opencode",
        "level=ERROR message='stream error' small=false error.error='AI_APICallError: Slow down'",
        "{'type':'" + next + "'}");
    clock.advance(Duration.ofSeconds(61));
    assertThat(seen.isStuck()).isEqualTo(isStuck);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          gemini   | npm ci   | {'type':'tool_use','tool_name':'run_shell_command','tool_id':'t','parameters':{'command':'npm ci'}} | {'type':'tool_result','tool_id':'t','error':{'type':'policy_violation'}}
          opencode | read(/a) | {'type':'step_start'} | {'type':'tool_use','part':{'tool':'read','state':{'input':{'filePath':'/a'},'error':'The user rejected permission'}}}
          """)
  void aDenialIsNoted(String name, String denial, String first, String second) throws IOException {
    start(name, first, second);
    assertThat(exit(0).denials()).containsExactly(denial);
  }

  @Test
  void aRunThatIsCutShortHasItsUsageSoFar() throws IOException {
    String block = "{'type':'assistant','message':{'id':'m1','usage':{'input_tokens':1000}}}";
    start("claude", block, block, block.replace("m1", "m2"));
    AgentRun run = end(new Child.Exit(Child.End.TIMED_OUT, -1, Duration.ZERO));
    assertThat(run.isCutShort()).isTrue();
    assertThat(run.usage().inputTokens()).isEqualTo(2000);
  }

  @Test
  void claudeIsToldInWords() throws IOException {
    start(
        "claude",
        "{'type':'assistant','message':{'id':'m','content':[{'type':'text','text':'Looking.'}]}}",
        "{'type':'assistant','message':{'id':'m','content':[{'type':'tool_use','id':'1','name':'Edit','input':{'file_path':'/ws/a.js'}}]}}",
        "{'type':'user','message':{'content':[{'type':'tool_result','tool_use_id':'1','content':'ok'}]}}",
        "{'type':'assistant','message':{'id':'n','content':[{'type':'tool_use','id':'2','name':'Bash','input':{'command':'npm test'}}]}}",
        "{'type':'user','message':{'content':[{'type':'tool_result','tool_use_id':'2','is_error':true,'content':[{'type':'text','text':'1 failed'}]}]}}");
    assertTellsTheSameStory();
  }

  @Test
  void codexIsToldInWords() throws IOException {
    start(
        "codex",
        "{'type':'item.completed','item':{'id':'0','type':'agent_message','text':'Looking.'}}",
        "{'type':'item.completed','item':{'id':'1','type':'file_change','changes':[{'path':'/ws/a.js','kind':'update'}]}}",
        "{'type':'item.started','item':{'id':'2','type':'command_execution','command':'/bin/bash -lc \\'npm test\\''}}");
    assertThat(seen.action()).isEqualTo("Bash npm test");
    print(
        "{'type':'item.completed','item':{'id':'2','type':'command_execution','command':'x','status':'failed','aggregated_output':'1 failed'}}");
    assertTellsTheSameStory();
  }

  @Test
  void geminiIsToldInWords() throws IOException {
    start(
        "gemini",
        "{'type':'message','role':'assistant','content':'Look'}",
        "{'type':'message','role':'assistant','content':'ing.'}",
        "{'type':'tool_use','tool_id':'1','tool_name':'replace','parameters':{'file_path':'/ws/a.js'}}",
        "{'type':'tool_result','tool_id':'1','status':'success'}",
        "{'type':'tool_use','tool_id':'2','tool_name':'run_shell_command','parameters':{'command':'npm test'}}",
        "{'type':'tool_result','tool_id':'2','output':'1 failed','error':{'type':'other'}}");
    assertTellsTheSameStory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'exit':1}", "{'metadata':{'exit':1}}"})
  void openCodeIsToldInWords(String metadata) throws IOException {
    start(
        "opencode",
        "{'type':'text','part':{'text':'Looking.'}}",
        "{'type':'tool_use','part':{'tool':'edit','state':{'input':{'filePath':'/ws/a.js'}}}}",
        "{'type':'tool_use','part':{'tool':'bash','state':{'input':{'command':'npm test'},'output':'1 failed','metadata':"
            + metadata
            + "}}}");
    assertTellsTheSameStory();
  }

  @Test
  void aLongFailureIsToldByItsCause() throws IOException {
    start(
        "opencode",
        "{'type':'tool_use','part':{'tool':'bash','state':{'error':'Error: no module"
            + "\\n  at frame".repeat(20)
            + "'}}}");
    assertThat(log.readUtf8().lines()).endsWith("! Failed: Bash", "    Error: no module");
  }

  @Test
  void aSecretThatComesInPiecesIsMasked() throws IOException {
    start(
        "gemini",
        "{'type':'message','role':'assistant','content':'It is plant'}",
        "{'type':'message','role':'assistant','content':'ed-4f9a\\n'}");
    assertThat(log.readUtf8()).isEqualTo("It is ***\n");
    assertThat(seen.action()).isEqualTo("It is ***");
  }

  @Test
  void anActionIsOneShortCleanLine() throws IOException {
    start("gemini");
    assertThat(seen.action()).isNull();
    print(
        "{'type':'tool_use','tool_id':'1','tool_name':'run_shell_command','parameters':{'command':'a\\u001b[2J\\n"
            + "b".repeat(500)
            + "'}}");
    assertThat(seen.action()).hasSize(120).startsWith("Bash a bbb");
  }

  private void assertTellsTheSameStory() {
    assertThat(log.readUtf8().lines())
        .containsExactly(
            "Looking.",
            "> Edit a.js",
            "> Bash npm test",
            "! Failed: Bash npm test",
            "    1 failed");
    assertThat(seen.action()).isEqualTo("Failed: Bash npm test");
  }

  private void start(String name, String... lines) throws IOException {
    AgentSpec.Kind kind = Loose.word("with", name, AgentSpec.Kind.class);
    AgentSpec spec = new AgentSpec(name, kind, List.of(), null, List.of(), List.of());
    Permissions permissions = Permissions.of(null, List.of());
    AgentDialect dialect =
        switch (spec.kind()) {
          case CLAUDE -> new Claude(spec, permissions, /* hasSandbox= */ false);
          case CODEX -> new Codex(spec, /* hasSandbox= */ true);
          case GEMINI -> new Gemini(spec, permissions);
          default -> new OpenCode(spec, /* isFirstVersion= */ true);
        };
    seen =
        new Observer(
            new AgentProgram(spec, List.of(name), dialect),
            ProgramSettings.of(Map.of(), Map.of(), null, Duration.ofHours(1)),
            clock,
            new Narrative(
                log.outputStream(),
                Path.of("/ws"),
                SecretMask.in(Map.of("API_TOKEN", "planted-4f9a"))));
    talk =
        dialect.open(
            new Launch(List.of(name), folder, Map.of("HOME", folder.toString())),
            "",
            folder,
            seen.transcript);
    for (String line : lines) {
      print(line);
    }
  }

  /** JSON goes to stdout, and anything else to stderr. */
  private void print(String line) throws IOException {
    byte[] bytes = (line.replace('\'', '"') + "\n").getBytes(UTF_8);
    for (OutputStream stream :
        line.startsWith("{") ? List.of(talk.out()) : List.of(talk.err(), seen.err)) {
      stream.write(bytes);
    }
  }

  private AgentRun exit(int status) {
    return end(new Child.Exit(Child.End.EXITED, status, Duration.ZERO));
  }

  private AgentRun end(Child.Exit exit) {
    try (Board board = Boards.builder().inMemory().open()) {
      board.planner().addTasks(List.of(TaskSpec.builder("Do a").id("a").build()));
      return seen.conclude(
          exit, /* stopping= */ false, folder.resolve("result.json"), board.status("a"));
    }
  }
}
