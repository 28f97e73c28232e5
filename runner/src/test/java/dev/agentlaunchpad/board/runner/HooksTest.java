package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.EventType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HooksTest extends OnAProject {
  private static final String REFUSE = "echo Tabs are not allowed; exit 1";

  @ParameterizedTest
  @ValueSource(strings = {"pre-commit", "commit-msg"})
  void aRefusalFailsTheAttemptWithItsWorkSaved(String name) throws Exception {
    hook(".git/hooks/" + name, REFUSE);
    assertRefused(WRITE);
    assertThat(filesOn(taskBranch())).contains("a");
  }

  @Test
  void aRefusalReachesTheNextPrompt() throws Exception {
    hook(".git/hooks/pre-commit", "test ! -e tabs || { " + REFUSE + "; }");
    add("a");
    assertAllLands(runner(firstThen("touch a tabs", "cp $TASKBOARD_PROMPT $T/prompt; rm tabs")));
    assertThat(landedBy("a")).containsExactly("a");
    assertThat(read("prompt")).contains("Tabs are not allowed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "git add a; git commit -q --no-verify -m Own"})
  void preCommitSeesTheWholeChangeStaged(String commit) throws Exception {
    hook(".git/hooks/pre-commit", "git diff --cached --name-status >$T/staged");
    add("a");
    assertAllLands(runner(WRITE + "; " + commit + "; echo more >>shared").setup("touch made"));
    assertThat(read("staged")).isEqualTo("A\ta\nM\tshared");
  }

  @Test
  void commitMsgSeesTheMessage() throws Exception {
    hook(".git/hooks/commit-msg", "cp \"$1\" $T/message");
    add("a");
    assertAllLands(runner(WRITE + "; " + result("{'commit_message': 'feat: add a'}")));
    assertThat(read("message")).startsWith("feat: add a");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo formatted >a; git add a",
        "echo formatted >a",
        "grep -q formatted a || { echo formatted >a; exit 1; }"
      })
  void whatAFormatterChangesIsTaken(String formatter) throws Exception {
    hook(".git/hooks/pre-commit", formatter);
    add("a");
    assertAllLands(runner(WRITE).attempts(1));
    assertThat(sh("git show main:a")).isEqualTo("formatted");
  }

  @Test
  void aHookThatChangesFilesButNeverPassesIsARefusal() throws Exception {
    hook(".git/hooks/pre-commit", "echo more >>a; " + REFUSE);
    assertRefused(WRITE);
  }

  @Test
  void anAbsoluteHooksPathIsFollowed() throws Exception {
    hook("../hooks/pre-commit", REFUSE);
    sh("git config core.hooksPath $T/hooks");
    assertRefused(WRITE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "echo 'exit 0' >hooks/pre-commit", "rm -r hooks"})
  void aRelativeHooksPathIsReadFromTheTarget(String change) throws Exception {
    hook("hooks/pre-commit", REFUSE);
    commit("true");
    sh("git config core.hooksPath hooks");
    assertRefused(WRITE + "; " + change);
  }

  @Test
  void aHookThatIsNotExecutableIsPassedOver() throws Exception {
    hook(".git/hooks/pre-commit", REFUSE);
    sh("chmod -x .git/hooks/pre-commit");
    add("a");
    assertAllLands(runner(WRITE));
  }

  @Test
  void noHooksRunsNeither() throws Exception {
    hook(".git/hooks/pre-commit", REFUSE);
    hook(".git/hooks/commit-msg", REFUSE);
    add("a");
    assertAllLands(runner(WRITE).noHooks());
  }

  @Test
  void noOtherHookRuns() throws Exception {
    for (String name :
        List.of(
            "prepare-commit-msg",
            "post-commit",
            "post-checkout",
            "post-merge",
            "post-index-change",
            "pre-merge-commit",
            "reference-transaction")) {
      hook(".git/hooks/" + name, "touch $T/hooked; exit 1");
    }
    hook(".git/hooks/pre-commit", "true");
    add("a");
    assertAllLands(runner(WRITE));
    assertThat(folder.resolve("hooked")).doesNotExist();
  }

  private void hook(String path, String script) throws IOException {
    Path file = project.resolve(path).normalize();
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/sh\n" + script + "\n").toFile().setExecutable(true);
  }

  private void assertRefused(String agent) throws Exception {
    add("a");
    runUntilIdle(runner(agent).attempts(1));
    assertThat(filesOn("main")).doesNotContain("a");
    assertThat(texts("a", EventType.FAILED))
        .singleElement()
        .asString()
        .contains("Tabs are not allowed");
  }

  @Test
  void installedStubsCallTheTargetsScripts() throws Exception {
    sh(
        "mkdir -p .husky/_; echo 'echo Refused; exit 1' >.husky/pre-commit; git add .; git commit -qm Hooks");
    sh(
        "echo '*' >.husky/_/.gitignore; git config core.hooksPath .husky/_; echo true >.husky/pre-commit");
    Files.move(
        install("stub", "#!/bin/sh\nexec sh \"${0%/*}/../pre-commit\"\n"),
        project.resolve(".husky/_/pre-commit"));
    add("a");
    run(runner(WRITE).attempts(1));

    assertThat(texts("a", EventType.FAILED)).singleElement().asString().contains("Refused");
  }
}
