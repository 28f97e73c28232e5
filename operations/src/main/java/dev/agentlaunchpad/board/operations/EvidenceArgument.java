package dev.agentlaunchpad.board.operations;

import static dev.agentlaunchpad.board.operations.Param.objects;
import static dev.agentlaunchpad.board.operations.Param.string;
import static dev.agentlaunchpad.board.operations.Param.word;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Evidence;
import java.util.List;

/** The argument {@code evidence}. */
final class EvidenceArgument {
  private static final String NAME = "evidence";
  private static final String MEANING = "At least one entry for each criterion.";
  private static final String FLAG = "--evidence CRITERION=HOW";
  private static final String FLAG_HELP =
      "How a criterion was checked; any text if the task has none; or a JSON entry: {type, criterion, value}.";
  private static final Param CRITERION = string("criterion", "The criterion's id.");

  static final Param IN_WORDS =
      objects(NAME, MEANING, List.of(CRITERION, string("value", "How you checked it.").required()))
          .as(FLAG, FLAG_HELP);

  static final Param OF_ANY_TYPE =
      objects(
              NAME,
              MEANING,
              List.of(
                  word("type", Evidence.Type.values(), "Default verification."),
                  CRITERION,
                  string("value", "How you checked it; or the hash or version.").required()))
          .as(FLAG, FLAG_HELP);

  private EvidenceArgument() {}

  static List<Evidence> read(Invocation call) {
    return call.isExact() ? call.values(NAME, Evidence.class) : call.arguments().evidence(NAME);
  }

  /**
   * For {@code submit}. The contract has it ignore what it does not know, so where no criterion
   * asks for evidence, an argument of this name is never the cause of a refusal.
   */
  static List<Evidence> readForSubmit(Invocation call, String taskId) {
    if (!call.sent().containsKey(NAME)) {
      return List.of();
    }
    if (call.isExact() || !call.board().status(taskId).spec().criteria().isEmpty()) {
      return read(call);
    }
    try {
      return read(call).stream()
          .map(entry -> Evidence.of(entry.type(), null, entry.value()))
          .toList();
    } catch (BoardException notEvidence) {
      return List.of();
    }
  }
}
