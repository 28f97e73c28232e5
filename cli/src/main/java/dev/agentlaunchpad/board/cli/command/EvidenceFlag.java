package dev.agentlaunchpad.board.cli.command;

import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the evidence for finished work from a command line. */
final class EvidenceFlag {
  private EvidenceFlag() {}

  /** Where there is no criterion to name, an equals sign is part of the text. */
  static List<Evidence> evidence(Call call, Parameter flag, @Nullable String taskId) {
    List<String> entries = call.arguments().all(flag);
    if (entries.isEmpty()) {
      return List.of();
    }
    boolean hasCriteria =
        taskId == null || !call.board().status(taskId).spec().criteria().isEmpty();
    return entries.stream()
        .map(entry -> Checks.at(flag.name(), () -> entry(entry, hasCriteria)))
        .toList();
  }

  private static Evidence entry(String entry, boolean hasCriteria) {
    if (entry.startsWith("{")) {
      return Evidence.fromFields(Loose.object("it", JsonTree.parse(entry)));
    }
    if (!hasCriteria) {
      return Evidence.of(Evidence.Type.VERIFICATION, null, entry);
    }
    int equals = entry.indexOf('=');
    if (equals < 0) {
      throw new UsageException("--evidence must be CRITERION=HOW, as in c1='tests pass'.");
    }
    return Evidence.verification(entry.substring(0, equals), entry.substring(equals + 1));
  }
}
