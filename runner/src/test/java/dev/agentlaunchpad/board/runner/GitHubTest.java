package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.runner.internal.forge.Forge;
import dev.agentlaunchpad.board.runner.internal.forge.ForgeAddress;
import dev.agentlaunchpad.board.runner.internal.forge.ForgeException;
import dev.agentlaunchpad.board.runner.internal.forge.GitHub;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequest;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.ChangeRequest;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.Ci;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.LineComment;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.Mergeability;
import dev.agentlaunchpad.board.runner.internal.process.Slot;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The forge's calls through the real gh. The stand-in has a branch "work" to open one from. */
@Tag("slow")
class GitHubTest extends OnAProject {
  private GitHubStandIn github;
  private Slot slot;
  private Forge forge;
  private String head;

  @BeforeEach
  void startStandIn() throws Exception {
    head = sh("git switch -qc work; echo work >shared; git commit -qam Work; git rev-parse HEAD");
    sh("git switch -q main");
    github = new GitHubStandIn(this);
    slot = Slot.tryTake(Files.createDirectory(folder.resolve("slot")));
    forge = forgeAt(GitHubStandIn.URL);
  }

  @AfterEach
  void stopStandIn() throws Exception {
    try (GitHubStandIn unusedServer = github;
        Slot unusedSlot = slot) {}
  }

  @Test
  void whatCannotWorkIsRefusedWithTheFix() throws Exception {
    assertThatCode(forge::checkAccess).doesNotThrowAnyException();
    assertRefused(() -> forgeAt("http://github.localhost/team/other").checkAccess(), "team/other");
    set("{'viewerPermission': null}");
    assertThatCode(forge::checkAccess).as("an app's token").doesNotThrowAnyException();
    set("{'viewerPermission': 'TRIAGE'}");
    assertRefused(() -> forge.checkAccess(), "Ask for write access");
    set("{'isArchived': true}");
    assertRefused(() -> forge.checkAccess(), "Unarchive");
    variables.put("GH_TOKEN", "expired");
    assertRefused(() -> forgeAt(GitHubStandIn.URL).checkAccess(), "gh auth login");
    variables.remove("GH_TOKEN");
    assertRefused(
        () -> forgeAt(GitHubStandIn.URL).checkAccess(), "not logged in. Run: gh auth login");
    variables.put("PATH", folder.toString());
    assertRefused(() -> forgeAt(GitHubStandIn.URL).checkAccess(), "Install it");
  }

  @Test
  void textArrivesAsItWasGiven() throws Exception {
    String text = "@file {owner} \"$(id)\" \\ --flag é😀\n\nend";
    variables.putAll(Map.of("GH_FORCE_TTY", "80", "CLICOLOR_FORCE", "1", "GH_DEBUG", "api"));
    forge = forgeAt(GitHubStandIn.URL);
    forge.open("work", "main", text, "Old");
    assertThat(github.pulls().get(0).string("title")).isEqualTo(text);
    forge.edit(1, "New", text.repeat(1000));
    assertThat(github.pulls().get(0).string("body")).isEqualTo(text.repeat(1000));
    assertThat(forge.find(text, "main")).isEmpty();
  }

  @Test
  void findingPrefersTheOpenOneOfTheRepositoryItself() throws Exception {
    set("{'pageSize': 1}");
    github.call("open", "{'headRefName': 'work', 'state': 'CLOSED'}");
    open();
    github.call("open", "{'headRefName': 'work', 'state': 'CLOSED'}");
    github.call("open", "{'headRefName': 'work', 'isCrossRepository': true}");
    assertThat(forge.find("work", "main")).map(PullRequest::number).contains(2L);
    assertThat(forge.close(2).state()).isEqualTo(PullRequest.State.CLOSED);
    sh("git push -q origin :work");
    assertThat(forge.find("work", "main")).map(PullRequest::number).contains(3L);
  }

  @Test
  void aLostReplyOpensNoSecond() throws Exception {
    github.call("fault", "{'on': 'createPullRequest'}");
    assertUnavailable(() -> forge.open("work", "main", "Work", ""));
    assertThat(forge.find("work", "main")).map(PullRequest::head).contains(head);
    assertRefused(() -> forge.open("work", "main", "Work", ""), "already exists");
  }

