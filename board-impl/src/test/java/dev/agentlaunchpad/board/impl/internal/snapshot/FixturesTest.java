package dev.agentlaunchpad.board.impl.internal.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.Column;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.Boards;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FixturesTest {
  private static final String TASKS = "{\"tasks\": [{\"id\": \"a\", \"title\": \"A\"}]}";

  @TempDir Path root;
  private Path folder;
  private Sandbox sandbox;

  @BeforeEach
  void open() throws IOException {
    folder = Files.createDirectory(root.resolve("fixtures"));
    sandbox = new Sandbox(Boards.builder().inMemory().fixturesFolder(folder));
  }

  @AfterEach
  void close() {
    sandbox.close();
  }

  @Test
  void theDemoFillsEveryColumnWheneverItIsLoaded() {
    Set<String> digests = new HashSet<>();
    for (int days : List.of(0, 4000)) {
      sandbox.advance(Duration.ofDays(days));
      sandbox.admin().populate("sprint_demo");
      assertThat(sandbox.board.queries().tasks())
          .extracting(task -> task.status().column())
          .contains(Column.values());
      assertThat(sandbox.board.listTasks())
          .extracting(Task::id)
          .containsExactly("login-case", "mail-template", "token-cleanup");
      digests.add(sandbox.admin().digest());
    }
    assertThat(digests).hasSize(1);
  }

  @Test
  void aSnapshotInTheFolderComesBackWithItsLeaseLive() throws IOException {
    sandbox.board.claim(sandbox.add(TaskSpec.builder("A")), "agent-1");
    Files.writeString(folder.resolve("start.json"), sandbox.snapshot());
    sandbox.advance(Duration.ofDays(30));
    sandbox.admin().populate("start");
    assertThat(sandbox.board.status("T1").lease().expiresAt())
        .isEqualTo(sandbox.instant().plusSeconds(1800));
  }

  @Test
  void aTasksFileInTheFolderIsAFixtureAndWinsOverOneBuiltIn() throws IOException {
    Files.writeString(folder.resolve("sprint_demo.json"), TASKS);
    sandbox.add(TaskSpec.builder("Discarded"));
    sandbox.admin().populate("sprint_demo");
    assertThat(sandbox.board.queries().tasks()).extracting(Task::id).containsExactly("a");
  }

  @Test
  void noNameLeadsOutOfTheFolder() throws IOException {
    Path outside = Files.writeString(root.resolve("outside.json"), TASKS);
    Files.createSymbolicLink(folder.resolve("link.json"), outside);
    Files.createSymbolicLink(folder.resolve("up"), root);
    Files.createSymbolicLink(
        folder.resolve("alias.json"), Files.writeString(folder.resolve("real.json"), TASKS));

    assertThat(sandbox.admin().fixtures()).containsExactly("alias", "real", "sprint_demo");
    for (String name : List.of("../outside", root + "/outside", "link", "up/outside", "nothing")) {
      assertThatThrownBy(() -> sandbox.admin().populate(name))
          .hasFieldOrPropertyWithValue("code", ErrorCode.FIXTURE_NOT_FOUND)
          .hasMessageContaining("alias, real, sprint_demo");
    }
  }
}
