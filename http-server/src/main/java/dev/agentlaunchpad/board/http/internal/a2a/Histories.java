package dev.agentlaunchpad.board.http.internal.a2a;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Task;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** A task's conversation: what was asked for, then its comments and the reasons for its holds. */
final class Histories {
  static final int DEFAULT_LENGTH = 50;

  /** Bounds the work for a task with a long past, most of which is renewals. */
  private static final PageRequest LATEST_EVENTS = PageRequest.first(PageRequest.MAX_LIMIT);

  private final Board board;
  private final MessageHandler messages;

  record Entry(String messageId, boolean isFromUser, String text) {}

  Histories(Board board, MessageHandler messages) {
    this.board = board;
    this.messages = messages;
  }

  /** The latest entries, oldest first: up to this many, and fewer if they are long. */
  List<Entry> of(Task task, int length) {
    if (length == 0) {
      return List.of();
    }
    Deque<Entry> entries = new ArrayDeque<>();
    int characters = 0;
    for (Event event : board.queries().history(task.id(), LATEST_EVENTS).items()) {
      if (event.type() == EventType.ADDED || event.time().isBefore(task.createdAt())) {
        break;
      }
      String text = event.text();
      if (text != null
          && (event.type() == EventType.COMMENTED || event.type() == EventType.BLOCKED)) {
        entries.addFirst(entry(task, event, text));
        characters += text.length();
        if (entries.size() == length || characters > Limits.TEXT_BYTES) {
          return List.copyOf(entries);
        }
      }
    }
    entries.addFirst(
        new Entry(
            MessageHandler.firstMessageId(task).orElse(task.id()),
            true,
            requireNonNullElse(task.spec().description(), task.title())));
    return List.copyOf(entries);
  }

  private Entry entry(Task task, Event event, String text) {
    return messages
        .messageId(task, event)
        .map(id -> new Entry(id, true, text))
        .orElseGet(() -> new Entry(task.id() + "-" + event.sequence(), false, text));
  }
}
