package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Secrets, large files, installed dependencies and conflict markers need a person's consent. */
class ScreeningTest extends OnAProject {
  private static final String WITH_SECRET = WRITE + "; echo KEY=planted >.env";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          .env           | echo KEY=planted >.env
          api/.env.local | mkdir api; echo KEY=planted >api/.env.local
          deploy         | printf -- '-----%s RSA PRIVATE KEY-----\\n%064d\\n' BEGIN 1 END 2 >deploy
          settings.js    | echo "key = '$SERVICE_TOKEN'" >settings.js
          shared         | echo "key = '$SERVICE_TOKEN'" >>shared
          dump.bin       | head -c 11000000 /dev/zero >dump.bin
          node_modules   | mkdir -p node_modules/pad; touch node_modules/pad/index.js
          node_modules   | mkdir -p web/node_modules/pad; touch web/node_modules/pad/index.js
          shared         | printf '<<<<<<< ours\\n1\\n=======\\n2\\n>>>>>>> theirs\\n' >shared
          """)
  void suspectWorkGoesBackWithTheFileNamed(String file, String agent) throws Exception {
    variables.put("SERVICE_TOKEN", "planted-4f9a1c7e");
    add("a");
    run(runner(WRITE + "; " + agent).attempts(1));
    assertThat(filesOn("main")).containsExactly("shared");
    assertThat(texts("a", EventType.REJECTED))
        .singleElement()
        .asString()
        .contains(file)
        .doesNotContain("planted");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo KEY= >.env.example",
        "head -c 9000000 /dev/zero >large.bin",
        "echo '-----BEGIN PUBLIC KEY-----' >deploy.pub",
        "printf 'Title\\n=======\\n' >README.md",
        "echo more >>merging.md",
        "rm .env"
      })
  void workThatOnlyLooksSuspectLands(String agent) throws Exception {
    commit(
        "echo KEY=old >.env; printf '<<<<<<< ours\\n1\\n=======\\n2\\n>>>>>>> theirs\\n' >merging.md");
    add("a");
    assertAllLands(runner(agent).attempts(1));
  }

  @Test
  void othersWorkIsScreenedToo() throws Exception {
    handIn("a", "echo KEY=planted >.env");
    run(runner().jobs(0).attempts(1));
    assertThat(texts("a", EventType.REJECTED)).singleElement().asString().contains(".env");
  }

  @Test
  void handedInAgainItWaitsForAPersonAndNotForTheReviewer() throws Exception {
    add("a");
    runUntilIdle(runner(WITH_SECRET).reviewerCommand("touch $T/reviewed; " + APPROVE));
    assertThat(board.status("a").gate()).as(said()).isEqualTo(Gate.REVIEW);
    assertThat(texts("a", EventType.REJECTED)).hasSize(1);
    assertThat(folder.resolve("reviewed")).doesNotExist();
  }

  @Test
  void theReviewerOfALaterRunLeavesItToAPersonToo() throws Exception {
    add("a");
    runUntilIdle(runner(WITH_SECRET)).stop();
    runUntilIdle(runner(WITH_SECRET).reviewerCommand(APPROVE));
    assertThat(board.status("a").gate()).as(said()).isEqualTo(Gate.REVIEW);
  }

  @Test
  void aReviewerAtTheFirstGateCannotLetItThrough() throws Exception {
    add("a", spec -> spec.review(true));
    runUntilIdle(runner(WITH_SECRET).noCheck().reviewerCommand(APPROVE));
    assertThat(filesOn("main")).containsExactly("shared");
    assertThat(board.status("a").gate()).as(said()).isEqualTo(Gate.REVIEW);
  }

  @Test
  void itLandsOnceAPersonApproves() throws Exception {
    add("a");
    Running running = runUntilIdle(runner(WITH_SECRET));
    board.planner("ann").approve("a", null);
    assertThat(running.finish()).as(said()).isTrue();
    assertThat(landedBy("a")).containsExactly(".env", "a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rm .env", "echo .env >.gitignore"})
  void theNextAttemptCanLeaveTheFileOut(String remedy) throws Exception {
    add("a");
    assertAllLands(
        runner(
            firstThen(
                WITH_SECRET + "; " + COMMIT, "grep -qF .env $TASKBOARD_PROMPT && " + remedy)));
    assertThat(filesOn("main")).contains("a");
    assertThat(history()).doesNotContain("planted");
  }

  @Test
  void aSecretThatWasCommittedAndDeletedIsNotInTheHistory() throws Exception {
    add("a");
    assertAllLands(runner(WITH_SECRET + "; " + COMMIT + "; rm .env; " + COMMIT).attempts(1));
    assertThat(history()).doesNotContain("planted");
  }

  @Test
  void aCopiedFileUnderAnotherNameGoesBack() throws Exception {
    sh("echo 'name: value' >settings");
    add("a");
    run(runner("cp settings settings.example").copy("settings").attempts(1));

    assertThat(texts("a", EventType.REJECTED))
        .singleElement()
        .asString()
        .contains("settings.example");
  }
}
