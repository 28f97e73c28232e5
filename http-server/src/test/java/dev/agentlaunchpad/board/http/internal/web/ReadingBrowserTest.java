package dev.agentlaunchpad.board.http.internal.web;

import dev.agentlaunchpad.board.CheckResult;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Usage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How texts, costs and times read on the page. */
class ReadingBrowserTest extends InABrowser {
  private static final String WIDE =
      """
      | Field | Type | Meaning |
      | --- | --- | --- |
      | expires_at | `Optional<OffsetDateTime>` | %s |

      ```
      %s
      ```
      """
          .formatted("When it ends. ".repeat(20), "call(argument); ".repeat(20));

  @ParameterizedTest
  @ValueSource(ints = {DESKTOP, PHONE})
  void tablesKeepWordsWholeAndCodeScrollsSideways(int width) {
    add(task("a").description(WIDE));

    open("?task=a", width);

    browser.holds(
        """
        [$('td'), $('td code')].every((cell) => {
          const word = document.createRange();
          word.selectNodeContents(cell);
          return word.getClientRects().length === 1;
        })""");
    browser.holds("$('.markdown pre').scrollWidth > $('.markdown pre').clientWidth");
    browser.holds("$('.content').scrollWidth === $('.content').clientWidth");
  }

  @Test
  void panelGrowsWithTheScreen() {
    add(task("a"));

    open("?task=a", 2200);

    browser.holds("$('.panel').offsetWidth > 600");
  }

  @Test
  void onlyAHardBreakEndsALine() {
    add(task("a").description("one\ntwo  \nthree"));

    open("?task=a");

    browser.seesMatch(".markdown", "^one two\nthree$");
  }

  @Test
  void taskListHasBoxes() {
    add(task("a").description("- [ ] open\n- [x] done\n\n[x] no list"));

    open("?task=a");

    browser.sees(".markdown p", "☐ open", "☑ done", "[x] no list");
  }

  @Test
  void cardsShowTheWordsOfMarkdown() {
    add(task("a").review(true), task("b"));
    handIn("a", Completion.builder().summary("# Done\nWrote **the** `parser`.\n- one\n- two"));
    block("b", "Use **tabs**?");

    open("");

    browser.seesMatch("#needs [data-key=a]", "Done Wrote the parser. one two");
    browser.sees("#needs .reason", "Use tabs?");
  }

  @Test
  void questionIsMarkdownWhereverItIsShownInFull() {
    add(task("a"));
    block("a", "Use **tabs**?");
    openAsOperator("?task=a");

    browser.click(".panel [data-action=unblock]");

    browser.sees(".panel .callout strong, .timeline strong, dialog strong", "tabs", "tabs", "tabs");
  }

  @Test
  void longOutputKeepsItsEndWithoutColourCodes() {
    add(task("a").review(true));
    handIn("a", "agent-1");
    String output = "\033[32mok\033[0m\n".repeat(5_000) + "\033[1mAll pass\033[0m";
    board.worker("ci").recordCheck("a", Gate.CHECK, Duration.ZERO, CheckResult.PASSED, output);

    open("?task=a");

    browser.seesMatch(".output", "^ok\n[ok\\s]+…[ok\\s]+All pass$");
  }

  @Test
  void earlierRoundShowsEvidenceUnderItsCriterion() {
    add(task("a").review(true).criteria(List.of(Criterion.of("fast", "It is fast"))));
    List<Evidence> evidence = List.of(Evidence.verification("fast", "Took 3 s"));
    handIn("a", Completion.builder().summary("Done").evidence(evidence));
    board.planner("operator").reject("a", "Too slow");
    open("?task=a");

    browser.click(".round .verdict");

    browser.sees(".round .criteria p", "It is fast", "Took 3 s");
  }

  @Test
  void smallAndEstimatedCostsAreShownAsSuch() {
    add(task("a"));
    ran(Map.of("cost_usd", 0.004));
    ran(Map.of("cost_usd", 0.25, "estimated", true));
    ran(Map.of());
    for (int i = 0; i < History.EVENTS; i++) {
      board.worker("agent-1").comment("a", "The runs are on an older page.");
    }
    ran(Map.of("cost_usd", 0.00004));

    open("?task=a");
    browser.sees("[data-key=Cost] dd", "about $0.25 and 1 run of unknown cost");
    browser.click(".pager a");
    browser.sees(
        "[data-type=ran] .verb", "ran for 1s", "ran for 1s, about $0.25", "ran for 1s, $0.004");
    open("?view=progress");
    browser.sees(".figures .box:last-child b", "about $0.25");
  }

  @Test
  void workIsDatedByItsApproval() {
    add(task("a").review(true));
    handIn("a", "agent-1");
    pass(Duration.ofHours(10));
    board.planner("operator").approve("a", null);

    open("?view=progress&range=hour");

    browser.sees(".figures .box:last-child dd", "1task done");
    browser.holds("$('.chart svg').ariaLabel === 'From 0 to 1 of 1 tasks done'");
  }

  private void ran(Map<String, ?> usage) {
    board
        .worker("agent-1")
        .recordRun("a", null, Duration.ofSeconds(1), Usage.fromFields(usage), null);
  }
}
