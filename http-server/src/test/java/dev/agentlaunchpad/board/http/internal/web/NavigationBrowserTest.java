package dev.agentlaunchpad.board.http.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Finding one's way: in the graph, by keyboard, on a phone and through links. */
class NavigationBrowserTest extends InABrowser {
  private static final String PLACES =
      "[...document.querySelectorAll('.node')].map(n => n.dataset.key + n.getAttribute('transform')).join()";

  @Test
  void filtersOnAPhoneShowTheirWholeNames() {
    add(task("epic"), task("a").parent("epic").kind("bug").labels(List.of("ui")));
    board.claim("a", "agent-1");

    open("", PHONE);

    browser.sees(".filters select", "", "", "", "", "");
    browser.holds(
        """
        [...document.querySelectorAll('.filters select')].every((select) => {
          const { font, paddingLeft, paddingRight } = getComputedStyle(select);
          const pen = Object.assign(document.createElement('canvas').getContext('2d'), { font });
          const room = select.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
          return pen.measureText(select.options[0].text).width <= room + 1;
        })""");
  }

  @Test
  void searchLeavesTheNeighbourhoodAndAPlusLeavesTheSearch() {
    add(task("root"), task("needle"));
    addMany(100, "root");
    open("?view=graph&around=root");

    browser.type("/", "needle");
    browser.sees(".node .id", "needle");

    open("?view=graph&q=t007");
    browser.seesVanish(".node[data-dim]", () -> browser.click("[data-key=root] .more"));

    browser.sees(".matching", "102 tasks");
  }

  @Test
  void linkToTheGraphKeepsAFilterThatHidesItsTask() {
    add(task("a"), task("needle"), task("other"));

    open("?view=graph&task=a&q=needle");

    browser.sees(".node .id", "a", "needle");
    assertThat(browser.address()).endsWith("?view=graph&task=a&q=needle");
  }

  @Test
  void plusBringsItsTaskIntoSightWhileAnotherIsOpen() {
    add(task("root"));
    addMany(100, "root");
    IntStream.range(0, 12).forEach(i -> add(task("zoo" + i, "t060")));
    open("?view=graph&around=root&task=t000");

    browser.click("[data-key=t060] .more");

    browser.sees(".caption .id", "t060");
    browser.hasInSight(".node[data-key=t060]");
  }

  @Test
  void graphPagesThroughAHundredDependents() {
    add(task("root"));
    addMany(100, "root");
    open("?view=graph&around=root");
    browser.sees("[data-key=t000] .id, [data-key=t099] .id", "t000");

    browser.click("[data-key=root] .more");

    browser.sees("[data-key=t099] .id", "t099");
  }

  @Test
  void graphFollowsThePanelAndForgetsTheZoomOfFit() {
    add(task("root"));
    addMany(100, "root");
    add(task("zebra", "t099"), task("zoo", "t098"));
    open("?view=graph&around=root&task=root");
    browser.click("[data-zoom=fit]");
    String isLegible = "$('.node rect').getBoundingClientRect().width > 150";
    browser.holds("!(" + isLegible + ")");

    browser.run("history.pushState(null, '', '?view=graph&around=root&task=zoo')");
    browser.run("dispatchEvent(new Event('popstate'))");

    browser.hasInSight(".node[data-key=zoo]");
    browser.click(".neighbours [data-key=t098] a");
    browser.click(".neighbours [data-key=root] a");
    browser.click(".neighbours [data-key=t029] a");
    browser.hasInSight(".node[data-key=t029][data-open]");
    browser.click(".around");
    browser.sees(".caption .id", "t029");
    browser.hasInSight(".node[data-key=t029]");
    browser.holds(isLegible);
  }

  @Test
  void graphHoldsStillAsWorkFinishes() {
    addMany(100);
    open("?view=graph");
    Object before = browser.evaluate(PLACES);

    IntStream.range(0, 5).forEach(i -> handIn("t00" + i, "agent-1"));

    browser.sees(".overall b", "5");
    assertThat(browser.evaluate(PLACES)).isEqualTo(before);
    browser.seesVanish(".node[data-state=submitted]", () -> browser.click("[data-command=redraw]"));
  }

  @Test
  void phoneShowsTheOfflineNoticeOverThePanel() {
    add(task("a"));
    open("?task=a", PHONE);
    browser.hasInSight(".panel h2");

    server.close();

    browser.hasInSight("#trouble p");
    browser.hasInSight("[data-command=close]");
  }

  @Test
  void phoneGoesBackToItsColumnAndShowsWholeNames() {
    add(task("a"), task("b"));
    board.claim("b", "build-machine-in-the-basement-with-a-very-long-name-job-17");
    open("", PHONE);
    browser.click(".lane-switch a:nth-child(3)");
    browser.sees(".card .id", "b");
    browser.holds("$('.agent').scrollWidth <= $('.agent').clientWidth");

    browser.back();

    browser.sees(".card .id", "a");
  }

  @Test
  void keysScrollALongTask() {
    add(task("a"), task("b").description("A line\n\n".repeat(300)));
    open("?task=a");
    browser.type("j");
    browser.sees(".panel h2", "Title of b");
    browser.type(Keys.ENTER);
    browser.sees(".content:focus h2", "Title of b");

    browser.type(Keys.ARROW_DOWN);
    browser.holds("$('.content').scrollTop > 0");
    browser.type(Keys.PAGE_DOWN);
    browser.holds("$('.content').scrollTop > 400");
  }

  @Test
  void focusAlwaysHasAPlace() {
    addMany(Lanes.PAGE_SIZE + 1);
    open("?task=t040");
    browser.sees(".content:focus h2", "Title of t040");

    browser.type(Keys.ESCAPE);
    browser.sees(".title:focus", "Title of t000");

    browser.click("[data-key=Next]");
    browser.sees(".title:focus", "Title of t040");

    browser.type("/", "t007", Keys.ESCAPE);
    browser.sees("[name=q]:not(:focus), .card .id", "t007", "t007");
  }

  @Test
  void linkInProgressDropsTheFiltersThatWouldHideItsTasks() {
    add(task("a"), task("b").labels(List.of("ui")));
    handIn("a", "agent-1");
    open("?view=progress&label=ui&status=ready");

    browser.click(".shares a");

    browser.sees(".card .id", "a");
  }

  @Test
  void sharesShowOnceThePlanSetsThem() {
    add(task("a"));
    open("");
    browser.sees(".worth > span", "P3");

    board.planner().updateTask("a", spec -> spec.rewardShares(9));

    browser.sees(".worth > span", "P3", "9 shares");
  }

  @Test
  void progressCountsTasksWhereThePlanSetsNoShares() {
    add(task("a"));
    handIn("a", "agent-1");

    open("?view=progress");

    browser.sees(".progress h2", "Tasks over time", "Tasks by agent", "Latest activity");
    browser.sees(".figures dt", "Done", "In progress", "Last hour");
  }

  @Test
  void statusMayBeGivenInThePagesWords() {
    add(task("a"), task("b"));
    handIn("a", "agent-1");

    open("?status=done");

    browser.sees(".card .id", "a");
  }
}
