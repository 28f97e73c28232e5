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

/** The options that describe finished work. */
public final class HandIn {
  public static final Parameter SUMMARY =
      Parameter.option("--summary", "TEXT", "What was done. Tasks that build on it get this.");
  public static final Parameter COMMIT =
      Parameter.option(
          "--commit", "HASH", "The commit that holds the work, as `git rev-parse` prints it.");
  private static final Parameter EVIDENCE =
      Parameter.repeated(
          "--evidence",
          "CRITERION=HOW",
          "How a criterion was checked, or a JSON entry of any type: {type, criterion, value}.");
  private static final Parameter ARTIFACT =
      Parameter.repeated("--artifact", "FILE", "A file to record by path, size and SHA-256.");
  public static final List<Parameter> OPTIONS = List.of(SUMMARY, COMMIT, EVIDENCE, ARTIFACT);

  /** For a command where the summary is, in some of its uses, a note. */
  public static final Parameter NOTE =
      Parameter.option("--note", "TEXT", "A note for the task's history and its next brief.");

  private HandIn() {}

  public static Completion read(Arguments arguments) {
    arguments.exclusive(SUMMARY, NOTE);
    List<Evidence> evidence = new ArrayList<>();
    for (String entry : arguments.all(EVIDENCE)) {
      evidence.add(Checks.at(EVIDENCE.name(), () -> evidence(entry)));
    }
    List<String> artifacts = new ArrayList<>();
    for (String file : arguments.all(ARTIFACT)) {
      artifacts.add(arguments.resolve(ARTIFACT, file).toString());
    }
    return Completion.builder()
        .summary(arguments.optional(arguments.has(NOTE) ? NOTE : SUMMARY))
        .commitHash(arguments.optional(COMMIT))
        .evidence(evidence)
        .artifacts(artifacts)
        .build();
  }

  private static Evidence evidence(String entry) {
    if (entry.startsWith("{")) {
      return Evidence.fromFields(Loose.object("it", JsonTree.parse(entry)));
    }
    int equals = entry.indexOf('=');
    if (equals < 0) {
      throw new UsageException(EVIDENCE.name() + " must be CRITERION=HOW, as in c1='tests pass'.");
    }
    return Evidence.verification(entry.substring(0, equals), entry.substring(equals + 1));
  }
}
