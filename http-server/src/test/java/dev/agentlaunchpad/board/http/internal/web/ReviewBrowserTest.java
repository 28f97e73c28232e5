package dev.agentlaunchpad.board.http.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.runner.Runner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

/** Reading what was handed in, and judging it. */
class ReviewBrowserTest extends InABrowser {
  @Test
  @Timeout(120)
  void personRejectsApprovesAndSeesTheWorkOfARunLand() throws Exception {
    Path project = Files.createDirectory(folder.resolve("project"));
    git(project, "init", "--initial-branch=main");
    git(project, "commit", "--allow-empty", "--message=Start");
    add(task("greet").review(true).repository("project"));
    String agent =
        """
        grep -q 'Be polite' "$TASKBOARD_PROMPT" && echo 'Good day' >greeting || echo '<b>Oi' >greeting
        echo '{"summary": "Wrote **it**.", "usage": {"cost_usd": 0.25}}' >"$TASKBOARD_RESULT"
        """;
    Runner runner =
        Runner.builder(board, project)
            .command(List.of("sh", "-c", agent))
            .check("echo 3 tests pass")
            .workspaces(folder.resolve("worktrees"))
            .build();
    FutureTask<Boolean> run = new FutureTask<>(runner::run);
    Thread running = new Thread(run);
    running.start();
    try {
      openAsOperator("");
      browser.click("#needs .title");
      browser.sees("[data-key='Handed in'] strong, .path, ins", "it", "greeting", "+<b>Oi\n");
      browser.seesMatch(".output", "3 tests pass");

      browser.click(".panel [data-action=reject]");
      browser.fill("reason", "Be polite");
      confirm();

      browser.sees("ins", "+Good day\n");
      browser.click(".round .verdict");
      browser.sees(".round :is(.verdict, ins)", "Be polite", "+<b>Oi\n");

      browser.click(".panel [data-action=approve]");
      confirm();

      browser.sees("#done .title", "Title of greet");
      browser.sees("[data-key='Landed as'] code", git(project, "rev-parse", "main"));
      assertThat(run.get()).isTrue();
    } finally {
      runner.stop();
      running.join();
    }
    assertThat(project.resolve("greeting")).hasContent("Good day");
    browser.reload();
    browser.sees("[data-key=Changes] ins", "+Good day\n");
    browser.type("3");
    browser.sees(".figures .box:last-child b", "$0.50");
  }

  @Test
  void approvalOfWorkThatWasReplacedMeanwhileIsRefused() {
    add(task("a").review(true));
    handIn("a", Completion.builder().summary("First"));
    openAsOperator("");
    browser.click("#needs [data-action=approve]");
    browser.sees("dialog h2", "Approve a");

    board.planner("other").reject("a", null);
    pass(Duration.ofSeconds(1));
    handIn("a", Completion.builder().summary("Second"));
    browser.holds("$('#needs').textContent.includes('Second')");
    confirm();

    browser.seesMatch(".problem", "has changed since you read it");
    assertThat(board.status("a").status()).isEqualTo(Status.IN_REVIEW);
  }

  @Test
  void keysActOnTheTaskInThePanel() {
    for (String id : List.of("a", "b", "c")) {
      add(task(id).review(true));
      handIn(id, "agent-1");
    }
    openAsOperator("");
    browser.type("j", Keys.ENTER);
    browser.sees(".content:focus h2", "Title of a");
    browser.type("j", "a");
    browser.sees("dialog h2", "Approve b");
    browser.seesVanish("dialog", () -> browser.send());

    browser.sees("#done .title", "Title of b");

    browser.type("a", "x");

    browser.sees("dialog h2, .panel h2", "Title of b");
    browser.type("j", "x");
    browser.sees("dialog h2, .panel h2", "Title of a", "Cancel task a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"needs", "review"})
  void nextTaskAfterAVerdictIsTheNextToReview(String lane) {
    for (String id : List.of("a", "b")) {
      add(task(id).review(true));
      handIn(id, "agent-1");
    }
    openAsOperator("");
    browser.click("#" + lane + " [data-stop=a]");
    browser.sees(".content:focus h2", "Title of a");
    browser.type("a");
    browser.sees("dialog h2", "Approve a");
    browser.seesVanish("dialog", () -> browser.send());
    browser.sees("#done .title", "Title of a");

    browser.type("j");

    browser.sees(".panel h2", "Title of b");
  }

  @Test
  void evidenceGetsItsTickOnlyWithAnApproval() {
    add(task("a").review(true).criteria(List.of(Criterion.of("green", "Tests pass"))));
    Evidence confession = Evidence.verification("green", "NOT met: 3 tests still fail");
    handIn("a", Completion.builder().summary("Done").evidence(List.of(confession)));
    open("?task=a");
    browser.holds("$('.criteria .icon').dataset.icon === 'stated'");

    board.planner("operator").approve("a", null);

    browser.holds("$('.criteria .icon').dataset.icon === 'submitted'");
  }

  @Test
  void markdownIsRenderedWithOnlyWebLinksAndNoImages() {
    String text =
        """
        # Plan
        - `one` <i>raw</i>
        - [web](http://127.0.0.1/a) [script](javascript:alert(1)) ![picture](ui/assets/icon.svg)
        """;
    add(task("a").description(text));
    board.worker("agent-1").comment("a", "*Seen*");

    open("?task=a");

    browser.sees(
        ".markdown :is(h4, li, em)",
        "Plan",
        "one <i>raw</i>",
        "web script (javascript:alert(1)) picture (ui/assets/icon.svg)",
        "Seen");
    browser.sees(".markdown :is(a, img, i)", "web");
  }
}
