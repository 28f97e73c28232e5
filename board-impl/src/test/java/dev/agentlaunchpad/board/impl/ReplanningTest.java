package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Brief;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Redo;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskEdit;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.Worker;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Plans that change under way. */
class ReplanningTest extends OnEveryStore {
  private static TaskSpec part(String title, String... dependencies) {
    return TaskSpec.builder(title).dependsOn(List.of(dependencies)).build();
  }

  private Board fromFile(String json) throws IOException {
    return open(builder().tasksFile(tasksFile(json)));
  }

  @Test
  void splitAddsChildrenThatInheritAllButShares() throws IOException {
    Board board =
        fromFile(
            "[{'id':'big','title':'Big','description':'All of it','priority':1,'reward_shares':90,'review':true,'labels':['x'],'dedupe_key':'k'}]");
    board.claim("big", "me");
    board.worker("me").addGates("big", Set.of(Gate.LAND), "main");

    List<Task> children = board.worker("me").split("big", List.of(part("One"), part("Two", "#1")));

    assertThat(children.get(1).spec().toFields())
        .isEqualTo(
            Map.of(
                "id",
                "T2",
                "title",
                "Two",
                "priority",
                1,
                "reward_shares",
                0L,
                "depends_on",
                List.of("T1"),
                "labels",
                List.of("x"),
                "review",
                true,
                "parent",
                "big"));
    assertThat(boardOf().status("T1"))
        .extracting(Task::gates, Task::target)
        .containsExactly(List.of(Gate.REVIEW, Gate.LAND), "main");
    assertThat(board.status("big"))
        .extracting(Task::lease, Task::attempts, Task::isReady)
        .containsExactly(null, 0, false);
    assertThat(board.queries().summary().totalShares()).isEqualTo(90);
    assertThat(board.queries().brief("T1").parent().description()).isEqualTo("All of it");
  }

  @Test
  void taskThatWasSplitComesBackToBeFinished() {
    Board board = boardOf(task("big"));
    board.claim("big", "me");
    board.worker("me").split("big", List.of(part("One")));

    finish(board, "T1", "me");

    assertThat(board.worker("me").claimNext().brief().dependencies())
        .extracting(Brief.Dependency::id)
        .containsExactly("T1");
  }

  @Test
  void badSplitChangesNothing() {
    Board board = open(builder().hopLimit(1));
    boardOf(task("big"), task("other"));
    board.claim("big", "me");
    Worker me = board.worker("me");

    assertRefused(
        ErrorCode.INVALID_INPUT,
        () -> me.split("big", Collections.nCopies(21, part("Many"))),
        "20");
    assertRefused(
        ErrorCode.INVALID_INPUT,
        () -> me.split("big", List.of(TaskSpec.builder("Paid").rewardShares(9).build())),
        "reward_shares");
    assertRefused(
        ErrorCode.INVALID_INPUT, () -> me.split("big", List.of(part("One", "other"))), "#1");
    assertRefused(
        ErrorCode.DEPENDENCY_CYCLE,
        () -> me.split("big", List.of(part("One", "#2"), part("Two", "#1"))));
    assertRefused(
        ErrorCode.NOT_CLAIMED, () -> board.worker("you").split("big", List.of(part("One"))));
    me.split("big", List.of(part("One")));
    board.claim("T1", "me");
    assertRefused(ErrorCode.HOP_LIMIT, () -> me.split("T1", List.of(part("Deeper"))));
    assertThat(ids(board.queries().tasks())).containsExactly("T1", "big", "other");
  }

