package dev.agentlaunchpad.board.impl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Brief;
import dev.agentlaunchpad.board.Column;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.OnExpiry;
import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.Recovery;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.TaskSpec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PlannerTest extends OnEveryStore {
  private static final Completion NOTHING = Completion.of(null);

  private static List<Planner.Added> add(Board board, TaskSpec.Builder... tasks) {
    return board.planner("lead").addTasks(Stream.of(tasks).map(TaskSpec.Builder::build).toList());
  }

  @Test
  void plannerThatExpectsARevisionRefusesAChangedTask() {
    Board board = boardOf(task("a"));
    Planner planner =
        board.planner().expecting("a", board.worker("w").block("a", "Add a test?").revision());
    board.planner().unblock("a", null);
    board.worker("w").block("a", "Drop the table?");

    assertRefused(ErrorCode.CONFLICT, () -> planner.unblock("a", "Yes"), "has changed");
    assertThat(board.status("a").status()).isEqualTo(Status.BLOCKED);
  }

  @Test
  void revisionOfAnOutlineOutlastsRenewalsAndComments() {
    Board board = boardOf(task("a").description("Long"));
    board.claim("a", "w");
    String revision = board.queries().outlines(TaskFilter.builder().build()).get(0).revision();
    clock.advance(Duration.ofSeconds(1));
    board.claim("a", "w");
    board.worker("w").comment("a", "Nearly there");

    assertThat(board.planner().expecting("a", revision).revoke("a", "Stuck").isReady()).isTrue();
  }

  @Test
  void revokeCanLiftTheReservation() {
    Board board = boardOf(task("a"));
    board.planner().assign("a", "w");
    board.claim("a", "w");

    board.planner().revoke("a", "Stuck", /* unassign= */ true);

    assertThat(board.claim("a", "other").agentId()).isEqualTo("other");
  }

  @Test
  void blankReasonIsRefused() {
    Planner planner = boardOf(task("a")).planner();

    assertRefused(ErrorCode.INVALID_INPUT, () -> planner.revoke("a", " \n"), "white space");
    assertRefused(ErrorCode.INVALID_INPUT, () -> planner.redo("a", " "), "white space");
  }

  @Test
  void batchGetsShortIdsAndRefersToItself() {
    Board board = boardOf(task("T2"));

    List<Planner.Added> added =
        add(
            board,
            TaskSpec.builder("First").dependsOn(List.of("#3")),
            TaskSpec.builder("Second").dependsOn(List.of("#1", "T2")),
            task("T3"));

    assertThat(added).extracting(entry -> entry.task().id()).containsExactly("T1", "T4", "T3");
    assertThat(board.status("T4").blockedBy()).containsExactly("T1", "T2");
    assertThat(board.status("T1").createdBy()).isEqualTo("lead");
    assertThat(add(boardOf(), TaskSpec.builder("Later")).get(0).task().id()).isEqualTo("T5");
  }

  @Test
  void refusedBatchAddsNothing() {
    Board board = boardOf(task("old"));

    assertRefused(
        ErrorCode.DEPENDENCY_CYCLE,
        () -> add(board, task("ok"), task("a", "b"), task("b", "c"), task("c", "a")),
        "a -> b -> c -> a");
    assertRefused(
        ErrorCode.TASK_NOT_FOUND, () -> add(board, task("ok"), task("a", "ghost")), "ghost");
    assertRefused(ErrorCode.CONFLICT, () -> add(board, task("ok"), task("old")), "old");
    assertRefused(ErrorCode.INVALID_INPUT, () -> add(board, task("ok"), task("ok")), "twice");
    assertThat(ids(board.queries().tasks())).containsExactly("old");
  }

  @Test
  void cycleThroughATaskOfTheFileIsRefused() throws IOException {
    Board board =
        open(builder().tasksFile(tasksFile("[{'id':'a','title':'A','depends_on':['b']}]")));

    assertRefused(ErrorCode.DEPENDENCY_CYCLE, () -> add(board, task("b", "a")), "b -> a -> b");
  }

  @Test
  void dedupeKeyReturnsTheFirstTaskOrConflicts() {
    Board board = boardOf();
    TaskSpec.Builder[] plan = {
      TaskSpec.builder("One").dedupeKey("k1"),
      TaskSpec.builder("Two").dedupeKey("k2").dependsOn(List.of("#1")),
      TaskSpec.builder("One").dedupeKey("k1")
    };

    assertThat(add(board, plan))
        .extracting(entry -> entry.task().id() + entry.isNew())
        .containsExactly("T1true", "T2true", "T1false");
    assertThat(add(board, plan))
        .extracting(entry -> entry.task().id() + entry.isNew())
        .containsExactly("T1false", "T2false", "T1false");
    assertRefused(
        ErrorCode.CONFLICT, () -> add(board, TaskSpec.builder("Other").dedupeKey("k1")), "T1");
  }

  @Test
  void repliesStopAtTheHopLimit() {
    Board board = boardOf(task("r0"));
    IntStream.rangeClosed(1, 8)
        .forEach(hop -> add(board, task("r" + hop).replyTo("r" + (hop - 1))));

    assertRefused(ErrorCode.HOP_LIMIT, () -> add(board, task("r9").replyTo("r8")), "8");
  }

  @Test
  void updateChangesOnlyDefinitionsOfIdleTasks() {
    Board board = boardOf(task("a"), task("b", "a"), task("held"), task("done"));
    Planner planner = board.planner();
    finish(board, "done", "me");
    board.claim("held", "me");

    assertRefused(
        ErrorCode.DEPENDENCY_CYCLE,
        () -> planner.updateTask("a", edit -> edit.dependsOn(List.of("b"))),
        "a -> b -> a");
    assertRefused(
        ErrorCode.INVALID_INPUT,
        () -> planner.updateTask("a", edit -> edit.fields(Map.of("status", "submitted"))),
        "status");
    assertRefused(
        ErrorCode.INVALID_INPUT, () -> planner.updateTask("a", edit -> edit.id("z")), "id");
    assertRefused(
        ErrorCode.ALREADY_CLAIMED, () -> planner.updateTask("held", edit -> edit.priority(1)));
    assertRefused(
        ErrorCode.ALREADY_SUBMITTED, () -> planner.updateTask("done", edit -> edit.priority(1)));
    planner.updateTask("b", edit -> edit.clear("depends_on").priority(1));
    assertThat(ids(board.listTasks())).containsExactly("b", "a");
  }

  @Test
  void cancelledTaskCannotBeEditedOrAssigned() {
    Planner planner = boardOf(task("a")).planner();
    planner.cancel("a", null);

    assertRefused(
        ErrorCode.ILLEGAL_TRANSITION,
        () -> planner.updateTask("a", edit -> edit.priority(1)),
        "final");
    assertRefused(ErrorCode.ILLEGAL_TRANSITION, () -> planner.assign("a", "me"), "final");
  }

  @Test
  void taskOfTheFileIsEditedThereButCanBeAssigned() throws IOException {
    Board board =
        open(builder().tasksFile(tasksFile("[{'id':'a','title':'A','assignee':'usual'}]")));

    assertRefused(
        ErrorCode.DEFINED_IN_FILE,
        () -> board.planner().updateTask("a", edit -> edit.priority(1)),
        "tasks file");
    assertRefused(ErrorCode.DEFINED_IN_FILE, () -> board.planner().assign("a", null));
    assertRefused(ErrorCode.DEFINED_IN_FILE, () -> board.admin().deleteTask("a"));
    board.planner().assign("a", "stand-in");
    assertRefused(ErrorCode.NOT_ASSIGNEE, () -> board.claim("a", "usual"));
    assertThat(board.planner().assign("a", null).assignee()).isEqualTo("usual");
  }

  @Test
  void movesAreTheLifecycleCallsThatTheyStandFor() {
    Board board = boardOf(task("a").review(true));
    Planner me = board.planner("me");

    assertRefused(
        ErrorCode.ILLEGAL_TRANSITION, () -> me.move("a", Column.BACKLOG, NOTHING), "in_progress");
    assertRefused(ErrorCode.ILLEGAL_TRANSITION, () -> me.move("a", Column.DONE, NOTHING));
    assertThat(me.move("a", Column.IN_PROGRESS, NOTHING).task().lease().agentId()).isEqualTo("me");
    assertRefused(ErrorCode.ILLEGAL_TRANSITION, () -> me.move("a", Column.DONE, NOTHING));
    assertThat(me.move("a", Column.BACKLOG, NOTHING).task().isReady()).isTrue();
    me.move("a", Column.IN_PROGRESS, NOTHING);
    me.move("a", Column.REVIEW, NOTHING);
    assertRefused(ErrorCode.SELF_REVIEW, () -> me.move("a", Column.DONE, NOTHING));
    assertRefused(
        ErrorCode.INVALID_INPUT, () -> board.planner().move("a", Column.DONE, NOTHING), "agent_id");
    assertThat(board.planner("reviewer").move("a", Column.DONE, NOTHING).task().status())
        .isEqualTo(Status.SUBMITTED);
    assertThat(board.queries().transitions("a")).isEmpty();
  }

  @Test
  void reviewFreesTheAgentAndHoldsDependentsUntilApproval() {
    Board board = boardOf(task("a").review(true), task("b", "a"));
    assertThat(finish(board, "a", "me").status()).isEqualTo(Status.IN_REVIEW);
    assertThat(board.listTasks("me")).isEmpty();
    assertRefused(ErrorCode.SELF_REVIEW, () -> board.planner("me").approve("a", null));

    assertThat(board.planner("reviewer").reject("a", "No tests").attempts()).isZero();
    assertThat(board.worker("me").claimNext().brief().earlierAttempts())
        .extracting(Brief.Note::text)
        .containsExactly("No tests");
    board.submit("a", "me", COMMIT);
    Outcome approved = board.planner("reviewer").approve("a", null);

    assertThat(approved.madeReady()).containsExactly("b");
    assertThat(approved.task().submission())
        .returns("me", Submission::agentId)
        .returns("reviewer", Submission::approvedBy);
  }

  @Test
  void recoverHasFourOutcomes() {
    Board board =
        boardOf(
            Stream.of(Recovery.values())
                .map(outcome -> task(outcome.name()).maxAttempts(1))
                .toArray(TaskSpec.Builder[]::new));
    List<Status> reached = new ArrayList<>();
    for (Recovery outcome : Recovery.values()) {
      assertRefused(
          ErrorCode.ILLEGAL_TRANSITION,
          () -> board.planner().recover(outcome.name(), outcome, NOTHING));
      board.claim(outcome.name(), "me");
      assertRefused(
          ErrorCode.ILLEGAL_TRANSITION,
          () -> board.planner().recover(outcome.name(), outcome, NOTHING));
      board.worker("me").fail(outcome.name(), "red");
      reached.add(board.planner().recover(outcome.name(), outcome, NOTHING).task().status());
    }

    assertThat(reached)
        .containsExactly(Status.OPEN, Status.SUBMITTED, Status.BLOCKED, Status.CANCELLED);
    assertThat(board.status("RETRY").attempts()).isZero();
    assertThat(board.status("COMPLETED").submission().agentId()).isEqualTo("me");
  }

  @Test
  void recoverAllTakesFailedAndExpiredTasksOrNone() {
    Board board =
        boardOf(
            task("a").maxAttempts(1),
            task("b").onExpiry(OnExpiry.HOLD).criteria(List.of(Criterion.of("c", "Green"))),
            task("blocked"),
            task("reopens"));
    List.of("a", "b", "reopens").forEach(id -> board.claim(id, "for " + id));
    board.worker("for a").fail("a", "red");
    board.worker("me").block("blocked", "Needs a key");
    clock.advance(LEASE);

    assertRefused(
        ErrorCode.EVIDENCE_MISSING, () -> board.planner().recoverAll(Recovery.COMPLETED, NOTHING));
    assertThat(board.planner().recoverAll(Recovery.RETRY, NOTHING))
        .extracting(outcome -> outcome.task().id())
        .containsExactly("a", "b");
    assertThat(board.planner().unblock("blocked", "Here it is").isReady()).isTrue();
  }

  @Test
  void whoeverRecoveredWorkCannotApproveIt() {
    Board board = boardOf(task("a").review(true).maxAttempts(1));
    board.claim("a", "me");
    board.worker("me").fail("a", "red");

    assertThat(board.planner("lead").recover("a", Recovery.COMPLETED, NOTHING).task().status())
        .isEqualTo(Status.IN_REVIEW);
    assertRefused(ErrorCode.SELF_REVIEW, () -> board.planner("lead").approve("a", null));
  }

  @Test
  void summaryShowsSharesAndWhatNeedsAPerson() throws IOException {
    Board board =
        open(
            builder()
                .tasksFile(
                    tasksFile(
                        "[{'id':'x','title':'X','depends_on':['y']},{'id':'y','title':'Y','depends_on':['x']},{'id':'z','title':'Z','depends_on':['ghost']}]")));
    add(
        board,
        task("done").rewardShares(7),
        task("held"),
        task("next", "held"),
        task("stuck"),
        task("b", "stuck"),
        task("c", "b", "done"));
    finish(board, "done", "me");
    board.claim("held", "me");
    board.worker("you").block("stuck", "Needs a key");

    Summary summary = board.queries().summary();

    assertThat(summary)
        .returns(9, Summary::total)
        .returns(0, Summary::ready)
        .returns(15L, Summary::totalShares)
        .returns(7L, Summary::earnedShares);
    assertThat(summary.earnings()).singleElement().returns("me", Summary.Earnings::agentId);
    assertThat(ids(summary.needsAttention())).containsExactly("stuck", "x", "y", "z");
    assertThat(summary.stranded())
        .extracting(task -> task.taskId() + " " + task.cause())
        .containsExactly("b blocked", "c blocked", "x cycle", "y cycle", "z missing");
    assertThat(board.queries().criticalPath()).containsExactly("stuck", "b", "c");
  }

  @Test
  void searchAndHistoryArePaged() {
    Board board =
        boardOf(
            IntStream.range(10, 55)
                .mapToObj(
                    i ->
                        task("t" + i)
                            .labels(List.of(i % 2 == 0 ? "even" : "odd"))
                            .description("The PARSER"))
                .toArray(TaskSpec.Builder[]::new));
    TaskFilter filter =
        TaskFilter.builder().query("parser do").label("even").status(Status.OPEN).build();
    finish(board, "t10", "me");

    Page<Task> first = board.queries().search(filter, PageRequest.first());
    Page<Task> rest = board.queries().search(filter, PageRequest.first(2).at(first.nextCursor()));
    Page<Event> newest = board.queries().history("t10", PageRequest.first(2));

    assertThat(first.items()).hasSize(20);
    assertThat(ids(rest.items())).containsExactly("t52", "t54");
    assertThat(rest.nextCursor()).isNull();
    assertThat(newest.items())
        .extracting(Event::type)
        .containsExactly(EventType.SUBMITTED, EventType.CLAIMED);
    assertThat(board.queries().history("t10", PageRequest.first().at(newest.nextCursor())).items())
        .extracting(Event::type)
        .containsExactly(EventType.ADDED);
    assertRefused(
        ErrorCode.INVALID_INPUT,
        () -> board.queries().history("t10", PageRequest.first().at("x")),
        "cursor");
  }

  @Test
  void editCannotCloseACycleThroughASubmittedTask() {
    Board board = boardOf();
    String snapshot =
"""
{"format": "taskboard-snapshot", "version": 1, "tasks": [
  {"definition": {"id": "a", "title": "A"}},
  {"definition": {"id": "b", "title": "B", "depends_on": ["a"]},
   "state": {"status": "submitted", "agent_id": "import"}}]}
""";
    board.admin().restore(new ByteArrayInputStream(snapshot.getBytes(UTF_8)));

    assertRefused(
        ErrorCode.DEPENDENCY_CYCLE,
        () -> board.planner().updateTask("a", spec -> spec.dependsOn(List.of("b"))),
        "a -> b -> a");
  }
}
