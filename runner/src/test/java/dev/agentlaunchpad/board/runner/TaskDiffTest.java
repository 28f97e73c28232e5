package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Diff;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.Boards;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A task's change can be seen at each of its stages. */
class TaskDiffTest extends OnAProject {
  @BeforeEach
  void addATask() {
    add("a");
  }

  @Test
  void aTaskThatHasNotStartedHasNone() throws Exception {
    assertThat(Project.of(board).diff("a")).isEmpty();
  }

  @Test
  void workUnderWayLeavesOutWhatWasProvided() throws Exception {
    sh("echo local >settings");
    start(
        runner("echo more >>shared; echo new >new; mkdir cache; touch cache/x; " + pauseAt("work"))
            .copy("settings")
            .keep("cache")
            .setup("touch built"));
    awaitPoint("work");
    assertShows(TaskDiff.Stage.UNDER_WAY, "new", "shared");
    assertThat(files().get(1).patch()).endsWith(" start\n+more\n");
  }

  @Test
  void lookingOnChangesNeitherTheAgentsIndexNorWhatLands() throws Exception {
    Running run =
        start(runner(WRITE + "; touch b; " + pauseAt("work") + "; git status -s >$T/seen; rm b"));
    awaitPoint("work");
    String objects = sh("git count-objects");
    assertShows(TaskDiff.Stage.UNDER_WAY, "a", "b");
    assertThat(sh("git count-objects")).isEqualTo(objects);
    resume("work");
    run.finish();
    assertThat(read("seen")).isEqualTo("?? a\n?? b");
    assertShows(TaskDiff.Stage.LANDED, "a");
  }

  @Test
  void nothingRunsThatTheWorkspacesConfigurationNames() throws Exception {
    start(
        runner(
            "git config filter.x.clean \"touch $T/ran; cat\"; git config core.fsmonitor \"touch $T/ran\"; echo '* filter=x' >.gitattributes; echo more >>shared; "
                + pauseAt("work")));
    awaitPoint("work");
    assertShows(TaskDiff.Stage.UNDER_WAY, ".gitattributes", "shared");
    assertThat(folder.resolve("ran")).doesNotExist();
  }

  @Test
  void secretsAreMaskedOrLeftOut() throws Exception {
    variables.put("SERVICE_TOKEN", "planted-4f9a1c7e");
    start(runner("echo KEY=unknown >.env; echo is $SERVICE_TOKEN >a; " + pauseAt("work")));
    awaitPoint("work");
    assertThat(files())
        .extracting(Diff.ChangedFile::patch)
        .containsExactly("", "@@ -0,0 +1 @@\n+is ***\n");
    assertThat(files().get(0).isTruncated()).isTrue();
  }

  @Test
  void aValueFromTheProjectsEnvFileIsMasked() throws Exception {
    sh("echo DB_PASSWORD=planted-4f9a1c7e >.env");
    start(runner("cp .env notes; " + pauseAt("work")).copy(".env"));
    awaitPoint("work");
    assertThat(files().get(0).patch()).endsWith("+DB_PASSWORD=***\n");
  }

  @Test
  void failedWorkIsShownFromItsBranch() throws Exception {
    run(runner(WRITE + "; exit 1").attempts(1));
    commit("touch later");
    assertShows(TaskDiff.Stage.SAVED, "a");
  }

  @Test
  void aHandInIncludesThePersonsCommits() throws Exception {
    board.planner().setGates(Set.of(Gate.REVIEW));
    runUntilIdle(runner(WRITE)).stop();
    assertShows(TaskDiff.Stage.HANDED_IN, "a");
    sh("git switch -q " + taskBranch() + "; touch b; git add b; git commit -qm B; git switch -q -");
    assertShows(TaskDiff.Stage.HANDED_IN, "a", "b");
  }

  @Test
  void theBoardMayLieOutsideTheRepository() throws Exception {
    Path elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
    try (Board outside = Boards.builder().inMemory().projectFolder(elsewhere).open()) {
      outside.planner().addTasks(List.of(TaskSpec.builder("A").id("a").build()));
      Runner.builder(outside, project)
          .environment(variables)
          .command(List.of("touch", "a"))
          .check("true")
          .build()
          .run();

      assertThat(Project.of(outside, project, variables).diff("a").orElseThrow().diff().files())
          .extracting(Diff.ChangedFile::path)
          .containsExactly("a");
    }
  }

  private void assertShows(TaskDiff.Stage stage, String... paths) throws IOException {
    TaskDiff change = change();
    assertThat(change.stage()).isEqualTo(stage);
    assertThat(change.diff().files()).extracting(Diff.ChangedFile::path).containsExactly(paths);
  }

  private List<Diff.ChangedFile> files() throws IOException {
    return change().diff().files();
  }

  private TaskDiff change() throws IOException {
    return Project.of(board, project, variables).diff("a").orElseThrow();
  }
}
