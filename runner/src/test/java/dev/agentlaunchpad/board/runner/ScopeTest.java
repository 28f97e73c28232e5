package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.Status;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScopeTest extends OnAProject {
  @Test
  void aTaskBringsWhatItDependsOn() throws Exception {
    add("base", "other");
    add("middle", spec -> spec.dependsOn(List.of("base")));
    add("top", spec -> spec.dependsOn(List.of("middle")));

    assertThat(run(runner(WRITE).task("middle"))).isTrue();

    assertThat(filesOn("main")).containsExactly("base", "middle", "shared");
  }

  @Test
  void aParentBringsItsSubtasksAndTheirDependencies() throws Exception {
    add("base", "epic", "other");
    add("part", spec -> spec.parent("epic").dependsOn(List.of("base")));

    assertThat(run(runner(WRITE).parent("epic"))).isTrue();

    assertThat(filesOn("main")).contains("base", "part").doesNotContain("other");
  }

  @Test
  void aSubtaskBringsItsParentsDependenciesButNoSibling() throws Exception {
    add("base");
    add("epic", spec -> spec.dependsOn(List.of("base")));
    add("one", spec -> spec.parent("epic"));
    add("two", spec -> spec.parent("epic"));

    assertThat(run(runner(WRITE).task("one"))).isTrue();

    assertThat(filesOn("main")).containsExactly("base", "one", "shared");
  }

  @Test
  void aTaskThatGetsTheLabelLaterIsTakenToo() throws Exception {
    add("other");
    runUntilIdle(runner(WRITE).label("ui").stay(true));

    add("late", spec -> spec.labels(List.of("ui")));
    awaitNotice("Landed late");

    assertThat(status("other")).isEqualTo(Status.OPEN);
  }

  @Test
  void otherWorkIsNeitherLandedNorAwaited() throws Exception {
    handIn("theirs", "touch theirs");
    add("ours", "held");
    board.claim("held", "someone");

    assertThat(run(runner(WRITE).task("ours"))).isTrue();

    assertThat(status("theirs")).isEqualTo(Status.IN_REVIEW);
  }

  @Test
  void aChoiceThatNamesNothingIsRefused() {
    add("a");

    assertThatThrownBy(() -> runner(WRITE).task("b").build().run()).hasMessageContaining("b");
    assertThatThrownBy(() -> runner(WRITE).label("ui").build().run())
        .hasMessageContaining("no task has the label ui");
    assertThat(status("a")).isEqualTo(Status.OPEN);
  }

  @Test
  void thePreviewShowsOnlyThatWork() {
    add("a", "b");

    assertThat(runner(WRITE).task("b").build().preview().order())
        .extracting(step -> step.task().id())
        .containsExactly("b");
  }
}
