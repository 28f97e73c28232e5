package dev.agentlaunchpad.board.runner.internal.agent;

import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.runner.internal.git.CommitMessage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How one run of an agent's program went.
 *
 * @param status its exit status; -1 if it was stopped, or its result file was refused
 * @param cause how it ended, in a sentence
 * @param summary what it says that it did, or else the cause
 * @param resetsAt when its provider says that a limit ends; null unless it is {@link
 *     Ending#UNAVAILABLE} and that is stated
 * @param denials the commands and tools that it was not allowed
 * @param isCutShort whether it was stopped, so that its usage is at most what it had reported by
 *     then
 */
public record AgentRun(
    Ending ending,
    int status,
    String cause,
    String lastWords,
    String summary,
    ResultFile result,
    Duration duration,
    Usage usage,
    @Nullable Instant resetsAt,
    List<String> denials,
    boolean isCutShort) {

  public enum Ending {
    SUCCEEDED,
    FAILED,
    /** By us, through no fault of its own. */
    STOPPED,
    /** A rate limit or an outage, which will pass. */
    UNAVAILABLE,
    /**
     * No wait mends it: it cannot start, or lacks a login, credit, the model or a flag. The cause
     * says which.
     */
    UNUSABLE
  }

  /** For work that took no program, and so cost nothing. */
  public static AgentRun withoutAgent(String cause, String summary) {
    Usage free = Usage.fromFields(Map.of("cost_usd", 0));
    return new AgentRun(
        Ending.SUCCEEDED,
        0,
        cause,
        "",
        summary,
        ResultFile.NONE,
        Duration.ZERO,
        free,
        null,
        List.of(),
        false);
  }

  /** Whether it had its chance, so that how it ended says something about the task. */
  public boolean isFinished() {
    return ending == Ending.SUCCEEDED || ending == Ending.FAILED;
  }

  public String explanation() {
    return (cause + "\n" + lastWords).strip();
  }

  public String commitMessage(Task task) {
    String own = result.commitMessage();
    return own == null || own.isBlank()
        ? CommitMessage.of(task.title(), summary.equals(cause) ? null : summary)
        : CommitMessage.plain(own);
  }

  public Completion completion(@Nullable String commit) {
    return Completion.builder()
        .summary(summary)
        .commitHash(commit)
        .evidence(result.evidence())
        .alreadyDone(result.alreadyDone())
        .build();
  }
}
