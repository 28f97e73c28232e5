package dev.agentlaunchpad.board.runner.internal.forge;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.forge.Gh.Connection;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.ChangeRequest;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.Ci;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.LineComment;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.Mergeability;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What to ask GitHub about a pull request, and what the answer means. */
final class GitHubStatuses {
  static final String PULL_REQUEST = "number url state headRefOid mergeCommit { oid }";

  /** The aliases give a commit status the names of a check run. */
  private static final Connection CHECKS =
      new Connection(
          "StatusCheckRollup",
          "contexts",
          "",
          """
          ... on StatusContext { name: context state title: description detailsUrl: targetUrl }
          ... on CheckRun { id name conclusion title summary detailsUrl startedAt
            checkSuite { workflowRun { event workflow { name } } } }
          """);

  private static final Connection RULES =
      new Connection(
          "Ref",
          "rules",
          "",
          "parameters { ... on RequiredStatusChecksParameters { requiredStatusChecks { context } } }");
  private static final Connection REVIEWS =
      new Connection(
          "PullRequest",
          "latestOpinionatedReviews",
          "writersOnly: true",
          "id state body author { login } commit { oid }");
  private static final Connection COMMENTS =
      new Connection("PullRequestReview", "comments", "", "path originalLine body");
  private static final Connection ANNOTATIONS =
      new Connection("CheckRun", "annotations", "", "path message location { start { line } }");

  static final String STATUS =
      """
      %s %s isDraft mergeable mergeStateStatus reviewDecision
      baseRef { refUpdateRule { requiredStatusCheckContexts } %s }
      statusCheckRollup { commit { oid } %s }
      """
          .formatted(PULL_REQUEST, REVIEWS.page(null), RULES.page(null), CHECKS.page(null));

  private static final Set<String> PASSED = Set.of("SUCCESS", "NEUTRAL", "SKIPPED");
  private static final Set<String> FAILED =
      Set.of("FAILURE", "ERROR", "TIMED_OUT", "CANCELLED", "STARTUP_FAILURE");

  private final Gh gh;

  /** A list within a list would make each poll cost 25 times as much, so it is read once. */
  private final Map<String, List<Fields>> detailsById = new HashMap<>();

  GitHubStatuses(Gh gh) {
    this.gh = gh;
  }

  static PullRequest pullRequest(Fields pull) {
    PullRequest.State state = pull.word("state", PullRequest.State.class);
    String head = pull.string("headRefOid");
    // GitHub makes no commit if someone has pushed the head to the base.
    String merge = requireNonNullElse(pull.at("mergeCommit").optionalString("oid"), head);
    return new PullRequest(
        pull.integer("number", 1, Long.MAX_VALUE),
        pull.string("url"),
        state,
        head,
        state == PullRequest.State.MERGED ? merge : null);
  }

  PullRequestStatus read(Fields pull) throws IOException, InterruptedException {
    PullRequest pullRequest = pullRequest(pull);
    if (pullRequest.state() != PullRequest.State.OPEN) {
      return PullRequestStatus.ended(pullRequest);
    }
    Set<String> awaited = requiredChecks(pull.at("baseRef"));
    Fields rollup = pull.at("statusCheckRollup");
    boolean isOfHead = rollup.at("commit").stringOrEmpty("oid").equals(pullRequest.head());
    Collection<Fields> checks = isOfHead ? latest(gh.all(rollup, CHECKS)) : List.of();
    checks.forEach(check -> awaited.remove(check.stringOrEmpty("name")));
    List<String> failures = new ArrayList<>();
    for (Fields check : checks) {
      if (FAILED.contains(result(check))) {
        failures.add(describe(check));
      } else if (!PASSED.contains(result(check))) {
        awaited.add(check.stringOrEmpty("name"));
      }
    }
    Ci ci = checks.isEmpty() ? Ci.NONE : Ci.PASSED;
    if (!failures.isEmpty()) {
      ci = Ci.FAILED;
    } else if (!awaited.isEmpty() || (rollup.has("id") && !isOfHead)) {
      ci = Ci.PENDING;
    }
    String state = pull.stringOrEmpty("mergeStateStatus");
    // What blocks a pull request besides its checks, such as an open conversation, needs a person.
    boolean needsReview =
        pull.flag("isDraft")
            || Set.of("REVIEW_REQUIRED", "CHANGES_REQUESTED")
                .contains(pull.stringOrEmpty("reviewDecision"))
            || (state.equals("BLOCKED") && (ci == Ci.PASSED || ci == Ci.NONE))
            || checks.stream().anyMatch(check -> result(check).equals("ACTION_REQUIRED"));
    Mergeability mergeability =
        state.equals("BEHIND") || state.equals("UNKNOWN")
            ? Mergeability.valueOf(state)
            : pull.word("mergeable", Mergeability.class);
    return new PullRequestStatus(
        pullRequest, ci, String.join("\n\n", failures), mergeability, needsReview, requests(pull));
  }