  @Test
  void filedTaskWaitsForAPlannerAndEarnsNothingUntilOneSaysSo() {
    Board board = boardOf(task("a"));
    assertRefused(ErrorCode.NOT_CLAIMED, () -> board.worker("me").fileTask("Bug", null));
    board.claim("a", "me");

    Task filed = board.worker("me").fileTask("Bug", "It crashes");

    assertThat(filed)
        .extracting(Task::status, task -> task.spec().replyTo(), task -> task.spec().rewardShares())
        .containsExactly(Status.BLOCKED, "a", 0L);
    assertThat(history(board, "a")).endsWith(EventType.FILED);
    assertThat(
            board.planner().updateTask(filed.id(), spec -> spec.priority(1)).spec().rewardShares())
        .isZero();
    assertThat(
            board
                .planner()
                .updateTask(filed.id(), spec -> spec.rewardShares(1))
                .spec()
                .rewardShares())
        .isEqualTo(1);
    assertThat(board.planner().unblock(filed.id(), null).isReady()).isTrue();
  }

  @Test
  void awaitedTaskOutlastsEditsOfTheFileUntilAPlannerRemovesIt() throws IOException {
    Board board =
        fromFile("[{'id':'a','title':'A'},{'id':'b','title':'B'},{'id':'c','title':'C'}]");
    board.claim("a", "me");
    board.worker("me").release("a", "Needs b", List.of("b"));

    tasksFile(
        "[{'id':'a','title':'A','depends_on':['c']},{'id':'b','title':'B'},{'id':'c','title':'C'}]");

    assertThat(board.status("a").blockedBy()).containsExactly("c", "b");
    assertRefused(
        ErrorCode.DEFINED_IN_FILE,
        () ->
            board
                .planner()
                .updateTasks(
                    List.of("a"), TaskEdit.builder().removeDependsOn(List.of("c")).build()));
    board
        .planner()
        .updateTasks(List.of("a"), TaskEdit.builder().removeDependsOn(List.of("b")).build());
    assertThat(board.status("a").blockedBy()).containsExactly("c");
  }

  @Test
  void waitingForACycleOrFinishedWorkIsRefusedAndTheLeaseStays() {
    Board board = boardOf(task("a"), task("after", "a"), task("done"), task("dropped"));
    finish(board, "done", "me");
    board.planner().cancel("dropped", null);
    board.claim("a", "me");
    Worker me = board.worker("me");

    assertRefused(ErrorCode.DEPENDENCY_CYCLE, () -> me.release("a", null, List.of("after")));
    assertRefused(
        ErrorCode.ALREADY_SUBMITTED, () -> me.release("a", null, List.of("done")), "wait_for");
    assertRefused(
        ErrorCode.ILLEGAL_TRANSITION, () -> me.release("a", null, List.of("dropped")), "wait_for");
    assertRefused(
        ErrorCode.TASK_NOT_FOUND, () -> me.release("a", null, List.of("nobody")), "wait_for");
    assertThat(board.status("a").status()).isEqualTo(Status.CLAIMED);
  }

  @Test
  void revokeEndsALeaseAtNoCostInThePlannersName() {
    Board board = boardOf(task("a").maxAttempts(1));
    assertRefused(ErrorCode.NOT_CLAIMED, () -> board.planner("ann").revoke("a", "Hung"));
    board.claim("a", "me");

    assertThat(board.planner("ann").revoke("a", "Hung").isReady()).isTrue();

    assertRefused(ErrorCode.NOT_CLAIMED, () -> board.submit("a", "me", COMMIT));
    assertThat(board.queries().brief("a").earlierAttempts())
        .extracting(Brief.Note::actor, Brief.Note::text)
        .containsExactly(tuple("ann", "Hung"));
  }

