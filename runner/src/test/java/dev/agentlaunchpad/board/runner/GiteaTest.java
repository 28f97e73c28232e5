package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Json;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class GiteaTest extends OnAForge {
  private static final String REPOSITORY = "/repos/lead/app";

  private GiteaServer gitea;

  @BeforeEach
  void startGitea() throws Exception {
    require("command -v gitea", "Gitea is not installed.");
    gitea = new GiteaServer(this);
    gitea.start();
    String token = gitea.tokens.get("bot");
    variables.put("GITEA_TOKEN", token);
    sh(
        "git remote add origin %s/lead/app.git; git push -q origin main"
            .formatted(gitea.site.replace("://", "://bot:" + token + "@")));
    gitea.call(
        "POST",
        REPOSITORY + "/branch_protections",
        Map.of(
            "rule_name",
            "main",
            "enable_status_check",
            true,
            "status_check_contexts",
            List.of("ci")));
  }

  @AfterEach
  void stopGitea() throws Exception {
    if (gitea != null) {
      gitea.close();
    }
  }

  @Override
  void setStatus(String commit, boolean passes, String description) throws Exception {
    gitea.call(
        "POST",
        REPOSITORY + "/statuses/" + commit,
        Map.of(
            "context", "ci", "state", passes ? "success" : "failure", "description", description));
  }

  @Override
  void requestChanges(long number, String commit, String path, String comment) throws Exception {
    Map<String, ?> line = Map.of("path", path, "new_position", 1, "body", comment);
    gitea.call(
        "POST",
        REPOSITORY + "/pulls/" + number + "/reviews",
        Map.of(
            "event",
            "REQUEST_CHANGES",
            "commit_id",
            commit,
            "body",
            "See the line.",
            "comments",
            List.of(line)));
  }

  @Override
  void approve(long number, String commit) throws Exception {
    gitea.call(
        "POST",
        REPOSITORY + "/pulls/" + number + "/reviews",
        Map.of("event", "APPROVED", "commit_id", commit));
  }

  @Override
  void close(long number) throws Exception {
    gitea.call("PATCH", REPOSITORY + "/pulls/" + number, Map.of("state", "closed"));
  }

  @Override
  int pullRequestsEver() throws Exception {
    return Integer.parseInt(
        gitea
            .call("GET", REPOSITORY + "/pulls?state=all", Map.of())
            .headers()
            .firstValue("X-Total-Count")
            .orElseThrow());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @Timeout(120)
  void landingClosesTheTasksIssueAlone(boolean byPullRequest) throws Exception {
    gitea.call("DELETE", REPOSITORY + "/branch_protections/main", Map.of());
    gitea.call("POST", "/user/repos", Map.of("name", "tracker"));
    gitea.call("PUT", "/repos/lead/tracker/collaborators/bot", Map.of("permission", "write"));
    for (String repository : List.of("app", "app", "tracker")) {
      gitea.call("POST", "/repos/lead/" + repository + "/issues", Map.of("title", "Broken"));
    }
    String bystander = gitea.site + "/lead/app/issues/1";
    List<Map<String, ?>> issues =
        List.of(
            Map.of("number", 2, "title", "Fixes #1, closes " + bystander),
            Map.of("title", "Closes lead/app#1", "url", gitea.site + "/lead/tracker/issues/1"));
    board.admin().importFile(Files.writeString(folder.resolve("issues.json"), Json.text(issues)));

    Running running = start(runner(WRITE).push(true).pr(byPullRequest).autoMerge(byPullRequest));
    Set<String> heads = new HashSet<>();
    await(
        () -> {
          for (Task task : board.queries().summary().unfinished()) {
            if (task.pullRequest() != null
                && task.pullRequestHead() != null
                && heads.add(task.pullRequestHead())) {
              setStatus(task.pullRequestHead(), true, "All pass");
            }
          }
          return running.result().isDone();
        });

    assertThat(running.finish()).as(said()).isTrue();
    await(() -> isClosed("app/issues/2") && isClosed("tracker/issues/1"));
    assertThat(isClosed("app/issues/1")).isFalse();
    assertThat(gitea.call("GET", REPOSITORY + "/issues/1/timeline", Map.of()).body())
        .doesNotContain("_ref");
  }

  private boolean isClosed(String issue) throws Exception {
    return gitea
        .call("GET", "/repos/lead/" + issue, Map.of())
        .body()
        .contains("\"state\":\"closed\"");
  }
}
