package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.TasksFileReport;
import dev.agentlaunchpad.board.impl.internal.tasksfile.TasksFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What people type means the same in a tasks file and in a plan to add. */
class TypedInputTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"dependencies", "blockedBy", "blocked_by", "deps", "needs", "after"})
  void otherNamesForDependenciesCount(String key) throws IOException {
    assertThat(
            last("{'id':'a','title':'A'},{'id':'b','title':'B','" + key + "':['a']}").dependsOn())
        .containsExactly("a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'dependencies':{'react':'18'}      | must be a string
          'depends_on':['z'],'needs':['a']   | given twice
          """)
  void anotherUseOfSuchANameIsRefused(String fields, String cause) {
    assertThatThrownBy(() -> check("t.json", "[{'id':'b','title':'B'," + fields + "}]"))
        .hasMessageContaining(cause);
  }

  @Test
  void aFileThatAnOlderReleaseWarnedOfIsReadAgain() throws IOException {
    Path file = write("t.json", "[{'id':'a','title':'A'},{'id':'b','title':'B','needs':['a']}]");
    String meta =
        "{'format':2,'id':'x','epoch':0,'next_id':1,'fingerprint':'%s','warnings':['Odd.']}"
            .formatted(TasksFile.fingerprintOf(file));
    Path state =
        write(
            "state.json",
            "{'format':'taskboard-state','version':2,'base':0,'commits':[{'n':1,'meta':["
                + meta
                + "]}]}");

    try (Board board = Boards.builder().stateFile(state).tasksFile(file).open()) {
      assertThat(board.status("b").blockedBy()).containsExactly("a");
    }
  }

  @Test
  void dependenciesJoinedByCommasAreAList() throws IOException {
    assertThat(
            last("{'id':'a','title':'A'},{'id':'b','title':'B'},{'id':'c','title':'C','depends_on':'a, b'}")
                .dependsOn())
        .containsExactly("a", "b");
  }

  @Test
  void anIdWithACommaKeepsItsMeaning() throws IOException {
    assertThat(
            last("{'id':'a','title':'A'},{'id':'a, b','title':'B'},{'id':'c','title':'C','depends_on':'a, b'}")
                .dependsOn())
        .containsExactly("a, b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'src/a, src/b'     | src/a;src/b
          'src/a,src/b'      | src/a;src/b
          'src/{a,b}, docs'  | src/{a,b};docs
          '{src/a, src/b}'   | {src/a, src/b}
          'data/a,b.csv'     | data/a,b.csv
          ['notes, old']     | notes, old
          """)
  void pathsSplitOnlyAtTheCommasOfAList(String value, String paths) throws IOException {
    assertThat(last("{'id':'a','title':'A','paths':" + value + "}").paths())
        .containsExactly(paths.split(";", -1));
  }

  @ParameterizedTest
  @CsvSource({"critical,1", "High,2", "medium,3", "low,4", "P0,0", "p1,1"})
  void aWordIsAPriority(String word, int priority) throws IOException {
    assertThat(last("{'id':'a','title':'A','priority':'" + word + "'}").priority())
        .isEqualTo(priority);
  }

  @ParameterizedTest
  @CsvSource({"1.1,1.1", "1.10,1.10", "2.0,2"})
  void aNumberIsAnIdDigitForDigit(String number, String id) throws IOException {
    assertThat(last("{'id':" + number + ",'title':'A'}").id()).isEqualTo(id);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          t.json | [~ // spring~{'id':'a','title':'A'}]    | line 2 | no comments
          t.json | [{'id':'a', /* x */ 'title':'A'}]       | line 1 | no comments
          t.json | [~{'id':'a','title':'A'},]              | line 2 | a comma stands before
          t.json | [{'id':'a','title':'A',}]               | line 1 | a comma stands before
          t.json | ```json~[]~```                          | line 1 | Markdown fence
          t.json | [~<<<<<<< HEAD~]                        | line 2 | conflict marker
          t.yml  | - id: a~  title: A: b                   | line 2 | not valid YAML
          t.yml  | - id: a~  id: b                         | line 2 | given twice
          t.yml  | - &x [*x]                               | line 1 | nested too deeply
          """)
  void badTextIsRefusedWithItsOneCause(String name, String text, String line, String cause)
      throws IOException {
    Path file = write(name, text.replace('~', '\n'));
    assertThatThrownBy(() -> Boards.checkTasksFile(file)).hasMessageContainingAll(line, cause);
    assertThatThrownBy(() -> toAdd(file)).hasMessageContainingAll(line, cause);
  }

  @Test
  void yamlKeepsWhatWasTyped() throws IOException {
    String yaml =
        """
        tasks:
          - &first {id: 007, title: true, priority: high, review: true}
          - <<: *first
            id: 1.10
            depends_on: [007]
            kind: ~
        """;
    TasksFileReport report = check("t.yaml", yaml);
    TaskSpec first = TaskSpec.builder("true").id("007").priority(2).review(true).build();
    assertThat(report.tasks())
        .containsExactly(first, first.toBuilder().id("1.10").dependsOn(List.of("007")).build())
        .isEqualTo(toAdd(folder.resolve("t.yaml")));
  }

  @Test
  void jsonUnderAYamlNameIsReadAsYaml() throws IOException {
    assertThat(check("t.yaml", "[{'id': 2.0, 'title': 'A'}]").tasks())
        .extracting(TaskSpec::id)
        .containsExactly("2.0");
  }

  /** The last of these tasks, which has to be the same from a file and from adding them. */
  private TaskSpec last(String tasks) throws IOException {
    TasksFileReport report = check("t.json", "[" + tasks + "]");
    assertThat(report.warnings()).isEmpty();
    try (Board board = Boards.builder().inMemory().open()) {
      assertThat(board.planner().addTasks(toAdd(folder.resolve("t.json"))))
          .extracting(added -> added.task().spec())
          .isEqualTo(report.tasks());
    }
    return report.tasks().get(report.tasks().size() - 1);
  }

  private static List<TaskSpec> toAdd(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return Boards.readTasks(in, file.toString());
    }
  }

  private TasksFileReport check(String name, String text) throws IOException {
    return Boards.checkTasksFile(write(name, text));
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text.replace('\'', '"'));
  }
}
