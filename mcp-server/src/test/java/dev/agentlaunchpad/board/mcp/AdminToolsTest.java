package dev.agentlaunchpad.board.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.ErrorCode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdminToolsTest extends BoardFixture {
  @Test
  void aSnapshotRestoresAsAnObjectAndAsText() {
    addPlan();
    board.claim("parser", "a");
    Tree snapshot = ok("snapshot", "{}");
    Tree digest = ok("snapshot", "{'digest_only':true}");
    assertThat(digest.map()).containsOnlyKeys("digest").containsValue(snapshot.get("digest"));

    for (Object form : List.of(snapshot.map(), snapshot.toString())) {
      assertThat(ok("reset", "{}")).isNotEqualTo(digest);
      Reply restored = catalogue.call("restore", Map.of("snapshot", form)).join();
      assertThat(restored.text()).isEqualTo(digest.toString());
      assertThat(ok("snapshot", "{}")).isEqualTo(snapshot);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"{}", "'not json'", "[]", "7", "''"})
  void aBadSnapshotChangesNothing(String snapshot) {
    addPlan();

    refused(ErrorCode.INVALID_INPUT, "restore", "{'snapshot':" + snapshot + "}");
    assertThat(board.queries().tasks()).hasSize(3);
  }

  @Test
  void aListedFixtureLoads() {
    assertThat(ok("list_fixtures", "{}").list("fixtures")).contains(new Tree("sprint_demo"));
    assertThat(ok("populate", "{'fixture':'sprint_demo'}").get("digest"))
        .isEqualTo(board.admin().digest());
    assertThat(board.queries().tasks()).isNotEmpty();
    refused(ErrorCode.FIXTURE_NOT_FOUND, "populate", "{'fixture':'nope'}");
  }

  @Test
  void aTaskCanBeDeletedOnceItsLeaseIsReaped() {
    addPlan();
    board.claim("lexer", "a");
    refused(ErrorCode.ALREADY_CLAIMED, "delete_task", "{'task_id':'lexer'}");
    pass(Duration.ofHours(1));

    assertThat(ok("reap", "{}").each("reaped", "task_id")).containsExactly("lexer");
    ok("delete_task", "{'task_id':'lexer'}");
    refused(ErrorCode.TASK_NOT_FOUND, "status", "{'task_id':'lexer'}");
  }
}
