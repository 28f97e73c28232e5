package dev.agentlaunchpad.board.http.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.OnExpiry;
import dev.agentlaunchpad.board.Task;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Changing the plan, and what the page says before a person does. */
class SteeringBrowserTest extends InABrowser {
  @Test
  void editFreesAStrandedTaskAndChangesOnlyWhatWasTyped() {
    Criterion kept = Criterion.of("fast", "It is\nfast");
    add(task("gone"), task("parser"), task("epic"));
    add(task("a", "gone").description("Old").labels(List.of("x,y")).criteria(List.of(kept)));
    board.planner().cancel("gone", null);
    openAsOperator("");
    browser.click("#needs [data-action=edit]");

    browser.fill("title", "Renamed");
    browser.fill("reward_shares", "9");
    browser.fill("description", "");
    browser.fill("criteria", "It is small\nIt is fast");
    browser.fill("priority", "1");
    browser.fill("max_attempts", "2");
    browser.fill("labels", "x,y, ui");
    browser.fill("assignee", "agent-2");
    browser.click("[aria-label='Remove gone']");
    browser.fill("depends_on", "of pars");
    browser.click(".offers [data-key=parser]");
    browser.fill("parent", "epi");
    browser.sees(".offers .id", "epic");
    browser.type(Keys.ENTER);
    browser.seesVanish("#needs .card", this::confirm);

    assertThat(board.status("a").spec())
        .isEqualTo(
            task("a", "parser")
                .title("Renamed")
                .criteria(List.of(Criterion.of("c1", "It is small"), kept))
                .priority(1)
                .rewardShares(9)
                .maxAttempts(2)
                .labels(List.of("x,y", "ui"))
                .assignee("agent-2")
                .parent("epic")
                .build());
  }

  @Test
  void taskOfTheTasksFileCanOnlyBeAssigned() throws Exception {
    String plan = "{\"tasks\": [{\"id\": \"a\", \"title\": \"From the file\"}]}";
    builder().tasksFile(Files.writeString(folder.resolve("tasks.json"), plan)).open().close();
    openAsOperator("?task=a");
    browser.sees(".panel .actions button", "Assign", "Cancel task");

    browser.type("e");
    browser.fill("assignee", "agent-2", Keys.ENTER);

    browser.sees(".card .tag", "for agent-2");
  }

  @Test
  void taskIsTakenBackFromItsAgent() {
    add(task("a"));
    board.claim("a", "agent-1");
    pass(Duration.ofMinutes(12));
    openAsOperator("?task=a");
    browser.sees(".card .held", "held 12m");

    browser.click("[data-action=revoke]");
    browser.fill("reason", "Stuck");
    confirm();

    browser.sees(".panel .badge, .timeline .prose", "Ready", "Stuck");
    assertThat(board.status("a").attempts()).isZero();
  }

  @Test
  void filedTaskIsAccepted() {
    add(task("a"));
    board.claim("a", "agent-1");
    Task filed = board.worker("agent-1").fileTask("Mend the lexer", "It drops tabs.");
    openAsOperator("");

    browser.click("#needs [data-action=accept]");
    browser.sees("dialog .prose", "It drops tabs.");
    browser.seesVanish("#needs .card", this::confirm);

    assertThat(board.status(filed.id()).isReady()).isTrue();
  }

  @Test
  void redoOpensTheFollowUpAndIsRememberedNextTime() {
    add(task("a"), task("b", "a"));
    handIn("a", "agent-1");
    openAsOperator("?task=a");

    browser.click("[data-action=redo]");
    browser.fill("reason", "Too slow");
    confirm();

    browser.sees(".panel > header .id, .neighbours .id", "T1", "b");
    browser.back();
    browser.click("[data-action=redo]");
    browser.sees(".step-facts p", "It was redone before. As T1: Too slow");
  }

  @Test
  void revertOpensItsTaskWithLinksBothWays() {
    add(task("a"));
    board.claim("a", "agent-1");
    board.submit("a", "agent-1", "a".repeat(40));
    openAsOperator("?task=a");

    browser.click("[data-action=revert]");
    browser.fill("reason", "Too slow");
    confirm();
    browser.sees(".panel > header .id", "T1");

    browser.click(".panel .content a.id");
    browser.sees(".panel > header .id, .neighbours .id", "a", "T1");
  }

  @Test
  void stopHoldsSomeoneElsesTask() {
    add(task("a"));
    board.claim("a", "agent-1");
    openAsOperator("?task=a");

    browser.click(".panel [data-action=stop]");
    confirm();

    browser.sees(".panel [data-action=unblock]", "Unblock");
    assertThat(board.status("a").lease()).isNull();
  }

  @Test
  void cancelSaysWhoHoldsTheTaskAndWhatItStrands() {
    add(task("a"), task("b", "a"), task("c", "b"), task("other"));
    openAsOperator("?task=a");
    browser.click(".panel [data-action=cancel]");
    browser.sees(".step-facts p", "This strands 2 tasks: b, c.");

    board.claim("a", "agent-1");

    browser.sees(".step-facts p", "agent-1 holds it now.", "This strands 2 tasks: b, c.");
  }

