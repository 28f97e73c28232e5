package dev.agentlaunchpad.board.operations;

import static dev.agentlaunchpad.board.operations.Param.flag;
import static dev.agentlaunchpad.board.operations.Param.string;
import static dev.agentlaunchpad.board.operations.Param.strings;

import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.TaskField;
import dev.agentlaunchpad.board.internal.ValueType;
import java.util.Arrays;
import java.util.List;

/** The groups of arguments that several tools take, and the board's values that they stand for. */
public final class SharedParameters {
  public static final Param CAPABILITIES =
      strings("capabilities", "What you can do. Default: as registered.")
          .as("--capability NAME", "What the agent can do. Default: what it registered.");

  private static final Param ALLOWED_ROOTS =
      strings("allowed_roots", "Narrows the folders allowed.").withoutFlag();

  public static final Param WORKTREE =
      Param.of("worktree", ValueType.PATH, "Your linked git worktree.")
          .as("--worktree FOLDER", "The git worktree that the agent works in.");

  static final List<Param> CLAIM_OPTIONS = List.of(CAPABILITIES, WORKTREE, ALLOWED_ROOTS);

  /** Offered on the tools that claim, where {@code review} is offered too. */
  public static final Param GATE =
      Param.word(
              "gate",
              Gate.values(),
              "Take others' work that is at this gate, to judge it with review.")
          .as("--gate GATE", "Others' work that is at this gate.");

  /** Narrows a search for work. */
  public static final List<Param> CLAIM_FILTERS =
      List.of(
          string("kind", "Only of this kind.").as("--kind NAME"),
          string("label", "Only with this label.").as("--label NAME"),
          string("parent", "Only beneath this task.").as("--parent ID"));

  /** A completion without its summary, which each tool describes in its own way. */
  static final List<Param> WORK =
      List.of(
          string("commit_hash", "The commit with the work, in full.").as("--commit HASH"),
          EvidenceArgument.OF_ANY_TYPE,
          Param.of("artifacts", ValueType.PATHS, "Paths of files produced.")
              .as("--artifact FILE", "A file to record by path, size and SHA-256."),
          flag("already_done", "No commit, as an earlier task covered it."),
          ALLOWED_ROOTS);

  private SharedParameters() {}

  public static ClaimOptions claimOptions(Invocation call) {
    Fields arguments = call.arguments();
    List<String> capabilities = arguments.strings("capabilities");
    boolean isGiven = call.isExact() ? arguments.has("capabilities") : !capabilities.isEmpty();
    return ClaimOptions.builder()
        .capabilities(isGiven ? capabilities : null)
        .worktree(call.optionalString("worktree"))
        .allowedRoots(arguments.strings("allowed_roots"))
        .gate(arguments.optionalWord("gate", Gate.class))
        .only(
            BoardReads.wanted(
                call.board(),
                call.optionalString("kind"),
                call.optionalString("label"),
                call.optionalString("parent")))
        .build();
  }

  static Completion completion(Invocation call) {
    Fields arguments = call.arguments();
    return Completion.builder()
        .summary(call.optionalString("summary"))
        .commitHash(call.optionalString("commit_hash"))
        .evidence(EvidenceArgument.read(call))
        .alreadyDone(arguments.flag("already_done"))
        .artifacts(arguments.strings("artifacts"))
        .allowedRoots(arguments.strings("allowed_roots"))
        .build();
  }

  /** Every field of a new task. */
  public static List<Param> taskFields() {
    return Arrays.stream(TaskField.values())
        .map(field -> field == TaskField.TITLE ? Param.of(field).required() : Param.of(field))
        .toList();
  }

  /** The fields that an edit can change. */
  static List<Param> editableFields() {
    return Arrays.stream(TaskField.values())
        .filter(field -> !field.isFixed())
        .map(Param::of)
        .toList();
  }

  /** The fields that a worker can give a subtask. */
  static List<Param> subtaskFields() {
    return List.of(
        Param.of(TaskField.TITLE).required(),
        Param.of(TaskField.DESCRIPTION),
        Param.of(TaskField.CRITERIA),
        Param.of(TaskField.PATHS),
        strings("depends_on", "Other subtasks, by position: #1 is the first."));
  }
}
