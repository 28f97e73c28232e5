package dev.agentlaunchpad.board.runner.internal.forge;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.ChangeRequest;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.Ci;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.LineComment;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.Mergeability;
import java.io.IOException;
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

  private final GiteaApi api;
  private final ForgeAddress address;

  /** The heads that lack their base's tip, which Gitea tells only as it refuses a merge. */
  private final Set<String> behind = new HashSet<>();

  public Gitea(ForgeAddress address, String token) {
    this.api = new GiteaApi(address, token);
    this.address = address;
  }

  @Override
  public void checkAccess() throws IOException, InterruptedException {
    String fix =
        " Set GITEA_TOKEN to a token of %s with the scope write:repository, of a user who can push to %s/%s."
            .formatted(address.site(), address.owner(), address.name());
    Fields repository;
    try {
      repository = api.get("");
    } catch (ForgeException e) {
      throw e.retryAfter() == null ? ForgeException.refusal(e.reason() + fix) : e;
    }
    if (!repository.flag("has_pull_requests")) {
      throw ForgeException.refusal(
          "The repository has no pull requests. Turn them on in its settings.");
    }
    if (!repository.at("permissions").flag("push")) {
      throw ForgeException.refusal("The token cannot push." + fix);
    }
  }

  @Override
  public Optional<PullRequest> find(String head, String base)
      throws IOException, InterruptedException {
    // This call gives any one of the branch's, so only an open one settles it.
    Fields any = api.find("/pulls/" + GiteaApi.segment(base) + "/" + GiteaApi.segment(head), 404);
    if (any == null || any.stringOrEmpty("state").equals("open")) {
      return Optional.ofNullable(any).map(Gitea::pullRequest);
    }
    Predicate<Fields> matches =
        pull ->
            pull.at("head").stringOrEmpty("label").equals(head)
                && pull.at("base").stringOrEmpty("label").equals(base)
                && number(pull.at("head"), "repo_id") == number(pull.at("base"), "repo_id");
    List<Fields> pulls = api.list("/pulls?state=open", GiteaApi.ITEMS, matches);
    if (pulls.stream().noneMatch(matches)) {
      pulls = api.list("/pulls?state=closed", GiteaApi.ITEMS, matches);
    }
    return Optional.of(
        pullRequest(
            pulls.stream()
                .filter(matches)
                .max(Comparator.comparing(pull -> number(pull, "number")))
                .orElse(any)));
  }

  @Override
  public PullRequest open(String head, String base, String title, String body)
      throws IOException, InterruptedException {
    return pullRequest(
        api.call(
            "POST", "/pulls", Map.of("head", head, "base", base, "title", title, "body", body)));
  }

  @Override
  public PullRequest edit(long number, String title, String body)
      throws IOException, InterruptedException {
    return pullRequest(api.call("PATCH", "/pulls/" + number, Map.of("title", title, "body", body)));
  }

  @Override
  public PullRequest close(long number) throws IOException, InterruptedException {
    return pullRequest(api.call("PATCH", "/pulls/" + number, Map.of("state", "closed")));
  }

  @Override
  public List<PullRequestStatus> statuses(Set<Long> numbers)
      throws IOException, InterruptedException {
    // A token that has lost its access must not make them all look deleted.
    api.get("");
    List<PullRequestStatus> statuses = new ArrayList<>();
    Map<String, Fields> bases = new HashMap<>();
    for (long number : numbers) {
      Fields pull = api.find("/pulls/" + number, 404);
      if (pull != null && pull.stringOrEmpty("state").equals("open")) {
        String base = pull.at("base").stringOrEmpty("ref");
        if (!bases.containsKey(base)) {
          bases.put(base, api.get("/branches/" + GiteaApi.segment(base)));
        }
        statuses.add(status(pull, requireNonNull(bases.get(base))));
      } else if (pull != null) {
        statuses.add(PullRequestStatus.ended(pullRequest(pull)));
      }
    }
    return statuses;
  }

  @Override
  public String merge(long number, String head, String subject, String body)
      throws IOException, InterruptedException {
    Fields repository = api.get("");
    String style =
        repository.flag("allow_squash_merge")
            ? "squash"
            : repository.stringOrEmpty("default_merge_style");
    Map<String, Object> merge = Json.object("Do", style, "head_commit_id", head);
    Json.with(merge, "MergeTitleField", subject, "MergeMessageField", body);
    try {
      api.call("POST", "/pulls/" + number + "/merge", merge);
    } catch (ForgeException e) {
      String refusal = e.retryAfter() == null ? e.reason().toLowerCase(Locale.ROOT) : "";
      if (refusal.contains("try again later")) {
        throw ForgeException.unavailable("It is still looking for conflicts.", Duration.ZERO);
      } else if (refusal.contains("is behind")) {
        behind.add(head);
      }
      throw e;
    }
    return api.get("/pulls/" + number).stringOrEmpty("merge_commit_sha");
  }

  private PullRequestStatus status(Fields pull, Fields base)
      throws IOException, InterruptedException {
    PullRequest request = pullRequest(pull);
    List<Fields> checks =
        api.list("/commits/" + request.head() + "/status", "statuses", check -> false);
    String failures =
        checks.stream()
            .filter(check -> FAILED.contains(check.stringOrEmpty("status")))
            .map(
                check ->
                    "%s: %s %s"
                        .formatted(
                            check.stringOrEmpty("context"),
                            check.stringOrEmpty("description"),
                            check.stringOrEmpty("target_url"))
                        .strip())
            .collect(joining("\n"));
    List<ChangeRequest> requests = new ArrayList<>();
    long approvals = 0;
    for (Fields review : verdicts(request.number())) {
      if (review.stringOrEmpty("state").equals("APPROVED")) {
        approvals += review.flag("official") ? 1 : 0;
      } else if (canWrite(review)) {
        requests.add(changeRequest(request.number(), review));
      }
    }
    // Gitea's "not mergeable" also stands for a draft, and for a look that is under way.
    Mergeability mergeability =
        !pull.flag("mergeable")
            ? Mergeability.UNKNOWN
            : behind.contains(request.head()) ? Mergeability.BEHIND : Mergeability.MERGEABLE;
    return new PullRequestStatus(
        request,
        failures.isEmpty() ? ci(checks, base) : Ci.FAILED,
        failures,
        mergeability,
        approvals < number(base, "required_approvals") || !requests.isEmpty() || pull.flag("draft"),
        requests);
  }

  private static Ci ci(List<Fields> checks, Fields base) {
    Set<String> reported =
        checks.stream().map(check -> check.stringOrEmpty("context")).collect(toSet());
    // A required name with a wildcard is left to the merge, which Gitea refuses if it is not met.
    boolean lacksRequired =
        base.flag("enable_status_check")
            && (checks.isEmpty()
                || base.strings("status_check_contexts").stream()
                    .anyMatch(name -> !name.matches(".*[*?\\[{].*") && !reported.contains(name)));
    if (lacksRequired
        || checks.stream().anyMatch(check -> check.stringOrEmpty("status").equals("pending"))) {
      return Ci.PENDING;
    }
    return checks.isEmpty() ? Ci.NONE : Ci.PASSED;
  }

  /** Each reviewer's latest approval or request for changes, unless that was dismissed. */
  private List<Fields> verdicts(long number) throws IOException, InterruptedException {
    Map<String, Fields> latest = new LinkedHashMap<>();
    api.list("/pulls/" + number + "/reviews", GiteaApi.ITEMS, review -> false).stream()
        .filter(
            review -> Set.of("APPROVED", "REQUEST_CHANGES").contains(review.stringOrEmpty("state")))
        .sorted(Comparator.comparing(review -> number(review, "id")))
        .forEach(review -> latest.put(author(review), review));
    return latest.values().stream().filter(review -> !review.flag("dismissed")).toList();
  }

  private boolean canWrite(Fields review) throws IOException, InterruptedException {
    Fields access =
        api.find("/collaborators/" + GiteaApi.segment(author(review)) + "/permission", 403, 404);
    // Only administrators may ask. A review is official if a writer or a named approver gave it.
    return access == null
        ? review.flag("official")
        : Set.of("write", "admin", "owner").contains(access.stringOrEmpty("permission"));
  }

  private ChangeRequest changeRequest(long number, Fields review)
      throws IOException, InterruptedException {
    Fields answer = api.get("/pulls/" + number + "/reviews/" + number(review, "id") + "/comments");
    List<LineComment> comments = new ArrayList<>();
    for (Fields comment : answer.objects(GiteaApi.ITEMS, Fields::of)) {
      int line = (int) Math.max(number(comment, "position"), number(comment, "original_position"));
      comments.add(
          new LineComment(comment.stringOrEmpty("path"), line, comment.stringOrEmpty("body")));
    }
    return new ChangeRequest(
        author(review), review.stringOrEmpty("commit_id"), review.stringOrEmpty("body"), comments);
  }

  private static String author(Fields review) {
    return review.at("user").stringOrEmpty("login");
  }

  /** Versions differ in their keys, so one that is absent counts as 0. */
  private static long number(Fields object, String key) {
    return object.integer(key, Long.MIN_VALUE, Long.MAX_VALUE, 0);
  }

  private static PullRequest pullRequest(Fields pull) {
    PullRequest.State state =
        pull.flag("merged")
            ? PullRequest.State.MERGED
            : pull.stringOrEmpty("state").equals("open")
                ? PullRequest.State.OPEN
                : PullRequest.State.CLOSED;

    return new PullRequest(
        number(pull, "number"),
        pull.stringOrEmpty("html_url"),
        state,
        pull.at("head").stringOrEmpty("sha"),
        pull.optionalString("merge_commit_sha"));
  }
}
