package dev.agentlaunchpad.board.http.internal.web;

import static java.net.http.HttpRequest.BodyPublishers.noBody;
import static java.net.http.HttpRequest.BodyPublishers.ofString;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Status;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WebBoardServletTest extends PageRequests {
  @Test
  void pageComesUnderAPolicyThatAllowsNothingInline() throws Exception {
    HttpResponse<String> page = send(request("/"));

    assertThat(page.body()).contains("<title>Taskboard</title>");
    assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
        .contains("default-src 'none'", "script-src 'self';", "frame-ancestors 'none'")
        .doesNotContain("unsafe");
  }

  @Test
  void unchangedAssetIsNotSentAgain() throws Exception {
    HttpResponse<String> first = send(request("/ui/assets/main.js"));
    String tag = first.headers().firstValue("ETag").orElseThrow();

    assertThat(send(request("/ui/assets/main.js").header("If-None-Match", tag)).statusCode())
        .isEqualTo(304);
    assertThat(send(request("/ui/assets/dom.js").header("If-None-Match", tag)).statusCode())
        .isEqualTo(200);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/nothing",
        "/ui/assets/Assets.class",
        "/ui/assets/no.js",
        "/ui/assets/",
        "/ui/actions/cancel"
      })
  void otherPathsAreNotFound(String path) throws Exception {
    assertThat(send(request(path)).statusCode()).isEqualTo(404);
  }

  @Test
  @Timeout(60)
  void streamTellsOfAChangeMadeElsewhere() throws Exception {
    try (Stream<String> lines =
        CLIENT.send(request("/ui/changes").build(), BodyHandlers.ofLines()).body()) {
      Iterator<String> notices = lines.filter(line -> line.startsWith("data:")).iterator();
      assertThat(notices.next()).as("on connecting").isEqualTo("data: changed");

      add(task("a"));

      assertThat(notices.next()).isEqualTo("data: changed");
    }
  }

  @Test
  void actionIsMadeInTheNameGiven() throws Exception {
    add(task("a").maxAttempts(1));
    failOnce("a");

    HttpResponse<String> reply =
        act("recover", "{\"task_id\":\"a\",\"outcome\":\"retry\",\"agent_id\":\"operator\"}");

    assertThat(reply.statusCode()).isEqualTo(200);
    assertThat(board.status("a").isReady()).isTrue();
    assertThat(at(state("task=a"), "panel.history.0.actor")).isEqualTo("operator");
  }

  @Test
  void refusalCarriesTheBoardsOwnError() throws Exception {
    add(task("a").review(true));
    handIn("a", "agent-1");

    HttpResponse<String> reply =
        act("review", "{\"task_id\":\"a\",\"verdict\":\"approve\",\"agent_id\":\"agent-1\"}");

    assertThat(reply.statusCode()).isEqualTo(422);
    assertThat(reply.body()).contains("SELF_REVIEW");
  }

  @Test
  void refusalHasNoAdviceForAnAgent() throws Exception {
    add(task("a"));
    handIn("a", "agent-1");

    HttpResponse<String> reply =
        act("review", "{\"task_id\":\"a\",\"verdict\":\"approve\",\"agent_id\":\"lead\"}");

    assertThat(reply.body()).contains("and that is final.").doesNotContain("Pick");
  }

  @Test
  void postWithoutThePagesHeaderChangesNothing() throws Exception {
    add(task("a"));

    HttpResponse<String> reply =
        send(request("/ui/actions/cancel").POST(ofString("{\"task_id\":\"a\"}")));

    assertThat(reply.statusCode()).isEqualTo(403);
    assertThat(board.status("a").status()).isEqualTo(Status.OPEN);
  }

  @Test
  void preflightIsNeverGranted() throws Exception {
    HttpResponse<String> reply =
        send(
            request("/ui/actions/cancel")
                .method("OPTIONS", noBody())
                .header("Origin", "http://localhost:1")
                .header("Access-Control-Request-Method", "POST")
                .header("Access-Control-Request-Headers", "taskboard-page"));

    assertThat(reply.headers().firstValue("Access-Control-Allow-Origin")).isEmpty();
  }

  @Test
  void onlyThePagesOwnToolsCanBeCalled() throws Exception {
    add(task("a"));

    assertThat(act("delete_task", "{\"task_id\":\"a\"}").body()).contains("FORBIDDEN");
    assertThat(board.listTasks()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{", "[]", "null", "{} {}"})
  void bodyThatIsNoObjectIsRefused(String body) throws Exception {
    HttpResponse<String> reply = act("cancel", body);

    assertThat(reply.statusCode()).isEqualTo(400);
    assertThat(reply.body()).contains("INVALID_INPUT", "The body");
  }

  @Test
  void buttonsFollowTheLifecycle() throws Exception {
    add(task("open"), task("held"), task("asks"), task("broken").maxAttempts(1), task("done"));
    add(task("judged").review(true), task("lands"), task("landing"));
    block("asks", "Which key?");
    failOnce("broken");
    handIn("done", "agent-1");
    handIn("judged", "agent-1");
    board.planner().setGates(Set.of(Gate.LAND));
    handIn("landing", "agent-1");
    board.worker("lander").claim("landing", ClaimOptions.builder().gate(Gate.LAND).build());
    handIn("lands", "agent-1");
    board.claim("held", "agent-1");

    assertThat(steps("open")).isEqualTo(List.of("edit", "cancel"));
    assertThat(steps("held")).isEqualTo(List.of("stop", "revoke", "cancel"));
    assertThat(steps("asks")).isEqualTo(List.of("unblock", "edit", "cancel"));
    assertThat(steps("broken")).isEqualTo(List.of("retry", "edit", "cancel"));
    assertThat(steps("judged")).isEqualTo(List.of("approve", "reject", "cancel"));
    assertThat(steps("lands")).isEqualTo(List.of("reject", "stop", "cancel"));
    assertThat(steps("landing")).isEqualTo(List.of());
    assertThat(steps("done")).isEqualTo(List.of("redo", "revert"));
  }

  @Test
  void readOnlyBoardOffersAndAllowsNothing() throws Exception {
    add(task("a"));
    serveReadOnly();

    assertThat(at(state(""), "viewer"))
        .isEqualTo(
            Map.of(
                "read_only",
                true,
                "can_add",
                false,
                "can_comment",
                false,
                "can_pause",
                false,
                "can_resume",
                false,
                "has_token",
                false));
    assertThat(steps("a")).isEqualTo(List.of());
    assertThat(act("cancel", "{\"task_id\":\"a\"}").body()).contains("READ_ONLY");
  }

  @Test
  void agentsTokenFixesTheNameAndTheActions() throws Exception {
    add(task("a").review(true));
    handIn("a", "agent-1");
    token = board.tokens().add("reviewer", "worker,review");
    String comment = "{\"task_id\":\"a\",\"text\":\"Hello\",\"agent_id\":\"%s\"}";

    Object viewer = at(state(""), "viewer");

    assertThat(at(viewer, "agent")).isEqualTo("reviewer");
    assertThat(at(viewer, "can_add")).isEqualTo(false);
    assertThat(steps("a")).isEqualTo(List.of("approve", "reject"));
    assertThat(act("cancel", "{\"task_id\":\"a\"}").statusCode()).isEqualTo(403);
    assertThat(act("comment", comment.replace("%s", "agent-1")).body()).contains("FORBIDDEN");
    assertThat(act("comment", comment.replace("%s", "reviewer")).statusCode()).isEqualTo(200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/ui/state", "/ui/changes", "/ui/task?task=a", "/ui/tasks"})
  void tokenThatCannotSearchCannotReadThePage(String path) throws Exception {
    token = board.tokens().add("agent-1", "core");

    HttpResponse<String> reply = send(request(path));

    assertThat(reply.statusCode()).isEqualTo(403);
    assertThat(reply.body()).contains("search_tasks");
  }

  @Test
  void tokenThatCannotReadThePageCannotActOnIt() throws Exception {
    add(task("a"));
    token = board.tokens().add("delegator", "add_tasks,comment,unblock,cancel");

    assertThat(act("cancel", "{\"task_id\":\"a\"}").statusCode()).isEqualTo(403);
    assertThat(board.status("a").status()).isEqualTo(Status.OPEN);
  }

  @Test
  void diffIsForTheOperatorAlone() throws Exception {
    add(task("a"));
    String diff = "/ui/diff?task=a&commit=" + COMMIT;
    assertThat(send(request(diff).header("Taskboard-Page", "1")).body())
        .contains("COMMIT_NOT_FOUND");
    assertThat(send(request(diff)).statusCode()).isEqualTo(403);

    token = board.tokens().add("agent-1", "admin");

    assertThat(send(request(diff).header("Taskboard-Page", "1")).statusCode()).isEqualTo(403);
  }

  @Test
  void logAndWorkUnderWayAreForTheOperatorAlone() throws Exception {
    git(folder, "init");
    add(task("a"));
    for (String route : List.of("/ui/log?task=a", "/ui/work?task=a")) {
      assertThat(send(request(route).header("Taskboard-Page", "1")).statusCode()).isEqualTo(200);
      assertThat(send(request(route)).statusCode()).isEqualTo(403);
    }

    token = board.tokens().add("agent-1", "admin");

    for (String route : List.of("/ui/log?task=a", "/ui/work?task=a")) {
      assertThat(send(request(route).header("Taskboard-Page", "1")).statusCode()).isEqualTo(403);
    }
  }

  @Test
  void pauseSaysWhenNoRunIsLive() throws Exception {
    assertThat(act("pause", "{}").body()).contains("No run is live");
  }

  @Test
  void pauseNeedsItsTool() throws Exception {
    token = board.tokens().add("agent-1", "search_tasks,show_task,resume");

    assertThat(act("pause", "{}").statusCode()).isEqualTo(403);
    assertThat(at(state("view=run"), "viewer.can_pause")).isEqualTo(false);
  }

  private Object steps(String taskId) throws Exception {
    return at(state("task=" + taskId), "panel.card.steps");
  }
}
