package dev.agentlaunchpad.board.cli.command;

import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options that describe finished work. */
public final class HandIn {
  public static final Parameter SUMMARY =
      Parameter.option("--summary", "TEXT", "What was done. Tasks that build on it get this.");
  public static final Parameter COMMIT =
      Parameter.option(
          "--commit", "HASH", "The commit that holds the work, as `git rev-parse` prints it.");
  public static final Parameter EVIDENCE =
      Parameter.repeated(
          "--evidence",
          "CRITERION=HOW",
          "How a criterion was checked; any text if the task has none; or a JSON entry: {type, criterion, value}.");
  private static final Parameter ARTIFACT =
      Parameter.repeated("--artifact", "FILE", "A file to record by path, size and SHA-256.");
  private static final Parameter ALREADY_DONE =
      Parameter.flag("--already-done", "There is no commit, as an earlier task covered the work.");

  public static final List<Parameter> OPTIONS =
      List.of(SUMMARY, COMMIT, EVIDENCE, ARTIFACT, ALREADY_DONE);

  /** For a command where the summary is, in some of its uses, a note. */
  public static final Parameter NOTE =
      Parameter.option("--note", "TEXT", "A note for the task's history and its next brief.");

  private HandIn() {}

  /** The work for this task, or with null for any. */
  public static Completion read(Call call, @Nullable String taskId) {
    Arguments arguments = call.arguments();
    arguments.exclusive(SUMMARY, NOTE);
    List<Evidence> evidence = evidence(call, taskId);
    List<String> artifacts = new ArrayList<>();
    for (String file : arguments.all(ARTIFACT)) {
      artifacts.add(arguments.resolve(ARTIFACT, file).toString());
    }
    return Completion.builder()
        .summary(arguments.optional(arguments.has(NOTE) ? NOTE : SUMMARY))
        .commitHash(arguments.optional(COMMIT))
        .evidence(evidence)
        .artifacts(artifacts)
        .alreadyDone(arguments.flag(ALREADY_DONE))
        .build();
  }

  /** Where there is no criterion to name, an equals sign is part of the text. */
  public static List<Evidence> evidence(Call call, @Nullable String taskId) {
    List<String> entries = call.arguments().all(EVIDENCE);
    if (entries.isEmpty()) {
      return List.of();
    }
    boolean hasCriteria =
        taskId == null || !call.board().status(taskId).spec().criteria().isEmpty();
    return entries.stream()
        .map(entry -> Checks.at(EVIDENCE.name(), () -> entry(entry, hasCriteria)))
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
      throw new UsageException(EVIDENCE.name() + " must be CRITERION=HOW, as in c1='tests pass'.");
    }
    return Evidence.verification(entry.substring(0, equals), entry.substring(equals + 1));
  }
}
