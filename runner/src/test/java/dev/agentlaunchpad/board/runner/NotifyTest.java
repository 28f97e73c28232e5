package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.BoardException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class NotifyTest extends OnAProject {
  private static final String RECORD =
      "cat >>$T/json; printf '%s\\n' \"$TASKBOARD_MESSAGE\" >>$T/told";
  private static final String ASK = result("{'question': 'Tabs, or $(touch x)?'}");

  @Test
  void aQuestionIsToldOnce() throws Exception {
    add("a", "b");

    run(
        runner("if [ $TASKBOARD_TASK_ID = a ]; then " + ASK + "; else " + WRITE + "; fi")
            .notify(RECORD));

    assertThat(told())
        .hasSize(2)
        .satisfies(
            lines -> assertThat(lines.get(0)).startsWith("a is blocked").contains("$(touch x)"))
        .endsWith("The run has ended with 1 task not done.");
    assertThat(read("json").lines().toList().get(0))
        .contains("\"event\":\"needs_person\"", "\"id\":\"a\"");
  }

  @Test
  void theSameQuestionAfterAnAnswerIsToldAgain() throws Exception {
    add("a");
    start(runner(ASK).stay(true).notify(RECORD));
    await(() -> told().size() == 1);

    board.planner("lead").unblock("a", "Tabs.");
    await(() -> told().size() == 2);

    assertThat(told()).allMatch(line -> line.startsWith("a is blocked"));
  }

  @Test
  void whatWaitedBeforeTheRunIsNoNews() throws Exception {
    add("a");
    run(ASK);

    run(runner(ASK).notify(RECORD));

    assertThat(told()).containsExactly("The run has ended with 1 task not done.");
  }

  @Test
  void aReviewForAPersonIsTold() throws Exception {
    add("a", spec -> spec.review(true));
    start(runner(WRITE).notify(RECORD));

    await(() -> !told().isEmpty());

    assertThat(told()).containsExactly("a waits at the gate review: Do a");
  }

  @Test
  void aReviewForAnAgentIsNot() throws Exception {
    add("a", spec -> spec.review(true));

    run(runner(WRITE).reviewerCommand(APPROVE).notify(RECORD));

    assertThat(told()).containsExactly("The run has ended, and every task is done.");
  }

  @Test
  void aRetiredAgentIsTold() throws Exception {
    add("a");

    run(runner(WRITE).budget(BigDecimal.ONE).notify(RECORD));

    assertThat(read("json")).contains("\"event\":\"retired\"");
  }

  @Test
  void aTargetThatFailsIsTold() throws Exception {
    commit("touch broken");

    assertThatThrownBy(() -> runner(WRITE).notify(RECORD).build().run())
        .isInstanceOf(BoardException.class);

    assertThat(told()).singleElement().asString().contains("fails before any work");
  }

  @Test
  void aLineThatFailsIsAWarning() throws Exception {
    add("a");

    assertThat(run(runner(WRITE).notify("echo no route; exit 3"))).isTrue();

    assertThat(said(Notice.Kind.WARNING))
        .containsExactly("The notify line failed with status 3. no route");
  }

  private List<String> told() throws IOException {
    return Files.exists(folder.resolve("told")) ? read("told").lines().toList() : List.of();
  }
}
