package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * A team's plan on a forge whose {@code main} is protected and needs the status {@code ci}. A
 * subclass makes it the remote {@code origin}, and acts as CI and as a reviewer with write access.
 */
abstract class OnAForge extends OnAProject {
  private static final String AGENT =
      "cat >$T/prompt-$TASKBOARD_TASK_ID; env >$T/env; echo more >>$TASKBOARD_TASK_ID; case $TASKBOARD_TASK_ID in plain|clash) echo $TASKBOARD_TASK_ID >shared; esac";

  abstract void setStatus(String commit, boolean passes, String description) throws Exception;

  /** With a comment on the first line of a file. */
  abstract void requestChanges(long number, String commit, String path, String comment)
      throws Exception;

  abstract void approve(long number, String commit) throws Exception;

  abstract void close(long number) throws Exception;

  abstract int pullRequestsEver() throws Exception;

  @Test
  @Timeout(300)
  void planGetsThroughCiReviewsAndAConflict() throws Exception {
    List<String> merged = List.of("plain", "red", "reviewed", "clash");
    merged.forEach(this::add);
    add("unwanted");
    Running running = start(runner(AGENT).jobs(2).pr(true).autoMerge(true));
    Set<String> heads = new HashSet<>();
    Set<String> known = new HashSet<>();
    await(
        () -> {
          for (Task task : board.queries().summary().unfinished()) {
            // The conflict must come about on the forge, and not in the queue.
            boolean isDue = !task.id().equals("plain") || known.contains("clash");
            if (isDue
                && task.pullRequest() != null
                && task.pullRequestStage() != null
                && heads.add(task.pullRequestHead())) {
              respond(task, known.add(task.id()));
            }
          }
          return running.result().isDone();
        });

    assertThat(running.finish()).isFalse();
    for (String id : merged) {
      assertThat(landedBy(id)).contains(id);
      assertThat(events(id, EventType.REJECTED)).as(said()).hasSize(id.equals("plain") ? 0 : 1);
    }
    assertThat(status("unwanted")).isEqualTo(Status.BLOCKED);
    assertThat(pullRequestsEver()).isEqualTo(5);
    assertThat(sh("git rev-list --count origin/main; cat shared")).isEqualTo("5\nclash");
    assertThat(read("prompt-red")).contains("Two tests fail");
    assertThat(read("prompt-reviewed")).contains("> reviewed:1: Say more.");
    assertThat(read("env")).doesNotContain("GITEA_TOKEN", "GH_TOKEN");
  }

  private void respond(Task task, boolean isFirst) throws Exception {
    long number = Long.parseLong(task.pullRequest().replaceAll(".*/", ""));
    String head = task.pullRequestHead();
    if (!isFirst && task.id().equals("reviewed")) {
      approve(number, head);
    }
    switch (isFirst ? task.id() : "") {
      case "red" -> setStatus(head, false, "Two tests fail");
      case "reviewed" -> requestChanges(number, head, "reviewed", "Say more.");
      case "unwanted" -> close(number);
      case "clash" -> {}
      default -> setStatus(head, true, "All pass");
    }
  }
}
