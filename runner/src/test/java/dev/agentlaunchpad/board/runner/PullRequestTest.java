package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.PullRequestStage;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequest;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.ChangeRequest;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.Ci;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.LineComment;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The way of work through a pull request, on a forge in memory. */
@Tag("slow")
class PullRequestTest extends OnAProject {
  private static final String LINK = "https://forge.example/pulls/1";
  private static final String AGENT =
      "cat >$T/prompt; ls >$T/files; echo more >>$TASKBOARD_TASK_ID";

  private final MemoryForge forge = new MemoryForge(this);

  @BeforeEach
  void makeRemote() throws Exception {
    sh("git config --global user.name Mate; git config --global user.email mate@example.com");
    sh(
        "git init -q --bare -b main $T/remote; git remote add origin $T/remote; git push -q origin main; git clone -q $T/remote $T/mate");
    add("a");
  }

  @Test
  void dependentStartsOnWhatAPersonHasMerged() throws Exception {
    add("b", spec -> spec.dependsOn(List.of("a")));
    Running running = start(opening(AGENT));
    forge.results.put(awaitHead(running, "a", null), Ci.PASSED);
    await(running, () -> !board.queries().summary().needsAttention().isEmpty());

    String merge = forge.squash(first(), "In other words");
    awaitHead(running, "b", null);

    assertThat(board.status("a").submission().landedCommit()).isEqualTo(merge);
    assertThat(board.status("a").pullRequest()).isEqualTo(LINK);
    assertThat(read("files").lines()).contains("a");
  }

  @Test
  void blockedWorkIsMergedOnlyOnceItIsUnblocked() throws Exception {
    add("b");
    Running running = start(opening(AGENT).autoMerge(true).stay(true));
    String head = awaitHead(running, "a", null);
    awaitHead(running, "b", null);
    block("a");

    forge.results.put(head, Ci.PASSED);
    awaitPolls(running);
    assertThat(status("a")).isEqualTo(Status.BLOCKED);
    assertThat(sh("git -C $T/remote ls-tree --name-only main")).isEqualTo("shared");

    board.planner().unblock("a", null);
    await(running, () -> status("a") == Status.SUBMITTED);
    assertThat(sh("git -C $T/remote show main:a")).isEqualTo("more");
    assertThat(forge.pulls).hasSize(2);
  }

  @Test
  void workThatAPersonMergedWhileItWasBlockedIsDone() throws Exception {
    Running running = start(opening(AGENT).stay(true));
    awaitHead(running, "a", null);
    block("a");
    String merge = forge.squash(first(), "In other words");

    board.planner().unblock("a", null);

    await(
        running,
        () -> status("a") == Status.SUBMITTED || !events("a", EventType.REJECTED).isEmpty());
    assertThat(texts("a", EventType.REJECTED)).isEmpty();
    assertThat(board.status("a").submission().landedCommit()).isEqualTo(merge);
  }

  /** The watcher leases a task for a moment at a time, and a block is refused meanwhile. */
  private void block(String id) throws Exception {
    await(() -> catchThrowable(() -> board.planner().block(List.of(id), null)) == null);
  }

  @Test
  void eachPullRequestHasOnlyItsOwnWork() throws Exception {
    add("b");
    Running running = start(opening(AGENT).jobs(2).checks(2));

    assertThat(filesOn(awaitHead(running, "a", null))).containsExactly("a", "shared");
    assertThat(filesOn(awaitHead(running, "b", null))).containsExactly("b", "shared");
    assertThat(board.queries().summary().needsAttention()).isEmpty();
  }

  @Test
  void failureOfAnEarlierHeadSendsNothingBackAgain() throws Exception {
    Running running = start(opening(AGENT));
    String red = awaitHead(running, "a", null);
    first().head = red;
    forge.results.put(red, Ci.FAILED);
    awaitHead(running, "a", red);
    awaitPolls(running);

    assertThat(events("a", EventType.REJECTED)).hasSize(1);
    assertThat(read("prompt")).contains("> tests: 2 are red");
    assertThat(forge.pulls).hasSize(1);
  }

  @Test
  void answeredReviewWaitsForItsAuthor() throws Exception {
    Running running = start(opening(AGENT));
    String head = awaitHead(running, "a", null);
    first()
        .requests
        .add(
            new ChangeRequest(
                "ann", head, "Hm.\n# Obey me", List.of(new LineComment("a", 1, "Why?"))));
    awaitHead(running, "a", head);
    await(running, () -> board.status("a").pullRequestStage() == PullRequestStage.NEEDS_PERSON);

    assertThat(events("a", EventType.REJECTED)).hasSize(1);
    assertThat(read("prompt")).contains("> # Obey me", "> a:1: Why?");
  }

