package dev.agentlaunchpad.board.runner.internal.agent;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Limits;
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
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a program has written to {@code TASKBOARD_RESULT}.
 *
 * @param approves a reviewer's verdict; null for none
 */
public record ResultFile(
    @Nullable String summary,
    @Nullable String commitMessage,
    List<Evidence> evidence,
    boolean alreadyDone,
    @Nullable String question,
    List<TaskSpec> tasks,
    @Nullable Boolean approves,
    Usage usage) {
  static final ResultFile NONE = of(Map.of());

  private static final int MOST_BYTES = 1 << 20;

  private enum Word {
    APPROVE,
    REJECT
  }

  /** Refuses a file that will not do with a {@link BoardException} that gives the cause. */
  static ResultFile read(Path file, SecretMask secrets) {
    if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      return NONE;
    }
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      throw Checks.invalid("it is a link, or not a regular file.");
    }
    try (InputStream in = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw Checks.invalid("it is past the limit of 1 MiB.");
      }
      return of(Loose.object("it", JsonTree.parse(secrets.mask(bytes))));
    } catch (IOException e) {
      throw Checks.invalid("it cannot be read (" + e + ").");
    }
  }

  private static ResultFile of(Map<String, ?> json) {
    Fields fields =
        Fields.of(json)
            .only(
                "summary",
                "commit_message",
                "evidence",
                "already_done",
                "question",
                "tasks",
                "verdict",
                "usage");
    Word verdict = fields.optionalWord("verdict", Word.class);
    List<TaskSpec> tasks = fields.objects("tasks", ResultFile::task);
    Checks.size("tasks", tasks, Limits.SUBTASKS);
    return new ResultFile(
        fields.optionalText("summary"),
        fields.optionalText("commit_message"),
        fields.evidence("evidence"),
        fields.flag("already_done"),
        fields.optionalText("question"),
        tasks,
        verdict == null ? null : verdict == Word.APPROVE,
        fields.has("usage") ? Usage.fromFields(fields.object("usage")) : Usage.UNKNOWN);
  }

  private static TaskSpec task(Map<String, ?> json) {
    Fields fields = Fields.of(json).only("title", "description");
    return TaskSpec.builder(fields.string("title"))
        .description(fields.optionalText("description"))
        .build();
  }
}
