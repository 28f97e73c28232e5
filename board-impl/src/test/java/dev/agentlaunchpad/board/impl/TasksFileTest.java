package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.TasksFileReport;
import dev.agentlaunchpad.board.impl.internal.store.MemoryStore;
import dev.agentlaunchpad.board.spi.Store;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TasksFileTest extends OnJsonFile {
  private TasksFileReport check(String json) throws IOException {
    return Boards.checkTasksFile(tasksFile(json));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'tasks':[{'id':'7','title':'É','priority':2}]}",
        "\uFEFF{\r\n'tasks':[{'id':'7','title':'É','priority':2}]\r}\r\n",
        "[{'id':7,'title':'É','priority':'2','depends_on':null,'reward_shares':null}]",
        "{'Tasks':[{'ID':7.0,'Title':'É','priority':2.0,'dependsOn':[],'Reward-Shares':1}]}"
      })
  void fileIsReadAsMeant(String json) throws IOException {
    TasksFileReport report = check(json);

    assertThat(report.tasks()).containsExactly(TaskSpec.builder("É").id("7").priority(2).build());
    assertThat(report.warnings()).isEmpty();
  }

  @Test
  void absentFieldsHaveTheirDefaults() throws IOException {
    assertThat(check("[{'id':'a','title':'A'}]").tasks().get(0))
        .returns(3, TaskSpec::priority)
        .returns(1L, TaskSpec::rewardShares)
        .returns(List.of(), TaskSpec::dependsOn);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "[{'id':'a','title':'A'},{'id':'a','title':'B'}] | task 2 \"a\": the id is repeated",
        "[{'id':'','title':'A'}] | task 1 \"\": id is missing or empty",
        "[{'id':'a','title':' '}] | title is empty",
        "[{'id':'a','title':'A','priority':1.5}] | priority must be a whole number",
        "[{'id':'a','title':'A','priority':4294967297}] | priority must be from",
        "[{'id':'a','title':'A','priority':1e999999999}] | priority must be a whole number",
        "[{'id':'a','title':'A','reward_shares':0}] | reward_shares must be from 1",
        "[{'id':'a','title':'A','depends_on':[null]}] | each of depends_on must be a string",
        "[{'id':'a','title':'A','Title':'B'}] | title is given twice",
        "[{'id':'a','title':'A','title':'B'}] | \"title\" is given twice",
        "[{'id':'a','title':'A','on_expiry':'wait'}] | one of reopen, hold",
        "[{'id':'a','title':'A'},] | line 1, $[1]: a comma stands before",
        "[{'id':'a','title':'A'}] x | not valid JSON",
        "[{'id':'a' | ends too soon",
        "[3] | task 1: a task must be an object",
        "{'todo':[]} | no list of tasks",
        "`` | it is empty"
      })
  void badFileIsRefusedWithPlaceAndCause(String json, String message) throws IOException {
    Path file = tasksFile(json);

    assertRefused(
        ErrorCode.INVALID_INPUT, () -> open(builder().tasksFile(file)), file.toString(), message);
    assertThat(stateFile()).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "ISO-8859-1"})
  void otherEncodingIsRefused(String encoding) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("tasks.json"),
            "[{\"id\":\"a\",\"title\":\"Café\"}]",
            Charset.forName(encoding));

    assertRefused(ErrorCode.INVALID_INPUT, () -> Boards.checkTasksFile(file), "UTF-8");
  }

  @Test
  void oddFileWarnsAtEachOpeningAndItsTasksAreNeverReady() throws IOException {
    Path file =
        tasksFile(
            "[{'id':'a','title':'A','colour':1,'depends_on':['b']},{'id':'b','title':'B','colour':2,'depends_on':['a']},{'id':'c','title':'C','depends_on':['ghost']}]");

    for (int opening = 0; opening < 2; opening++) {
      warnings.clear();
      assertThat(open(builder().tasksFile(file)).listTasks()).isEmpty();
      assertThat(warnings)
          .satisfiesExactly(
              key -> assertThat(key).contains("colour"),
              unknown -> assertThat(unknown).contains("ghost"),
              cycle -> assertThat(cycle).contains("a -> b -> a"));
    }
  }

  @Test
  void editChangesDefinitionsAndKeepsState() throws IOException {
    Board board = open(builder().tasksFile(tasksFile("[{'id':'a','title':'A'}]")));
    board.claim("a", "me");

    tasksFile("[{'id':'a','title':'B'}]");

    assertThat(board.status("a")).returns("B", Task::title).returns(Status.CLAIMED, Task::status);
  }

  @Test
  void taskThatLeavesIsHiddenAndReturnsWithItsState() throws IOException {
    String others = "{'id':'next','title':'N','depends_on':['done']},{'id':'free','title':'F'}]";
    String all =
        "[{'id':'done','title':'D'},{'id':'held','title':'H'},{'id':'kept','title':'K'}," + others;
    Board board = open(builder().tasksFile(tasksFile(all)));
    finish(board, "done", "me");
    board.claim("held", "me");
    board.claim("kept", "you");

    tasksFile("[" + others);
    assertRefused(ErrorCode.TASK_NOT_FOUND, () -> board.status("done"));
    assertThat(board.status("next").blockedBy()).containsExactly("done");
    assertThat(builder().inspect().hiddenTasks()).containsExactly("done", "held", "kept");
    board.claim("free", "me");

    tasksFile(all);
    assertThat(board.status("done").status()).isEqualTo(Status.SUBMITTED);
    assertThat(board.status("kept").lease().agentId()).isEqualTo("you");
    assertThat(ids(board.listTasks())).containsExactly("held", "next");
  }

  @Test
  void fileThatIsChangedBackIsTakenInAgain() throws IOException {
    Board server = open(builder().tasksFile(tasksFile("[{'id':'a','title':'A'}]")));
    open(builder().tasksFile(tasksFile("[{'id':'b','title':'B'}]"))).close();

    tasksFile("[{'id':'a','title':'A'}]");

    assertThat(ids(server.listTasks())).containsExactly("a");
  }

  @Test
  void brokenFileLeavesTheLastGoodBoardWithOneWarning() throws IOException {
    Board board = open(builder().tasksFile(tasksFile("[{'id':'a','title':'A'}]")));

    tasksFile("[{'id':");

    assertThat(ids(board.listTasks())).containsExactly("a");
    assertThat(board.claim("a", "me").taskId()).isEqualTo("a");
    assertThat(warnings).singleElement().asString().contains("keeps the tasks");
  }

  @Test
  void fileDoesNotOverwriteAnotherTaskWithItsId() throws IOException {
    boardOf(task("a"));

    assertThat(
            open(builder().tasksFile(tasksFile("[{'id':'a','title':'Other'}]")))
                .status("a")
                .title())
        .isEqualTo("Do a");
    assertThat(warnings).singleElement().asString().contains("ignored");
  }

  @Test
  void readOnlyBoardShowsItsTasksFileAndWritesNothing() throws IOException {
    Path file = tasksFile("[{'id':'a','title':'A'},{'id':'b','title':'B'}]");
    Board reader = open(builder().tasksFile(file).readOnly(true));

    assertThat(ids(reader.listTasks())).containsExactly("a", "b");
    assertThat(folder.toFile().list()).containsExactly("tasks.json");
    open(builder().tasksFile(file)).claim("a", "me");
    assertThat(ids(reader.listTasks())).containsExactly("b");
  }

  @Test
  void stateFileDefaultsToBesideTheTasksFileAndIsNotMadeWithoutOne() throws IOException {
    open(Boards.builder().tasksFile(tasksFile("[]")));

    assertThat(folder.resolve("tasks.json.state.json")).exists();
    assertRefused(
        ErrorCode.INVALID_INPUT,
        () -> Boards.builder().stateFile(folder.resolve("typo.json")).open(),
        "typo.json");
    assertRefused(ErrorCode.INVALID_INPUT, () -> Boards.builder().open(), "Builder.tasksFile");
    assertRefused(
        ErrorCode.INVALID_INPUT,
        () -> Boards.builder().tasksFile(folder.resolve("typo/tasks.json")).open(),
        "Tasks file");
  }

  @Test
  void chainAsLongAsTheBoardLoads() throws IOException {
    String chain =
        IntStream.range(1, 50_000)
            .mapToObj(i -> "{'id':" + i + ",'title':'T','depends_on':[" + (i + 1) + "]}")
            .collect(Collectors.joining(",", "[", ",{'id':50000,'title':'T'}]"));
    Board board = open(builder().tasksFile(tasksFile(chain)));

    finish(board, "50000", "me");

    assertThat(ids(board.listTasks())).containsExactly("49999");
    assertThat(board.queries().criticalPath()).hasSize(49_999);
  }

  @Test
  void slowProcessDoesNotPutBackAnOlderFile() throws IOException {
    Path file = tasksFile("[{'id':'old','title':'Old'}]");
    Path edited =
        Files.writeString(folder.resolve("edited"), "[{\"id\":\"new\",\"title\":\"New\"}]");
    Store store = new MemoryStore();
    InvocationHandler overtaken =
        (proxy, method, arguments) -> {
          if (method.getName().equals("write")) {
            Files.move(edited, file, StandardCopyOption.REPLACE_EXISTING);
            open(builder().store(store).tasksFile(file));
          }
          return method.invoke(store, arguments);
        };
    Store slow =
        (Store)
            Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Store.class}, overtaken);

    open(builder().store(slow).tasksFile(file));

    assertThat(ids(open(builder().store(store)).listTasks())).containsExactly("new");
  }
}
