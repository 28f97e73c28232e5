package dev.agentlaunchpad.board.runner;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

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
}
