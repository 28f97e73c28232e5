package dev.agentlaunchpad.board.impl.internal.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.ImportReport;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.TaskSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What holds for every format, and the choice between them. */
class ImportTest extends ImportingBoard {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          markdown    | [ ] Knead~[x] Weigh
          markdown    | [Recipe](bread.md)~~- [ ] Knead
          backlog     | ---~id: task-1~title: Knead~status: To Do~created_date: 2026-01-01~---~- [ ] Soft
          ralph       | {'userStories':[{'id':'a','title':'A'}]}
          ralph       | {'tasks':[{'id':'a','title':'A','passes':true}]}
          task-master | {'tasks':[{'id':1,'title':'A','subtasks':[]}]}
          task-master | {'master':[{'id':1,'title':'A'}]}
          beads       | {'id':'a','title':'A','issue_type':'bug'}
          beads       | [{'id':'a','title':'A','issue_type':'bug'}]
          taskboard   | {'tasks':[{'id':'a','title':'A','dependencies':[],'status':'open','paths':['src']}]}
          taskboard   | {'tasks':[{'id':'a','title':'A','depends_on':[],'passes':true,'subtasks':[]}]}
          taskboard   | {'id':'a','title':'A'}~{'id':'b','title':'B','depends_on':['a']}
          snapshot    | {'format':'taskboard-snapshot','version':1,'tasks':[{'definition':{'id':'a','title':'A'}}]}
          """)
  void aPreviewAndASecondRunChangeNothing(String format, String text) throws IOException {
    Path file = json(text.replace('~', '\n'));
    String before = snapshot();
    ImportReport preview = board.admin().previewImport(file);
    assertThat(preview.format()).isEqualTo(format);
    assertThat(snapshot()).isEqualTo(before);
    assertThat(board.admin().importFile(file))
        .usingRecursiveComparison()
        .ignoringFields("tasks")
        .isEqualTo(preview);

    String after = snapshot();
    ImportReport again = board.admin().importFile(file);
    assertThat(again.added()).isEmpty();
    assertThat(again.alreadyPresent()).isEqualTo(preview.added()).isNotEmpty();
    assertThat(snapshot()).isEqualTo(after);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          {'id':'a','title':'A'}~{'id':'b','title':     | line 2
          {'id':'a','title':'A'}~{'id':'a','title':'B'} | task 2 "a": the id is repeated
          {'id':'a','title':'A'}~<<<<<<< HEAD           | git conflict marker
          <<<<<<< HEAD~{'id':'a','title':'A'}           | line 1 is a git conflict marker
          - [ ] Knead~<<<<<<< HEAD~- [x] Bake           | line 2 is a git conflict marker
          [{'id':'a','title':'A','depends_on':['a']}]   | a -> a
          {'format':'taskboard-snapshot','tasks':[]}    | version is missing
          {'name':'package'}                            | it is not Task Master
          [{'name':'Knead'}]                            | run `taskboard plan FILE`
          id,title~1,Knead                              | run `taskboard plan FILE`
          Notes~~- Knead~- [P] is no checkbox           | it has no checkboxes
          ```~- [ ] Knead~```                           | except in code blocks
          """)
  void aBadFileAddsNothing(String text, String cause) {
    assertThatThrownBy(() -> importJson(text.replace('~', '\n')))
        .isInstanceOf(BoardException.class)
        .hasMessageContaining(cause);
    assertThat(outline()).isEmpty();
  }

  @Test
  void aTasksFileMayBuildOnTheBoardButNotOnWhatIsMissing() throws IOException {
    board.planner().addTasks(List.of(TaskSpec.builder("Mine").id("a").build()));
    ImportReport report =
        importJson(
            """
            {'tasks': [{'id': 'a', 'title': 'Theirs', 'colour': 'red'},
              {'id': 'b', 'title': 'B', 'depends_on': ['a']}, {'id': 'c', 'title': 'C', 'depends_on': ['x']}]}
            """);
    assertThat(outline()).containsExactlyInAnyOrder("a OPEN []", "b OPEN [a]", "c BLOCKED []");
    assertThat(notes(report)).contains("another title on the board: a", "c on x", "colour");
  }

  @Test
  void aTasksFileMayGiveEachTaskAStatus() throws IOException {
    Path file = write("plan.yaml", "- {id: a, title: A, status: done}\n- {id: b, title: B}");
    board.admin().importFile(file);
    assertThat(outline()).containsExactlyInAnyOrder("a SUBMITTED []", "b OPEN []");
  }

  @Test
  void aSnapshotAddsWhatIsMissing() throws IOException {
    importJson(
        "[{'id':'a','title':'A'},{'id':'b','title':'B'},{'id':'c','title':'C','depends_on':['a']}]");
    finish("b");
    board.claim("a", "agent");
    board.worker("agent").comment("c", "Mind the oven");
    Path saved = write("saved.json", snapshot());
    close();
    open();
    importJson("[{'id':'a','title':'A'},{'id':'own','title':'Mine'}]");

    assertThat(board.admin().importFile(saved).alreadyPresent()).containsExactly("a");
    assertThat(outline())
        .containsExactlyInAnyOrder("a OPEN []", "b SUBMITTED []", "c OPEN [a]", "own OPEN []");
    assertThat(board.status("b").submission().agentId()).isEqualTo("agent");
    assertThat(board.queries().history("c", PageRequest.first(9)).items())
        .extracting(Event::text)
        .contains("Mind the oven");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"*long", "{*long : a}"})
  void aliasesThatRepeatALongTextAreRefused(String use) throws IOException {
    String text =
        "text: &long " + "x".repeat(200_000) + "\ntasks:\n" + ("- " + use + "\n").repeat(5000);
    Path file = write("tasks.yaml", text);
    assertThatThrownBy(() -> board.admin().importFile(file))
        .hasMessageContaining("limit of 16 million characters");
  }

  @Test
  void aChainIsPointedToPlanning() throws IOException {
    ImportReport report = importChecklist("- [x] T1 Mix\n- [ ] T2 Knead\n- [ ] T3 Bake\n");
    assertThat(report.shape().longestChain()).containsExactly("T2", "T3");
    assertThat(report.shape().width()).isEqualTo(1);
    assertThat(report.hints()).anyMatch(hint -> hint.contains("`taskboard plan FILE`"));
  }

  @Test
  void widthCountsOnlyWhatTakesWork() throws IOException {
    ImportReport report =
        importJson(
            """
            [{'id': 'old', 'title': 'Old'}, {'id': 'a', 'title': 'A', 'parent': 'old', 'status': 'done'},
             {'id': 'new', 'title': 'New'}, {'id': 'b', 'title': 'B', 'parent': 'new'}, {'id': 'c', 'title': 'C', 'parent': 'new'}]
            """);
    assertThat(report.shape().width()).isEqualTo(2);
    assertThat(report.hints()).isEmpty();
  }
}
