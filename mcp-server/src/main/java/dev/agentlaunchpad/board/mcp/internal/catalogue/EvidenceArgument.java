package dev.agentlaunchpad.board.mcp.internal.catalogue;

import static dev.agentlaunchpad.board.mcp.internal.catalogue.ToolParameter.objects;
import static dev.agentlaunchpad.board.mcp.internal.catalogue.ToolParameter.string;
import static dev.agentlaunchpad.board.mcp.internal.catalogue.ToolParameter.word;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Loose;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The argument {@code evidence}. */
final class EvidenceArgument {
  private static final String NAME = "evidence";
  private static final String MEANING = "At least one entry for each criterion.";
  private static final ToolParameter CRITERION = string("criterion", "The criterion's id.");

  static final ToolParameter IN_WORDS =
      objects(NAME, MEANING, List.of(CRITERION, string("value", "How you checked it.").required()));

  static final ToolParameter OF_ANY_TYPE =
      objects(
          NAME,
          MEANING,
          List.of(
              word("type", Evidence.Type.values(), "Default verification."),
              CRITERION,
              string("value", "How you checked it; or the hash or version.").required()));

  private EvidenceArgument() {}

  /** Plain text stands for an entry that names no criterion. */
  static List<Evidence> read(ToolCall call) {
    Object given = call.arguments().optional(NAME);
    if (given == null) {
      return List.of();
    }
    List<@Nullable Object> entries = new ArrayList<>();
    for (Object entry : Checks.size(NAME, Loose.list(given), Limits.EVIDENCE_ENTRIES)) {
      entries.add(entry instanceof String text ? Map.of("value", text) : entry);
    }
    return Fields.of(Map.of(NAME, entries)).objects(NAME, Evidence::fromFields);
  }

  /**
   * For {@code submit}. The contract has it ignore what it does not know, so where no criterion
   * asks for evidence, an argument of this name is never the cause of a refusal.
   */
  static List<Evidence> readForSubmit(ToolCall call, String taskId) {
    if (!call.sent().containsKey(NAME)) {
      return List.of();
    }
    if (!call.board().status(taskId).spec().criteria().isEmpty()) {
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
