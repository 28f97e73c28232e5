package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AttemptTest extends OnAProject {
  @Test
  void aDependentStartsWithItsDependencysCodeAndSummary() throws Exception {
    add("a");
    add("b", spec -> spec.dependsOn(List.of("a")));
    assertThat(
            run(
                runner(
                        "ls >$T/saw; cat >$T/prompt; "
                            + WRITE
                            + "; "
                            + result("{'summary': 'Used a table'}"))
                    .jobs(2)))
        .isTrue();
    assertThat(read("saw")).isEqualTo("a\nshared");
    assertThat(read("prompt"))
        .contains("Used a table", board.status("a").submission().landedCommit());
  }

  @Test
  void thePromptHasTheWholeOfALongDescription() throws Exception {
    add("a", spec -> spec.description("word ".repeat(20_000) + "the end"));
    run("cp $TASKBOARD_PROMPT $T/prompt; " + WRITE);
    assertThat(read("prompt")).contains("the end", "test ! -e broken");
  }

  @Test
  void idsOfAnySpellingLand() throws Exception {
    List<String> ids =
        List.of(
            "../../x",
            "-f",
            "a b.lock",
            "A B.lock",
            "$(touch $T/injected)",
            "日本語",
            "two\nlines\0",
            "x".repeat(250));
    ids.forEach(this::add);
    assertThat(run(runner("echo x >$$").jobs(2))).as(said()).isTrue();
    assertThat(filesOn("main")).hasSize(ids.size() + 1);
    assertThat(folder.resolve("injected")).doesNotExist();
  }

  @Test
  void aLaterTaskOfTheSameIdDoesNotInheritTheBranch() throws Exception {
    add("a");
    run(runner("touch first; exit 1").attempts(1));
    board.admin().reset();
    add("a");
    run("touch second");
    assertThat(filesOn("main")).containsExactly("second", "shared");
  }

  @Test
  void anAgentThatChangesNothingFailsWithItsLastWords() throws Exception {
    add("a");
    assertThat(run(runner("echo All done, trust me").attempts(1))).isFalse();
    assertThat(texts("a", EventType.FAILED))
        .singleElement()
        .asString()
        .contains("no different from main", "trust me");
    assertThat(taskBranch()).isEmpty();
  }

  @Test
  void aCriterionWithoutEvidenceFailsTheAttempt() throws Exception {
    add("a", spec -> spec.criteria(List.of(Criterion.of("fast", "It is fast"))));
    String evidence = result("{'evidence': [{'criterion': 'fast', 'value': 'Timed it'}]}");
    assertThat(
            run(WRITE + "; if grep -q 'no evidence' $TASKBOARD_PROMPT; then " + evidence + "; fi"))
        .isTrue();
    assertThat(texts("a", EventType.FAILED)).hasSize(1);
  }

  @Test
  void plainTextIsEvidence() throws Exception {
    add("a");
    assertThat(run(WRITE + "; " + result("{'evidence': '14 passed'}"))).isTrue();
    assertThat(board.status("a").submission().evidence().get(0).value()).isEqualTo("14 passed");
  }

  @Test
  void theWorkOfAFailedAttemptIsThereForTheNext() throws Exception {
    add("a");
    assertThat(
            run(
                "if [ -e half ]; then touch whole; else touch half; echo why >&2; seq 9999; exit 3; fi"))
        .isTrue();
    assertThat(texts("a", EventType.FAILED))
        .singleElement()
        .asString()
        .contains("status 3", "why", "9999");
    assertThat(filesOn("main")).contains("half", "whole");
  }

  @Test
  void aHungAgentIsStoppedAtTheTimeoutWithItsWorkSaved() throws Exception {
    add("a");
    run(
        runner("touch half; echo $$ >$T/pid; exec sleep 600")
            .timeout(Duration.ofSeconds(1))
            .attempts(1));
    assertThat(texts("a", EventType.FAILED))
        .singleElement()
        .asString()
        .contains("time limit of 1s");
    assertThat(isRunning("pid")).isFalse();
    assertThat(filesOn(taskBranch())).contains("half");
  }

  @Test
  void aQuestionBlocksTheTaskUntilItsAnswerIsInThePrompt() throws Exception {
    add("a");
    String agent =
        "grep -q 'Use blue' $TASKBOARD_PROMPT && touch blue || "
            + result("{'question': 'Which colour?'}");
    assertThat(run(agent)).isFalse();
    assertThat(board.status("a").reason()).isEqualTo("Which colour?");
    board.planner("lead").unblock("a", "Use blue");
    assertThat(run(agent)).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          echo '{"summary": ' >$TASKBOARD_RESULT                    | malformed
          echo [] >$TASKBOARD_RESULT                                | must be an object
          echo '{"usage": {"cost_usd": -1}}' >$TASKBOARD_RESULT     | cost_usd
          head -c 2000000 /dev/zero >$TASKBOARD_RESULT              | 1 MiB
          echo {} >$T/other; ln -s $T/other $TASKBOARD_RESULT       | link
          mkfifo $TASKBOARD_RESULT                                  | regular file
          """)
  void aBadResultFileFailsTheAttemptWithTheCause(String script, String cause) throws Exception {
    add("a");
    run(runner(WRITE + "; " + script).attempts(1));
    assertThat(texts("a", EventType.FAILED))
        .singleElement()
        .asString()
        .contains("result file", cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'sumary': 'x'}                                     | sumary
          {'verdict': 'done'}                                 | verdict
          {'evidence': [{'criterion': 'c1', 'value': 'Ran'}]} | evidence.criterion
          {'evidence': {'tests': 'pass'}}                     | evidence
          {'usage': {'turns': 3}}                             | usage.turns
          """)
  void aKeyThatHasNoUseIsOnlyAWarning(String json, String key) throws Exception {
    add("a");
    assertThat(run(WRITE + "; " + result(json))).isTrue();
    assertThat(said()).contains("ignored: " + key + ".");
  }

  @Test
  void anAgentThatGivesUpLandsNothing() throws Exception {
    add("a");
    assertThat(run(runner(WRITE + "; " + result("{'gave_up': 'No compiler.'}")).attempts(1)))
        .isFalse();
    assertThat(texts("a", EventType.FAILED))
        .singleElement()
        .asString()
        .contains("gave up: No compiler.");
  }

  @Test
  void theResultFileSurvivesAnAgentsGitClean() throws Exception {
    add("a");
    run("git clean -qfdx; " + WRITE + "; git add -A && " + result("{'summary': 'Tidy'}"));
    assertThat(board.status("a").submission().summary()).isEqualTo("Tidy");
    assertThat(filesOn("main")).containsExactly("a", "shared");
  }

  @Test
  void tasksOfTheResultAreFiledForAPlanner() throws Exception {
    add("a");
    run(WRITE + "; " + result("{'tasks': [{'title': 'Mend the logger'}]}"));
    assertThat(board.queries().summary().needsAttention())
        .extracting(Task::title)
        .containsExactly("Mend the logger");
  }

  @Test
  void aTaskWithNoCodeNeedsNoCommit() throws Exception {
    add("a", spec -> spec.noCode(true));
    assertThat(run(result("{'summary': 'It is the cache'}"))).isTrue();
    assertThat(sh("git log --format=%s")).isEqualTo("Start");
  }

  @Test
  void aTaskThatNamesThisRepositoryIsTakenBesideOneThatNamesAnother() throws Exception {
    sh(
        "git init -q other; git -C other -c user.name=x -c user.email=x@x commit -qm Start --allow-empty");
    add("a", spec -> spec.repository("other"));
    add("b", spec -> spec.repository("."));
    assertThat(run(WRITE)).isFalse();
    assertThat(List.of(status("a"), status("b"))).containsExactly(Status.OPEN, Status.SUBMITTED);
  }

  @Test
  void aHandInByTheProgramStands() throws Exception {
    assertThat(handInItself("true").finish()).isTrue();
    assertThat(board.status("a").submission().summary()).isEqualTo("By hand");
  }

  @Test
  void aHandInByTheProgramThatLeavesChangesIsRejected() throws Exception {
    assertThat(handInItself("touch forgotten").finish()).isFalse();
    assertThat(texts("a", EventType.REJECTED))
        .singleElement()
        .asString()
        .contains("uncommitted changes");
    assertThat(filesOn("main")).containsExactly("shared");
    assertThat(filesOn(taskBranch())).contains("a", "forgotten");
  }

  @Test
  void changesBehindAHandInThatNeedsNoCommitAreNamed() throws Exception {
    add("a", spec -> spec.noCode(true));
    Running running = start(runner(WRITE + "; " + pauseAt("end")));
    awaitPoint("end");
    board
        .worker(board.status("a").lease().agentId())
        .complete("a", Completion.builder().summary("By hand").build());
    resume("end");
    assertThat(running.finish()).isTrue();
    assertThat(said()).contains("have not landed. They are on " + taskBranch());
    assertThat(filesOn(taskBranch())).contains("a");
  }

  @Test
  void finishedWorkIsHeldWhileTheStoreIsAway() throws Exception {
    add("a");
    Running running = start(runner(WRITE + "; " + pauseAt("end") + "; touch $T/at-exit"));
    awaitPoint("end");
    isStoreAway = true;
    resume("end");
    await(
        () ->
            !taskBranch().isEmpty()
                && filesOn(taskBranch()).contains("a")
                && said().contains("Cannot reach"));
    isStoreAway = false;
    assertThat(running.finish()).isTrue();
    assertThat(events("a", EventType.CLAIMED))
        .extracting(Event::gate)
        .containsExactly(null, Gate.LAND);
  }

  @Test
  void aRevokedLeaseStopsTheProgramWithItsWorkSaved() throws Exception {
    add("a");
    Running running =
        start(runner("[ -e half ] && exit; touch half; echo $$ >$T/pid; " + pauseAt("work")));
    awaitPoint("work");
    board.planner("lead").revoke("a", "Start again");
    assertThat(running.finish()).isTrue();
    assertThat(isRunning("pid")).isFalse();
    assertThat(filesOn("main")).contains("half");
  }

  @Test
  void stoppingReleasesTheTaskAtNoCost() throws Exception {
    add("a");
    Running running = start(runner("touch half; " + pauseAt("work")));
    awaitPoint("work");
    running.stop();
    assertThat(board.status("a"))
        .extracting(Task::isReady, Task::setbacks)
        .containsExactly(true, 0);
    assertThat(filesOn(taskBranch())).contains("half");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void whatAnAgentLeavesRunningIsStopped() throws Exception {
    add("a");
    run(
        "setsid sleep 600 & echo $! >$T/detached; env -i sleep 600 & echo $! >$T/unmarked; "
            + WRITE);
    assertThat(List.of(isRunning("detached"), isRunning("unmarked"))).containsOnly(false);
  }

  @Test
  void aLogIsBounded() throws Exception {
    add("a");
    run("head -c 40000000 /dev/zero; echo; echo the end; " + WRITE);
    for (String kind : List.of("log", "txt")) {
      assertThat(Long.parseLong(sh("cat .git/taskboard/logs/*." + kind + "* | wc -c")))
          .isBetween(8_000_000L, 17_000_000L);
    }
    assertThat(sh("grep -ac 'the end' .git/taskboard/logs/*.log")).isEqualTo("1");
  }

  private Running handInItself(String afterwards) throws Exception {
    add("a");
    Running running =
        start(
            runner(
                    WRITE
                        + "; git add .; git commit -qm Own; git rev-parse HEAD >$T/commit; "
                        + pauseAt("end")
                        + "; "
                        + afterwards)
                .attempts(1));
    awaitPoint("end");
    board
        .worker(board.status("a").lease().agentId())
        .complete("a", Completion.builder().summary("By hand").commitHash(read("commit")).build());
    resume("end");
    return running;
  }
}