  @Test
  void aLimitOrAnOutageSaysHowLongToWait() throws Exception {
    String primary =
        "{'status': 200, 'body': {'errors': [{'type': 'RATE_LIMITED', 'message': 'API rate limit exceeded'}]}, 'headers': {'x-ratelimit-remaining': 0, 'x-ratelimit-reset': %d}}";
    assertThat(waitAfter(primary.formatted(Instant.now().getEpochSecond() + 900)))
        .isBetween(Duration.ofMinutes(13), Duration.ofMinutes(15));
    String secondary = "{'status': 403, 'body': {'message': 'You hit a secondary rate limit'}";
    assertThat(waitAfter(secondary + ", 'headers': {'retry-after': 7}}")).hasSeconds(7);
    assertThat(waitAfter(secondary + "}")).hasMinutes(1);
    assertThat(waitAfter("{'status': 502, 'body': '<html>'}")).isZero();
    assertThat(waitAfter("{'status': 200, 'body': {'errors': [{'message': 'Oops'}]}}")).isZero();
  }

  @Test
  void aRequiredCheckThatHasNotStartedIsPending() throws Exception {
    open();
    assertThat(status().ci()).isEqualTo(Ci.NONE);
    set("{'required': ['build']}");
    assertThat(status().ci()).isEqualTo(Ci.PENDING);
    assertThat(status().needsReview()).isFalse();
    check("status", "'context': 'build', 'state': 'SUCCESS'");
    set(
        "{'rules': [{'parameters': null}, {'parameters': {'__typename': 'RequiredStatusChecksParameters', 'requiredStatusChecks': [{'context': 'lint'}]}}], 'pageSize': 1}");
    assertThat(status().ci()).isEqualTo(Ci.PENDING);
    check("checkRun", "'name': 'lint', 'conclusion': 'SKIPPED'");
    assertThat(status().ci()).isEqualTo(Ci.PASSED);
  }

  @Test
  void failuresOfBothKindsComeWithTheirWords() throws Exception {
    open();
    set("{'pageSize': 1}");
    check("status", "'context': 'slow', 'state': 'PENDING'");
    check("status", "'context': 'old', 'state': 'ERROR', 'description': 'No', 'targetUrl': 'ci:1'");
    check(
        "checkRun",
        "'name': 'unit', 'conclusion': 'FAILURE', 'summary': '1 of 9', 'annotations': [{'path': 'a.c', 'message': 'Off by one', 'location': {'start': {'line': 3}}}]");
    check("checkRun", "'name': 'unit', 'conclusion': 'SUCCESS', 'workflow': 'Other'");
    PullRequestStatus status = status();
    assertThat(status.ci()).isEqualTo(Ci.FAILED);
    assertThat(status.failures())
        .isEqualTo("old: ERROR\nNo\nci:1\n\nunit: FAILURE\n1 of 9\na.c:3: Off by one");
  }

  @Test
  void onlyTheLatestRunOfACheckCounts() throws Exception {
    open();
    String run = "'name': 'unit', 'conclusion': '%s', 'startedAt': '2026-01-01T00:0%d:00Z'";
    check("checkRun", run.formatted("SUCCESS", 2));
    check("checkRun", run.formatted("CANCELLED", 1));
    assertThat(status().ci()).isEqualTo(Ci.PASSED);
    check("checkRun", "'name': 'unit'");
    assertThat(status().ci()).isEqualTo(Ci.PENDING);
  }

  @Test
  void mergeabilityFollowsTheBase() throws Exception {
    open();
    assertThat(status().mergeability()).isEqualTo(Mergeability.MERGEABLE);
    set("{'strict': true}");
    commit("touch other");
    sh("git push -q origin main");
    assertThat(status().mergeability()).isEqualTo(Mergeability.BEHIND);
    commit("echo person >shared");
    sh("git push -q origin main");
    assertThat(status().mergeability()).isEqualTo(Mergeability.CONFLICTING);
  }

  @Test
  void aMergeWaitsUntilGitHubHasCaughtUp() throws Exception {
    open();
    set("{'isLazy': true}");
    assertThat(status().mergeability()).isEqualTo(Mergeability.UNKNOWN);
    commit("touch other");
    sh("git push -q origin main");
    assertUnavailable(() -> forge.merge(1, head, "Subject", ""));
    github.call(
        "fault",
        "{'on': 'mergePullRequest', 'status': 200, 'body': {'errors': [{'type': 'UNPROCESSABLE', 'message': 'Base branch was modified.'}]}}");
    assertUnavailable(() -> forge.merge(1, head, "Subject", ""));
    forge.merge(1, head, "Subject", "");
  }

