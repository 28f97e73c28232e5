package dev.agentlaunchpad.board.http.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.http.HttpServer;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The board, its views and its forms. */
class WebBoardBrowserTest extends InABrowser {
  @Test
  void claimAppearsLiveAndCountsDownByTheBoardsClock() {
    add(task("a"), task("b", "a"));
    open("");
    browser.sees("#backlog .line", "Waits for a");

    board.claim("a", "agent-1");

    browser.sees("#in_progress .agent", "agent-1");
    browser.seesMatch("#in_progress .countdown", "^29:[45]\\d$");

    browser.seesVanish("#in_progress .card", () -> pass(Duration.ofMinutes(30)));

    browser.sees("#backlog .attempts", "1 attempt used");
  }

  @Test
  void taskWithThreeSetbacksSaysWhyItNeedsYou() {
    add(task("a"));
    for (int i = 0; i < 3; i++) {
      failOnce("a");
    }

    open("");

    browser.sees(
        "#needs .note", "3 setbacks in a row", "An earlier try failed: The tests are red.");
  }

  @Test
  void pageSaysWhereItLeavesOldWorkOut() {
    add(task("first"));
    handIn("first", "agent-1");
    pass(Duration.ofMinutes(1));
    add(
        IntStream.range(0, BoardView.RECENT)
            .mapToObj(i -> task("t" + i))
            .toArray(TaskSpec.Builder[]::new));
    board.together(
        IntStream.range(0, BoardView.RECENT)
            .<Supplier<Task>>mapToObj(i -> () -> handIn("t" + i, "agent-1"))
            .toList());

    open("?agent=agent-1&task=first");
    browser.sees("#done .total", "1,000+");
    open("?view=progress");
    browser.sees(".chart + .faint", "The chart reaches back 1,000 finished tasks.");
  }

  @Test
  void reviewIsApprovedInThePersonsName() {
    add(task("a").review(true).criteria(List.of(Criterion.of("fast", "It is fast"))));
    board.claim("a", "agent-1");
    List<Evidence> evidence = List.of(Evidence.verification("fast", "Took 3 ms"));
    board
        .worker("agent-1")
        .complete("a", Completion.builder().summary("Done").evidence(evidence).build());
    open("");
    browser.click("#needs .title");
    browser.sees(".criteria p", "It is fast", "Took 3 ms");

    browser.click(".panel [data-action=approve]");
    giveName("reviewer");
    browser.sees("dialog h2", "Approve a");
    browser.seesVanish("#needs .card", () -> browser.click("dialog .primary"));

    browser.sees("#done .title", "Title of a");
    assertThat(board.status("a").submission().approvedBy()).isEqualTo("reviewer");
  }

  @Test
  void otherStepsWorkByKeyboardAlone() {
    add(task("a").review(true), task("b"), task("c").maxAttempts(1), task("d"));
    handIn("a", "agent-1");
    board.claim("b", "agent-1");
    board.worker("agent-1").block("b", "No key");
    failOnce("c");
    open("");
    browser.click(".name");
    giveName("operator");
    browser.sees(".name", "operator");

    browser.type("j");
    takeStep("a", "r", "Reject a");
    takeStep("b", "u", "Unblock b");
    browser.seesVanish("#needs .card", () -> takeStep("c", "r", "Retry c"));

    browser.type("j", Keys.ENTER);
    browser.sees(".content:focus h2", "Title of d");
    answer("x", "Cancel task d");

    browser.sees("#done .title", "Title of d");
    assertThat(board.listTasks()).extracting(Task::id).containsExactly("a", "b", "c");
    assertThat(board.queries().history("a", PageRequest.first(1)).items())
        .extracting(Event::text)
        .containsExactly("Because");
  }

  @Test
  void markupIsShownAsTextInEveryView() {
    String html = "<img src=x onerror=alert(1)><b>\"&amp;'</b>";
    add(task(html).title(html).description(html).labels(List.of(html)));
    board.worker(html).comment(html, html);
    open("");

    browser.sees(".card .title", html);
    browser.click(".card .title");
    String inMarkdown = html.replace("&amp;", "&");
    browser.sees(".panel :is(h2, .prose, .agent)", html, inMarkdown, html, inMarkdown);
    browser.type("2");
    browser.seesMatch(".node .id", "^<img src=x");
    browser.type("3");
    browser.sees(".progress .prose", inMarkdown);
    assertThat(browser.evaluate("[...document.images].map((image) => image.getAttribute('src'))"))
        .isEqualTo(List.of("ui/assets/icon.svg"));
  }

