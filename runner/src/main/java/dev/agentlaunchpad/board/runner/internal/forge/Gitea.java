package dev.agentlaunchpad.board.runner.internal.forge;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.agentlaunchpad.board.runner.internal.forge.GiteaApi.Failed;
import dev.agentlaunchpad.board.runner.internal.forge.GiteaApi.Node;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.ChangeRequest;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.Ci;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.LineComment;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.Mergeability;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Gitea or Forgejo, through its REST API. */
public final class Gitea implements Forge {
  private static final Set<String> FAILED = Set.of("error", "failure", "warning");

  private interface Calls<T> {
    T make() throws Failed, InterruptedException;
  }

  private final GiteaApi api;
  private final ForgeAddress address;

  /** The heads that lack their base's tip, which Gitea tells only as it refuses a merge. */
  private final Set<String> behind = new HashSet<>();

  public Gitea(ForgeAddress address, String token) {
    this.api = new GiteaApi(address, token);
    this.address = address;
  }

  @Override
  public Reply<String> checkAccess() throws InterruptedException {
    Reply<Node> reply = reply(() -> api.get(""));
    String fix =
        "Set GITEA_TOKEN to a token of %s with the scope write:repository, of a user who can push to %s/%s."
            .formatted(address.site(), address.owner(), address.name());
    if (reply instanceof Reply.Ok<Node> ok) {
      if (!ok.value().is("has_pull_requests")) {
        return new Reply.Refused<>(
            "The repository has no pull requests. Turn them on in its settings.");
      }
      return ok.value().get("permissions").is("push")
          ? new Reply.Ok<>("the owner of GITEA_TOKEN")
          : new Reply.Refused<>("The token cannot push. " + fix);
    }
    return reply instanceof Reply.Refused<Node> refused
        ? new Reply.Refused<>(refused.reason() + " " + fix)
        : ((Reply.Failure<Node>) reply).retyped();
  }

  @Override
  public Reply<Optional<PullRequest>> find(String head, String base) throws InterruptedException {
    return reply(
        () -> {
          // This call gives any one of the branch's, so only an open one settles it.
          Node any = api.find("/pulls/" + GiteaApi.segment(base) + "/" + GiteaApi.segment(head));
          if (any == null || any.text("state").equals("open")) {
            return Optional.ofNullable(any).map(Gitea::pullRequest);
          }
          Predicate<Node> matches =
              pull ->
                  pull.get("head").text("label").equals(head)
                      && pull.get("base").text("label").equals(base)
                      && pull.get("head").number("repo_id") == pull.get("base").number("repo_id");
          List<Node> pulls = api.list("/pulls?state=open", page -> page, matches);
          if (pulls.stream().noneMatch(matches)) {
            pulls = api.list("/pulls?state=closed", page -> page, matches);
          }
          return Optional.of(
              pullRequest(
                  pulls.stream()
                      .filter(matches)
                      .max(Comparator.comparing(pull -> pull.number("number")))
                      .orElse(any)));
        });
  }

  @Override
  public Reply<PullRequest> open(String head, String base, String title, String body)
      throws InterruptedException {
    return change(
        "POST", "/pulls", Map.of("head", head, "base", base, "title", title, "body", body));
  }

  @Override
  public Reply<PullRequest> edit(long number, String title, String body)
      throws InterruptedException {
    return change("PATCH", "/pulls/" + number, Map.of("title", title, "body", body));
  }

  @Override
  public Reply<PullRequest> close(long number) throws InterruptedException {
    return change("PATCH", "/pulls/" + number, Map.of("state", "closed"));
  }

  @Override
  public Reply<List<PullRequestStatus>> statuses(Set<Long> numbers) throws InterruptedException {
    return reply(
        () -> {
          // A token that has lost its access must not make them all look deleted.
          api.get("");
          List<PullRequestStatus> statuses = new ArrayList<>();
          Map<String, Node> bases = new HashMap<>();
          for (long number : numbers) {
            Node pull = api.find("/pulls/" + number);
            if (pull != null && pull.text("state").equals("open")) {
              String base = pull.get("base").text("ref");
              if (!bases.containsKey(base)) {
                bases.put(base, api.get("/branches/" + GiteaApi.segment(base)));
              }
              statuses.add(status(pull, requireNonNull(bases.get(base))));
            } else if (pull != null) {
              statuses.add(PullRequestStatus.ended(pullRequest(pull)));
            }
          }
          return statuses;
        });
  }

  @Override
  public Reply<String> merge(long number, String head, String subject, String body)
      throws InterruptedException {
    Reply<String> reply =
        reply(
            () -> {
              Node repository = api.get("");
              String style =
                  repository.is("allow_squash_merge")
                      ? "squash"
                      : repository.text("default_merge_style");
              api.call(
                  "POST",
                  "/pulls/" + number + "/merge",
                  Map.of(
                      "Do",
                      style,
                      "head_commit_id",
                      head,
                      "MergeTitleField",
                      subject,
                      "MergeMessageField",
                      body));
              return api.get("/pulls/" + number).text("merge_commit_sha");
            });
    if (reply instanceof Reply.Refused<String> refused) {
      String reason = refused.reason().toLowerCase(Locale.ROOT);
      if (reason.contains("try again later")) {
        return new Reply.Unavailable<>("It is still looking for conflicts.", Duration.ZERO);
      } else if (reason.contains("is behind")) {
        behind.add(head);
      }
    }
    return reply;
  }

