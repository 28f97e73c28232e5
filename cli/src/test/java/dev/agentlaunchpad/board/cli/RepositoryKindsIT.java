package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The git checks on repositories that are not of the plainest kind. The task's is {@code app}. */
@Timeout(120)
@Tag("slow")
class RepositoryKindsIT {
  private static final String ADD = "$0 init; $0 add Build --repository app";

  @TempDir Path folder;
  private Processes processes;

  @BeforeEach
  void configureGit(@TempDir Path home) throws Exception {
    processes = new Processes(home);
    processes.variables.put("HOME", home.toString());
    processes.variables.put("TASKBOARD_AGENT", "agent-1");
    ok("git config --global user.name agent-1; git config --global user.email agent-1@example.com");
  }

  @AfterEach
  void endProcesses() {
    processes.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sha1", "sha256"})
  void anUntouchedLfsFileIsCleanWithoutItsFilterRunning(String hashes) throws Exception {
    lfsRepository(hashes);
    ok("git -C app config filter.lfs.process \"touch $PWD/ran\"; touch -t 200001010000 app/a.bin");

    ok("$0 claim T1");
    assertThat(folder.resolve("ran")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo LARGE > a.bin",
        "chmod +x a.bin",
        "rm a.bin",
        "echo other > a.bin; git add a.bin; touch -t 200001010000 a.bin"
      })
  void aChangedLfsFileIsDirty(String change) throws Exception {
    lfsRepository("sha1");
    ok("cd app; " + change);

    run("$0 claim T1").assertRefused(1, "GIT_DIRTY", "a.bin");
  }

  @Test
  void aShallowCloneStaysTheSameRepositoryWhenItsFirstCommitMoves() throws Exception {
    ok("git init origin; cd origin; for n in 1 2; do git commit --allow-empty -m $n; done");
    ok("git clone --depth 1 \"file://$PWD/origin\" app; " + ADD);
    ok("git -C origin commit --allow-empty -m 3; cd app; git fetch --depth 1");
    ok("cd app; git reset --hard @{u}; git reflog expire --expire=all --all; git gc --prune=now");

    ok("$0 claim T1");
  }

  @Test
  void aShallowCloneMayTakeThePlaceOfAWholeOne() throws Exception {
    ok("git init app; cd app; for n in 1 2; do git commit --allow-empty -m $n; done");
    ok(ADD + "; mv app origin; git clone --depth 1 \"file://$PWD/origin\" app");

    ok("$0 claim T1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"cherry-pick", "revert"})
  void anOperationIsSeenInAReftable(String operation) throws Exception {
    reftableRepository();
    run("cd app; git " + operation + " HEAD~");

    run("$0 claim T1").assertRefused(1, "GIT_BUSY", "A " + operation + " is under way");
  }

  @Test
  void aBranchNamedLikeAnOperationIsNoneInAReftable() throws Exception {
    reftableRepository();
    ok("git -C app branch CHERRY_PICK_HEAD");

    ok("$0 claim T1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=safe.directory GIT_CONFIG_VALUE_0='*'",
        "GIT_CONFIG_PARAMETERS=\"'safe.directory=*'\"",
        "GIT_CONFIG_GLOBAL=$PWD/safe"
      })
  void aVariableCanDeclareAnotherUsersRepositorySafe(String variables) throws Exception {
    ok("git init app; git config --file safe safe.directory '*'; " + ADD);
    // Only root could give the folder away, so git is told to act as if that had happened.
    ok(
        "mkdir bin; printf '#!/bin/sh\\nGIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec %s \"$@\"' "
            + "\"$(command -v git)\" > bin/git; chmod +x bin/git");
    putFirstOnPath(folder.resolve("bin"));
    run("$0 claim T1").assertRefused(1, "GIT_ERROR", "safe.directory");

    ok(variables + " $0 claim T1");
  }

  @Test
  void aCommandThatAVariableNamesIsNotRun() throws Exception {
    ok("git init app; git -C app commit --allow-empty -m 1; " + ADD);

    ok("GIT_CONFIG_PARAMETERS=\"'core.fsmonitor=touch $PWD/ran'\" $0 claim T1");
    assertThat(folder.resolve("ran")).doesNotExist();
  }

  @Test
  void workHandsInTheCommitOfASha256Repository() throws Exception {
    ok("git init --object-format=sha256 app; " + ADD);

    ok("cd app; $0 work --drain -- git commit --allow-empty -m Built");
    assertThat(run("$0 status T1 --json").json())
        .containsEntry("commit_hash", Git.run(folder.resolve("app"), "rev-parse", "HEAD"));
  }

  private void lfsRepository(String hashes) throws Exception {
    require("git lfs install", "git-lfs is not installed");
    ok("git init --object-format=" + hashes + " app; cd app; git lfs track '*.bin'");
    ok("cd app; echo large > a.bin; git add .; git commit --no-verify -m 1; cd ..; " + ADD);
  }

  /** Each of its commits changes the same line, so that picking or reverting one stops halfway. */
  private void reftableRepository() throws Exception {
    String newGit = System.getProperty("taskboard.newGit");
    if (newGit != null) {
      putFirstOnPath(Path.of(newGit).getParent());
    }
    require("git init --ref-format=reftable app", "no git 2.45 on PATH or in -Dtaskboard.newGit");
    ok("cd app; for n in 1 2 3; do echo $n > f; git add f; git commit -m $n; done; cd ..; " + ADD);
  }

  private void putFirstOnPath(Path programs) {
    processes.variables.compute("PATH", (name, path) -> programs + File.pathSeparator + path);
  }

  private void require(String script, String otherwise) throws Exception {
    boolean works = run(script).status() == 0;
    assumeTrue(works || Boolean.getBoolean("taskboard.skipNothing"), otherwise);
    assertThat(works).as(otherwise).isTrue();
  }

  private void ok(String script) throws Exception {
    Shell.Result result = run(script);
    assertThat(result.status()).as("%s: %s", script, result.err()).isZero();
  }

  private Shell.Result run(String script) throws Exception {
    return processes.script(folder, "set -e; " + script.replace("$0", "\"$0\""));
  }
}
