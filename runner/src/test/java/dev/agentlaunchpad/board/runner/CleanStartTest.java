package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a workspace starts with, and which of its files are work. */
class CleanStartTest extends OnAProject {
  @Test
  void theCheckDoesNotPassOnStaleOutput() throws Exception {
    commit(
        "echo build >.gitignore; touch lib.src; echo 'mkdir -p build; cp *.src build; test -e build/lib.src' >build.sh");
    add("a");
    run(runner("mv lib.src renamed.src").check("sh build.sh").attempts(1));
    assertThat(filesOn("main")).contains("lib.src");
    assertThat(texts("a", EventType.REJECTED)).hasSize(1);
  }

  @Test
  void ignoredFilesDoNotReachTheNextTask() throws Exception {
    commit("echo build >.gitignore");
    add("a", "b");
    assertAllLands(runner("echo x >>build; cp build $T/build; " + WRITE));
    assertThat(read("build")).isEqualTo("x");
  }

  @Test
  void ignoredFilesDoNotReachTheNextReview() throws Exception {
    commit("echo build >.gitignore");
    add("a", spec -> spec.review(true));
    add("b", spec -> spec.review(true));
    assertAllLands(runner(WRITE).reviewerCommand("echo x >>build; cp build $T/build; " + APPROVE));
    assertThat(read("build")).isEqualTo("x");
  }

  @Test
  void aKeptCacheStaysWarmFromTaskToTask() throws Exception {
    commit("echo build >.gitignore");
    add("a", "b");
    assertAllLands(
        runner("mkdir -p build; echo x >>build/log; cp build/log $T/log; " + WRITE).keep("build"));
    assertThat(read("log")).isEqualTo("x\nx");
  }

  @Test
  void aKeptCacheStaysWarmFromCheckToCheck() throws Exception {
    commit("echo build >.gitignore");
    add("a");
    assertAllLands(
        runner(WRITE)
            .check("mkdir -p build; echo x >>build/log; cp build/log $T/log")
            .keep("build"));
    assertThat(read("log")).isEqualTo("x\nx");
  }

  @ParameterizedTest
  @ValueSource(strings = {"echo other >.gitignore", "git add -f build; git commit -qm Own"})
  void aKeptCacheNeverLands(String later) throws Exception {
    commit("echo build >.gitignore");
    add("a", "b");
    assertAllLands(
        runner(firstThen("mkdir build; touch build/old", later) + "; " + WRITE).keep("build"));
    assertThat(filesOn("main")).containsExactly(".gitignore", "a", "b", "shared");
  }

  @Test
  void everyProgramFindsTheCopiesAndWhatTheSetupMadeOfThem() throws Exception {
    sh("mkdir config; echo local >config/db.local");
    add("a", spec -> spec.review(true));
    assertAllLands(
        runner("cp made $T/agent; " + WRITE)
            .copy("config/*.local")
            .setup("cp config/db.local made")
            .check("cp made $T/check")
            .reviewerCommand("cp made $T/reviewer; " + APPROVE));
    assertThat(List.of(read("agent"), read("check"), read("reviewer"))).containsOnly("local");
    assertThat(landedBy("a")).containsExactly("a");
  }

