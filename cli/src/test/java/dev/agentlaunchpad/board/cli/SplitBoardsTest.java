package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SplitBoardsTest {
  private static final String LIST = "list --tasks plan/tasks.json";
  private static final String STATE = "plan/tasks.json.state.json";
  private static final String WARNING = "a board of its own";

  @TempDir Path folder;
  private Path main;
  private Path linked;

  @BeforeEach
  void commitTasksFiles() throws Exception {
    folder = folder.toRealPath();
    main = Git.repository(folder.resolve("main"));
    linked = folder.resolve("linked");
    for (String name : new String[] {"plan", ".taskboard"}) {
      Files.writeString(
          Files.createDirectory(main.resolve(name)).resolve("tasks.json"), Shell.TASKS);
    }
    Git.run(main, "add", ".");
    Git.run(main, "commit", "--message", "Plan");
    Git.run(main, "worktree", "add", linked.toString());
  }

  @Test
  void theOnlyStateIsNotWarnedOf() {
    assertThat(warnings(linked, LIST)).isEmpty();
  }

  @Test
  void aSecondStateIsWarnedOfWithTheFix() {
    warnings(main, LIST);

    assertThat(warnings(linked, LIST))
        .hasLineCount(1)
        .contains(WARNING, "--tasks " + main.resolve("plan/tasks.json"));
    assertThat(linked.resolve(STATE)).exists();
  }

  @Test
  void theMainWorkTreeIsWarnedToo() {
    warnings(linked, LIST);

    assertThat(warnings(main, LIST)).contains(linked.resolve(STATE).toString(), "--tasks " + main);
  }

  @Test
  void aNamedStateIsNotWarnedOf() {
    warnings(main, LIST);

    assertThat(warnings(linked, LIST + " --state " + main.resolve(STATE))).isEmpty();
  }

  @Test
  void oneTasksFileNamedFromBothIsNotWarnedOf() {
    warnings(main, LIST);

    assertThat(warnings(linked, "list --tasks ../main/plan/tasks.json")).isEmpty();
  }

  @Test
  void aBoardFolderThatBothFindIsNotWarnedOf() {
    warnings(main, "list");

    assertThat(warnings(linked, "list")).doesNotContain(WARNING);
  }

  @Test
  void namingTheCopyInABoardFolderIsWarnedOf() {
    warnings(main, "list");

    assertThat(warnings(linked, "list --tasks .taskboard/tasks.json"))
        .contains("--tasks " + main.resolve(".taskboard/tasks.json"));
  }

  @Test
  void boardFoldersInTheWorktreesOfABareRepositoryAreWarnedOf() throws Exception {
    Git.run(folder, "clone", "--bare", "main", "bare.git");
    for (String name : new String[] {"first", "second"}) {
      Git.run(folder.resolve("bare.git"), "worktree", "add", "../" + name);
    }
    warnings(folder.resolve("first"), "list");

    assertThat(warnings(folder.resolve("second"), "list")).contains(WARNING);
  }

  private static String warnings(Path worktree, String line) {
    Shell.Result result = new Shell(worktree).run(line);
    assertThat(result.status()).as(result.err()).isZero();
    return result.err();
  }
}
