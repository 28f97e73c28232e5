package dev.agentlaunchpad.board.impl.internal.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.spi.RepositoryChecker.WorkTree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GitProgramTest {
  @TempDir Path folder;
  private Path repository;
  private Path trace;

  @BeforeEach
  void createRepository() throws Exception {
    folder = folder.toRealPath();
    trace = folder.resolve("ran");
    repository = withOneCommit("a repository");
  }

  @Test
  void findsTheTopFromAFolderInside() throws Exception {
    WorkTree tree = tree(Files.createDirectories(repository.resolve("src/main")));
    assertThat(tree.top()).isEqualTo(repository);
    assertThat(tree.commonFolder()).isEqualTo(repository.resolve(".git"));
    assertThat(tree.changes()).isEmpty();
    assertThat(tree.operation()).isEmpty();
  }

  @Test
  void otherFoldersHaveNoWorkTree() throws Exception {
    git(folder, "init", "--bare", "bare");
    for (String name : List.of(".", "missing", "bare", "a repository/.git")) {
      assertThat(new GitProgram().find(folder.resolve(name))).as(name).isEmpty();
    }
  }

  @Test
  void thereIsNoHeadBeforeTheFirstCommit() throws Exception {
    git(folder, "init", "new");
    assertThat(tree(folder.resolve("new")).head()).isEmpty();
    assertThat(tree(folder.resolve("new")).rootCommit()).isEmpty();
  }

  @Test
  void onlyTheHashOfACommitCounts() throws Exception {
    String head = git(repository, "rev-parse", "HEAD");
    git(repository, "tag", "-a", "-m", "one", "v1");
    git(repository, "branch", "a".repeat(40));
    WorkTree tree = tree(repository);
    assertThat(tree.hasCommit(head)).isTrue();
    assertThat(git(repository, "rev-parse", "v1", "HEAD^{tree}", "HEAD:file").lines())
        .noneMatch(tree::hasCommit);
    assertThat(List.of("a".repeat(40), head.substring(0, 12), "HEAD", "--all"))
        .noneMatch(tree::hasCommit);
  }

  @Test
  void listsEveryChangeWhateverTheConfigurationSays() throws Exception {
    git(repository, "config", "status.showUntrackedFiles", "no");
    git(repository, "mv", "file", "moved");
    Files.writeString(Files.createDirectory(repository.resolve("new")).resolve("a \"b\""), "");
    Files.writeString(repository.resolve("new/c"), "");
    assertThat(tree(repository).changes())
        .containsExactlyInAnyOrder("file", "moved", "new/a \"b\"", "new/c");
  }

  @Test
  void aLinkedWorktreeSharesTheRepositoryButNotItsState() throws Exception {
    String root = git(repository, "rev-parse", "HEAD");
    Path linked = folder.resolve("linked");
    git(repository, "worktree", "add", "-b", "side", linked.toString());
    git(linked, "commit", "--allow-empty", "-m", "side");
    git(repository, "commit", "--allow-empty", "-m", "main");
    git(linked, "merge", "--no-commit", git(repository, "rev-parse", "HEAD"));

    WorkTree tree = tree(linked);
    assertThat(tree.top()).isEqualTo(linked);
    assertThat(tree.commonFolder()).isEqualTo(tree(repository).commonFolder());
    assertThat(tree.head()).contains(git(linked, "rev-parse", "HEAD"));
    assertThat(tree.rootCommit()).contains(root);
    assertThat(tree.operation()).contains("merge");
    assertThat(tree(repository).operation()).isEmpty();
  }

  @Test
  void seesARebaseUnderWay() throws Exception {
    git(repository, "-c", "sequence.editor=echo break >", "rebase", "-i", "--root");
    assertThat(tree(repository).operation()).contains("rebase");
  }

  @Test
  void runsNoConfiguredCommandAndLeavesTheIndexAlone() throws Exception {
    configureCommands(repository);
    byte[] index = Files.readAllBytes(repository.resolve(".git/index"));

    assertThat(tree(repository).changes()).isEmpty();
    assertThat(trace).doesNotExist();
    assertThat(repository.resolve(".git/index")).hasBinaryContent(index);

    git(repository, "status");
    assertThat(trace).exists();
  }

  @Test
  void looksIntoASubmoduleWithoutRunningItsCommands() throws Exception {
    Path inner = withOneCommit("a repository/inner");
    git(repository, "submodule", "add", "./inner", "inner");
    git(repository, "commit", "-m", "submodule");
    git(repository, "config", "submodule.inner.ignore", "all");
    configureCommands(inner);
    Files.writeString(inner.resolve("new"), "");

    assertThat(tree(repository).changes()).containsExactly("inner/new");
    assertThat(trace).doesNotExist();
  }

  @Test
  void aPartialCloneFetchesNothing() throws Exception {
    git(repository, "config", "remote.origin.url", folder.toString());
    git(repository, "config", "remote.origin.promisor", "true");
    git(repository, "config", "remote.origin.uploadpack", "touch '" + trace + "'; false");
    assertThat(tree(repository).hasCommit("b".repeat(40))).isFalse();
    assertThat(trace).doesNotExist();
  }

  @Test
  void aFilterThatCannotBeSwitchedOffIsAnError() throws Exception {
    git(repository, "config", "filter.a=b.clean", "cat");
    assertThatThrownBy(() -> tree(repository).changes()).hasMessageContaining("filter.a=b.clean");
  }

  @Test
  void aFloodOfChangesIsCutShort() throws Exception {
    for (int i = 100; i < 400; i++) {
      Files.writeString(repository.resolve("untracked-" + i), "");
    }
    GitProgram git = new GitProgram(new GitRunner("git", Duration.ofSeconds(30), 1000));
    assertThat(git.find(repository).orElseThrow().changes())
        .hasSizeBetween(1, 100)
        .allMatch(path -> path.matches("untracked-\\d{3}"));
  }

  @Test
  void aGitThatHangsOrIsMissingIsAnError() throws Exception {
    Path slow = Files.writeString(folder.resolve("slow"), "#!/bin/sh\nsleep 60\n");
    Files.setPosixFilePermissions(slow, PosixFilePermissions.fromString("rwx------"));
    Map.of(slow, "within 0.2 seconds", folder.resolve("missing"), "is git installed")
        .forEach(
            (program, cause) -> {
              GitRunner git = new GitRunner(program.toString(), Duration.ofMillis(200), 1000);
              assertThatThrownBy(() -> new GitProgram(git).find(repository))
                  .hasMessageContaining(cause)
                  .hasFieldOrPropertyWithValue("code", ErrorCode.GIT_ERROR);
            });
  }

  /** Sets commands that leave a trace, and ages a file so that git has to read it again. */
  private void configureCommands(Path tree) throws Exception {
    String touch = "touch '" + trace + "'";
    git(tree, "config", "core.fsmonitor", touch + "; false");
    git(tree, "config", "hook.trace.event", "post-index-change");
    git(tree, "config", "hook.trace.command", touch + "; true");
    git(tree, "config", "filter.Trace.clean", touch + "; cat");
    git(tree, "config", "filter.Trace.required", "true");
    Files.writeString(
        Files.createDirectories(tree.resolve(".git/info")).resolve("attributes"), "* filter=Trace");
    Files.setLastModifiedTime(tree.resolve("file"), FileTime.fromMillis(1_000_000));
  }

  private Path withOneCommit(String name) throws Exception {
    Path tree = folder.resolve(name);
    git(folder, "init", name);
    Files.writeString(tree.resolve("file"), name);
    git(tree, "add", "file");
    git(tree, "commit", "-m", "first");
    return tree;
  }

  private static WorkTree tree(Path folder) {
    return new GitProgram().find(folder).orElseThrow();
  }

  static String git(Path folder, String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(List.of("git", "-c", "user.name=agent-1", "-c", "user.email=a@localhost"));
    Collections.addAll(command, arguments);
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
    builder.environment().put("GIT_CONFIG_GLOBAL", "/dev/null");
    Process process = builder.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
