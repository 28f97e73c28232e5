package dev.agentlaunchpad.board.http.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Status;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

/** Forms that are abandoned, that the board overtakes, or whose replies are slow or lost. */
class FormsBrowserTest extends InABrowser {
  private static final String CHANGED = "^Task \"a\" has changed";

  @Test
  void abandonedEditIsNotSavedWithALaterOne() {
    add(task("lexer"), task("a", "lexer"));
    openAsOperator("?task=a");
    press("edit");
    browser.click("[aria-label='Remove lexer']");
    close();

    press("edit");
    browser.seesVanish("dialog", () -> browser.fill("title", "Renamed", Keys.ENTER));

    assertThat(board.status("a").spec()).isEqualTo(task("a", "lexer").title("Renamed").build());
  }

  @Test
  void restoredDraftHoldsOnlyWhatWasTyped() {
    add(task("a"));
    openAsOperator("?task=a");
    press("edit");
    browser.fill("description", "Long thoughts");
    board.claim("a", "agent-1");
    close();
    board.planner().revoke("a", "Not yet");
    board.planner().updateTask("a", spec -> spec.labels(List.of("theirs")));

    press("edit");
    browser.click("dialog .restore");
    browser.seesVanish("dialog", this::confirm);

    assertThat(board.status("a").spec())
        .isEqualTo(task("a").description("Long thoughts").labels(List.of("theirs")).build());
  }

  @Test
  void noteThatWasNotSentStaysOutOfTheNextRound() {
    add(task("a").review(true));
    handIn("a", "agent-1");
    openAsOperator("?task=a");
    press("reject");
    browser.fill("reason", "Too slow");
    close();
    board.planner("other").reject("a", null);
    handIn("a", "agent-2");

    press("reject");

    browser.sees("dialog [name=reason]", "");
  }

  @Test
  void answerToAQuestionThatWasReplacedIsRefused() {
    add(task("a"));
    block("a", "May I add a test?");
    openAsOperator("?task=a");
    press("unblock");
    browser.fill("reason", "Yes, go ahead");
    board.planner().unblock("a", null);
    block("a", "May I drop the table?");

    confirm();

    browser.seesMatch(".problem", CHANGED);
    assertThat(board.status("a").status()).isEqualTo(Status.BLOCKED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"revoke", "cancel"})
  void stepAgainstAnotherHolderIsRefused(String step) {
    add(task("a"));
    board.claim("a", "agent-1");
    openAsOperator("?task=a");
    press(step);
    browser.fill("reason", "Stuck");
    board.planner().revoke("a", "Stuck");
    board.claim("a", "agent-2");

    confirm();

    browser.seesMatch(".problem", CHANGED);
    assertThat(board.status("a").status()).isEqualTo(Status.CLAIMED);
  }

  @Test
  void editOverAnotherPlannersIsRefused() {
    add(task("a"));
    openAsOperator("?task=a");
    press("edit");
    browser.fill("labels", "mine");
    board.planner().updateTask("a", spec -> spec.labels(List.of("theirs")));

    confirm();

    browser.seesMatch(".problem", CHANGED);
    assertThat(board.status("a").spec().labels()).containsExactly("theirs");
  }

  @Test
  void enterPicksTheTaskThatWasTypedWhileOlderOffersShow() {
    add(task("api"), task("api-tests"), task("a"));
    openAsOperator("?task=a");
    press("edit");
    browser.fill("depends_on", "api");
    browser.sees(".offers .id", "api", "api-tests");
    holdReplies("ui/tasks");

    browser.type("-test", Keys.ENTER);
    browser.run("release()");

    browser.sees(".chips .id", "api-tests");
  }

  @Test
  void arrowsMoveThroughTheOffers() {
    add(task("api"), task("api-docs"), task("api-tests"), task("a"));
    openAsOperator("?task=a");
    press("edit");
    browser.fill("depends_on", "api");
    browser.sees(".offers .id", "api", "api-docs", "api-tests");

    browser.type(Keys.DOWN, Keys.DOWN, Keys.DOWN, Keys.UP, Keys.ENTER);

    browser.sees(".chips .id", "api-docs");
  }

  @Test
  void commentSentAgainAfterALostReplyIsAddedOnce() {
    add(task("a"));
    openAsOperator("?task=a");
    holdReplies("ui/actions");
    browser.click(".comment textarea");
    browser.type("Hello", Keys.TAB, Keys.ENTER);
    browser.sees(".timeline .prose", "Hello");
    browser.run("lose()");
    browser.seesMatch(".toast", "did not answer");
    restart(settings -> settings);
    browser.reload();

    browser.click(".comment button");
    browser.sees(".comment textarea", "");
    board.worker("agent-1").comment("a", "Seen");

    browser.sees(".timeline .prose", "Seen", "Hello");
  }

  @Test
  void redoSentAgainAfterALostReplyAddsOneFollowUp() {
    add(task("a"));
    handIn("a", "agent-1");
    openAsOperator("?task=a");
    holdReplies("ui/actions");
    press("redo");
    browser.fill("reason", "Too slow");
    confirm();
    browser.sees("#backlog .id", "T1");
    browser.run("lose()");
    browser.seesMatch(".problem", "did not answer");

    browser.seesVanish("dialog", this::confirm);

    assertThat(board.listTasks()).hasSize(1);
  }

  @Test
  void taskThatIsTakenBackIsFreedOfItsReservation() {
    add(task("a").assignee("agent-1"));
    board.claim("a", "agent-1");
    openAsOperator("?task=a");
    press("revoke");
    browser.sees("dialog .check", "Also end its reservation for agent-1");
    browser.fill("reason", "Stuck");

    browser.seesVanish("dialog", this::confirm);

    assertThat(board.status("a").assignee()).isNull();
  }

  @ParameterizedTest
  @CsvSource({"held, revoke, reason", "done, redo, reason", "open, edit, title"})
  void spacesDoNotFillARequiredField(String taskId, String step, String field) {
    add(task("held"), task("done"), task("open"));
    handIn("done", "agent-1");
    board.claim("held", "agent-1");
    openAsOperator("?task=" + taskId);
    press(step);
    browser.fill(field, "   ");

    confirm();

    browser.sees("dialog :invalid:focus", "   ");
  }

  private void press(String step) {
    browser.click(".panel [data-action=" + step + "]");
  }

  private void close() {
    browser.seesVanish("dialog", () -> browser.click("dialog footer .quiet"));
  }

  /** Replies from this route wait until the page calls release() or lose(). Later ones pass. */
  private void holdReplies(String route) {
    browser.run(
        """
        const realFetch = fetch;
        const { promise, resolve, reject } = Promise.withResolvers();
        window.release = () => { window.fetch = realFetch; resolve(); };
        window.lose = () => { window.fetch = realFetch; reject(new TypeError()); };
        window.fetch = async (url, options) => {
          const response = realFetch(url, options);
          if (url.startsWith("%s")) await promise;
          return response;
        };"""
            .formatted(route));
  }
}
