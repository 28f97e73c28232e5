package dev.agentlaunchpad.board.operations;

import static dev.agentlaunchpad.board.operations.Param.flag;
import static dev.agentlaunchpad.board.operations.Param.integer;
import static dev.agentlaunchpad.board.operations.Param.number;
import static dev.agentlaunchpad.board.operations.Param.objects;
import static dev.agentlaunchpad.board.operations.Param.string;
import static dev.agentlaunchpad.board.operations.Param.strings;
import static dev.agentlaunchpad.board.operations.Param.word;

import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.OnExpiry;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.TaskField;
import java.util.Arrays;
import java.util.List;

/** The groups of arguments that several tools take, and the board's values that they stand for. */
public final class SharedParameters {
  static final Param CAPABILITIES =
      strings("capabilities", "What you can do. Default: as registered.");

  private static final Param ALLOWED_ROOTS =
      strings("allowed_roots", "Narrows the folders allowed.");

  static final List<Param> CLAIM_OPTIONS =
      List.of(CAPABILITIES, string("worktree", "Your linked git worktree."), ALLOWED_ROOTS);

  /** Narrows a search for work. */
  static final List<Param> CLAIM_FILTERS =
      List.of(
          string("kind", "Only of this kind."),
          string("label", "Only with this label."),
          string("parent", "Only beneath this task."));

  /** A completion without its summary, which each tool describes in its own way. */
  static final List<Param> WORK =
      List.of(
          string("commit_hash", "The commit with the work, in full."),
          EvidenceArgument.OF_ANY_TYPE,
          strings("artifacts", "Paths of files produced."),
          flag("already_done", "No commit, as an earlier task covered it."),
          ALLOWED_ROOTS);

  private SharedParameters() {}

  static ClaimOptions claimOptions(Invocation call) {
    Fields arguments = call.arguments();
    List<String> capabilities = arguments.strings("capabilities");
    return ClaimOptions.builder()
        .capabilities(capabilities.isEmpty() ? null : capabilities)
        .worktree(arguments.optionalString("worktree"))
        .allowedRoots(arguments.strings("allowed_roots"))
        .gate(arguments.optionalWord("gate", Gate.class))
        .only(
            BoardReads.wanted(
                call.board(),
                arguments.optionalString("kind"),
                arguments.optionalString("label"),
                arguments.optionalString("parent")))
        .build();
  }

  static Completion completion(Invocation call) {
    Fields arguments = call.arguments();
    return Completion.builder()
        .summary(arguments.optionalString("summary"))
        .commitHash(arguments.optionalString("commit_hash"))
        .evidence(EvidenceArgument.read(call))
        .alreadyDone(arguments.flag("already_done"))
        .artifacts(arguments.strings("artifacts"))
        .allowedRoots(arguments.strings("allowed_roots"))
        .build();
  }

  /** Every field of a new task. */
  public static List<Param> taskFields() {
    return Arrays.stream(TaskField.values())
        .map(field -> field == TaskField.TITLE ? describe(field).required() : describe(field))
        .toList();
  }

  /** The fields that an edit can change. */
  static List<Param> editableFields() {
    return Arrays.stream(TaskField.values())
        .filter(field -> !field.isFixed())
        .map(SharedParameters::describe)
        .toList();
  }

  /** The fields that a worker can give a subtask. */
  static List<Param> subtaskFields() {
    return List.of(
        describe(TaskField.TITLE).required(),
        describe(TaskField.DESCRIPTION),
        describe(TaskField.CRITERIA),
        describe(TaskField.PATHS),
        strings("depends_on", "Other subtasks, by position: #1 is the first."));
  }

  private static Param describe(TaskField field) {
    String key = field.key();
    return switch (field) {
      case ID -> string(key, "Unique on the board. Default: the next of T1, T2 and so on.");
      case TITLE -> string(key, "One line that says what to do.");
      case PRIORITY -> integer(key, "1 is the most urgent. Default 3.");
      case REWARD_SHARES -> integer(key, "What finishing it earns. Default 1.");
      case DEPENDS_ON -> strings(key, "Ids of the tasks that have to be submitted first.");
      case DESCRIPTION -> string(key, "All that a worker new to the task needs to know.");
      case LABELS -> strings(key, "Words to filter by.");
      case KIND -> string(key, "A category to filter by, such as bug.");
      case CHAIN_ID -> string(key, "Groups related tasks for searching.");
      case ASSIGNEE -> string(key, "The only agent that may claim it.");
      case CAPABILITIES -> strings(key, "An agent needs all of these to claim it.");
      case PATHS ->
          strings(key, "Files, folders or globs it touches. Overlapping tasks never run at once.");
      case LEASE_SECONDS -> number(key, "Its own length of lease.");
      case MAX_ATTEMPTS -> integer(key, "Failures and expiries before it fails. Default: no cap.");
      case RETRY_DELAY_SECONDS -> number(key, "Pause after a lost attempt; doubles each time.");
      case ON_EXPIRY ->
          word(key, OnExpiry.values(), "With hold, an expired task waits for recover.");
      case CRITERIA ->
          objects(
              key,
              "Acceptance criteria. Completing needs evidence for each.",
              List.of(
                  string("id", "Default: c1, c2 and so on."),
                  string("text", "What has to hold.").required()));
      case REVIEW -> flag(key, "Someone other than the submitter has to approve.");
      case REPOSITORY -> string(key, "A git work tree, checked at claim and at submission.");
      case DEDUPE_KEY -> string(key, "Adding the same key again returns the first task.");
      case REPLY_TO -> string(key, "The id of the task that this one answers.");
      case PARENT ->
          string(key, "The id of the task that this one is part of. It waits for its children.");
      case NO_CODE -> flag(key, "It may be handed in without a commit.");
    };
  }
}