  @Test
  void redoRedirectsTheDependentsThatHaveNotStarted() throws IOException {
    Board board =
        fromFile(
            "[{'id':'a','title':'A','reward_shares':5},{'id':'busy','title':'B','depends_on':['a']},{'id':'done','title':'D','depends_on':['a']},{'id':'later','title':'L','depends_on':['a']}]");
    assertRefused(ErrorCode.ILLEGAL_TRANSITION, () -> board.planner().redo("a", "Wrong"));
    finish(board, "a", "me");
    finish(board, "done", "me");
    board.claim("busy", "me");

    Redo redo = board.planner("ann").redo("a", "It never ran");

    assertThat(redo)
        .extracting(Redo::redirected, Redo::alreadyStarted)
        .containsExactly(List.of("later"), List.of("busy", "done"));
    assertThat(board.status("a").status()).isEqualTo(Status.SUBMITTED);
    assertThat(board.status("later").blockedBy()).containsExactly(redo.followUp().id());
    Brief brief = board.queries().brief(redo.followUp().id());
    assertThat(brief.handIn().commitHash()).isEqualTo(COMMIT);
    assertThat(brief.earlierAttempts())
        .extracting(Brief.Note::text)
        .containsExactly("It never ran");
  }

  @Test
  void redoIsRefusedIfItsFollowUpWouldWaitForADependent() throws IOException {
    Board board =
        fromFile(
            "[{'id':'a','title':'A','depends_on':['b']},{'id':'b','title':'B','depends_on':['a']}]");
    board.planner().cancel("a", null);

    assertRefused(ErrorCode.DEPENDENCY_CYCLE, () -> board.planner().redo("a", "Again"));
    assertThat(ids(board.queries().tasks())).containsExactly("a", "b");
  }

  @Test
  void redoHoldsUpWhatWaitedForASubmittedParent() {
    Board board =
        boardOf(
            task("epic"),
            task("one").parent("epic"),
            task("a").parent("one"),
            task("two", "one").parent("epic"),
            task("b").parent("two"));
    finish(board, "a", "me");
    assertThat(ids(board.listTasks())).containsExactly("b");

    Redo redo = board.planner().redo("a", "Wrong");

    assertThat(redo.redirected()).containsExactly("two");
    assertThat(redo.followUp().spec().parent()).isEqualTo("epic");
    assertThat(ids(board.listTasks())).containsExactly(redo.followUp().id());
    finish(board, redo.followUp().id(), "me");
    assertThat(ids(board.listTasks())).containsExactly("b");
  }

  @Test
  void redoIsRefusedBeneathAParentThatIsHandedIn() {
    Board board = boardOf(task("epic").review(true), task("a").parent("epic"));
    finish(board, "a", "me");
    finish(board, "epic", "me");

    assertRefused(
        ErrorCode.ILLEGAL_TRANSITION, () -> board.planner().redo("a", "Wrong"), "Reject it first");
  }

  @Test
  void redoOfCancelledWorkFreesWhatItStrandedForGood() throws IOException {
    Board board = fromFile("[{'id':'a','title':'A'},{'id':'b','title':'B','depends_on':['a']}]");
    board.planner().cancel("a", null);
    String followUp = board.planner().redo("a", "Needed after all").followUp().id();

    tasksFile("[{'id':'a','title':'A'},{'id':'b','title':'Renamed','depends_on':['a']}]");
    finish(board, followUp, "me");

    assertThat(ids(board.listTasks())).containsExactly("b");
  }

  @Test
  void manyTasksAreEditedAllOrNone() {
    Board board = boardOf(task("a"), task("b", "a"), task("held"), task("first"));
    board.claim("held", "me");
    TaskEdit edit =
        TaskEdit.builder()
            .set(Map.of("priority", 1))
            .addDependsOn(List.of("first"))
            .removeDependsOn(List.of("a"))
            .build();

    assertRefused(
        ErrorCode.ALREADY_CLAIMED, () -> board.planner().updateTasks(List.of("a", "held"), edit));
    assertThat(board.status("a").isReady()).isTrue();

    assertThat(board.planner().updateTasks(List.of("a", "b"), edit))
        .extracting(Task::blockedBy)
        .containsOnly(List.of("first"));
  }

