package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.SideTable;
import dev.agentlaunchpad.board.Task;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Which message made which comment, so that a message sent again makes no second one. */
final class Receipts {
  /** A task that is final takes no message, so it needs its receipts only for its history. */
  private static final Duration KEPT_AFTER_THE_END = Duration.ofDays(30);

  private static final Duration BETWEEN_PRUNINGS = Duration.ofDays(1);

  private final Board board;

  /** Two entries for each: the message's digest to a sequence number, and a comment's key back. */
  private final SideTable table;

  private volatile Instant nextPruning = Instant.MIN;

  Receipts(Board board) {
    this.board = board;
    this.table = board.sideTable("a2a.messages");
  }

  /** The id of the message that made this comment. */
  Optional<String> messageId(Task task, Event comment) {
    return table.get(commentKey(task, comment));
  }

  /** Makes the comment, in one transaction with its receipt, unless the message has one. */
  void commentOnce(Task task, Requester sender, Message message, Supplier<Event> commenting) {
    pruneIfDue();
    table.update(
        A2aTasks.digest(A2aTasks.identity(task), sender.owner(), message.id()),
        receipt -> {
          if (receipt.isPresent()) {
            return receipt;
          }
          Event comment = commenting.get();
          table.update(commentKey(task, comment), absent -> Optional.of(message.id()));
          return Optional.of(Long.toString(comment.sequence()));
        });
  }

  private void pruneIfDue() {
    Instant now = board.queries().now();
    if (now.isBefore(nextPruning)) {
      return;
    }
    nextPruning = now.plus(BETWEEN_PRUNINGS);
    Map<String, String> entries = table.entries();
    Set<String> needed =
        entries.keySet().stream()
            .filter(key -> isCommentKey(key) && isNeeded(key, now))
            .map(Receipts::sequenceIn)
            .collect(Collectors.toSet());
    entries.forEach(
        (key, value) -> {
          if (!needed.contains(isCommentKey(key) ? sequenceIn(key) : value)) {
            table.update(key, old -> Optional.empty());
          }
        });
  }

  private boolean isNeeded(String commentKey, Instant now) {
    String before = Long.toString(Long.parseLong(sequenceIn(commentKey)) - 1);
    PageRequest thatEvent = PageRequest.first(1).at(before);
    for (Event event : board.queries().events(EventFilter.builder().build(), thatEvent).items()) {
      Task task = Optional.ofNullable(event.taskId()).flatMap(board.queries()::find).orElse(null);
      if (task != null && commentKey.equals(commentKey(task, event))) {
        return !task.status().isFinal() || task.updatedAt().plus(KEPT_AFTER_THE_END).isAfter(now);
      }
    }
    return false;
  }

  private static String commentKey(Task task, Event comment) {
    return A2aTasks.identity(task) + " " + comment.sequence();
  }

  private static boolean isCommentKey(String key) {
    return key.contains(" ");
  }

  private static String sequenceIn(String commentKey) {
    return commentKey.substring(commentKey.indexOf(' ') + 1);
  }
}
