package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.EventType;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RepositoryKindsTest extends OnAProject {
  @Test
  void aSha256RepositoryWorks() throws Exception {
    startAgainWith("--object-format=sha256");
    add("a");
    assertThat(run(WRITE)).isTrue();
    assertThat(board.status("a").submission().landedCommit()).hasSize(64);
  }

  @Test
  void aReftableRepositoryWorks() throws Exception {
    String newGit = System.getProperty("taskboard.newGit");
    if (newGit != null) {
      variables.compute("PATH", (name, path) -> Path.of(newGit).getParent() + ":" + path);
    }
    require("git init --ref-format=reftable $T/probe", "no git 2.45 or -Dtaskboard.newGit");
    startAgainWith("--ref-format=reftable");
    add("a");
    assertThat(run(WRITE)).as(said()).isTrue();
    assertThat(filesOn("main")).containsExactly("a", "shared");
  }

  @Test
  void gitLfsFilesAreWholeForTheCheckAndLandAsPointers() throws Exception {
    require("git lfs install --local", "no Git LFS");
    sh("git lfs track a large; echo content >large; git add .; git commit -qm Large");
    add("a");
    assertThat(run(runner(WRITE).check("grep -x content large"))).as(said()).isTrue();
    assertThat(sh("git show main:a")).contains("oid sha256:");
    assertThat(sh("cat a; git status --porcelain")).isEqualTo("a");
  }

  @Test
  void gitCryptFilesArePlainForTheCheckAndLandEncrypted() throws Exception {
    require("git-crypt init", "no git-crypt");
    commit(
        "echo '*.private filter=git-crypt diff=git-crypt' >.gitattributes; echo plain >old.private");
    add("a");
    assertAllLands(runner("cp old.private new.private").check("grep -x plain old.private"));
    assertThat(sh("git cat-file blob main:new.private"))
        .contains("GITCRYPT")
        .doesNotContain("plain");
    assertThat(sh("cat new.private; git status --porcelain")).isEqualTo("plain");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mv old.private open", "rm .gitattributes; echo more >>old.private"})
  void aFileThatGitCryptNoLongerCoversGoesBack(String agent) throws Exception {
    require("git-crypt init", "no git-crypt");
    commit("echo '*.private filter=git-crypt' >.gitattributes; echo plain >old.private");
    add("a");
    run(runner(agent).attempts(1));
    assertThat(texts("a", EventType.REJECTED)).singleElement().asString().contains("encrypted");
  }

  @Test
  void anAgentsOwnGitWorksWithGitCrypt() throws Exception {
    require("git-crypt init", "no git-crypt");
    commit(
        "echo '*.private filter=git-crypt diff=git-crypt' >.gitattributes; echo plain >old.private");
    add("a");
    assertAllLands(runner("set -e; echo more >>old.private; " + COMMIT).attempts(1));
    assertThat(sh("git cat-file blob main:old.private")).contains("GITCRYPT");
    assertThat(sh("cat old.private")).isEqualTo("plain\nmore");
  }

  @Test
  void aSparseCheckoutHidesNothingFromTheAgentOrTheCheck() throws Exception {
    sh("mkdir in out; touch in/1 out/1; git add .; git commit -qm More");
    sh("git sparse-checkout set in");
    add("a");
    assertThat(run(runner("cp out/1 out/2").check("test -e out/1"))).as(said()).isTrue();
    assertThat(filesOn("main")).contains("out/2");
    assertThat(project.resolve("out")).doesNotExist();
  }

  @Test
  void workForAShallowCloneStillLandsAfterItIsDeepened() throws Exception {
    sh("git commit -q --allow-empty -m Second; mv .git $T/origin; rm shared");
    sh("git clone -q --depth 1 file://$T/origin .");
    add("a");
    run(runner("false").attempts(1));
    sh("git fetch -q --unshallow");
    board.planner().unblock("a", null);
    assertThat(run(WRITE)).as(said()).isTrue();
  }

  private void startAgainWith(String option) throws Exception {
    sh("rm -rf .git; git init -q -b main " + option);
    sh("git add .; git -c user.name=x -c user.email=x@x commit -qm Start");
  }
}