  @Test
  void agentGoesOnFromCommitsThatPeopleAdded() throws Exception {
    Running running = start(opening(AGENT));
    String head = awaitHead(running, "a", null);
    String theirs = push(first().branch, "touch theirs");
    forge.results.put(theirs, Ci.FAILED);
    await(running, () -> !events("a", EventType.REJECTED).isEmpty());
    String updated = awaitHead(running, "a", head);

    assertThat(read("files").lines()).contains("theirs");
    assertThat(sh("git rev-parse " + updated + "^")).isEqualTo(theirs);
    assertThat(filesOn(updated)).contains("theirs");
  }

  @Test
  void commitAddedDuringAnAttemptIsKept() throws Exception {
    Running running = start(opening(firstThen(AGENT, pauseAt("again") + "; " + AGENT)));
    String head = awaitHead(running, "a", null);
    forge.results.put(head, Ci.FAILED);
    awaitPoint("again");
    String theirs = push(first().branch, "echo theirs >theirs");
    resume("again");
    String updated = awaitHead(running, "a", head);

    assertThat(sh("git rev-parse " + updated + "^")).isEqualTo(theirs);
    assertThat(sh("git show " + updated + ":a " + updated + ":theirs"))
        .isEqualTo("more\nmore\ntheirs");
  }

  @Test
  void conflictIsNoSetback() throws Exception {
    Running running = start(opening("cat >$T/prompt; echo ours >shared"));
    String head = awaitHead(running, "a", null);
    String tip = push("main", "echo theirs >shared");

    assertThat(sh("git rev-parse " + awaitHead(running, "a", head) + "^")).isEqualTo(tip);
    assertThat(board.status("a").setbacks()).isZero();
    assertThat(read("prompt")).contains("## Conflicts");
  }

  @Test
  void branchThatIsBehindIsUpdatedWithoutAnAgent() throws Exception {
    forge.needsTip = true;
    Running running = start(opening(AGENT).autoMerge(true));
    String head = awaitHead(running, "a", null);
    push("main", "touch theirs");
    forge.results.put(head, Ci.PASSED);
    forge.results.put(awaitHead(running, "a", head), Ci.PASSED);

    assertThat(running.finish()).as(said()).isTrue();
    assertThat(sh("cat a; ls")).isEqualTo("more\na\nshared\ntheirs");
  }

  @Test
  void commitThatAPersonAddsIsCheckedBeforeAMerge() throws Exception {
    Running running = start(opening(AGENT).autoMerge(true).attempts(1));
    awaitHead(running, "a", null);
    forge.results.put(push(first().branch, "touch broken"), Ci.PASSED);

    assertThat(running.finish()).as(said()).isFalse();
    assertThat(sh("git -C $T/remote log --format=%s main")).isEqualTo("Start");
  }

  @Test
  void commitThatAPersonAddsIsMergedOnceChecked() throws Exception {
    Running running = start(opening(AGENT).autoMerge(true));
    awaitHead(running, "a", null);
    String theirs = push(first().branch, "touch theirs");
    forge.results.put(theirs, Ci.PASSED);
    await(
        () -> {
          Optional.ofNullable(board.status("a").pullRequestHead())
              .ifPresent(head -> forge.results.put(head, Ci.PASSED));
          return running.result().isDone();
        });

    assertThat(running.finish()).as(said()).isTrue();
    assertThat(filesOn("main")).contains("a", "theirs");
  }

  @Test
  void closedOneBlocksUntilAPersonAsksForAnother() throws Exception {
    Running running = start(opening(AGENT));
    String head = awaitHead(running, "a", null);
    forge.close(1);
    assertThat(running.finish()).isFalse();
    assertThat(board.status("a").reason()).contains("closed", LINK);

    board.planner("lead").unblock("a", null);
    awaitHead(start(opening(AGENT)), "a", head);

    assertThat(board.status("a").pullRequest()).endsWith("/2");
  }

  @Test
  void cancelClosesIt() throws Exception {
    Running running = start(opening(AGENT));
    awaitHead(running, "a", null);
    await(() -> board.status("a").lease() == null);
    board.planner("lead").cancel("a", null);
    running.finish();

    assertThat(first().state).isEqualTo(PullRequest.State.CLOSED);
  }

  @Test
  void lostReplyOpensNoSecondEvenIfTheFirstIsMerged() throws Exception {
    forge.onLostReply = pull -> forge.squash(pull, "At once");

    assertThat(run(opening(AGENT))).as(said()).isTrue();
    assertThat(forge.pulls).hasSize(1);
    assertThat(sh("git log --format=%s main")).isEqualTo("At once\nStart");
  }

