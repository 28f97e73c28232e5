package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Agent;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Brief;
import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.OnExpiry;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.TasksFileReport;
import dev.agentlaunchpad.board.Tokens;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Files as a release wrote or read them. They never change; a new format adds its own. */
class ReleasedFormatsTest extends OnJsonFile {
  private static final Instant BEGAN = Instant.parse("2026-03-01T09:00:00Z");
  private static final String HEAD = "71e351e3057575312f2da22163794d763e37d4bf";
  static final String DIGEST = "c5bc55ca992e6e469235a499d230140ac15a52df84f696d2f6aafe299f6ce905";

  private static final TaskSpec PARSER =
      TaskSpec.builder("Build the syntax tree ✓")
          .id("parser")
          .priority(1)
          .rewardShares(80)
          .dependsOn(List.of("lexer"))
          .description("Statements first.\nThen \"expressions\".")
          .labels(List.of("core", "v1"))
          .kind("feature")
          .chainId("front-end")
          .assignee("agent-1")
          .capabilities(List.of("java"))
          .paths(List.of("src/parser/**"))
          .lease(Duration.ofMillis(90_500))
          .maxAttempts(3)
          .retryDelay(Duration.ofSeconds(2))
          .onExpiry(OnExpiry.HOLD)
          .criteria(List.of(Criterion.of("tests", "The examples parse")))
          .review(true)
          .repository("app")
          .dedupeKey("parser-1")
          .replyTo("lexer")
          .build();

  private Path copy(String sample, Path target) throws IOException {
    try (InputStream in = getClass().getResourceAsStream(sample)) {
      Files.copy(in, target);
    }
    return target;
  }

  private Board openSample() throws IOException {
    copy("state-1.json", stateFile());
    return boardOf();
  }

  @Test
  void tasksFileGivesEveryField() throws IOException {
    TasksFileReport report =
        Boards.checkTasksFile(copy("tasks-1.json", folder.resolve("tasks.json")));

    assertThat(report.tasks())
        .containsExactly(
            TaskSpec.builder("Split the source into tokens").id("lexer").build(),
            PARSER,
            TaskSpec.builder("Loosely typed")
                .id("7")
                .priority(2)
                .rewardShares(5)
                .dependsOn(List.of("parser"))
                .criteria(List.of(Criterion.of("c1", "Reads well")))
                .build());
    assertThat(report.warnings()).singleElement().asString().contains("owner");
  }

  @Test
  void stateFileGivesATaskInEveryStatus() throws IOException {
    Board board = openSample();

    assertThat(board.admin().digest()).isEqualTo(DIGEST);
    for (String id : List.of("claimed", "in_review", "blocked", "failed", "expired", "cancelled")) {
      assertThat(board.status(id).status().name()).isEqualToIgnoringCase(id);
    }
    assertThat(ids(board.listTasks())).containsExactly("7");
    assertThat(board.status("imported").blockedBy()).containsExactly("7");
    assertThat(board.status("7").assignee()).isEqualTo("agent-2");
    assertThat(board.status("failed").reason()).isEqualTo("Red tests");
    assertThat(board.status("T1").retryAt()).isEqualTo(BEGAN.plusSeconds(3610));
    assertThat(builder().inspect().hiddenTasks()).containsExactly("hidden");
    assertRefused(ErrorCode.TASK_NOT_FOUND, () -> board.status("deleted"));
  }

  @Test
  void stateFileGivesLeasesAndSubmissionsWhole() throws IOException {
    Board board = openSample();
    Task claimed = board.status("claimed");
    Submission work = board.status("parser").submission();

    assertThat(claimed)
        .extracting(Task::createdBy, Task::createdAt, Task::updatedAt)
        .containsExactly("planner", BEGAN, BEGAN.plusSeconds(20));
    assertThat(claimed.lease())
        .extracting(Lease::claimedAt, Lease::expiresAt, Lease::worktree)
        .containsExactly(BEGAN.plusSeconds(20), BEGAN.plusSeconds(1820), "/srv/project/app");
    assertRefused(
        ErrorCode.NOT_CLAIMED, () -> board.worker("agent-2").renew("claimed"), "another process");
    assertThat(board.status("parser").spec()).isEqualTo(PARSER);
    assertThat(work)
        .extracting(Submission::commitHash, Submission::approvedBy, Submission::submittedAt)
        .containsExactly(HEAD, "reviewer", BEGAN.plusSeconds(10));
    assertThat(work.evidence())
        .extracting(Evidence::value)
        .containsExactly("Ran them", HEAD, "1.4.0", "ab".repeat(32));
    assertThat(work.artifacts())
        .extracting(Submission.Artifact::path)
        .containsExactly("app/report.txt");
    assertRefused(ErrorCode.SELF_REVIEW, () -> board.planner("planner").approve("in_review", null));
  }

  @Test
  void stateFileGivesItsLogAgentsTokensAndSideTables() throws IOException {
    Board board = openSample();
    List<Event> events =
        board.queries().events(EventFilter.builder().build(), PageRequest.first(100)).items();

    assertThat(events).hasSize(42);
    assertThat(events.stream().map(Event::type).distinct()).hasSize(22);
    assertThat(board.queries().brief("7").comments())
        .extracting(Brief.Note::text)
        .containsExactly("See the grammar");
    assertThat(board.queries().agents(PageRequest.first()).items())
        .extracting(Agent::id)
        .containsExactly("agent-1", "agent-2", "planner", "reviewer");
    assertThat(board.tokens().authenticate("tb_sample").orElseThrow())
        .extracting(Tokens.Grant::agentId, Tokens.Grant::tools)
        .containsExactly("agent-2", "worker");
    assertThat(board.sideTable("notes").entries()).isEqualTo(Map.of("key", "value"));
  }

  @Test
  void workGoesOnFromTheStateFileAndItsTasksFile() throws IOException {
    Path tasks = copy("tasks-1.json", folder.resolve("tasks.json"));
    copy("state-1.json", stateFile());

    open(builder().tasksFile(tasks)).planner().addTasks(List.of(TaskSpec.builder("New").build()));

    Board reopened = boardOf();
    assertThat(reopened.status("T2").title()).isEqualTo("New");
    assertThat(reopened.queries().lastSequence()).isEqualTo(43);
  }
}
