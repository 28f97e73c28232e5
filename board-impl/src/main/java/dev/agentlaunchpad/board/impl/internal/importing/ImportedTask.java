package dev.agentlaunchpad.board.impl.internal.importing;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.TaskSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A task as another tool had it.
 *
 * @param status open, blocked, cancelled or submitted
 * @param note the reason for that status, or the summary of the finished work
 */
public record ImportedTask(
    TaskSpec spec, Status status, @Nullable String note, List<Comment> comments) {

  /** A comment, with its author if the file names one. */
  public record Comment(@Nullable String author, String text) {}

  public String id() {
    return requireNonNull(spec.id());
  }

  ImportedTask dependingOn(List<String> ids) {
    return new ImportedTask(spec.toBuilder().dependsOn(ids).build(), status, note, comments);
  }

  ImportedTask heldBecause(String reason) {
    return status == Status.OPEN ? new ImportedTask(spec, Status.BLOCKED, reason, comments) : this;
  }
}
