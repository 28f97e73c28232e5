package dev.agentlaunchpad.board.runner.internal.forge;

import static dev.agentlaunchpad.board.runner.internal.forge.GitHubStatuses.PULL_REQUEST;
import static java.util.stream.Collectors.joining;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.runner.internal.process.Slot;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** GitHub or GitHub Enterprise, through its GraphQL API. */
public final class GitHub implements Forge {
  /** So many cost one point of the hourly 5,000, and are few enough for GitHub's time limit. */
  private static final int BATCH = 25;

  private static final Gh.Connection MERGE_RULES =
      new Gh.Connection(
          "Ref",
          "rules",
          "",
          "parameters { ... on PullRequestParameters { allowedMergeMethods } }");

  private final ForgeAddress address;
  private final Gh gh;
  private final GitHubStatuses statuses;

  /** No other program may run in the slot during a call. */
  public GitHub(ForgeAddress address, Slot slot, Map<String, String> environment) {
    this.address = address;
    gh = new Gh(address.host(), slot, environment);
    statuses = new GitHubStatuses(gh);
  }

  @Override
  public void checkAccess() throws IOException, InterruptedException {
    gh.checkLogin();
    String login = gh.ask("{ viewer { login } }", Map.of()).at("viewer").string("login");
    Fields repository = repository("nameWithOwner isArchived viewerPermission");
    String name = repository.string("nameWithOwner");
    if (repository.flag("isArchived")) {
      throw ForgeException.refusal(name + " is archived. Unarchive it in its settings.");
    }
    // The token of an app has no permission to show.
    if (!Set.of("ADMIN", "MAINTAIN", "WRITE", "")
        .contains(repository.stringOrEmpty("viewerPermission"))) {
      throw ForgeException.refusal(
          login + " cannot push to " + name + ". Ask for write access, or: gh auth switch.");
    }
  }

  @Override
  public Optional<PullRequest> find(String head, String base)
      throws IOException, InterruptedException {
    Gh.Connection matches =
        new Gh.Connection(
            "Repository",
            "pullRequests",
            "headRefName: " + Json.text(head) + " baseRefName: " + Json.text(base),
            "isCrossRepository " + PULL_REQUEST);
    return gh.all(repository(matches.page(null)), matches).stream()
        .filter(match -> !match.flag("isCrossRepository"))
        .map(GitHubStatuses::pullRequest)
        .max(
            Comparator.comparing((PullRequest it) -> it.state() == PullRequest.State.OPEN)
                .thenComparingLong(PullRequest::number));
  }

  @Override
  public PullRequest open(String head, String base, String title, String body)
      throws IOException, InterruptedException {
    Map<String, Object> input =
        Json.object("headRefName", head, "baseRefName", base, "title", title, "body", body);
    return mutate("Create", Json.with(input, "repositoryId", repository("id").string("id")));
  }

  @Override
  public PullRequest edit(long number, String title, String body)
      throws IOException, InterruptedException {
    return mutate("Update", Json.with(input(lookUp(number, "")), "title", title, "body", body));
  }

  @Override
  public PullRequest close(long number) throws IOException, InterruptedException {
    return mutate("Close", input(lookUp(number, "")));
  }

  @Override
  public List<PullRequestStatus> statuses(Set<Long> numbers)
      throws IOException, InterruptedException {
    List<Long> all = List.copyOf(numbers);
    List<PullRequestStatus> found = new ArrayList<>();
    for (int start = 0; start < all.size(); start += BATCH) {
      List<Long> batch = all.subList(start, Math.min(all.size(), start + BATCH));
      Fields repository =
          repository(
              batch.stream()
                  .map(n -> "p" + n + ": pullRequest(number: " + n + ") { ...Status }")
                  .collect(joining(" ")),
              "fragment Status on PullRequest { " + GitHubStatuses.STATUS + " }");
      for (long number : batch) {
        if (repository.has("p" + number)) {
          found.add(statuses.read(repository.at("p" + number)));
        }
      }
    }
    return found;
  }

  @Override
  public String merge(long number, String head, String subject, String body)
      throws IOException, InterruptedException {
    Fields pull =
        lookUp(
            number,
            """
                  state mergeStateStatus isMergeQueueEnabled baseRef { %s }
                  repository { squash: squashMergeAllowed rebase: rebaseMergeAllowed
                    merge: mergeCommitAllowed }
                  """
                .formatted(MERGE_RULES.page(null)));
    // The mutation alone would let an administrator pass over the rules and the queue.
    if (pull.flag("isMergeQueueEnabled")) {
      throw ForgeException.refusal("The branch has a merge queue. Add the pull request to it.");
    }
    String state = pull.string("mergeStateStatus");
    if (state.equals("UNKNOWN") && pull.string("state").equals("OPEN")) {
      throw ForgeException.unavailable(
          "GitHub is still working out whether it can merge.", Duration.ZERO);
    }
    if (!Set.of("CLEAN", "HAS_HOOKS", "UNSTABLE").contains(state)) {
      throw ForgeException.refusal("GitHub does not allow the merge yet: it is " + state + ".");
    }
    Map<String, Object> input = input(pull);
    Json.with(input, "expectedHeadOid", head, "mergeMethod", mergeMethod(pull));
    Json.with(input, "commitHeadline", subject, "commitBody", body);
    String commit = mutate("Merge", input).mergeCommit();
    if (commit == null) {
      throw ForgeException.unavailable("GitHub has not finished the merge.", Duration.ZERO);
    }
    return commit;
  }

  private String mergeMethod(Fields pull) throws IOException, InterruptedException {
    List<String> methods = new ArrayList<>(List.of("SQUASH", "REBASE", "MERGE"));
    methods.removeIf(method -> !pull.at("repository").flag(method.toLowerCase(Locale.ROOT)));
    for (Fields rule : gh.all(pull.at("baseRef"), MERGE_RULES)) {
      List<String> allowed = rule.at("parameters").strings("allowedMergeMethods");
      methods.removeIf(method -> !allowed.isEmpty() && !allowed.contains(method));
    }
    if (methods.isEmpty()) {
      throw ForgeException.refusal("The repository's settings and rules leave no way to merge.");
    }
    return methods.get(0);
  }

  private Fields repository(String selection, String... fragments)
      throws IOException, InterruptedException {
    String query =
        "query($owner: String!, $name: String!) { repository(owner: $owner, name: $name) { %s } } %s"
            .formatted(selection, String.join(" ", fragments));
    return gh.ask(query, Map.of("owner", address.owner(), "name", address.name())).at("repository");
  }

  private Fields lookUp(long number, String selection) throws IOException, InterruptedException {
    Fields repository = repository("pullRequest(number: " + number + ") { id " + selection + " }");
    if (!repository.has("pullRequest")) {
      throw ForgeException.refusal("There is no pull request " + number + ".");
    }
    return repository.at("pullRequest");
  }

  private static Map<String, Object> input(Fields pull) {
    return Json.object("pullRequestId", pull.string("id"));
  }

  private PullRequest mutate(String verb, Map<String, Object> input)
      throws IOException, InterruptedException {
    String mutation =
        "mutation($in: %sPullRequestInput!) { it: %sPullRequest(input: $in) { pullRequest { %s } } }"
            .formatted(verb, verb.toLowerCase(Locale.ROOT), PULL_REQUEST);
    return GitHubStatuses.pullRequest(
        gh.ask(mutation, Map.of("in", input)).at("it", "pullRequest"));
  }
}
