package dev.agentlaunchpad.board.http.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.Evidence;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Has axe-core look at every view. The property {@code taskboard.axe} names its script. */
class AccessibilityTest extends InABrowser {
  private static final String SERIOUS_FAULTS =
      """
      axe.run({ resultTypes: ["violations"] }).then(({ violations }) => violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((n) => `${id} ${n.target} ${n.failureSummary}`)))""";

  private String axe;

  static String axe() throws Exception {
    Path script = Path.of(System.getProperty("taskboard.axe", ""));
    Browser.require(Files.isRegularFile(script), "axe-core, named by -Dtaskboard.axe");
    return Files.readString(script);
  }

  @BeforeEach
  void fillTheBoard() throws Exception {
    axe = axe();
    add(task("epic"), task("done").parent("epic"), task("held").parent("epic").priority(1));
    add(task("asks"), task("broken").maxAttempts(1), task("stranded", "broken"), task("dropped"));
    add(
        task("judged", "done")
            .review(true)
            .labels(List.of("ui"))
            .description("- See [this](http://127.0.0.1/)\n\n| a |\n|---|\n| `b` |")
            .criteria(List.of(Criterion.of("c1", "It works"))));
    handIn("done", "agent-1");
    block("asks", "Which key?\n".repeat(40));
    failOnce("broken");
    failOnce("held");
    board.planner().cancel("dropped", null);
    git(folder, "init");
    Files.writeString(folder.resolve("code"), "old\n");
    git(folder, "add", "code");
    git(folder, "commit", "--message=Start");
    Files.writeString(folder.resolve("code"), "new\n");
    git(folder, "commit", "--all", "--message=Work");
    Completion.Builder work =
        Completion.builder()
            .summary("Done")
            .commitHash(git(folder, "rev-parse", "HEAD"))
            .evidence(List.of(Evidence.verification("c1", "Tried")));
    handIn("judged", work);
    board.planner("operator").reject("judged", "Again");
    handIn("judged", work);
    board.claim("held", "agent-2");
  }

  @Test
  void noViewHasASeriousFault() {
    openAsOperator("");
    browser.run(axe);
    checkBothThemes(browser);
    browser.click("#needs [data-key=judged] .title");
    browser.sees("ins", "+new\n");
    checkBothThemes(browser);
    browser.type(Keys.ESCAPE);
    for (String action : List.of("unblock", "edit", "cancel")) {
      browser.click("[data-key=asks] [data-action=" + action + "]");
      browser.holds("$('dialog') && !$('dialog').textContent.includes('Reading')");
      check(browser);
      browser.seesVanish("dialog", () -> browser.type(Keys.ESCAPE));
    }
    browser.type("2", "/", "judged", Keys.ESCAPE);
    browser.sees(".node[data-dim] .id", "done");
    checkBothThemes(browser);
    browser.type("3");
    browser.holds("$('.chart')");
    checkBothThemes(browser);
    browser.type("?");
    check(browser);

    open("", PHONE);
    browser.run(axe);
    check(browser);
    browser.click("#needs .title");
    browser.holds("$('.panel')");
    check(browser);

    server.close();
    browser.holds("$('#trouble p')");
    check(browser);

    restart(settings -> settings.token("secret"));
    browser.reload();
    browser.run(axe);
    check(browser);
  }

  static void checkBothThemes(Browser browser) {
    for (String theme : List.of("dark", "light")) {
      browser.run("document.documentElement.dataset.theme = '" + theme + "'");
      check(browser);
    }
  }

  private static void check(Browser browser) {
    assertThat(browser.evaluate(SERIOUS_FAULTS)).as(browser.address()).isEqualTo(List.of());
  }
}
