package dev.agentlaunchpad.board.impl.internal.rules;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.model.Work;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.Arrays;
import okio.ByteString;

/** Whether a task is still as someone read it. A revision is a digest, and is never stored. */
public final class Revisions {
  private Revisions() {}

  /** An outline has its task's revision, so long texts count only through the time of the edit. */
  public static String of(TaskRecord task) {
    State.Claimed lease = task.lease();
    Work work = task.work();
    Object facts =
        Arrays.asList(
            task.outline().spec().toFields(),
            Wire.time(task.updatedAt()),
            Wire.word(task.status()),
            task.reason(),
            task.assignee(),
            Wire.optionalWord(task.gate()),
            lease == null ? null : lease.agentId() + Wire.time(lease.claimedAt()),
            work == null ? null : work.agentId() + Wire.time(work.submittedAt()));
    return ByteString.encodeUtf8(Json.text(facts)).sha256().substring(0, 8).hex();
  }

  public static void check(TaskRecord task, String expected) {
    if (!of(task).equals(expected)) {
      throw new BoardException(
          ErrorCode.CONFLICT,
          Refusals.name(task) + " has changed since you read it. Look at it again first.");
    }
  }
}