  /** Both a branch's protection and rulesets can require a check. */
  private Set<String> requiredChecks(Fields base) throws IOException, InterruptedException {
    Set<String> names =
        new HashSet<>(base.at("refUpdateRule").strings("requiredStatusCheckContexts"));
    for (Fields rule : gh.all(base, RULES)) {
      names.addAll(
          rule.at("parameters")
              .objects("requiredStatusChecks", check -> Fields.of(check).string("context")));
    }
    return names;
  }

  /** A run that was cancelled or run again stays in the list, beside the one that counts. */
  private static Collection<Fields> latest(List<Fields> checks) {
    Map<List<Object>, Fields> latest = new LinkedHashMap<>();
    for (Fields check : checks) {
      Fields run = check.at("checkSuite", "workflowRun");
      String workflow = run.at("workflow").stringOrEmpty("name");
      latest.merge(
          List.of(
              check.has("id"), check.stringOrEmpty("name"), workflow, run.stringOrEmpty("event")),
          check,
          (one, other) -> start(one).isAfter(start(other)) ? one : other);
    }
    return latest.values();
  }

  private static Instant start(Fields check) {
    return check.has("startedAt") ? check.time("startedAt") : Instant.MAX;
  }

  private static String result(Fields check) {
    return check.stringOrEmpty(check.has("state") ? "state" : "conclusion");
  }

  private String describe(Fields check) throws IOException, InterruptedException {
    List<String> lines =
        new ArrayList<>(List.of(check.stringOrEmpty("name") + ": " + result(check)));
    Stream.of("title", "detailsUrl", "summary")
        .filter(check::has)
        .forEach(key -> lines.add(Wire.clip(check.stringOrEmpty(key), 4000)));
    for (Fields note : details(check, ANNOTATIONS)) {
      String line = note.at("location", "start").stringOrEmpty("line");
      lines.add(note.stringOrEmpty("path") + ":" + line + ": " + note.stringOrEmpty("message"));
    }
    return String.join("\n", lines);
  }

  private List<ChangeRequest> requests(Fields pull) throws IOException, InterruptedException {
    List<ChangeRequest> requests = new ArrayList<>();
    for (Fields review : gh.all(pull, REVIEWS)) {
      if (review.stringOrEmpty("state").equals("CHANGES_REQUESTED")) {
        requests.add(
            new ChangeRequest(
                review.at("author").stringOrEmpty("login"),
                review.at("commit").stringOrEmpty("oid"),
                review.stringOrEmpty("body"),
                details(review, COMMENTS).stream().map(GitHubStatuses::lineComment).toList()));
      }
    }
    return requests;
  }

  private static LineComment lineComment(Fields comment) {
    int line = (int) comment.integer("originalLine", 0, Integer.MAX_VALUE, 0);
    return new LineComment(comment.stringOrEmpty("path"), line, comment.stringOrEmpty("body"));
  }

  private List<Fields> details(Fields object, Connection list)
      throws IOException, InterruptedException {
    List<Fields> details = detailsById.get(object.stringOrEmpty("id"));
    if (details == null) {
      details = gh.all(object, list);
      detailsById.put(object.stringOrEmpty("id"), details);
    }
    return details;
  }
}
