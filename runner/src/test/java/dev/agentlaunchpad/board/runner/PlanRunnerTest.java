package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.Boards;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanRunnerTest extends OnAProject {
  private static final String GOOD =
      result(
          "{'plan': [{'id': 'a', 'title': 'A'}, {'title': 'B', 'depends_on': ['a']}], 'usage': {'cost_usd': 0.5}}");
  private static final String CYCLIC =
      result(
          "{'plan': [{'id': 'a', 'title': 'A', 'depends_on': ['b']}, {'id': 'b', 'title': 'B', 'depends_on': ['a']}], 'usage': {'cost_usd': 0.25}}");

  @Test
  void aPlanIsProposedButNotAdded() throws Exception {
    Proposal proposal = planner(GOOD).plan("Add CSV export");

    assertThat(proposal.tasks()).extracting(TaskSpec::title).containsExactly("A", "B");
    assertThat(proposal.spent().costText()).isEqualTo("$0.50");
    assertThat(board.queries().summary().total()).isZero();
  }

  @Test
  void theKeptFileHoldsThePlanAsAddReadsIt() throws Exception {
    Proposal proposal = planner(GOOD).plan("Add CSV export");

    try (InputStream in = Files.newInputStream(proposal.file())) {
      assertThat(Boards.readTasks(in, "plan.json")).isEqualTo(proposal.tasks());
    }
  }

  @Test
  void theAgentReadsTheProjectInAWorkspaceThatIsThrownAway() throws Exception {
    planner("cp shared $T/read; pwd >$T/where; echo x >shared; " + GOOD).plan("Goal");

    assertThat(read("read")).isEqualTo("start");
    assertThat(Path.of(read("where"))).doesNotExist();
    assertThat(sh("git status --porcelain; git for-each-ref --format='%(refname)'"))
        .isEqualTo("refs/heads/main");
  }

  @Test
  void theAgentIsToldTheGoalAndTheUnfinishedTasks() throws Exception {
    add("parser");

    planner("cat >$T/prompt; " + GOOD).plan("Add CSV export");

    assertThat(read("prompt")).contains("Add CSV export", "parser: Do parser", "as wide as");
  }

  @Test
  void aCyclicPlanIsMendedOnItsSecondRound() throws Exception {
    Proposal proposal = planner(firstThen(CYCLIC, "cat >$T/prompt; " + GOOD)).plan("Goal");

    assertThat(read("prompt")).contains("was refused", "a -> b", "\"id\": \"b\"");
    assertThat(proposal.tasks()).hasSize(2);
    assertThat(proposal.spent().costText()).isEqualTo("$0.75");
  }

  @Test
  void aResultThatIsNoJsonGoesBack() throws Exception {
    String broken = "echo '{\"plan\": [{\"title\": \"A\"' >$TASKBOARD_RESULT";

    assertThat(planner(firstThen(broken, GOOD)).plan("Goal").tasks()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'title': 'A'}]",
        "{'risks': [{'title': 'Slow'}], 'tasks': [{'title': 'A'}]}",
        "{'plan': [], 'tasks': [{'title': 'A'}]}",
        "{'plan': 'One step.', 'tasks': [{'title': 'A'}]}",
        "{'assumptions': ['None'], 'steps': [{'title': 'A'}]}",
        "{'plan': {'tasks': [{'title': 'A'}]}}"
      })
  void aPlanInAnotherShapeIsTaken(String answer) throws Exception {
    assertThat(planner(result(answer)).plan("Goal").tasks())
        .singleElement()
        .matches(task -> task.title().equals("A"));
  }

  @Test
  void aByteThatIsNoUtf8LosesNoPlan() throws Exception {
    String latin = "printf '{\"plan\": [{\"title\": \"Caf\\351\"}]}' >$TASKBOARD_RESULT";

    assertThat(planner(latin).plan("Goal").tasks()).hasSize(1);
  }

  @Test
  void theChoicesOfAQuestionAreNoPlan() throws Exception {
    String answer = "{'question': 'Which?', 'options': [{'title': 'Excel'}]}";

    assertThat(planner(result(answer)).plan("Goal").question()).isEqualTo("Which?");
  }

  @Test
  void aPlanGoesBackTwiceAtMost() throws Exception {
    assertThatThrownBy(() -> planner("echo >>$T/rounds; " + CYCLIC).plan("Goal"))
        .hasMessageContainingAll("refused", "$0.75", "is kept in");

    assertThat(folder.resolve("rounds")).hasSize(3);
    assertThat(sh("ls .git/taskboard/plans/*.json").lines()).hasSize(3);
  }

  @Test
  void noRoundStartsPastTheBudget() {
    PlanRunner planner = runner(CYCLIC).budget(new BigDecimal("0.2")).buildPlanRunner();

    assertThatThrownBy(() -> planner.plan("Goal")).hasMessageContainingAll("budget", "$0.25.");
  }

  @Test
  void anAnswerReachesTheNextRound() throws Exception {
    PlanRunner planner =
        planner(
            firstThen(
                result("{'question': 'Which dialect?', 'plan': []}"), "cat >$T/prompt; " + GOOD));

    assertThat(planner.plan("Goal").question()).isEqualTo("Which dialect?");

    assertThat(planner.answer("That of Excel.").tasks()).hasSize(2);
    assertThat(read("prompt")).contains("Which dialect?", "That of Excel.");
  }

  @Test
  void anAgentWithNoPlanIsNotAskedAgain() throws Exception {
    assertThatThrownBy(() -> planner("echo >>$T/rounds; echo lost; exit 3").plan("Goal"))
        .hasMessageContainingAll("status 3", "lost");

    assertThat(folder.resolve("rounds")).hasSize(1);
  }

  @Test
  void theNextAgentTakesOverFromOneThatIsAway() throws Exception {
    Runner.Builder builder =
        runner()
            .agent("away", Map.of("command", List.of("sh", "-c", "exit 75")))
            .agent("there", Map.of("command", List.of("sh", "-c", GOOD)))
            .with("away,there");

    assertThat(builder.buildPlanRunner().plan("Goal").tasks()).hasSize(2);
  }

  @Test
  void aPlanIsKeptBeforeItsAgentEnds() throws Exception {
    PlanRunner planner = planner(GOOD + "; " + pauseAt("end"));
    FutureTask<Proposal> result = new FutureTask<>(() -> planner.plan("Goal"));
    new Thread(result).start();

    await(() -> sh("cat .git/taskboard/plans/*.json 2>&1 || true").contains("\"tasks\""));
    planner.stop();

    assertThatThrownBy(result::get).hasMessageContaining("is kept in");
  }

  private PlanRunner planner(String agent) {
    return Runner.builder(board, project)
        .environment(variables)
        .command(List.of("sh", "-c", agent))
        .buildPlanRunner();
  }
}