  @Test
  void copyingBringsNoneOfThePersonsEditsToTrackedFiles() throws Exception {
    sh("echo mine >shared; echo local >shared.local");
    add("a");
    assertAllLands(runner("cat shared shared.local >$T/saw; " + WRITE).copy("shared*"));
    assertThat(read("saw")).isEqualTo("start\nlocal");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          setup | other | git add -A; git commit -qm Own
          setup | .env  | echo other >.gitignore
          setup | .env  | git add -f .env; git commit -qm Own
          setup | other | echo MORE=1 >>.env
          copy  | other | git add -A; git commit -qm Own
          copy  | .env  | echo other >.gitignore
          copy  | .env  | git add -f .env; git commit -qm Own
          copy  | other | echo MORE=1 >>.env
          """)
  void aProvidedSecretNeverLands(String source, String ignored, String agent) throws Exception {
    commit("echo " + ignored + " >.gitignore");
    boolean isCopied = source.equals("copy");
    sh("echo KEY=planted >" + (isCopied ? ".env" : "$T/.env"));
    add("a");
    Runner.Builder runner = runner("set -e; test -e .env; " + WRITE + "; " + agent).attempts(1);
    assertAllLands(isCopied ? runner.copy(".env") : runner.setup("cp $T/.env ."));
    assertThat(history()).doesNotContain("planted");
  }

  @Test
  void anEditOfACopyLeavesThePersonsFileAlone() throws Exception {
    sh("echo MODE=mine >.env");
    add("a");
    assertAllLands(runner("echo MORE=1 >>.env; " + WRITE).copy(".env"));
    assertThat(sh("cat .env")).isEqualTo("MODE=mine");
  }

  @Test
  void aProvidedSecretIsLeftOutOfTheAgentsLastCommitToo() throws Exception {
    sh("echo KEY=planted >.env");
    add("a");
    assertAllLands(
        runner(WRITE + "; " + COMMIT + "; git checkout -q --detach HEAD~")
            .copy(".env")
            .attempts(1));
    assertThat(landedBy("a")).containsExactly("a");
  }

  @Test
  void theSetupsChangeToATrackedFileIsTakenOutOfTheWork() throws Exception {
    commit("seq 9 >numbers");
    install("prepare", "#!/bin/sh\n{ echo setup; seq 9; } >numbers\n");
    add("a");
    assertAllLands(runner("echo agent >>numbers").setup("prepare"));
    assertThat(sh("git show main:numbers")).isEqualTo(sh("seq 9; echo agent"));
  }

  @Test
  void anEditThatOverlapsTheSetupsChangeIsTakenWholeForAReview() throws Exception {
    install("prepare", "#!/bin/sh\necho setup >>shared\n");
    add("a");
    assertAllLands(runner("echo agent >>shared").setup("prepare").reviewerCommand(APPROVE));
    assertThat(board.status("a").gates()).contains(Gate.REVIEW);
    assertThat(sh("git show main:shared")).isEqualTo("start\nsetup\nagent");
  }

  @Test
  void aNewFileThatIsIgnoredIsNamed() throws Exception {
    leaveAnIgnoredFile();
    assertThat(texts("a", EventType.RAN)).anyMatch(text -> text.contains("parser.gen"));
    assertThat(said()).contains("parser.gen");
  }

  @Test
  void aNewFileThatIsIgnoredIsKept() throws Exception {
    leaveAnIgnoredFile();
    assertThat(landedBy("a")).containsExactly("a");
    assertThat(kept("parser.gen")).isEqualTo("source");
  }

  @Test
  void aNewFileThatIsIgnoredDoesNotLandWithALaterTask() throws Exception {
    leaveAnIgnoredFile();
    add("b");
    assertAllLands(runner("echo other >.gitignore"));
    assertThat(landedBy("b")).containsExactly(".gitignore");
  }

  @Test
  void anIgnoredFileThatIsAddedByForceLands() throws Exception {
    commit("echo '*.gen' >.gitignore");
    add("a");
    assertAllLands(runner("echo source >parser.gen; git add -f parser.gen"));
    assertThat(landedBy("a")).containsExactly("parser.gen");
  }

  private void leaveAnIgnoredFile() throws Exception {
    commit("echo '*.gen' >.gitignore");
    add("a");
    assertAllLands(runner("echo source >parser.gen; " + WRITE));
  }

  @Test
  void sourceThatOnlySharesACachesNameLands() throws Exception {
    add("a");
    run(
        runner("mkdir -p src/target target; touch src/target/A TARGET target/cache")
            .keep("target"));

    assertThat(filesOn("main")).containsExactly("TARGET", "shared", "src/target/A");
  }

  @Test
  void anEditOfAFileThatTheSetupMadeIsNamed() throws Exception {
    add("a");
    run(runner("echo more >>lock; touch -d tomorrow lock; " + WRITE).setup("echo made >lock"));

    assertThat(filesOn("main")).containsExactly("a", "shared");
    assertThat(said()).contains("the setup made them: lock");
  }
}
