package dev.agentlaunchpad.board.impl.internal.model;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BlockCause;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.PullRequestStage;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Json;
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
      writeLease("agent_id", lease, json);
    } else if (task.work() != null) {
      task.work().addTo(json);
      if (state instanceof State.InReview review) {
        writeGate(review, json);
      } else if (state instanceof State.Submitted submitted && submitted.byBoard()) {
        json.put("by_board", true);
      }
    } else {
      json.put("cause", state instanceof State.Blocked blocked ? Wire.word(blocked.cause()) : null);
      json.put("agent_id", task.lastHolder());
      json.put("reason", task.reason());
      writeWait(state instanceof State.Blocked blocked ? blocked.waiting() : null, json);
    }
    return json;
  }

  static State read(Map<String, ?> json) {
    Fields fields = Fields.of(json);
    Status status = fields.word("status", Status.class);
    return switch (status) {
      case OPEN -> {
        Instant retryAt = fields.only("status", "retry_at").optionalTime("retry_at");
        yield retryAt == null ? State.OPEN : new State.Open(retryAt);
      }
      case CLAIMED ->
          readLease(
              "agent_id",
              fields.only("status", "agent_id", "claimed_at", "expires_at", "worktree", "binding"));
      case IN_REVIEW -> readInReview(fields);
      case SUBMITTED ->
          new State.Submitted(Work.read(fields, "status", "by_board"), fields.flag("by_board"));
      case BLOCKED -> readBlocked(fields.only("status", "cause", "reason", "wait"));
      case CANCELLED -> new State.Cancelled(fields.only("status", "reason").optionalText("reason"));
      case FAILED, EXPIRED -> new State.Lost(status, fields.id("agent_id"), lossReason(fields));
    };
  }

  private static State readBlocked(Fields fields) {
    String reason = fields.optionalText("reason");
    if (fields.has("cause")) {
      return new State.Blocked(fields.word("cause", BlockCause.class), reason, readWait(fields));
    }
    // Format 2 stored no cause, and gave every filed task this reason.
    boolean isFiled =
        reason != null
            && reason.startsWith("Filed by \"")
            && reason.endsWith("\". Unblock it to accept it.");
    return new State.Blocked(isFiled ? BlockCause.FILED : BlockCause.ON_HOLD, reason);
  }

  private static void writeGate(State.InReview review, Map<String, @Nullable Object> json) {
    json.put(
        "waiting_at",
        review.since().equals(review.work().submittedAt()) ? null : Wire.time(review.since()));
    if (review.lease() != null) {
      writeLease("holder", review.lease(), json);
    }
    writeWait(review.waiting(), json);
  }

  private static void writeWait(State.@Nullable Wait wait, Map<String, @Nullable Object> json) {
    if (wait != null) {
      json.put(
          "wait",
          Json.withAny(
              Json.object("gate", Wire.word(wait.gate()), "reason", wait.reason()),
              "stage",
              Wire.optionalWord(wait.stage())));
    }
  }

  private static State readInReview(Fields fields) {
    Work work =
        Work.read(
            fields,
            "status",
            "waiting_at",
            "wait",
            "holder",
            "claimed_at",
            "expires_at",
            "binding",
            "gate");
    return new State.InReview(
        work,
        requireNonNullElse(fields.optionalTime("waiting_at"), work.submittedAt()),
        fields.has("holder") ? readLease("holder", fields) : null,
        readWait(fields));
  }

  private static State.@Nullable Wait readWait(Fields state) {
    if (!state.has("wait")) {
      return null;
    }
    Fields fields = Fields.of(state.object("wait")).only("gate", "reason", "stage");
    return new State.Wait(
        fields.word("gate", Gate.class),
        Checks.text("reason", fields.string("reason")),
        fields.optionalWord("stage", PullRequestStage.class));
  }

  private static void writeLease(
      String holderKey, State.Claimed lease, Map<String, @Nullable Object> json) {
    json.put(holderKey, lease.agentId());
    json.put("claimed_at", Wire.time(lease.claimedAt()));
    json.put("expires_at", Wire.time(lease.expiresAt()));
    json.put("worktree", lease.worktree());
    json.put("binding", lease.binding());
    json.put("gate", Wire.optionalWord(lease.gate()));
  }

  private static State.Claimed readLease(String holderKey, Fields fields) {
    return new State.Claimed(
        fields.id(holderKey),
        fields.time("claimed_at"),
        fields.time("expires_at"),
        fields.optionalText("worktree"),
        fields.optionalId("binding"),
        fields.has("holder") ? fields.word("gate", Gate.class) : null);
  }

  private static String lossReason(Fields fields) {
    return Checks.text("reason", fields.only("status", "agent_id", "reason").string("reason"));
  }
}
