package dev.agentlaunchpad.board.impl.internal.model;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JSON form of a {@link State}: its status, and the keys of that status alone. */
final class StateJson {
  private StateJson() {}

  static Map<String, @Nullable Object> write(TaskRecord task) {
    State state = task.state();
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("status", Wire.word(state.status()));
    if (state instanceof State.Open open) {
      json.put("retry_at", Wire.optionalTime(open.retryAt()));
    } else if (state instanceof State.Claimed lease) {
      json.put("agent_id", lease.agentId());
      json.put("claimed_at", Wire.time(lease.claimedAt()));
      json.put("expires_at", Wire.time(lease.expiresAt()));
      json.put("worktree", lease.worktree());
      json.put("binding", lease.binding());
    } else if (task.work() != null) {
      task.work().addTo(json);
    } else {
      json.put("agent_id", task.lastHolder());
      json.put("reason", task.reason());
    }
    return json;
  }

  static State read(Map<String, ?> json) {
    Fields fields = Fields.of(json);
    return switch (fields.word("status", Status.class)) {
      case OPEN -> {
        Instant retryAt = fields.only("status", "retry_at").optionalTime("retry_at");
        yield retryAt == null ? State.OPEN : new State.Open(retryAt);
      }
      case CLAIMED ->
          new State.Claimed(
              agent(
                  fields.only(
                      "status", "agent_id", "claimed_at", "expires_at", "worktree", "binding")),
              fields.time("claimed_at"),
              fields.time("expires_at"),
              fields.optionalText("worktree"),
              fields.optionalId("binding"));
      case IN_REVIEW -> new State.InReview(Work.read(fields));
      case SUBMITTED -> new State.Submitted(Work.read(fields));
      case BLOCKED -> new State.Blocked(fields.only("status", "reason").optionalText("reason"));
      case CANCELLED -> new State.Cancelled(fields.only("status", "reason").optionalText("reason"));
      case FAILED -> new State.Failed(agent(fields), lossReason(fields));
      case EXPIRED -> new State.Expired(agent(fields), lossReason(fields));
    };
  }

  private static String agent(Fields fields) {
    return fields.id("agent_id");
  }

  private static String lossReason(Fields fields) {
    return Checks.text("reason", fields.only("status", "agent_id", "reason").string("reason"));
  }
}
