package dev.agentlaunchpad.board.cli.planner;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.cli.settings.Settings;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.TaskField;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The options that set a task's fields. The library reads their values, as it does a file's. */
final class FieldOptions {
  private final Map<TaskField, Parameter> options = new EnumMap<>(TaskField.class);

  static FieldOptions forAdding() {
    return new FieldOptions();
  }

  static FieldOptions forEditing() {
    FieldOptions editable = new FieldOptions();
    editable.options.keySet().removeIf(TaskField::isFixed);
    return editable;
  }

  private FieldOptions() {
    one(TaskField.TITLE, "--title", "TEXT", "One line that says what to do.");
    one(
        TaskField.PRIORITY,
        "--priority",
        "N",
        "Lower is more urgent; or critical, high, medium, low. Default: 3.");
    one(TaskField.REWARD_SHARES, "--reward-shares", "N", "What finishing it earns. Default: 1.");
    many(TaskField.DEPENDS_ON, "--depends-on", "ID", "A task that has to be submitted first.");
    one(TaskField.DESCRIPTION, "--description", "TEXT", "The full text for the worker.");
    many(TaskField.LABELS, "--label", "NAME", "A word to filter by.");
    one(TaskField.KIND, "--kind", "NAME", "A category, such as bug.");
    one(TaskField.CHAIN_ID, "--chain-id", "ID", "Correlates tasks.");
    one(TaskField.ASSIGNEE, "--assignee", "AGENT", "The only agent that may claim it.");
    many(TaskField.CAPABILITIES, "--capability", "NAME", "What an agent needs to claim it.");
    many(TaskField.PATHS, "--path", "GLOB", "A file, folder or glob that the work touches.");
    one(TaskField.LEASE_SECONDS, "--task-lease-seconds", "SECONDS", "Its own length of lease.");
    one(TaskField.MAX_ATTEMPTS, "--max-attempts", "N", "How many lost attempts make it fail.");
    one(
        TaskField.RETRY_DELAY_SECONDS,
        "--retry-delay-seconds",
        "SECONDS",
        "The pause after a lost attempt. It doubles each time.");
    one(TaskField.ON_EXPIRY, "--on-expiry", "reopen|hold", "What an expired lease does to it.");
    many(
        TaskField.CRITERIA,
        "--criterion",
        "TEXT",
        "Something to show evidence for, named c1, c2 and so on.");
    options.put(TaskField.REVIEW, Parameter.flag("--review", "Someone else has to approve it."));
    one(
        TaskField.REPOSITORY,
        "--repository",
        "FOLDER",
        "A git work tree to check, from the project folder.");

    one(TaskField.ID, "--id", "ID", "Default: the next of T1, T2 and so on.");
    one(TaskField.DEDUPE_KEY, "--dedupe-key", "KEY", "Makes adding safe to repeat.");
    one(TaskField.REPLY_TO, "--reply-to", "ID", "The task that this one answers.");
    one(TaskField.PARENT, "--parent", "ID", "The task that this one is part of.");
    options.put(
        TaskField.NO_CODE, Parameter.flag("--no-code", "It may be handed in without a commit."));
  }

  List<Parameter> parameters() {
    return List.copyOf(options.values());
  }

  /** The fields given, as a task's JSON object. */
  Map<String, Object> read(Arguments arguments) {
    Map<String, Object> fields = new LinkedHashMap<>();
    options.forEach(
        (field, option) -> {
          if (arguments.has(option)) {
            fields.put(
                field.key(),
                switch (field) {
                  // When adding, the library splits a list, as only it knows an id with a comma.
                  case DEPENDS_ON ->
                      options.containsKey(TaskField.ID)
                          ? arguments.all(option).stream()
                              .map(String::strip)
                              .filter(id -> !id.isEmpty())
                              .toList()
                          : arguments.names(option);
                  case LABELS, CAPABILITIES -> arguments.names(option);
                  case PATHS ->
                      arguments.all(option).stream()
                          .flatMap(path -> Loose.paths(field.key(), path).stream())
                          .toList();
                  case CRITERIA -> arguments.all(option);
                  case REVIEW, NO_CODE -> arguments.flag(option);
                  default -> requireNonNull(arguments.optional(option));
                });
          }
        });
    // This flag is the board's setting everywhere else; here it would silently do nothing.
    if (arguments.has(Settings.LEASE)) {
      throw new UsageException(
          "--lease-seconds is the board's setting; a task's own is --task-lease-seconds.");
    }
    return fields;
  }

  private void one(TaskField field, String name, String label, String help) {
    options.put(field, Parameter.option(name, label, help));
  }

  private void many(TaskField field, String name, String label, String help) {
    options.put(field, Parameter.repeated(name, label, help));
  }
}
