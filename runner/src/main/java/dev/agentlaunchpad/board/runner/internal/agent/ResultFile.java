package dev.agentlaunchpad.board.runner.internal.agent;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.runner.internal.process.SecretMask;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a program has written to {@code TASKBOARD_RESULT}.
 *
 * @param gaveUp why it could not do the task; null if it does not say so
 * @param approves a reviewer's verdict; null for none
 * @param ignored the keys that were unknown, or had no use for this task
 */
public record ResultFile(
    @Nullable String summary,
    @Nullable String commitMessage,
    List<Evidence> evidence,
    boolean alreadyDone,
    @Nullable String question,
    @Nullable String gaveUp,
    List<TaskSpec> tasks,
    @Nullable Boolean approves,
    Usage usage,
    List<String> ignored) {
  static final ResultFile NONE =
      new ResultFile(
          null, null, List.of(), false, null, null, List.of(), null, Usage.UNKNOWN, List.of());

  private static final int MOST_BYTES = 1 << 20;

  private enum Word {
    APPROVE,
    REJECT
  }

  /**
   * Null if there is none. Refuses a file that will not do with a {@link BoardException} that gives
   * the cause.
   */
  static @Nullable ResultFile read(Path file, @Nullable Task task, SecretMask secrets) {
    return Files.exists(file, LinkOption.NOFOLLOW_LINKS)
        ? new Reader(task).read(Loose.object("it", JsonTree.parse(bytes(file, secrets))))
        : null;
  }

  /** Its content, with secrets masked. */
  public static byte[] bytes(Path file, SecretMask secrets) {
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      throw Checks.invalid("it is a link, or not a regular file.");
    }
    try (InputStream in = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw Checks.invalid("it is past the limit of 1 MiB.");
      }
      return secrets.mask(bytes);
    } catch (IOException e) {
      throw Checks.invalid("it cannot be read (" + e + ").");
    }
  }

  /** Sets aside what has no use, so that a model's extra key does not fail good work. */
  private static final class Reader {
    private final boolean isReview;
    private final boolean hasCriteria;
    private final Set<String> ignored = new LinkedHashSet<>();

    Reader(@Nullable Task task) {
      this.isReview = task != null && task.gate() != null;
      this.hasCriteria = task != null && !task.spec().criteria().isEmpty();
    }

    ResultFile read(Map<String, ?> json) {
      Fields fields =
          Fields.of(
              known(
                  json,
                  "",
                  "summary",
                  "commit_message",
                  "evidence",
                  "already_done",
                  "question",
                  "gave_up",
                  "tasks",
                  "verdict",
                  "usage"));
      List<TaskSpec> tasks = fields.objects("tasks", this::found);
      Checks.size("tasks", tasks, Limits.SUBTASKS);
      Map<String, ?> usage = fields.has("usage") ? fields.object("usage") : Map.of();
      return new ResultFile(
          fields.optionalText("summary"),
          fields.optionalText("commit_message"),
          evidence(fields),
          fields.flag("already_done"),
          fields.optionalText("question"),
          gaveUp(fields),
          tasks,
          approves(fields),
          Usage.fromFields(
              known(
                  usage,
                  "usage.",
                  "input_tokens",
                  "cached_tokens",
                  "output_tokens",
                  "cost_usd",
                  "model",
                  "session")),
          List.copyOf(ignored));
    }

    private static @Nullable String gaveUp(Fields fields) {
      if (fields.optional("gave_up") instanceof Boolean flag) {
        return flag ? "it gave no reason." : null;
      }
      String reason = fields.optionalText("gave_up");
      return reason == null || reason.isBlank() ? null : reason;
    }

    private @Nullable Boolean approves(Fields fields) {
      if (!fields.has("verdict")) {
        return null;
      }
      if (!isReview) {
        ignored.add("verdict");
        return null;
      }
      return fields.word("verdict", Word.class) == Word.APPROVE;
    }

    private List<Evidence> evidence(Fields fields) {
      if (!fields.has("evidence")) {
        return List.of();
      }
      try {
        List<Object> entries = new ArrayList<>();
        for (Object entry : Loose.list(fields.required("evidence"))) {
          entries.add(entry instanceof String ? entry : entry(Loose.object("evidence", entry)));
        }
        return Fields.of(Map.of("evidence", entries)).evidence("evidence");
      } catch (BoardException e) {
        if (hasCriteria) {
          throw e;
        }
        ignored.add("evidence");
        return List.of();
      }
    }

    private Map<String, ?> entry(Map<String, ?> json) {
      return !hasCriteria
          ? known(json, "evidence.", "type", "value")
          : known(json, "evidence.", "criterion", "type", "value");
    }

    private TaskSpec found(Map<String, ?> json) {
      Fields fields = Fields.of(known(json, "tasks.", "title", "description"));
      return TaskSpec.builder(fields.string("title"))
          .description(fields.optionalText("description"))
          .build();
    }

    private Map<String, ?> known(Map<String, ?> json, String prefix, String... keys) {
      Map<String, @Nullable Object> kept = new LinkedHashMap<>(json);
      kept.keySet().retainAll(List.of(keys));
      json.keySet().stream()
          .filter(key -> !kept.containsKey(key))
          .forEach(key -> ignored.add(prefix + key));
      return kept;
    }
  }
}