  @Test
  void onlyAWritersLatestVerdictAsksForChanges() throws Exception {
    open();
    set("{'pageSize': 1}");
    String asks = "{'number': 1, 'state': 'CHANGES_REQUESTED', ";
    github.call("review", asks + "'login': 'stranger', 'authorCanPushToRepository': false}");
    github.call("review", asks + "'login': 'bo'}");
    github.call("review", "{'number': 1, 'state': 'APPROVED', 'login': 'bo'}");
    assertThat(status().needsReview()).isFalse();
    github.call(
        "review",
        asks
            + "'login': 'ann', 'body': 'Nearly', 'comments': [{'path': 'shared', 'originalLine': 1, 'body': 'Rename'}, {'path': 'shared', 'body': 'Split'}]}");
    List<LineComment> comments =
        List.of(new LineComment("shared", 1, "Rename"), new LineComment("shared", 0, "Split"));
    PullRequestStatus status = status();
    assertThat(status.needsReview()).isTrue();
    assertThat(status.changeRequests())
        .containsExactly(new ChangeRequest("ann", head, "Nearly", comments));
  }

  @Test
  void anAdministratorMergesOnlyWhatTheRulesAllow() throws Exception {
    open();
    for (String obstacle : List.of("needsApproval", "isMergeQueueEnabled")) {
      set("{'" + obstacle + "': true}");
      assertRefused(() -> forge.merge(1, head, "Subject", "Body"), "merge");
      set("{'" + obstacle + "': false}");
    }
    assertRefused(
        () -> forge.merge(1, "0".repeat(40), "Subject", "Body"), "Head branch was modified");
    String commit = forge.merge(1, head, "Subject", "Body");
    assertThat(sh("git -C $T/origin.git log -1 --format='%H %B' main"))
        .isEqualTo(commit + " Subject\n\nBody");
    assertThat(github.pulls().get(0).string("mergeMethod")).isEqualTo("SQUASH");
    assertThat(status().pullRequest().mergeCommit()).isEqualTo(commit);
  }

  @Test
  void theMergeTakesAStyleThatSettingsAndRulesAllow() throws Exception {
    open();
    set(
        "{'squashMergeAllowed': false, 'rules': [{'parameters': {'__typename': 'PullRequestParameters', 'allowedMergeMethods': ['SQUASH', 'MERGE']}}]}");
    forge.merge(1, head, "Subject", "Body");
    assertThat(github.pulls().get(0).string("mergeMethod")).isEqualTo("MERGE");
  }

  @Test
  void oneThatDoesNotExistIsLeftOut() throws Exception {
    open();
    assertThat(forge.statuses(Set.of(1L, 9L))).hasSize(1);
    assertRefused(() -> forge.close(9), "no pull request 9");
  }

  @Test
  void aPollOfAHundredCostsFourPoints() throws Exception {
    check("status", "'context': 'build', 'state': 'SUCCESS'");
    for (int i = 0; i < 100; i++) {
      open();
    }
    Set<Long> all = LongStream.rangeClosed(1, 100).boxed().collect(Collectors.toSet());
    assertThat(forge.statuses(all)).hasSize(100).allMatch(it -> it.ci() == Ci.PASSED);
    Fields usage = github.usage();
    assertThat(List.of(usage.required("queries"), usage.required("points"))).containsOnly(4L);
  }

  private Forge forgeAt(String url) {
    return new GitHub(ForgeAddress.of(url), slot, variables);
  }

  private void set(String json) throws Exception {
    github.call("set", json);
  }

  private void open() throws Exception {
    github.call("open", "{'headRefName': 'work'}");
  }

  private void check(String kind, String fields) throws Exception {
    github.call(kind, "{'commit': '" + head + "', " + fields + "}");
  }

  private PullRequestStatus status() throws Exception {
    return forge.statuses(Set.of(1L)).get(0);
  }

  private Duration waitAfter(String fault) throws Exception {
    github.call("fault", fault);
    Duration wait = failureOf(() -> forge.statuses(Set.of(1L))).retryAfter();
    assertThat(wait).isNotNull();
    return wait;
  }

  private static ForgeException failureOf(ThrowingCallable call) {
    return assertThatExceptionOfType(ForgeException.class).isThrownBy(call).actual();
  }

  private static void assertUnavailable(ThrowingCallable call) {
    assertThat(failureOf(call).retryAfter()).isNotNull();
  }

  private static void assertRefused(ThrowingCallable call, String words) {
    ForgeException failure = failureOf(call);
    assertThat(failure.retryAfter()).isNull();
    assertThat(failure.reason()).contains(words);
  }
}
