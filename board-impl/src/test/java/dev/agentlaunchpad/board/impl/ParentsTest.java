package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Brief;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.Verdict;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParentsTest extends OnEveryStore {
  private static TaskSpec.Builder child(String id, String parent, String... dependencies) {
    return task(id, dependencies).parent(parent);
  }

  @Test
  void childrenWaitForWhatTheirAncestorsDependOn() {
    Board board =
        boardOf(
            child("leaf", "story"), child("story", "epic"), task("epic", "design"), task("design"));
    assertThat(ids(board.listTasks())).containsExactly("design");
    assertRefused(ErrorCode.NOT_READY, () -> board.claim("leaf", "me"), "held up by \"design\"");
    board.claim("design", "me");

    Outcome outcome = board.worker("me").complete("design", Completion.of("Drawn"));

    assertThat(outcome.madeReady()).containsExactly("leaf");
    assertThat(board.queries().brief("leaf").dependencies())
        .extracting(Brief.Dependency::summary)
        .containsExactly("Drawn");
    assertRefused(ErrorCode.NOT_READY, () -> board.claim("story", "me"), "1 of its subtasks");
  }

  @Test
  void childrenAreHeldWhileTheParentIsBlockedButAHolderGoesOn() {
    Board board = boardOf(task("epic"), child("a", "epic"), child("b", "epic"));
    board.claim("a", "me");

    board.worker("ann").block("epic", "Later");

    assertThat(board.listTasks()).isEmpty();
    assertThat(board.claim("a", "me").taskId()).isEqualTo("a");
    assertThat(board.queries().summary().stranded())
        .extracting(Summary.Stranded::taskId, Summary.Stranded::behind)
        .containsExactly(tuple("b", "epic"));
    board.planner().unblock("epic", null);
    assertThat(ids(board.listTasks())).containsExactly("b");
  }

  @Test
  void whatACancelWouldStrandIsKnownBeforehand() {
    Board board =
        boardOf(
            task("base"),
            task("epic"),
            child("a", "epic").dependsOn(List.of("base")),
            child("b", "epic"),
            task("last").dependsOn(List.of("epic")));
    board.planner().block(List.of("epic"), null);

    assertThat(board.queries().strandedByCancel("a")).isEmpty();
    assertThat(board.queries().strandedByCancel("epic")).containsExactly("last");
    assertThat(board.queries().strandedByCancel("base")).containsExactly("a", "epic", "last");

    board.planner().cancel("base", null);
    board.planner().unblock("epic", null);
    assertThat(board.queries().summary().stranded())
        .extracting(Summary.Stranded::taskId)
        .containsExactly("a", "epic", "last");
  }

  @Test
  void boardSubmitsHeadingsItselfForNoShares() {
    Board board =
        boardOf(
            task("epic").rewardShares(50),
            child("story", "epic"),
            child("a", "story"),
            child("b", "story"),
            task("next", "epic"));
    board.planner().setGates(Set.of(Gate.LAND));
    board.planner().cancel("b", null);
    finish(board, "a", "me");

    Outcome last = board.planner("lander").judge("a", Verdict.approve(Gate.LAND, null));

    assertThat(last.madeReady()).containsExactly("next");
    assertThat(board.status("epic").submission().agentId()).isEqualTo("taskboard");
    assertThat(board.status("story").children())
        .extracting(Task.Children::total, Task.Children::submitted, Task.Children::cancelled)
        .containsExactly(2, 1, 1);
    Summary summary = board.queries().summary();
    assertThat(
            List.of(summary.count(Status.SUBMITTED), summary.earnedShares(), summary.totalShares()))
        .isEqualTo(List.of(3, 1L, 2L));
  }

  @Test
  void parentWithWorkOfItsOwnBecomesReady() {
    Board board =
        boardOf(
            task("criteria").criteria(List.of(Criterion.of("c", "Fits"))), child("1", "criteria"),
            task("review").review(true), child("2", "review"),
            task("dropped"), child("3", "dropped"));
    finish(board, "1", "me");
    finish(board, "2", "me");
    board.planner().cancel("3", null);

    assertThat(ids(board.listTasks())).containsExactly("criteria", "dropped", "review");
  }

  @Test
  void boardsReviewKeepsAHeadingFromBeingSubmitted() {
    Board board = boardOf(task("epic"), child("a", "epic"));
    board.planner().setGates(Set.of(Gate.REVIEW));
    finish(board, "a", "me");

    assertThat(board.planner("ann").approve("a", null).madeReady()).containsExactly("epic");
  }

  @Test
  void parentNeedsNoCommit() {
    Board board = boardOf(task("epic"), child("a", "epic"));
    board.planner().setGates(Set.of(Gate.LAND));
    board.planner().cancel("a", null);
    board.claim("epic", "me");

    assertThat(board.worker("me").complete("epic", Completion.of("Nothing left")).task().status())
        .isEqualTo(Status.SUBMITTED);
  }

  @Test
  void cyclesThroughParentsAreRefused() {
    Board board = boardOf(task("epic"), child("a", "epic"), task("after", "epic"));
    Planner planner = board.planner();

    assertRefused(
        ErrorCode.DEPENDENCY_CYCLE,
        () -> planner.addTasks(List.of(child("b", "epic", "after").build())),
        "b -> after -> epic -> b",
        "parent of \"b\"");
    assertRefused(
        ErrorCode.DEPENDENCY_CYCLE,
        () -> planner.updateTask("epic", spec -> spec.dependsOn(List.of("a"))),
        "parent of \"a\"");
    assertRefused(
        ErrorCode.DEPENDENCY_CYCLE, () -> planner.updateTask("epic", spec -> spec.parent("a")));
    assertRefused(
        ErrorCode.DEPENDENCY_CYCLE, () -> planner.updateTask("after", spec -> spec.parent("epic")));
    assertRefused(
        ErrorCode.DEPENDENCY_CYCLE,
        () -> planner.updateTask("a", spec -> spec.parent("a")),
        "a -> a");
  }

  @Test
  void parentHasToBeThereAndAbleToWait() {
    Board board = boardOf(task("held"), task("done"), task("a"));
    finish(board, "done", "me");
    board.claim("held", "me");

    assertRefused(ErrorCode.TASK_NOT_FOUND, () -> boardOf(child("b", "nobody")), "parent");
    assertRefused(ErrorCode.ALREADY_CLAIMED, () -> boardOf(child("b", "held")), "parent");
    assertRefused(
        ErrorCode.ALREADY_SUBMITTED,
        () -> board.planner().updateTask("a", spec -> spec.parent("done")),
        "parent");
  }

  @Test
  void parentCannotBeDeletedBeforeItsChildren() {
    Board board = boardOf(task("epic"), child("a", "epic"));
    assertRefused(ErrorCode.HAS_DEPENDENTS, () -> board.admin().deleteTask("epic"), "\"a\"");

    board.admin().deleteTask("a");

    assertThat(ids(board.listTasks())).containsExactly("epic");
  }

  @Test
  void finishedChildThatTheFileGivesAHeldTaskGetsItPastNoGate() throws IOException {
    Board board =
        open(builder().tasksFile(tasksFile("[{'id':'a','title':'A'},{'id':'b','title':'B'}]")));
    finish(board, "a", "me");
    board.planner().setGates(Set.of(Gate.LAND));
    board.claim("b", "me");

    tasksFile("[{'id':'a','title':'A','parent':'b'},{'id':'b','title':'B'}]");
    board.worker("me").complete("b", Completion.builder().summary("No commit").build());

    assertThat(board.status("b").gate()).isEqualTo(Gate.REVIEW);
  }

  @Test
  void childThatTheFileGivesAHeldTaskHoldsUpItsHandIn() throws IOException {
    Board board = open(builder().tasksFile(tasksFile("[{'id':'epic','title':'E'}]")));
    board.claim("epic", "me");

    tasksFile("[{'id':'a','title':'A','parent':'epic'},{'id':'epic','title':'E'}]");

    assertRefused(ErrorCode.NOT_READY, () -> board.submit("epic", "me", COMMIT), "subtasks");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'parent':'Epic one'",
        "'parent':'a'",
        "'parent':'c'",
        "'parent':'b','depends_on':['b']"
      })
  void taskWhoseParentDoesNotFitIsNeverReady(String field) throws IOException {
    Board board = boardOfFile(field);

    assertThat(ids(board.listTasks())).doesNotContain("a", "c");
    assertThat(warnings).singleElement().asString().contains("never ready");
    assertThat(board.queries().summary().stranded())
        .extracting(Summary.Stranded::taskId)
        .contains("a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'parent':{'name':'x'}", "'no_code':'maybe'"})
  void valueOfTheWrongTypeIsRefused(String field) {
    assertThatThrownBy(() -> boardOfFile(field)).hasMessageContainingAll("task 1", "must be");
  }

  private Board boardOfFile(String fieldOfA) throws IOException {
    return open(
        builder()
            .tasksFile(
                tasksFile(
                    "[{'id':'a','title':'A',"
                        + fieldOfA
                        + "},{'id':'b','title':'B'},{'id':'c','title':'C','parent':'a'}]")));
  }

  @Test
  void claimCanBeKeptToWhatLiesUnderAParent() {
    Board board =
        boardOf(
            task("urgent").priority(1),
            task("epic"),
            child("story", "epic"),
            child("leaf", "story"));
    ClaimOptions under =
        ClaimOptions.builder().only(TaskFilter.builder().under("epic").build()::matches).build();
    ClaimOptions bugs =
        ClaimOptions.builder().only(TaskFilter.builder().kind("bug").build()::matches).build();

    assertThat(board.worker("me").claimNext(bugs))
        .extracting(NextClaim::reason, NextClaim::isDrained)
        .containsExactly(NextClaim.Reason.NO_MATCH, true);
    assertThat(board.worker("me").claimNext(under).task().id()).isEqualTo("leaf");
    assertThat(ids(board.queries().outlines(TaskFilter.builder().parent("epic").build())))
        .containsExactly("story");
  }
}
