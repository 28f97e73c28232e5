package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GitProtectionTest {
  @TempDir Path project;
  private Path board;
  private Shell shell;

  @BeforeEach
  void createRepository() throws Exception {
    project = Git.repository(project.toRealPath());
    board = project.resolve(".taskboard");
    shell = new Shell(project);
  }

  @ParameterizedTest
  @ValueSource(strings = {"clean -fdx", "clean -fdX", "stash --all", "clean -fdx .taskboard"})
  void theBoardSurvives(String command) throws Exception {
    shell.ok("init");
    shell.ok("add Kept");

    Git.run(project, command.split(" ", -1));

    assertThat(shell.ok("list")).contains("Kept");
  }

  @Test
  void aDatabaseInTheFolderSurvives() throws Exception {
    Files.createDirectory(board);
    shell.variables.put("STATE_FILE", ".taskboard/board.db");
    shell.ok("init");
    shell.ok("add Kept");

    Git.run(project, "clean", "-fdx");

    assertThat(shell.ok("list")).contains("Kept");
  }

  @Test
  void gitNeitherShowsNorAddsTheFolder() throws Exception {
    assertThat(shell.run("init").err()).isEmpty();

    assertUnseen();
  }

  @Test
  void gitRunInsideTheFolderFindsNothingToClean() throws Exception {
    shell.ok("init");

    assertThat(Git.run(board, "rev-parse", "--is-inside-work-tree")).isEqualTo("false");
  }

  @Test
  void commandsRunInsideTheFolderFindTheSameBoardAndRepository() {
    shell.ok("init");
    shell.ok("add Build --repository .");
    Shell inside = new Shell(board);

    assertThat(inside.ok("init")).contains("with 1 task.");
    inside.ok("claim T1 --agent a --worktree .");
  }

  @Test
  void anOlderFolderGainsTheProtectionWhenItIsNextUsed() throws Exception {
    olderFolder();
    shell.ok("add Kept");

    Git.run(project, "clean", "-fdx");

    assertThat(shell.ok("list")).contains("Kept");
  }

  @Test
  void aReadOnlyCommandAddsNothing() throws Exception {
    olderFolder();

    shell.ok("list --read-only");

    assertThat(board.resolve(".git")).doesNotExist();
  }

  @Test
  void aGitFolderThatCannotBeWrittenCostsOnlyOneWarning() throws Exception {
    // Permissions would not stop root, but a file in the folder's place stops everyone.
    Files.move(project.resolve(".git/info"), project.resolve(".git/aside"));
    Files.createFile(project.resolve(".git/info"));

    assertThat(shell.run("init").err()).contains("could not be protected");
    assertThat(shell.run("add Kept"))
        .returns(0, Shell.Result::status)
        .returns("", Shell.Result::err);
    assertThat(board.resolve(".git")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"!*/", "!.*", "!/.taskboard/"})
  void aProjectThatReincludesTheFolderCanStillAddAll(String pattern) throws Exception {
    Files.writeString(project.resolve(".gitignore"), ".gitignore\n" + pattern + "\n.gitignore\n");

    assertThat(shell.run("init").err()).contains(pattern);
    assertUnseen();
  }

  @ParameterizedTest
  @CsvSource({"sha1, 2", "sha1, 4", "sha256, 2", "sha256, 4"})
  void aCommittedTasksFileIsWarnedOfAndStaysAddable(
      String hashes, String indexVersion, @TempDir Path other) throws Exception {
    Git.run(other, "init", "--object-format=" + hashes);
    for (String earlier : new String[] {".a", ".b" + "c".repeat(200), ".tabs"}) {
      Files.createFile(other.resolve(earlier));
    }
    Files.writeString(
        Files.createDirectory(other.resolve(".taskboard")).resolve("tasks.json"), Shell.TASKS);
    Git.run(other, "add", "--intent-to-add", ".a");
    Git.run(other, "add", "--", ".", ":!.a");
    Git.run(other, "update-index", "--index-version", indexVersion);

    assertThat(new Shell(other).run("list").err()).contains("git tracks a file", "git mv");
    Git.run(other, "add", ".taskboard/tasks.json");
    assertThat(Git.run(other, "status", "--porcelain")).doesNotContain("??");
  }

  @Test
  void aCommittedPlanThatIsLinkedIntoTheFolderKeepsTheProtection() throws Exception {
    Files.writeString(project.resolve("tasks.json"), Shell.TASKS);
    Files.createFile(project.resolve(".taskboard.md"));
    Git.run(project, "add", ".");
    Files.createSymbolicLink(
        Files.createDirectory(board).resolve("tasks.json"), Path.of("../tasks.json"));
    assertThat(shell.run("claim parser --agent a").err()).isEmpty();

    Git.run(project, "clean", "-fdx");

    assertThat(shell.json("status parser")).containsEntry("claimed_by", "a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"clean -fd", "stash --include-untracked"})
  void aStateBesideTheTasksFileSurvives(String command) throws Exception {
    shell = Shell.withTasks(project, Shell.TASKS);
    Git.run(project, "add", ".");
    Git.run(project, "commit", "--message=Plan");
    shell.ok("claim parser --agent a");
    shell.ok("submit parser --agent a --commit", Shell.COMMIT);

    Git.run(project, command.split(" ", -1));

    assertThat(shell.json("status parser")).containsEntry("status", "submitted");
  }

  @ParameterizedTest
  @ValueSource(strings = {"board.json", "new/board.db", "#a [b]*\\?.json ", "two\nlines.json"})
  void aStateOfAnyNameSurvivesWithItsSideFiles(String name) throws Exception {
    Files.createDirectory(project.resolve("new"));
    shell.ok("init --state", name);
    shell.ok("add Kept --state", name);
    Path wal = Files.writeString(project.resolve(name + "-wal"), "");
    Path unfinished = Files.writeString(project.resolve(name + ".unfinished-12"), "");
    Path other = Files.writeString(project.resolve(name + "5"), "");

    Git.run(project, "clean", "-fd");

    assertThat(wal).exists();
    assertThat(unfinished).exists();
    assertThat(other).doesNotExist();
    assertThat(shell.ok("list --state", name)).contains("Kept");
  }

  @Test
  void aBoardThatHasMovedOutOfTheFolderSurvives() throws Exception {
    shell.ok("init");
    shell.ok("add Kept");
    shell.ok("migrate board.db");

    Git.run(project, "clean", "-fd");

    assertThat(shell.ok("list")).contains("Kept");
  }

  @Test
  void anUnprotectedStateAndItsForwardingFileAreExcludedAtTheNextUse() throws Exception {
    shell = Shell.withEmptyBoard(project);
    shell.ok("add Kept");
    shell.ok("migrate board.db");
    Path exclude = project.resolve(".git/info/exclude");
    Files.delete(exclude);

    shell.ok("list --read-only");
    assertThat(exclude).doesNotExist();
    shell.ok("list");
    shell.ok("list");

    assertThat(Files.readAllLines(exclude)).containsOnlyOnce("/board.json", "/board.db");
    assertUnseen();
  }

  @Test
  void aStateThatCannotBeExcludedCostsOnlyOneWarning() throws Exception {
    Files.move(project.resolve(".git/info"), project.resolve(".git/aside"));
    Files.createFile(project.resolve(".git/info"));
    shell = Shell.withTasks(project, Shell.TASKS);

    assertThat(shell.run("claim parser --agent a").err()).contains("could not be protected");
    assertThat(shell.run("list")).returns(0, Shell.Result::status).returns("", Shell.Result::err);
  }

  /** A board folder as 1.0.0 made it. */
  private void olderFolder() throws Exception {
    shell.ok("init --state older.json");
    Files.move(project.resolve("older.json"), Files.createDirectory(board).resolve("state.json"));
    Files.writeString(
        board.resolve(".gitignore"), "# The board is no part of the repository.\n*\n");
  }

  private void assertUnseen() throws Exception {
    Git.run(project, "add", "-A");
    assertThat(Git.run(project, "status", "--porcelain")).isEmpty();
  }
}
