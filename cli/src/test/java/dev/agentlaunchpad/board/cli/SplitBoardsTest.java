package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SplitBoardsTest {
  private static final String NAMED = "--tasks plan/tasks.json";
  private static final String FOUND = "";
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
    assertThat(warnings(linked, NAMED)).isEmpty();
  }

  @Test
  void aSecondStateIsWarnedOfWithTheFix() {
    warnings(main, NAMED);

    assertThat(warnings(linked, NAMED))
        .hasLineCount(1)
        .contains(WARNING, "--tasks " + main.resolve("plan/tasks.json"));
    assertThat(linked.resolve(STATE)).exists();
  }

  @Test
  void theMainWorkTreeIsWarnedToo() {
    warnings(linked, NAMED);

    assertThat(warnings(main, NAMED))
        .contains(linked.resolve(STATE).toString(), "--tasks " + linked);
  }

  @Test
  void aNamedStateIsNotWarnedOf() {
    warnings(main, NAMED);

    assertThat(warnings(linked, NAMED + " --state " + main.resolve(STATE))).isEmpty();
  }

  @Test
  void oneTasksFileNamedFromBothIsNotWarnedOf() {
    warnings(main, NAMED);

    assertThat(warnings(linked, "--tasks ../main/plan/tasks.json")).isEmpty();
  }

  @Test
  void aBoardFolderThatBothFindIsNotWarnedOf() {
    warnings(main, FOUND);

    assertThat(warnings(linked, FOUND)).doesNotContain(WARNING);
  }

  @Test
  void namingTheCopyInABoardFolderIsWarnedOf() {
    warnings(main, FOUND);

    assertThat(warnings(linked, "--tasks .taskboard/tasks.json"))
        .contains("--tasks " + main.resolve(".taskboard/tasks.json"));
  }

  @Test
  void boardFoldersInTheWorktreesOfABareRepositoryAreWarnedOf() throws Exception {
    Git.run(folder, "clone", "--bare", "main", "bare.git");
    for (String name : new String[] {"first", "second"}) {
      Git.run(folder.resolve("bare.git"), "worktree", "add", "../" + name);
    }
    warnings(folder.resolve("first"), FOUND);

    assertThat(warnings(folder.resolve("second"), FOUND)).contains(WARNING);
  }

  private static String warnings(Path worktree, String settings) {
    Shell.Result result = new Shell(worktree).run(("claim parser --agent a " + settings).strip());
    assertThat(result.status()).as(result.err()).isZero();
    return result.err();
  }
}