  @Test
  void readOnlyModeShowsNoAction() {
    add(task("a").review(true));
    handIn("a", "agent-1");
    open("?task=a");

    Runnable reopenReadOnly =
        () -> {
          serveReadOnly();
          open("?task=a");
          browser.sees(
              ".read-only, #needs .title, .panel h2", "Read-only", "Title of a", "Title of a");
        };
    browser.seesVanish("[data-action]", () -> browser.seesVanish(".comment", reopenReadOnly));
  }

  @Test
  void filtersAreKeptInTheUrl() {
    add(
        task("parser").labels(List.of("core")),
        task("lexer").labels(List.of("core")),
        task("docs"));
    open("?label=core");
    browser.sees(".card .id", "lexer", "parser");

    browser.type("/", "p");
    browser.sees(".card .id", "parser");
    assertThat(browser.address()).endsWith("?label=core&q=p");

    browser.reload();
    browser.sees("[name=q], [name=label]", "p", "core");
    browser.click(".clear");
    browser.sees(".card .id", "docs", "lexer", "parser");
    browser.back();
    browser.sees(".card .id", "parser");
  }

  @Test
  void updateKeepsFocusAndTypedText() {
    add(task("a"));
    open("");
    browser.type("j");
    board.claim("a", "agent-1");
    browser.sees("#in_progress :focus", "Title of a");

    browser.type(Keys.ENTER);
    browser.sees(".panel h2", "Title of a");
    browser.type("c", "Half a");
    board.submit("a", "agent-1", COMMIT);
    browser.sees(".panel .badge", "Done");
    browser.type(" thought");
    browser.sees("textarea:focus", "Half a thought");

    browser.reload();
    browser.click(".comment button");
    giveName("operator");
    browser.sees(".timeline .prose", "Half a thought");
    browser.sees("textarea", "");
  }

  @Test
  void refusedFormKeepsItsTextAndCanBeSentAgain() {
    open("");
    browser.click(".empty button");
    giveName("planner");
    browser.sees("dialog h2", "Add a task");
    browser.type("Write the docs");
    browser.click("[name=depends_on]");
    browser.type("parser", Keys.ENTER, Keys.ENTER);
    browser.seesMatch("dialog .problem", "parser");

    add(task("parser"));
    browser.type(Keys.ENTER);

    browser.sees(".panel h2", "Write the docs");
    assertThat(board.status("T1").blockedBy()).containsExactly("parser");
  }

  @Test
  void graphPutsEachTaskRightOfWhatItNeeds() {
    add(task("c"), task("b", "c"), task("a", "b", "c"));

    open("?view=graph");

    browser.sees(".node[data-critical] .id", "c", "b", "a");
    browser.sees(".edge[data-critical]", "", "");
  }

  @Test
  void phoneShowsOneLaneAtATime() {
    add(task("a"), task("b"));
    board.claim("b", "agent-1");
    open("", PHONE);
    browser.sees(".card .id", "a");

    browser.click(".lane-switch a:nth-child(3)");

    browser.sees(".card .id", "b");
    assertThat(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo(true);
  }

  @Test
  void pageSaysWhenTheServerIsGoneAndCatchesUp() {
    add(task("a"));
    open("");

    server.close();
    browser.sees(".connection, .card .id", "Offline", "a");
    add(task("b"));
    HttpServer.Builder again = HttpServer.builder(served).port(server.uri().getPort());

    browser.seesVanish("#trouble p", () -> server = again.start());
    browser.sees(".connection, .card .id", "Live", "a", "b");
  }

  private void takeStep(String taskId, String key, String heading) {
    browser.sees(".title:focus", "Title of " + taskId);
    answer(key, heading);
  }

  private void answer(String key, String heading) {
    browser.type(key);
    browser.sees("dialog h2", heading);
    browser.type("Because", Keys.TAB, Keys.TAB, Keys.ENTER);
  }
}
