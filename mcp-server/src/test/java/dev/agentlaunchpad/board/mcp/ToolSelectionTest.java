package dev.agentlaunchpad.board.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import java.util.List;
import org.junit.jupiter.api.Test;

class ToolSelectionTest {
  private static List<String> names(String text) {
    return ToolSelection.parse(text).names();
  }

  @Test
  void theDefaultIsTheFourCoreTools() {
    assertThat(names(null)).containsExactly("list_tasks", "claim", "submit", "status");
    assertThat(ToolSelection.parse(" ")).isEqualTo(ToolSelection.core());
  }

  @Test
  void aSetIncludesThoseBeforeIt() {
    assertThat(names("worker")).contains("claim", "claim_next").doesNotContain("add_tasks");
    assertThat(names("planner")).containsAll(names("worker")).doesNotContain("reset");
    assertThat(names("all")).isEqualTo(names("admin")).contains("reset").hasSize(46);
  }

  @Test
  void namesAddAndTakeAwayInAnyOrder() {
    assertThat(names("reap, Status")).containsExactly("status", "reap");
    assertThat(names("-submit")).containsExactly("list_tasks", "claim", "status");
    assertThat(names("-claim core comment"))
        .containsExactly("list_tasks", "submit", "status", "comment");
    assertThat(names("all,-admin")).isEqualTo(names("planner"));
  }

  @Test
  void badSelectionsNameTheCause() {
    assertThatThrownBy(() -> names("wroker,claim,-nope"))
        .isInstanceOfSatisfying(
            BoardException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.INVALID_INPUT))
        .hasMessageContainingAll("\"wroker\"", "\"-nope\"");
    assertThatThrownBy(() -> names("-core")).hasMessageContaining("no tool");
  }

  @Test
  void anIntersectionKeepsWhatBothOffer() {
    assertThat(ToolSelection.parse("worker").intersect(ToolSelection.parse("renew,reset")).names())
        .containsExactly("renew");
  }
}
