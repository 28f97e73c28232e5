package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two tasks files on one state, and edits of the file under an attempt. */
class FeedingFileTest extends OnEveryStore {
  private static final String STRICT =
      "[{'id':'a','title':'A','review':true,'criteria':['tests','docs']}]";

  private Board running() throws IOException {
    Board board =
        open(builder().tasksFile(tasksFile("[{'id':'a','title':'A'},{'id':'b','title':'B'}]")));
    board.claim("b", "me");
    return board;
  }

  private Board onOlderCopy() throws IOException {
    Path older =
        Files.writeString(folder.resolve("older.json"), "[{\"id\":\"a\",\"title\":\"A\"}]");
    return open(builder().tasksFile(older).deferTasksFile());
  }

  @Test
  void lookingThroughAnotherFileChangesNothingForOthers() throws IOException {
    Board running = running();
    long sequence = running.queries().lastSequence();

    Board looking = onOlderCopy();
    looking.admin().checkHealth();

    assertThat(ids(looking.queries().tasks())).containsExactly("a");
    assertThat(looking.queries().lastSequence()).isEqualTo(sequence);
    assertThat(running.status("b").status()).isEqualTo(Status.CLAIMED);
    assertThat(warnings).singleElement().asString().contains("tasks.json", "to you alone");
  }

  @Test
  void changeThroughAnotherFileIsLoggedAndBothSidesAreWarned() throws IOException {
    Board running = running();

    onOlderCopy().claim("a", "you");

    assertThat(running.queries().events(EventFilter.builder().build(), PageRequest.first()).items())
        .extracting(Event::text)
        .anySatisfy(
            text -> assertThat(text).contains("1 hidden", "older.json in place of", "tasks.json"));
    assertThat(warnings)
        .anySatisfy(warning -> assertThat(warning).contains("now feeds the board for everyone"))
        .anySatisfy(
            warning -> assertThat(warning).contains("another process now feeds", "older.json"));
  }

  @Test
  void previewFollowsTheChangesOfOthers() throws IOException {
    Board running = running();
    Board looking = onOlderCopy();
    assertThat(ids(looking.listTasks())).containsExactly("a");

    running.claim("a", "you");

    assertThat(looking.listTasks()).isEmpty();
  }

  @Test
  void attemptKeepsTheReviewAndCriteriaThatLeaveTheFile() throws IOException {
    Board board = open(builder().tasksFile(tasksFile(STRICT)));
    board.claim("a", "me");

    tasksFile("[{'id':'a','title':'Renamed','criteria':['docs']}]");

    assertRefused(ErrorCode.EVIDENCE_MISSING, () -> board.submit("a", "me", COMMIT), "c1, c2");
    Completion work =
        Completion.builder()
            .summary("Done")
            .evidence(
                List.of(Evidence.verification("c1", "ran"), Evidence.verification("c2", "read")))
            .build();
    Task handedIn = boardOf().worker("me").complete("a", work).task();
    assertThat(handedIn.status()).isEqualTo(Status.IN_REVIEW);
    assertThat(handedIn.title()).isEqualTo("Renamed");
  }

  @Test
  void attemptKeepsItsTermsThroughLeavingAndRejoiningTheFile() throws IOException {
    Board board = open(builder().tasksFile(tasksFile(STRICT)));
    board.claim("a", "me");
    tasksFile("[]");
    assertThat(board.queries().tasks()).isEmpty();

    tasksFile("[{'id':'a','title':'A'}]");

    assertThat(board.status("a").spec().review()).isTrue();
  }

  @Test
  void nextAttemptHasTheFilesTerms() throws IOException {
    Board board = open(builder().tasksFile(tasksFile(STRICT)));
    board.claim("a", "me");
    tasksFile("[{'id':'a','title':'A'}]");
    assertThat(board.status("a").spec().review()).isTrue();

    clock.advance(LEASE);

    assertThat(finish(board, "a", "you").status()).isEqualTo(Status.SUBMITTED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ann", "ANN", " Ann ", "A\u200Bnn", "Ａｎｎ"})
  void nobodyApprovesTheirWorkUnderAnotherSpelling(String reviewer) {
    Board board = boardOf(task("a").review(true));
    finish(board, "a", "Ann");

    assertRefused(ErrorCode.SELF_REVIEW, () -> board.planner(reviewer).approve("a", null));
  }

  @Test
  void attemptKeepsItsRepositoryAndGainsStricterTerms() throws IOException {
    Board board =
        open(
            builder()
                .tasksFile(
                    tasksFile("[{'id':'a','title':'A','no_code':true,'criteria':['old']}]")));
    board.claim("a", "me");

    tasksFile("[{'id':'a','title':'A','review':true,'repository':'app','criteria':['old','new']}]");
    TaskSpec stricter = board.status("a").spec();
    tasksFile("[{'id':'a','title':'A'}]");

    assertThat(stricter)
        .isEqualTo(
            TaskSpec.fromFields(
                Map.of(
                    "id",
                    "a",
                    "title",
                    "A",
                    "review",
                    true,
                    "repository",
                    "app",
                    "criteria",
                    List.of("old", "new"))));
    assertThat(board.status("a").spec()).isEqualTo(stricter);
  }

  @Test
  void editThatWeakensNothingAppliesToTheAttemptAsItIs() throws IOException {
    Board board = open(builder().tasksFile(tasksFile("[{'id':'a','title':'A','no_code':true}]")));
    board.claim("a", "me");

    tasksFile("[{'id':'a','title':'Renamed','no_code':true}]");

    assertThat(board.status("a").spec().toFields())
        .isEqualTo(Map.of("id", "a", "title", "Renamed", "no_code", true));
  }

  @Test
  void attemptKeepsTheWordingOfItsCriteriaAndGainsNewOnes() throws IOException {
    Board board =
        open(
            builder()
                .tasksFile(tasksFile("[{'id':'a','title':'A','criteria':['all pass','docs']}]")));
    board.claim("a", "me");

    tasksFile(
        "[{'id':'a','title':'A','criteria':['some pass',{'id':'moved','text':'docs'},'fast']}]");

    assertThat(board.status("a").spec().criteria())
        .extracting(Criterion::toString)
        .containsExactly("c1: all pass", "c2: docs", "c3: fast");
  }

  @Test
  void attemptWithTheMostCriteriaGainsNoMore() throws IOException {
    String most =
        IntStream.range(0, 64).mapToObj(i -> "'rule " + i + "'").collect(Collectors.joining(","));
    Board board =
        open(builder().tasksFile(tasksFile("[{'id':'a','title':'A','criteria':[" + most + "]}]")));
    board.claim("a", "me");

    tasksFile("[{'id':'a','title':'Renamed','criteria':[{'id':'new','text':'other'}]}]");

    assertThat(board.status("a").title()).isEqualTo("Renamed");
    assertThat(board.status("a").spec().criteria()).hasSize(64);
  }

  @Test
  void dependencyThatLeavesTheFileIsGone() throws IOException {
    Board board =
        open(
            builder()
                .tasksFile(
                    tasksFile(
                        "[{'id':'a','title':'A','depends_on':['b']},{'id':'b','title':'B'}]")));

    tasksFile("[{'id':'a','title':'A'},{'id':'b','title':'B'}]");

    assertThat(board.status("a").isReady()).isTrue();
  }
}
