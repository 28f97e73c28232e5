package dev.agentlaunchpad.board.http.internal.a2a;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.internal.Checks;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns messages into tasks and comments, each only once however often it is sent. */
final class MessageHandler {
  /** A dedupe key of ours: a tag of the sender, then the message's id. */
  private static final Pattern KEY = Pattern.compile("a2a:[0-9a-f]{16}:(.+)", Pattern.DOTALL);

  private final Board board;
  private final Receipts receipts;

  MessageHandler(Board board) {
    this.board = board;
    this.receipts = new Receipts(board);
  }

  /** The task that the message made or went to, as it then stands. */
  Task take(Requester sender, Message message) {
    String taskId = message.taskId();
    return taskId == null ? delegate(sender, message) : answer(sender, taskId, message);
  }

  /** The id of the message that made this task. */
  static Optional<String> firstMessageId(Task task) {
    Matcher key = KEY.matcher(requireNonNullElse(task.spec().dedupeKey(), ""));
    return key.matches() ? Optional.of(key.group(1)) : Optional.empty();
  }

  /** The id of the message that made this comment. */
  Optional<String> messageId(Task task, Event comment) {
    return receipts.messageId(task, comment);
  }

  private Task delegate(Requester sender, Message message) {
    sender.require("add_tasks");
    TaskSpec.Builder spec = message.toTask();
    // Any planner can set any dedupe key, so one that someone else has taken is passed over.
    for (int taken = 0; ; taken++) {
      String key = dedupeKey(sender, message, taken);
      Task task =
          board.queries().withDedupeKey(key).orElseGet(() -> add(sender, message, spec, key));
      if (Objects.equals(task.createdBy(), sender.owner())) {
        return task;
      }
    }
  }

  private static String dedupeKey(Requester sender, Message message, int taken) {
    String tag = A2aTasks.digest(sender.owner(), Integer.toString(taken)).substring(0, 16);
    String prefix = "a2a:" + tag + ":";
    boolean fits = prefix.length() + message.id().length() <= Limits.ID_CHARACTERS;
    return prefix + (fits ? message.id() : A2aTasks.digest(message.id()));
  }

  private Task add(Requester sender, Message message, TaskSpec.Builder builder, String key) {
    // The id is not random: copies of a message sent together must give equal definitions.
    String newContext = UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).toString();
    TaskSpec spec =
        builder.dedupeKey(key).chainId(requireNonNullElse(message.contextId(), newContext)).build();
    for (String dependency : spec.dependsOn()) {
      if (sender.find(dependency).isEmpty()) {
        throw Checks.invalid(
            "depends_on names \"" + dependency + "\", but there is no such task; check the id.");
      }
    }
    return sender.planner().addTasks(List.of(spec)).get(0).task();
  }

  private Task answer(Requester sender, String taskId, Message message) {
    Task task = sender.task(taskId);
    sender.require("comment");
    if (message.contextId() != null && !message.contextId().equals(A2aTasks.contextId(task))) {
      throw Checks.invalid("contextId is not that of the task \"" + taskId + "\"; leave it out.");
    }
    receipts.commentOnce(task, sender, message, () -> comment(sender, taskId, message));
    return sender.task(taskId);
  }

  /** Runs in the receipt's transaction. */
  private static Event comment(Requester sender, String taskId, Message message) {
    Task task = sender.task(taskId);
    A2aTasks.checkUnfinished(
        task, ErrorKind.UNSUPPORTED_OPERATION, "leave taskId out to start another");
    Event comment = sender.commenter().comment(taskId, message.text());
    if (task.status() == Status.BLOCKED) {
      sender.require("unblock");
      sender.planner().unblock(taskId, null);
    }
    return comment;
  }
}
