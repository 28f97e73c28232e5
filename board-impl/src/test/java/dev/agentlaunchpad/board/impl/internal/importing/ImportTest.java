package dev.agentlaunchpad.board.impl.internal.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.ImportReport;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.Boards;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImportTest {
  private static final String TASK_MASTER =
      """
      {'spike': {'tasks': [{'id': 1, 'title': 'Try'}, {'id': 2, 'title': 'Tell', 'dependencies': [1]}]},
       'master': {'metadata': {}, 'tasks': [
        {'id': '1', 'title': 'Grammar', 'status': 'done', 'priority': 'high', 'dependencies': []},
        {'id': 2, 'title': 'Lexer', 'status': 'in-progress', 'priority': 'low', 'dependencies': ['1', 4],
         'description': 'Tokens.', 'details': 'By hand.', 'testStrategy': 'Fuzz.', 'complexity': 5},
        {'id': 3, 'title': 'Parser', 'status': 'pending', 'priority': 'critical', 'dependencies': [2],
         'subtasks': [{'id': 1, 'title': 'Terms', 'dependencies': [3]}, {'id': 2, 'title': 'Sums', 'dependencies': [1]}]},
        {'id': 4, 'title': 'Macros', 'status': 'cancelled', 'subtasks': [{'id': 1, 'title': 'Hygiene'}]},
        {'id': 5, 'title': 'Docs', 'status': 'deferred', 'dependencies': ['3.1', 3.2]}]}}
      """;
  private static final String BEADS =
      """
      {'id':'p-1','title':'Design','status':'closed','priority':1,'close_reason':'Agreed'}
      {'id':'p-2','title':'Schema','status':'open','priority':0,'issue_type':'bug','labels':['db'],'notes':'Soon.','assignee':'agent-1','comments':[{'author':'reviewer','text':'Mind the index'}],'dependencies':[{'depends_on_id':'p-1','type':'blocks'},{'depends_on_id':'p-3','type':'related'},{'depends_on_id':'p-9','type':'blocks'}]}

      {'id':'p-3','title':'Epic','status':'open','priority':2,'dependencies':[{'depends_on_id':'p-2','type':'blocks'}]}
      {'id':'p-3.1','title':'Part','priority':2,'dependencies':[{'depends_on_id':'p-3','type':'parent-child'}]}
      {'id':'p-4','title':'Gate','priority':2,'dependencies':[{'depends_on_id':'p-3','type':'waits-for'}]}
      {'id':'p-9','title':'Gone','status':'tombstone'}
      {'_type':'memory','key':'style','value':'short'}
      """;

  private final Board board = Boards.builder().inMemory().open();
  @TempDir Path folder;

  @AfterEach
  void close() {
    board.close();
  }

  @Test
  void taskMasterKeepsIdsTextPrioritiesAndWhatIsFinished() throws IOException {
    ImportReport report = run(TASK_MASTER);
    assertThat(report.format()).isEqualTo("task-master");
    assertThat(report.finished()).isEqualTo(1);
    assertThat(outline())
        .containsExactlyInAnyOrder(
            "1 SUBMITTED 2 []",
            "2 OPEN 4 [1]",
            "3 OPEN 1 [2]",
            "3.1 OPEN 1 []",
            "3.2 OPEN 1 [3.1]",
            "4 CANCELLED 3 []",
            "4.1 CANCELLED 3 []",
            "5 BLOCKED 3 [3.1, 3.2]",
            "spike:1 OPEN 3 []",
            "spike:2 OPEN 3 [spike:1]");
    assertThat(board.listTasks()).extracting(Task::id).containsExactly("spike:1", "2");
    assertThat(board.status("2").spec().description())
        .isEqualTo("Tokens.\n\n## Details\n\nBy hand.\n\n## Test strategy\n\nFuzz.");
    assertThat(String.join("\n", report.leftOut()))
        .contains("2 on 4", "complexity", "these are open: 2", "waits for it: 3.1");
  }

  @Test
  void inBeadsOnlyBlockingLinksBlock() throws IOException {
    ImportReport report = run("\ufeff" + BEADS.replace("\n", "\r\n"));
    assertThat(report.format()).isEqualTo("beads");
    assertThat(outline())
        .containsExactlyInAnyOrder(
            "p-1 SUBMITTED 1 []",
            "p-2 OPEN 0 [p-1]",
            "p-3 OPEN 2 [p-2]",
            "p-3.1 OPEN 2 []",
            "p-4 OPEN 2 [p-3.1]");
    assertThat(board.status("p-1").submission().summary()).isEqualTo("Agreed");
    assertThat(board.status("p-2").spec().labels()).containsExactly("db");
    assertThat(board.queries().history("p-2", PageRequest.first(9)).items())
        .extracting(Event::text)
        .contains("Mind the index");
    assertThat(String.join("\n", report.leftOut()))
        .contains("related", "assignee", "memory", "templates: p-9");
  }

  @Test
  void aPreviewAndASecondRunChangeNothing() throws IOException {
    for (String text : List.of(TASK_MASTER, BEADS, "[{'id': 'own', 'title': 'Ours'}]")) {
      String before = snapshot();
      ImportReport preview = board.admin().previewImport(file(text));
      assertThat(snapshot()).isEqualTo(before);
      assertThat(run(text)).usingRecursiveComparison().ignoringFields("tasks").isEqualTo(preview);

      String after = snapshot();
      ImportReport again = run(text);
      assertThat(again.added()).isEmpty();
      assertThat(again.alreadyPresent()).isEqualTo(preview.added()).isNotEmpty();
      assertThat(snapshot()).isEqualTo(after);
    }
  }

  @Test
  void aTasksFileMayBuildOnTheBoardButNotOnWhatIsMissing() throws IOException {
    board.planner().addTasks(List.of(TaskSpec.builder("Mine").id("a").build()));
    ImportReport report =
        run(
            """
        {'tasks': [{'id': 'a', 'title': 'Theirs', 'colour': 'red'},
          {'id': 'b', 'title': 'B', 'depends_on': ['a']}, {'id': 'c', 'title': 'C', 'depends_on': ['x']}]}
        """);
    assertThat(report.format()).isEqualTo("taskboard");
    assertThat(outline())
        .containsExactlyInAnyOrder("a OPEN 3 []", "b OPEN 3 [a]", "c BLOCKED 3 []");
    assertThat(String.join("\n", report.leftOut()))
        .contains("another title on the board: a", "c on x", "colour");
  }

  @Test
  void anInheritedDependencyNeverClosesACycle() throws IOException {
    ImportReport report =
        run(
            """
        {'tasks': [{'id': 1, 'title': 'A', 'dependencies': [2], 'subtasks': [{'id': 1, 'title': 'Part'}]},
          {'id': 2, 'title': 'B', 'dependencies': ['1.1']}]}
        """);
    assertThat(outline())
        .containsExactlyInAnyOrder("1 OPEN 3 [2, 1.1]", "1.1 OPEN 3 []", "2 OPEN 3 [1.1]");
    assertThat(report.leftOut()).singleElement().asString().contains("cycle: 1 of 1.1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'id':'a','title':'A'}~{'id':'b','title':                            | line 2
          {'id':'a','title':'A'}~{'id':'a','title':'B'}                        | task 2 "a": the id is repeated
          {'id':'a','title':'A'}~<<<<<<< HEAD                                  | git conflict marker
          {'tasks':[{'id':1,'title':'A','dependencies':[],'priority':'asap'}]} | one of critical, high
          [{'id':'a','title':'A','depends_on':['a']}]                          | a -> a
          {'format':'taskboard-snapshot','tasks':[]}                           | version is missing
          {'name':'package'}                                                   | it is not Task Master
          """)
  void aBadFileAddsNothing(String text, String cause) {
    assertThatThrownBy(() -> run(text.replace('~', '\n')))
        .isInstanceOf(BoardException.class)
        .hasMessageContaining(cause);
    assertThat(board.queries().tasks()).isEmpty();
  }

  private List<String> outline() {
    return board.queries().tasks().stream()
        .map(
            task ->
                "%s %s %d %s"
                    .formatted(
                        task.id(), task.status(), task.spec().priority(), task.spec().dependsOn()))
        .toList();
  }

  private ImportReport run(String text) throws IOException {
    return board.admin().importFile(file(text));
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("plan"), text.replace('\'', '"'));
  }

  private String snapshot() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    board.admin().snapshot(out);
    return out.toString(UTF_8);
  }
}
