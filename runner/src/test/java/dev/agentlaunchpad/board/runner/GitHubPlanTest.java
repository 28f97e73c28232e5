package dev.agentlaunchpad.board.runner;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** A team's plan through the real gh. */
@Tag("slow")
class GitHubPlanTest extends OnAForge {
  private GitHubStandIn github;

  @BeforeEach
  void startStandIn() throws Exception {
    github = new GitHubStandIn(this);
    github.call("set", "{'required': ['ci'], 'isLazy': true}");
    sh("git fetch -q origin");
    // The protection refuses a push to main; the stand-in's own merges run no such hook.
    sh(
        "cd $T/origin.git; mkdir -p hooks; printf '#!/bin/sh\\ntest $1 != refs/heads/main' >hooks/update; chmod +x hooks/update");
  }

  @AfterEach
  void stopStandIn() throws Exception {
    if (github != null) {
      github.close();
    }
  }

  @Override
  void setStatus(String commit, boolean passes, String description) throws Exception {
    github.call(
        "status",
        "{'commit': '%s', 'context': 'ci', 'state': '%s', 'description': '%s'}"
            .formatted(commit, passes ? "SUCCESS" : "FAILURE", description));
  }

  @Override
  void requestChanges(long number, String commit, String path, String comment) throws Exception {
    String line = "{'path': '%s', 'originalLine': 1, 'body': '%s'}".formatted(path, comment);
    review(number, commit, "CHANGES_REQUESTED", line);
  }

  @Override
  void approve(long number, String commit) throws Exception {
    review(number, commit, "APPROVED", "");
  }

  @Override
  void close(long number) throws Exception {
    github.call("change", "{'number': " + number + ", 'state': 'CLOSED'}");
  }

  @Override
  int pullRequestsEver() throws Exception {
    return github.pulls().size();
  }

  private void review(long number, String commit, String state, String comments) throws Exception {
    github.call(
        "review",
        "{'number': %d, 'login': 'lead', 'commit': {'oid': '%s'}, 'state': '%s', 'comments': [%s]}"
            .formatted(number, commit, state, comments));
  }
}