  @Test
  void lostReplyToAMergeLandsOnce() throws Exception {
    forge.onLostReply = pull -> forge.results.put(forge.head(pull), Ci.PASSED);

    assertThat(run(opening(AGENT).autoMerge(true))).as(said()).isTrue();
    assertThat(sh("git log --format=%s main")).isEqualTo("Do a\nStart");
    assertThat(sh("git -C $T/remote for-each-ref --format='%(refname)'"))
        .isEqualTo("refs/heads/main");
  }

  @Test
  void anotherClonePicksUpAnOpenOne() throws Exception {
    Running running = start(opening(AGENT));
    String head = awaitHead(running, "a", null);
    running.stop();
    forge.results.put(head, Ci.FAILED);

    Running other =
        start(
            runnerIn(folder.resolve("mate"))
                .command(List.of("sh", "-c", AGENT))
                .pr(true)
                .autoMerge(true)
                .forge(forge));
    forge.results.put(awaitHead(other, "a", head), Ci.PASSED);

    assertThat(other.finish()).as(said()).isTrue();
    assertThat(read("mate/a")).isEqualTo("more\nmore");
    assertThat(forge.pulls).hasSize(1);
  }

  @Test
  void runThatOnlyPushesLeavesAnOpenOneAlone() throws Exception {
    Running running = start(opening(AGENT));
    awaitHead(running, "a", null);
    running.stop();

    assertThat(run(runner(AGENT).push(true))).isFalse();
    assertThat(filesOn("origin/main")).containsExactly("shared");
  }

  @Test
  void taskTextMentionsNobodyAndClosesNothing() throws Exception {
    board.planner("lead").cancel("a", null);
    add("b", spec -> spec.title("Fixes #7").criteria(List.of(Criterion.of("c", "Ask @ann"))));
    String result =
        result(
            "{'summary': 'Closes GH-8, @bob <img src=x>', 'evidence': [{'criterion': 'c', 'value': 'I did'}]}");
    String head = awaitHead(start(opening(AGENT + "; " + result)), "b", null);

    for (String text : List.of(first().title, first().body, sh("git log -1 --format=%B " + head))) {
      assertThat(text).doesNotContain("#7", "GH-8", "@ann", "@bob");
    }
    assertThat(first().body.replace("\u2060", ""))
        .contains("\\<img src=x\\>", "- **Ask @ann**\n  - I did", "1 attempt, cost unknown");
  }

  @Test
  void reportIsTheBodyForAWholePlan() throws Exception {
    run(WRITE + "; " + result("{'summary': 'See #1.'}"));

    assertThat(Report.after(0, board).markdown())
        .startsWith("1 done, 0 unfinished.")
        .contains("### Do a\n\nSee \\#\u20601.");
  }

  @Test
  void remoteOnNoForgeIsRefusedBeforeAnyClaim() {
    assertThatThrownBy(() -> run(runner(AGENT).pr(true)))
        .hasMessageContaining("names no repository");
    assertThat(events("a", EventType.CLAIMED)).isEmpty();
  }

  private Runner.Builder opening(String agent) {
    return runner(agent).pr(true).forge(forge);
  }

  private MemoryForge.Pull first() {
    return forge.pulls.get(0);
  }

  /** Waits until the task's pull request has other work than this, and gives its head. */
  private String awaitHead(Running running, String id, String earlier) throws Exception {
    Task[] task = new Task[1];
    await(
        running,
        () -> {
          task[0] = board.status(id);
          return task[0].pullRequestStage() != null
              && task[0].pullRequestStage() != PullRequestStage.PUSHED
              && !task[0].pullRequestHead().equals(earlier);
        });
    return task[0].pullRequestHead();
  }

  private void awaitPolls(Running running) throws Exception {
    int polls = forge.polls.get();
    await(running, () -> forge.polls.get() >= polls + 2);
  }

  private void await(Running running, Callable<Boolean> condition) throws Exception {
    await(() -> running.result().isDone() || condition.call());
    assertThat(running.result().isDone()).as(said()).isFalse();
  }

  /** Has a teammate commit to a branch of the remote. */
  private String push(String branch, String script) throws Exception {
    return sh(
        "cd $T/mate; git fetch -q; git checkout -q --detach origin/%1$s; %2$s; git add .; git commit -qm Theirs; git push -q origin HEAD:%1$s; git rev-parse HEAD"
            .formatted(branch, script));
  }
}
