package dev.agentlaunchpad.board.impl.internal.importing;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskLink;
import dev.agentlaunchpad.board.impl.internal.model.Work;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A task as another tool had it.
 *
 * @param state open, blocked, cancelled or submitted
 */
public record ImportedTask(TaskSpec spec, State state, List<Comment> comments) {
  /** Stands as the submitter of work that was finished elsewhere. */
  private static final String SUBMITTER = "import";

  /** A comment, with its author if the file names one. */
  public record Comment(@Nullable String author, String text) {}

  /** The state for a status, with the reason for it or the summary of the finished work. */
  static State state(Status status, @Nullable String note, Instant now) {
    return switch (status) {
      case SUBMITTED ->
          new State.Submitted(Work.without(SUBMITTER, now, note), /* byBoard= */ false);
      case BLOCKED -> new State.Blocked(note);
      case CANCELLED -> new State.Cancelled(note);
      default -> State.OPEN;
    };
  }

  String id() {
    return requireNonNull(spec.id());
  }

  Status status() {
    return state.status();
  }

  boolean isFinished() {
    return status().isFinal();
  }

  ImportedTask with(TaskSpec spec) {
    return new ImportedTask(spec, state, comments);
  }

  ImportedTask alsoDependingOn(Collection<String> ids) {
    return with(
        spec.toBuilder()
            .dependsOn(Stream.concat(spec.dependsOn().stream(), ids.stream()).toList())
            .build());
  }

  ImportedTask without(TaskLink link, String target) {
    return with(link.without(spec, target::equals));
  }

  ImportedTask heldBecause(String reason) {
    return status() == Status.OPEN
        ? new ImportedTask(spec, new State.Blocked(reason), comments)
        : this;
  }
}
