package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The values of variables that are named like secrets are masked in all that is stored. */
class SecretsTest extends OnAProject {
  @BeforeEach
  void plantASecret() {
    variables.put("SERVICE_TOKEN", "planted-4f9a1c7e");
    add("a");
  }

  @Test
  void aFailingAgentThatPrintsItsVariablesLeaksNoCredentialOfTheBoard() throws Exception {
    variables.remove("SERVICE_TOKEN");
    variables.put("TASKBOARD_TOKEN", "planted-token");
    variables.put("PGPASSWORD", "planted-password");
    run(
        runner("env; echo visible; exit 1")
            .agentVariables(
                Map.of("TASKBOARD_STATE_FILE", "postgresql://ann:planted-url@localhost/board"))
            .attempts(1));
    assertMasked();
  }

  @ParameterizedTest
  @ValueSource(strings = {"GITHUB_TOKEN", "OPENAI_API_KEY", "DB_PASSWORD", "CLIENT_SECRET"})
  void aVariableIsKnownAsASecretByItsName(String name) throws Exception {
    variables.put(name, "planted-by-name");
    run(runner("echo visible $" + name + " >&2; exit 1").attempts(1));
    assertMasked();
  }

  @Test
  void aValueThatIsPrintedByteByByteIsMasked() throws Exception {
    run(runner("echo visible $SERVICE_TOKEN | dd bs=1 2>/dev/null; exit 1").attempts(1));
    assertMasked();
  }

  @ParameterizedTest
  @ValueSource(strings = {"\\033", "\\\\u001b"})
  void aValueThatIsPartlyHighlightedIsMaskedInTheLog(String escape) throws Exception {
    String line = "visible E[31mplantedE[mE[K-4f9a1c7e".replace("E", escape);
    run(runner("printf '" + line + "'; exit 1").attempts(1));
    assertMasked();
  }

  @Test
  void theChecksOutputIsMasked() throws Exception {
    run(runner(WRITE).check("echo visible $SERVICE_TOKEN; test ! -e a").attempts(1));
    assertMasked();
  }

  @Test
  void aValueWithAColourCodeInsideIsNotMadeWholeInTheNote() throws Exception {
    run(runner(WRITE).check("printf 'plant\\033[1med-4f9a1c7e'; test ! -e a").attempts(1));
    assertThat(texts("a", EventType.REJECTED))
        .singleElement()
        .asString()
        .doesNotContain("planted-4f9a1c7e", "\033");
  }

  @Test
  void anAgentsLastWordsLoseTheirColoursAndMakeNoValueWhole() throws Exception {
    run(runner("printf '1%%\\r\\033[1mred plant\\033[0med-4f9a1c7e'; exit 1").attempts(1));
    assertThat(texts("a", EventType.RAN))
        .singleElement()
        .asString()
        .contains("1%\nred ")
        .doesNotContain("planted-4f9a1c7e", "\033");
  }

  @Test
  void aHooksOutputIsMasked() throws Exception {
    install("hook", "#!/bin/sh\necho visible $SERVICE_TOKEN\nexit 1\n");
    sh("cp $T/bin/hook .git/hooks/pre-commit");
    run(runner(WRITE).attempts(1));
    assertMasked();
  }

  @Test
  void aValueFromACopiedFileIsMasked() throws Exception {
    sh("echo 'MODE=visible\nAPI_KEY=\"planted-in-a-file\"' >.env");
    run(runner("cat .env; exit 1").copy(".env").attempts(1));
    assertMasked();
  }

  @Test
  void aValueThatTheRunnerIsGivenForItsProgramsIsMasked() throws Exception {
    run(runner("echo visible $API_KEY; exit 1").env("API_KEY", "planted-by-option").attempts(1));
    assertMasked();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'summary': 'visible %s'}",
        "{'commit_message': 'visible %s'}",
        "{'question': 'visible %s'}",
        "{'evidence': 'visible %s'}",
        "{'tasks': [{'title': 'visible %s'}]}"
      })
  void theResultIsMasked(String json) throws Exception {
    runUntilIdle(
            runner(
                WRITE
                    + "; printf '"
                    + json.replace('\'', '"')
                    + "' $SERVICE_TOKEN >$TASKBOARD_RESULT"))
        .stop();
    assertMasked();
  }

  @Test
  void aShortValueIsNotMasked() throws Exception {
    variables.put("USE_TOKEN", "false");
    run(runner("echo The claim is false; exit 1").attempts(1));
    assertThat(texts("a", EventType.FAILED)).singleElement().asString().contains("is false");
  }

  @Test
  void onlyItsOwnerCanReadALog() throws Exception {
    assertAllLands(runner(WRITE));
    assertThat(sh("ls -l .git/taskboard/logs/*").lines())
        .isNotEmpty()
        .allMatch(line -> line.startsWith("-rw-------"));
  }

  private void assertMasked() throws Exception {
    StringBuilder stored = new StringBuilder(said());
    stored.append(sh("cat .git/taskboard/logs/*; git log --all --format=%B"));
    for (Event event :
        board.queries().events(EventFilter.builder().build(), PageRequest.first(1000)).items()) {
      stored.append(event.text());
    }
    Submission work = board.status("a").submission();
    if (work != null) {
      stored.append(work.summary());
      work.evidence().forEach(evidence -> stored.append(evidence.value()));
    }
    for (Task task : board.queries().summary().unfinished()) {
      stored.append(task.title()).append(task.reason());
    }
    assertThat(stored).contains("visible").doesNotContain("planted");
  }

  @Test
  void aSecretInAnothersSummaryStaysOutOfTheCommit() throws Exception {
    variables.put("DEPLOY_TOKEN", "open-sesame");
    String commit =
        sh(
            "git checkout -qb own; touch a; git add .; git commit -qm Own; git rev-parse HEAD; git checkout -q main");
    board.planner().setGates(Set.of(Gate.LAND));
    board.claim("a", "other");
    board
        .worker("other")
        .complete(
            "a", Completion.builder().summary("Tried open-sesame").commitHash(commit).build());
    run(runner().jobs(0));

    assertThat(sh("git log -1 --format=%B main")).contains("Tried ***");
  }

  @Test
  void aSecretThatTheCheckLineSetsIsMasked() throws Exception {
    run(runner(WRITE).check("NPM_TOKEN=open-sesame test ! -e a").attempts(1));

    assertThat(texts("a", EventType.REJECTED)).singleElement().asString().contains("NPM_TOKEN=***");
  }
}
