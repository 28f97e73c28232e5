package dev.agentlaunchpad.board.runner.internal.queue;

import static java.util.stream.Collectors.joining;

import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.PullRequestStage;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequest;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.ChangeRequest;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.Ci;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.Mergeability;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What to do about an open pull request. It follows from its status alone. */
sealed interface NextStep {
  /** A CI that is not required is given this long to start, before it is taken to be absent. */
  Duration CI_START = Duration.ofMinutes(1);

  int LONGEST_NOTE = 15_000;

  /** The reason follows the words "Its pull request". */
  record Wait(PullRequestStage stage, String reason) implements NextStep {}

  record SendBack(String note, Set<String> conflicts, boolean hasFailed, boolean isSetback)
      implements NextStep {}

  record Merge() implements NextStep {}

  /** The work has to be built on the target's tip, and pushed again. That takes no agent. */
  record Rebuild() implements NextStep {}

  /**
   * Decides.
   *
   * @param conflicts the files in which git finds it to conflict with the target
   * @param age how long it has been known to have this head
   */
  static NextStep of(
      PullRequestStatus status, Set<String> conflicts, Duration age, boolean merges) {
    PullRequest pull = status.pullRequest();
    List<String> faults = new ArrayList<>();
    if (status.ci() == Ci.FAILED) {
      faults.add(
          "CI fails on its pull request, and says:\n"
              + Wire.clip(status.failures(), LONGEST_NOTE / 3));
    }
    status.changeRequests().stream()
        .filter(request -> request.commit().equals(pull.head()))
        .forEach(request -> faults.add(words(request)));
    boolean isSetback = !faults.isEmpty();
    if (!conflicts.isEmpty()) {
      faults.add("Its pull request conflicts with the target in: " + Notices.some(conflicts));
    }
    if (!faults.isEmpty()) {
      return new SendBack(
          Wire.clip(String.join("\n\n", faults), LONGEST_NOTE),
          conflicts,
          status.ci() == Ci.FAILED,
          isSetback);
    }
    if (status.needsReview()) {
      return new Wait(PullRequestStage.NEEDS_PERSON, "waits for a review");
    }
    if (status.ci() == Ci.PENDING || (status.ci() == Ci.NONE && age.compareTo(CI_START) < 0)) {
      return new Wait(PullRequestStage.OPEN, "waits for CI");
    }
    if (!merges || status.mergeability() == Mergeability.CONFLICTING) {
      return new Wait(PullRequestStage.NEEDS_PERSON, "waits for a person to merge it");
    }
    return switch (status.mergeability()) {
      case MERGEABLE -> new Merge();
      case BEHIND -> new Rebuild();
      default -> new Wait(PullRequestStage.OPEN, "waits for the forge");
    };
  }

  static String closed(String url) {
    return "Its pull request was closed: " + url + " Unblock the task for a new one, or cancel it.";
  }

  static Verdict block(String url) {
    return Verdict.reject(Gate.LAND, closed(url)).atNoCost().blocking();
  }

  private static String words(ChangeRequest request) {
    Stream<String> comments =
        request.comments().stream()
            .map(
                comment ->
                    comment.path()
                        + (comment.line() > 0 ? ":" + comment.line() : "")
                        + ": "
                        + comment.text());
    return Stream.concat(
            Stream.of(request.author() + " asks for changes on its pull request:", request.text()),
            comments)
        .filter(line -> !line.isBlank())
        .collect(joining("\n"));
  }
}
