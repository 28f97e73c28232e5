package dev.agentlaunchpad.board.impl.internal.importing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.ImportReport;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskMasterImportTest extends ImportingBoard {
  @Test
  void idsTextPrioritiesAndWhatIsFinishedAreKept() throws IOException {
    ImportReport report =
        importJson(
            """
            {'spike': {'tasks': [{'id': 1, 'title': 'Try'}, {'id': 2, 'title': 'Tell', 'dependencies': [1]}]},
             'master': {'metadata': {'created': 'then'}, 'tasks': [
              {'id': '1', 'title': 'Grammar', 'status': 'done', 'priority': 'high', 'dependencies': []},
              {'id': 2, 'title': 'Lexer', 'status': 'in-progress', 'priority': 'low', 'dependencies': ['1', 4],
               'description': 'Tokens.', 'details': 'By hand.', 'testStrategy': 'Fuzz.', 'complexity': 5},
              {'id': 3, 'title': 'Parser', 'status': 'pending', 'priority': 'critical', 'dependencies': [2],
               'subtasks': [{'id': 1, 'title': 'AttemptTerms', 'dependencies': [3]}, {'id': 3.2, 'title': 'Sums', 'dependencies': [1]}]},
              {'id': 4, 'title': 'Macros', 'status': 'cancelled', 'subtasks': [{'id': 1, 'title': 'Hygiene'}]},
              {'id': 5, 'title': 'Docs', 'status': 'deferred', 'dependencies': ['3.1', 3.2]}]}}
            """);
    assertThat(report.finished()).isEqualTo(1);
    assertThat(outline())
        .containsExactlyInAnyOrder(
            "1 SUBMITTED []",
            "2 OPEN [1]",
            "3 OPEN [2]",
            "3.1 OPEN [] in 3",
            "3.2 OPEN [3.1] in 3",
            "4 CANCELLED []",
            "4.1 CANCELLED [] in 4",
            "5 BLOCKED [3.1, 3.2]",
            "spike:1 OPEN []",
            "spike:2 OPEN [spike:1]");
    assertThat(List.of("1", "2", "3", "3.1"))
        .extracting(id -> spec(id).priority())
        .containsExactly(2, 4, 1, 1);
    assertThat(ready()).containsExactly("2", "spike:1");
    assertThat(spec("2").description())
        .isEqualTo("Tokens.\n\n## Details\n\nBy hand.\n\n## Test strategy\n\nFuzz.");
    assertThat(notes(report))
        .contains("2 on 4", "complexity, metadata.", "these are open: 2", "waits for it: 3.1")
        .contains("cancelled like it: 4.1");
  }

  @Test
  void theSubtasksOfATaskThatHasBegunDoNotWaitWithIt() throws IOException {
    importJson(
        """
        {'tasks': [{'id': 1, 'title': 'Oven'},
          {'id': 2, 'title': 'Loaf', 'status': 'in-progress', 'dependencies': [1], 'subtasks': ['Mix']}]}
        """);
    assertThat(rounds()).containsExactly("1 2.1", "2");
  }

  @Test
  void aTaskWhoseSubtasksAreDoneIsReady() throws IOException {
    importJson(
        "{'tasks':[{'id':1,'title':'Loaf','subtasks':[{'id':1,'title':'Mix','status':'done'}]}]}");
    assertThat(ready()).containsExactly("1");
  }

  @Test
  void aCycleThroughAParentIsOpenedWithoutLosingTheOrder() throws IOException {
    ImportReport report =
        importJson(
            """
            {'tasks': [{'id': 1, 'title': 'A', 'dependencies': [2], 'subtasks': [{'id': 1, 'title': 'Part'}]},
              {'id': 2, 'title': 'B', 'dependencies': ['1.1']}]}
            """);
    assertThat(report.leftOut()).singleElement().asString().contains("cycle: 1 of 1.1");
    assertThat(rounds()).containsExactly("1.1", "2", "1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'id':2}                                              | 1 2   | without a title
          {'title':'B'}                                         | 1 2   | without an id
          {'id':1,'title':'B'}                                  | 1 1-2 | 1 as 1-2
          {'id':2,'title':'B','priority':'asap'}                | 1 2   | asap of 2
          {'id':2,'title':'B','dependencies':[2]}               | 1 2   | on itself
          {'id':2,'title':'B','dependencies':[9]}               | 1     | 2 on 9
          {'id':2,'title':'B','status':'review'}                | 1     | "review"; these are on hold: 2
          {'id':2,'title':'B','dependencies':[3]},{'id':3,'title':'C','dependencies':[2]} | 1 | closed a cycle, for which these are put on hold
          {'id':2,'title':'B','dependencies':[3]},{'id':3,'title':'C','dependencies':[2],'status':'done'} | 1 2 | 3 on 2
          """)
  void aFlawIsMendedAndReported(String tasks, String ready, String note) throws IOException {
    ImportReport report = importJson("{'master':{'tasks':[{'id':1,'title':'A'}," + tasks + "]}}");
    assertThat(String.join(" ", ready())).isEqualTo(ready);
    assertThat(notes(report)).contains(note);
  }

  @Test
  void anotherNameForDependenciesBesideItsOwnDoesNotHideTheFormat() throws IOException {
    importJson(
        "{'tasks':[{'id':1,'title':'A','dependencies':[],'blockedBy':[],'details':'Slowly'}]}");
    assertThat(spec("1").description()).contains("Slowly");
  }
}