  private PullRequestStatus status(Node pull, Node base) throws Failed, InterruptedException {
    PullRequest request = pullRequest(pull);
    List<Node> checks =
        api.list(
            "/commits/" + request.head() + "/status", page -> page.get("statuses"), check -> false);
    String failures =
        checks.stream()
            .filter(check -> FAILED.contains(check.text("status")))
            .map(
                check ->
                    "%s: %s %s"
                        .formatted(
                            check.text("context"),
                            check.text("description"),
                            check.text("target_url"))
                        .strip())
            .collect(joining("\n"));
    List<ChangeRequest> requests = new ArrayList<>();
    long approvals = 0;
    for (Node review : verdicts(request.number())) {
      if (review.text("state").equals("APPROVED")) {
        approvals += review.is("official") ? 1 : 0;
      } else if (canWrite(review)) {
        requests.add(changeRequest(request.number(), review));
      }
    }
    // Gitea's "not mergeable" also stands for a draft, and for a look that is under way.
    Mergeability mergeability =
        !pull.is("mergeable")
            ? Mergeability.UNKNOWN
            : behind.contains(request.head()) ? Mergeability.BEHIND : Mergeability.MERGEABLE;
    return new PullRequestStatus(
        request,
        failures.isEmpty() ? ci(checks, base) : Ci.FAILED,
        failures,
        mergeability,
        approvals < base.number("required_approvals") || !requests.isEmpty() || pull.is("draft"),
        requests);
  }

  private static Ci ci(List<Node> checks, Node base) {
    Set<String> reported = checks.stream().map(check -> check.text("context")).collect(toSet());
    // A required name with a wildcard is left to the merge, which Gitea refuses if it is not met.
    boolean lacksRequired =
        base.is("enable_status_check")
            && (checks.isEmpty()
                || base.get("status_check_contexts").items().stream()
                    .map(Node::text)
                    .anyMatch(name -> !name.matches(".*[*?\\[{].*") && !reported.contains(name)));
    if (lacksRequired
        || checks.stream().anyMatch(check -> check.text("status").equals("pending"))) {
      return Ci.PENDING;
    }
    return checks.isEmpty() ? Ci.NONE : Ci.PASSED;
  }

  /** Each reviewer's latest approval or request for changes, unless that was dismissed. */
  private List<Node> verdicts(long number) throws Failed, InterruptedException {
    Map<String, Node> latest = new LinkedHashMap<>();
    api.list("/pulls/" + number + "/reviews", page -> page, review -> false).stream()
        .filter(review -> Set.of("APPROVED", "REQUEST_CHANGES").contains(review.text("state")))
        .sorted(Comparator.comparing(review -> review.number("id")))
        .forEach(review -> latest.put(review.get("user").text("login"), review));
    return latest.values().stream().filter(review -> !review.is("dismissed")).toList();
  }

  private boolean canWrite(Node review) throws Failed, InterruptedException {
    String login = GiteaApi.segment(review.get("user").text("login"));
    try {
      return Set.of("write", "admin", "owner")
          .contains(api.get("/collaborators/" + login + "/permission").text("permission"));
    } catch (Failed e) {
      if (e.status != 403 && e.status != 404) {
        throw e;
      }
      // Only administrators may ask. A review is official if a writer or a named approver gave it.
      return review.is("official");
    }
  }

  private ChangeRequest changeRequest(long number, Node review)
      throws Failed, InterruptedException {
    List<LineComment> comments =
        api
            .get("/pulls/" + number + "/reviews/" + review.number("id") + "/comments")
            .items()
            .stream()
            .map(
                comment ->
                    new LineComment(
                        comment.text("path"),
                        (int)
                            Math.max(
                                comment.number("position"), comment.number("original_position")),
                        comment.text("body")))
            .toList();
    return new ChangeRequest(
        review.get("user").text("login"), review.text("commit_id"), review.text("body"), comments);
  }

  private Reply<PullRequest> change(String method, String path, Map<String, ?> body)
      throws InterruptedException {
    return reply(() -> pullRequest(api.call(method, path, body)));
  }

  private static PullRequest pullRequest(Node pull) {
    PullRequest.State state =
        pull.is("merged")
            ? PullRequest.State.MERGED
            : pull.text("state").equals("open") ? PullRequest.State.OPEN : PullRequest.State.CLOSED;
    String commit = pull.text("merge_commit_sha");
    return new PullRequest(
        pull.number("number"),
        pull.text("html_url"),
        state,
        pull.get("head").text("sha"),
        commit.isEmpty() ? null : commit);
  }

  private static <T> Reply<T> reply(Calls<T> calls) throws InterruptedException {
    try {
      return new Reply.Ok<>(calls.make());
    } catch (Failed e) {
      return e.reply();
    }
  }
}