  @Test
  void parentIsCancelledWithItsUnfinishedDescendants() {
    Board board =
        boardOf(
            task("epic"),
            task("done").parent("epic"),
            task("story").parent("epic"),
            task("leaf").parent("story"));
    finish(board, "done", "me");
    assertRefused(
        ErrorCode.ALREADY_SUBMITTED,
        () -> board.planner().cancel(List.of("leaf", "done"), null, false));

    List<Task> cancelled = board.planner().cancel(List.of("epic"), "Out of scope", true);

    assertThat(cancelled)
        .extracting(Task::id, Task::status)
        .containsExactly(
            tuple("epic", Status.CANCELLED),
            tuple("story", Status.CANCELLED),
            tuple("leaf", Status.CANCELLED));
  }

  @Test
  void briefGivesItsRoomToWhatHasWords() {
    Board board = boardOf(task("a").review(true));
    String note = "x".repeat(900);
    finish(board, "a", "me");
    board.planner("ann").reject("a", note);
    for (int i = 0; i < 6; i++) {
      board.claim("a", "me");
      board.worker("me").release("a", null);
    }

    assertThat(board.queries().brief("a").earlierAttempts())
        .extracting(Brief.Note::text)
        .containsExactly(note, null, null, null);
  }

  @Test
  void briefOfAPlainTaskHasNoSubstanceEvenAfterAnExpiry() {
    Board board = boardOf(task("first"), task("a", "first"));
    finish(board, "first", "me");
    board.claim("a", "me");
    clock.advance(LEASE);
    assertThat(board.worker("me").take("a", ClaimOptions.none()).brief().hasSubstance()).isFalse();

    board.worker("me").release("a", "Try the other parser");

    assertThat(board.queries().brief("a").hasSubstance()).isTrue();
  }

  @Test
  void holderHearsWhatOthersSaidSinceItsClaim() {
    Board board = boardOf(task("a"));
    board.worker("ann").comment("a", "In the brief");
    board.claim("a", "me");
    board.worker("me").comment("a", "My own");
    board.worker("ann").comment("a", "Use the new API");
    board.worker("me").renew("a");

    assertThat(board.worker("me").newComments("a"))
        .extracting(Brief.Note::text)
        .containsExactly("Use the new API");
  }

  @Test
  void freeTextIsEvidenceButCoversNoCriterion() {
    Board board =
        boardOf(task("plain"), task("strict").criteria(List.of(Criterion.of("c1", "Passes"))));
    List<Evidence> text =
        List.of(Evidence.of(Evidence.Type.VERIFICATION, null, "pytest: 14 passed"));
    board.claim("plain", "me");
    assertThat(board.submit("plain", "me", COMMIT, text).submission().evidence()).isEqualTo(text);

    board.claim("strict", "me");
    assertRefused(
        ErrorCode.EVIDENCE_MISSING, () -> board.submit("strict", "me", COMMIT, text), "c1");
  }

  @Test
  void editIsLoggedWithTheFieldsThatItChanged() {
    Board board = boardOf(task("a"));

    board.planner().updateTask("a", spec -> spec.priority(1).labels(List.of("x")));

    assertThat(board.queries().history("a", PageRequest.first(1)).items())
        .extracting(Event::text)
        .containsExactly("priority, labels");
  }

  @Test
  void cycleOfDependenciesAloneBlamesNoParent() {
    Board board = boardOf(task("a"), task("b", "a"));

    assertRefused(
        ErrorCode.DEPENDENCY_CYCLE,
        () -> board.planner().updateTask("a", spec -> spec.dependsOn(List.of("b"))),
        "Remove one of the dependencies.");
  }

  @Test
  void agentIsToldTheFirstTimeAtWhichAnythingChanges() {
    Board board =
        boardOf(
            task("held"),
            task("soon").retryDelay(Duration.ofSeconds(5)),
            task("late").retryDelay(Duration.ofHours(1)));
    for (String id : List.of("soon", "late")) {
      board.claim(id, "me");
      board.worker("me").fail(id, "Red");
    }
    board.claim("held", "other");

    assertThat(board.worker("me").claimNext().retryAt()).isEqualTo(clock.instant().plusSeconds(5));
  }
}
