package dev.agentlaunchpad.board.runner;

import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.forge.Forge;
import dev.agentlaunchpad.board.runner.internal.forge.ForgeException;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequest;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.ChangeRequest;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.Ci;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.Mergeability;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** A forge in memory, over the bare repository $T/remote. */
final class MemoryForge implements Forge {
  static final class Pull {
    int number;
    String branch;
    volatile String title;
    volatile String body;
    volatile PullRequest.State state = PullRequest.State.OPEN;
    volatile String mergeCommit;

    /** If set, the head that the forge tells of instead of the branch's. */
    volatile String head;

    final List<ChangeRequest> requests = new CopyOnWriteArrayList<>();
  }

  final List<Pull> pulls = new CopyOnWriteArrayList<>();

  /** By commit. The others are pending. */
  final Map<String, Ci> results = new ConcurrentHashMap<>();

  final AtomicInteger polls = new AtomicInteger();
  volatile boolean needsTip;

  /** Runs once a change is made. Its reply is then lost. */
  volatile Consumer<Pull> onLostReply;

  private final OnAProject test;

  MemoryForge(OnAProject test) {
    this.test = test;
  }

  @Override
  public void checkAccess() {}

  @Override
  public synchronized Optional<PullRequest> find(String head, String base) {
    return pulls.stream()
        .filter(pull -> pull.branch.equals(head))
        .reduce((older, newer) -> newer)
        .map(this::view);
  }

  @Override
  public synchronized PullRequest open(String head, String base, String title, String body)
      throws ForgeException {
    Pull pull = new Pull();
    pull.number = pulls.size() + 1;
    pull.branch = head;
    pull.title = title;
    pull.body = body;
    pulls.add(pull);
    return reply(pull, view(pull));
  }

  @Override
  public synchronized PullRequest edit(long number, String title, String body) {
    pull(number).title = title;
    pull(number).body = body;
    return view(pull(number));
  }

  @Override
  public synchronized List<PullRequestStatus> statuses(Set<Long> numbers) {
    polls.incrementAndGet();
    return numbers.stream().map(this::pull).map(this::status).toList();
  }

  @Override
  public synchronized String merge(long number, String head, String subject, String body)
      throws ForgeException {
    Pull pull = pull(number);
    if (pull.state != PullRequest.State.OPEN || !head.equals(head(pull))) {
      throw ForgeException.refusal("It has changed.");
    }
    return reply(pull, squash(pull, subject + "\n\n" + body));
  }

  @Override
  public synchronized PullRequest close(long number) {
    pull(number).state = PullRequest.State.CLOSED;
    return view(pull(number));
  }

  synchronized String squash(Pull pull, String message) {
    pull.head = head(pull);
    pull.mergeCommit =
        git(
            "git commit-tree -p main -m "
                + Wire.shellWord(message)
                + " $(git merge-tree --write-tree main "
                + pull.head
                + ")");
    git("git update-ref refs/heads/main " + pull.mergeCommit);
    pull.state = PullRequest.State.MERGED;
    return pull.mergeCommit;
  }

  String head(Pull pull) {
    return pull.head != null ? pull.head : git("git rev-parse " + pull.branch);
  }

  private PullRequestStatus status(Pull pull) {
    PullRequest view = view(pull);
    String mergeability =
        git(
            "if ! git merge-tree --write-tree main %1$s >/dev/null; then echo CONFLICTING; elif %2$s && ! git merge-base --is-ancestor main %1$s; then echo BEHIND; else echo MERGEABLE; fi"
                .formatted(view.head(), needsTip));
    Ci ci = results.getOrDefault(view.head(), Ci.PENDING);
    return new PullRequestStatus(
        view,
        ci,
        ci == Ci.FAILED ? "tests: 2 are red" : "",
        Mergeability.valueOf(mergeability),
        !pull.requests.isEmpty(),
        List.copyOf(pull.requests));
  }

  private <T> T reply(Pull pull, T value) throws ForgeException {
    if (onLostReply == null) {
      return value;
    }
    onLostReply.accept(pull);
    throw ForgeException.unavailable("The connection broke.", Duration.ZERO);
  }

  private Pull pull(long number) {
    return pulls.get((int) number - 1);
  }

  private PullRequest view(Pull pull) {
    return new PullRequest(
        pull.number,
        "https://forge.example/pulls/" + pull.number,
        pull.state,
        head(pull),
        pull.mergeCommit);
  }

  private String git(String script) {
    try {
      return test.sh("cd $T/remote; " + script);
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }
}
