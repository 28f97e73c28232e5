package dev.agentlaunchpad.board.runner.internal.lease;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.internal.Notices;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Questions about what has happened to a task lately. */
public record TaskHistory(List<Event> newestFirst) {
  /** The note with which work goes back for {@link #hasUnseenComment}. */
  public static final String UNSEEN_COMMENT =
      "A comment has come that the agent did not see. Keep the work, and act on the comment.";

  public static TaskHistory of(Board board, String taskId) {
    return new TaskHistory(
        board.queries().history(taskId, PageRequest.first(PageRequest.MAX_LIMIT)).items());
  }

  /** Whether the latest hand-in was leased for landing before, and so may be on the target. */
  public boolean hasTriedToLand() {
    return newestFirst.stream()
        .takeWhile(event -> event.type() != EventType.REVIEW_REQUESTED)
        .anyMatch(event -> event.type() == EventType.CLAIMED && event.gate() == Gate.LAND);
  }

  /** Why a task with too many setbacks is blocked. */
  public static String outOfAttempts(Board board, Task task) {
    return "Out of attempts after %d. The last: %s"
        .formatted(task.setbacks(), of(board, task.id()).lastSetback());
  }

  String lastSetback() {
    return newestFirst.stream()
        .filter(
            event ->
                Set.of(EventType.FAILED, EventType.REJECTED, EventType.EXPIRED)
                    .contains(event.type()))
        .findFirst()
        .map(Event::text)
        .map(Notices::gist)
        .orElse("no reason was given.");
  }

  /** Whether this very thing was said before. */
  public boolean has(EventType type, String text) {
    return newestFirst.stream()
        .anyMatch(event -> event.type() == type && text.equals(event.text()));
  }

  /**
   * Whether a person has commented on the latest attempt. Whoever has held a lease during it is
   * taken for a program. A person's approval answers the comments on the handed-in work.
   *
   * @param knowsOnlyItsPrompt false for an agent that the board tells of comments as it hands in
   */
  public boolean hasUnseenComment(boolean knowsOnlyItsPrompt) {
    List<Event> attempt = new ArrayList<>();
    Set<String> holders = new HashSet<>();
    for (Event event : newestFirst) {
      attempt.add(event);
      if (event.type() == EventType.CLAIMED) {
        holders.add(event.actor());
        if (event.gate() == null) {
          break;
        }
      }
    }
    boolean isAnswered = false;
    for (Event event : attempt) {
      boolean isPersons = !holders.contains(event.actor());
      if (event.type() == EventType.COMMENTED && isPersons && !isAnswered) {
        return true;
      } else if (event.type() == EventType.APPROVED && event.gate() == Gate.REVIEW) {
        isAnswered |= isPersons;
      } else if (event.type() == EventType.REVIEW_REQUESTED
          || event.type() == EventType.RECOVERED) {
        isAnswered = !knowsOnlyItsPrompt;
      }
    }
    return false;
  }
}
