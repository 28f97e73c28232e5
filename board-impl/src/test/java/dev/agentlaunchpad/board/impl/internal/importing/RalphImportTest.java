package dev.agentlaunchpad.board.impl.internal.importing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.ImportOption;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RalphImportTest extends ImportingBoard {
  private static final String PRD =
      """
      {'project': 'Bakery', 'branchName': 'ralph/rye', 'userStories': [
        {'id': 'US-1', 'title': 'Bake', 'priority': 10, 'passes': false, 'acceptanceCriteria': ['Brown', 'Hollow']},
        {'id': 'US-2', 'title': 'Mix', 'priority': 1, 'passes': false, 'notes': 'By hand.'},
        {'id': 'US-3', 'title': 'Weigh', 'priority': 2, 'passes': true}]}
      """;

  @Test
  void storiesGoOneAtATimeByPriority() throws IOException {
    assertThat(notes(importJson(PRD))).contains("no place for: project");
    assertThat(spec("US-1").criteria())
        .extracting(Criterion::text)
        .containsExactly("Brown", "Hollow");
    assertThat(spec("US-2").description()).contains("By hand.", "From `plan`.");
    assertThat(rounds()).containsExactly("US-2", "US-1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s", "{'stories': %s}", "{'features': %s}"})
  void loopsOfPeoplesOwnMakingAreRead(String wrapping) throws IOException {
    importJson(
        wrapping.formatted(
            """
            [{'description': 'Bake', 'priority': 6, 'passes': false, 'steps': ['Brown']},
             {'title': 'Prove', 'priority': 5.5, 'acceptance': [{'description': 'Doubled'}]},
             {'title': 'Mix', 'priority': 5}, {'title': 'Weigh', 'passes': true},
             {'title': 'Sell', 'priority': 9, 'blocked': true}]"""));
    assertThat(spec("1").title()).isEqualTo("Bake");
    assertThat(spec("1").criteria()).extracting(Criterion::text).containsExactly("Brown");
    assertThat(spec("2").criteria()).extracting(Criterion::text).containsExactly("Doubled");
    assertThat(rounds()).containsExactly("3", "2", "1");
  }

  @Test
  void parallelDropsTheOrder() throws IOException {
    importJson(PRD, ImportOption.PARALLEL);
    assertThat(rounds()).containsExactly("US-1 US-2");
  }

  @Test
  void theNextPlanInTheSameFileIsNamedForItsBranch() throws IOException {
    importJson(PRD);
    String next = "{'branchName':'ralph/buns','userStories':[{'id':'US-1','title':'Glaze'}]}";
    assertThat(importJson(next).added()).containsExactly("buns:US-1");
  }
}
