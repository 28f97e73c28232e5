package dev.agentlaunchpad.board.runner.internal.queue;

import dev.agentlaunchpad.board.runner.internal.FilePatterns;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.attempt.Change;
import dev.agentlaunchpad.board.runner.internal.git.FileChange;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Globs;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import javax.inject.Inject;

/** Finds where a change touches what judges it, and so needs a review. */
final class Protection {
  private static final Globs ALWAYS =
      Globs.of(
          "./taskboard.yaml",
          "./.husky",
          "./.githooks",
          "./.pre-commit-config.yaml",
          "./lefthook.y*ml",
          ".github/workflows",
          ".github/actions",
          ".gitea/workflows",
          ".forgejo/workflows",
          "./.gitlab-ci.yml",
          "./.circleci",
          "./.buildkite",
          "./.woodpecker*",
          "./.travis.yml",
          "./Jenkinsfile",
          "./azure-pipelines.yml",
          "./bitbucket-pipelines.yml");

  private static final Pattern TEST_FILE =
      Pattern.compile(
          "(.*/)?((tests?|specs?|__tests__)/.+|test_[^/]+|[^/]*([._-](test|spec)s?|[a-z0-9](Tests?|IT|Spec))\\.\\w+|tests?\\.\\w+)");

  private final RunSettings settings;
  private final FilePatterns patterns;
  private final Repository repository;

  @Inject
  Protection(RunSettings settings, FilePatterns patterns, Repository repository) {
    this.settings = settings;
    this.patterns = patterns;
    this.repository = repository;
  }

  /** Each such file, with why. */
  List<String> of(Git git, Change change, List<FileChange> files) throws IOException {
    CheckFiles check =
        new CheckFiles(git, change.base().tree(), repository.top())
            .follow(settings.setup())
            .follow(settings.check());
    String hooks = repository.hooksInProject();
    Set<String> renamed = null;
    List<String> found = new ArrayList<>();
    for (FileChange file : files) {
      String path = file.path();
      if (patterns.unprotect().matches(path)) {
        continue;
      }
      if (patterns.protect().matchesInAnyCase(path)) {
        found.add(path);
      } else if (ALWAYS.matches(path) || (hooks != null && path.startsWith(hooks + "/"))) {
        found.add(path + " (a hook, CI or the run's settings)");
      } else if (check.isChangedBy(file, change.tree())) {
        found.add(path + " (part of the check or the setup)");
      } else if (file.isDeleted() && TEST_FILE.matcher(path).matches()) {
        renamed = renamed == null ? renamedToTests(git, change) : renamed;
        if (!renamed.contains(file.rawPath())) {
          found.add(path + " (a test, deleted)");
        }
      }
    }
    return found;
  }

  private static Set<String> renamedToTests(Git git, Change change) throws IOException {
    List<String> fields =
        git.ask(
                "diff-tree",
                "-r",
                "-z",
                "-M",
                "--name-status",
                "--diff-filter=R",
                change.base().tree(),
                change.tree(),
                "--")
            .orThrow()
            .fields();
    Set<String> renamed = new HashSet<>();
    for (int i = 0; i < fields.size(); i += 3) {
      if (TEST_FILE.matcher(fields.get(i + 2)).matches()) {
        renamed.add(fields.get(i + 1));
      }
    }
    return renamed;
  }
}