  @Test
  void parentShowsItsProgressFiltersItsSubtasksAndIsCancelledWithThem() {
    add(task("epic"), task("a").parent("epic"), task("b").parent("epic"), task("other"));
    handIn("a", "agent-1");
    openAsOperator("");
    browser.sees(".parts", "1 of 2 subtasks");

    browser.click(".parts");
    browser.sees(".card .id", "b", "a");

    open("?task=epic");
    browser.click(".panel [data-action=cancel]");
    browser.click("dialog [name=children]");
    confirm();
    browser.sees("#backlog .id", "other");
  }

  @Test
  void taskSentAgainAfterALostReplyIsAddedOnce() {
    openAsOperator("");
    browser.run(
        """
        const realFetch = fetch;
        window.fetch = async (url, options) => {
          const response = await realFetch(url, options);
          if (options.method !== "POST" || window.lose) return response;
          await new Promise((_, reject) => (window.lose = () => reject(new TypeError())));
        };""");
    browser.click(".empty button");
    browser.fill("title", "Write the docs", Keys.ENTER);
    browser.sees("dialog .primary", "Sending…");
    browser.holds("window.lose && !window.lose()");
    browser.seesMatch(".problem", "did not answer");
    browser.seesVanish("dialog", () -> browser.type(Keys.ESCAPE));

    browser.click(".add");
    browser.click("dialog .restore");
    confirm();

    browser.sees(".panel h2", "Write the docs");
    assertThat(board.listTasks()).hasSize(1);
  }

  @Test
  void formErrorUsesTheFormsWords() {
    openAsOperator("");
    browser.click(".empty button");
    browser.fill("reward_shares", "0");

    browser.fill("title", "Write the docs", Keys.ENTER);

    browser.seesMatch(".problem", "^Reward shares must be");
    browser.sees("[name=reward_shares]:focus", "0");
  }

  @Test
  void longReasonShowsItsQuestionAndLeavesTheActionsInSight() {
    String reason = "at Parser.parse(Parser.java:1)\n".repeat(200) + "Which key?";
    add(task("a").description(reason), task("b").maxAttempts(1));
    block("a", reason);
    board.claim("b", "agent-1");
    board.worker("agent-1").fail("b", reason);
    openAsOperator("?task=a");
    browser.seesMatch("#needs .reason", "Which key\\?$");
    browser.hasInSight(".panel [data-action=unblock]");

    for (String step : List.of("unblock", "retry")) {
      browser.click("#needs [data-action=" + step + "]");

      browser.sees("dialog .reason", reason);
      browser.holds(
          "[$('dialog .reason')].every(e => e.scrollHeight - e.scrollTop - e.clientHeight < 2)");
      browser.hasInSight("dialog .primary");
      browser.type(Keys.ESCAPE);
    }
  }

  @Test
  void workThatNobodyChecksComesToNeedYouAndNotifies() {
    board.planner().setGates(Set.of(Gate.CHECK));
    add(task("a"), task("old"));
    block("old", "No key");
    handIn("a", "agent-1");
    open("?q=title");
    browser.run(
        """
        window.told = [];
        window.Notification = class {
          static permission = "granted";
          static requestPermission = async () => "granted";
          constructor(title) { told.push(title); }
        };""");
    browser.click("[data-command=notify]");
    browser.holds("$('[data-command=notify]').ariaPressed === 'true'");
    browser.sees("#needs .id, #review .gate", "old", "Gate: check");

    pass(Duration.ofMinutes(10));

    browser.sees(
        "#needs [data-key=a] :is(.badge, button)",
        "To be checked",
        "Reject",
        "Stop",
        "Cancel task");
    assertThat(browser.evaluate("told")).isEqualTo(List.of("a needs you"));
  }

  @Test
  void taskWhosePathsAreHeldSaysWhomItWaitsFor() {
    add(task("a").paths(List.of("src")), task("b").paths(List.of("src/Main.java")));
    board.claim("a", "agent-1");

    open("?task=b");

    browser.sees(
        "#backlog .note, .panel .badge", "Waits for the paths of a, held by agent-1", "Waiting");
  }

  @Test
  void expiryIsInTheHistoryOnceAndInLocalTime() {
    add(task("a").onExpiry(OnExpiry.HOLD));
    board.claim("a", "agent-1");
    pass(Duration.ofHours(1));
    open("?task=a");
    browser.sees(".timeline .verb", "let the lease run out", "claimed", "added");
    browser.seesMatch(".panel .callout", "^The lease ran out at Mar 1, 2020");

    board.admin().reap();

    browser.seesMatch(".timeline .prose", "^The lease ran out at Mar 1, 2020");
    browser.sees(".timeline .verb", "let the lease run out", "claimed", "added");
  }
}
