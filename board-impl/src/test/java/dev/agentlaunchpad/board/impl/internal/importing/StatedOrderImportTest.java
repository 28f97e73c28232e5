package dev.agentlaunchpad.board.impl.internal.importing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.ImportOption;
import dev.agentlaunchpad.board.ImportReport;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatedOrderImportTest extends ImportingBoard {
  private static final String GROUPS =
      """
      - [ ] 1. Dough
        - [ ] 1.1 Mix
        - [ ] 1.2 Shape
      - [ ] 2. Checkpoint
      - [ ] 3. Oven
        - [ ] 3.1 Clean
        - [ ] 3.2 Heat
      """;
  private static final String STORIES =
      """
      ## Phase 2: Foundational
      - [ ] T1 Buy flour
      ## Phase 3: User Story 1 - Loaves
      - [ ] T2 Bake loaves
      ## Phase 4: User Story 2 - Buns
      - [ ] T3 Bake buns
      ## Phase 5: Polish
      - [ ] T4 Sweep
      ## Dependencies
      """;

  private ImportReport importWaves(String list, String waves) throws IOException {
    return importChecklist(
        list + "\n## Graph\n```json\n{\"waves\": [" + waves.replace('\'', '"') + "]}\n```");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'tasks': ['1.1', '3.1', '2']}, {'tasks': ['3.2']}, {'tasks': ['1.2']} | 1.1 2 3.1, 3.2, 1.2
          {'tasks': ['1.1', '3.1']}, {'tasks': ['1.2']}, {'tasks': ['3.2']}      | 1.1 3.1, 1.2, 2, 3.2
          {'tasks': [1, 3]}, {'tasks': [2]}                                      | 1.1 3.1, 1.2 3.2, 2
          {'wave': 1, 'tasks': [1]}, {'tasks': [3], 'depends_on': []}, {'tasks': [2], 'depends_on': [1]} | 1.1 3.1, 1.2 3.2, 2
          {'id': 'a', 'tasks': [2]}, {'tasks': [1], 'dependsOn': ['a']}, {'tasks': [3], 'dependsOn': ['a']} | 2, 1.1 3.1, 1.2 3.2
          {'wave': 1, 'tasks': [2]}, {'wave': 2, 'tasks': [1]}, {'tasks': [3], 'dependsOn': ['2']} | 2, 1.1 3.1, 1.2 3.2
          {'wave': 1, 'tasks': [2]}, {'wave': 2, 'tasks': [1]}, {'tasks': [3], 'dependsOn': [2]} | 2, 1.1, 1.2, 3.1, 3.2
          {'tasks': [1]}, {'tasks': [2], 'dependsOn': []}, {'tasks': [3], 'dependsOn': ['x']} | 1.1 2, 1.2, 3.1, 3.2
          {'tasks': [1]}, {'tasks': [3], 'dependsOn': []}                        | 1.1, 1.2, 2, 3.1, 3.2
          ['3.1', '3.2']                                                         | 1.1, 1.2, 2, 3.1 3.2
          ['1', '3.1'], ['1.2', '2', '3.2']                                      | 1.1, 3.1, 1.2 2 3.2
          """)
  void wavesGiveTheOrder(String waves, String rounds) throws IOException {
    importWaves(GROUPS, waves);
    assertThat(rounds()).containsExactly(rounds.split(", "));
  }

  @Test
  void aFinishedWaveLetsNothingJumpTheQueue() throws IOException {
    importWaves("- [ ] 1. A\n- [x] 2. B\n- [ ] 3. C", "[3], [2], [1]");
    assertThat(rounds()).containsExactly("3", "1");
  }

  @Test
  void theNextWaveWaitsForAParentsOwnWork() throws IOException {
    importWaves("- [ ] 1. A\n  - Wash up\n  - [ ] 1.1 B\n- [ ] 2. C", "['1.1'], ['2']");
    assertThat(rounds()).containsExactly("1.1", "1", "2");
  }

  @Test
  void anUnknownTaskInAWaveIsReported() throws IOException {
    assertThat(notes(importWaves(GROUPS, "['1', '9.9']"))).contains("no task: 9.9");
  }

  @Test
  void brokenWavesLeaveTheOrderOfTheList() throws IOException {
    assertThat(notes(importWaves(GROUPS, "{'tasks': ['3.1'"))).contains("not valid JSON");
    assertThat(rounds()).containsExactly("1.1", "1.2", "2", "3.1", "3.2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          - **User Story 2 (P2)**: Can start after Foundational - may use US1 but need not | true
          - **US2 (Phase 4)**: Depends on Phase 2; independent of US1                      | true
          - Phase 4: no dependencies on other stories                                      | true
          The user stories are independent of each other.                                  | true
          - User stories can then proceed in parallel                                      | true
          - **US2**: Can start after Foundational - depends on US1 for its tins            | false
          - **US2**: Starts after Foundational, but reuses T2                              | false
          - **US2**: Starts after Foundational - builds on all previous stories            | false
          - **US2**: Cannot start until US1 is done, but is independently testable         | false
          - **US2**: Mostly glazing                                                        | false
          US1 and US2 are **independent**.                                                 | true
          Or: US1 (Phase 3) and US2 (Phase 4) can be baked in parallel.                     | true
          Tests for US1 and US2 can be written in parallel.                                | false
          US1 and US2 are independently testable.                                          | false
          US1 and US2 can run in parallel with the sweeping.                               | false
          The stories are not independent.                                                 | false
          Each story can be tested independently.                                          | false
          """)
  void storiesRunSideBySideWhereTheFileSaysSo(String line, boolean isFree) throws IOException {
    importChecklist(STORIES + line);
    assertThat(String.join(", ", rounds())).isEqualTo(isFree ? "T1, T2 T3, T4" : "T1, T2, T3, T4");
  }

  @Test
  void storiesRunSideBySideAsSectionsToo() throws IOException {
    importChecklist(STORIES + "The stories are independent.", ImportOption.BY_SECTION);
    assertThat(rounds()).containsExactly("phase-2", "phase-3 phase-4", "phase-5");
  }
}
