package dev.agentlaunchpad.board.runner.internal.run;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.runner.internal.FilePatterns;
import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.Names;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.process.LockFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeSet;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/**
 * Keeps runners that judge differently off one target, where the laxer would land the other's work.
 */
final class LiveRunners {
  private final Repository repository;
  private final Target target;
  private final Properties rules = new Properties();

  @Inject
  LiveRunners(Repository repository, Target target, RunSettings settings, FilePatterns patterns) {
    this.repository = repository;
    this.target = target;
    Map<String, @Nullable Object> options = new HashMap<>();
    options.put("check", settings.check());
    options.put("setup", settings.setup());
    options.put("reviewer", settings.reviewer() == null ? null : settings.reviewer().name());
    options.put("push", target.remote() != null);
    options.put("pr", settings.opensPullRequests());
    options.put("hooks", settings.runsHooks());
    options.put("signing", settings.maySign());
    options.put("protect", new TreeSet<>(patterns.protect().patterns()));
    options.put("unprotect", new TreeSet<>(patterns.unprotect().patterns()));
    options.put("keep", new TreeSet<>(patterns.keep().patterns()));
    // A line may hold a secret.
    options.forEach((name, value) -> rules.put(name, Names.digest(32, String.valueOf(value))));
  }

  /** This runner counts as live until the lock is closed. */
  LockFile join() throws IOException, InterruptedException {
    Path folder = repository.runnerFolder().resolve("runners").resolve(Names.of(target.branch()));
    try (LockFile unused = LockFile.await(folder, "join")) {
      for (Path file : Folders.list(folder)) {
        if (file.toString().endsWith(".rules")) {
          try (LockFile free = LockFile.tryLock(folder, file.getFileName() + ".lock")) {
            if (free == null) {
              checkSame(Folders.properties(file));
            }
          }
        }
      }
      for (int number = 1; ; number++) {
        LockFile lock = LockFile.tryLock(folder, number + ".rules.lock");
        if (lock != null) {
          Folders.write(folder.resolve(number + ".rules"), rules);
          return lock;
        }
      }
    }
  }

  /** The same for the runners of other clones. */
  void joinOtherClones(OtherClones clones, String agentId) {
    clones.join(agentId, rules).forEach(this::checkSame);
  }

  private void checkSame(Properties other) {
    List<String> differing =
        rules.stringPropertyNames().stream()
            .filter(name -> !rules.getProperty(name).equals(other.getProperty(name)))
            .sorted()
            .toList();
    if (!differing.isEmpty()) {
      throw new BoardException(
          ErrorCode.CONFLICT,
          "Another run is landing work on %s and judges it differently (%s). Give both the same options, or stop that one."
              .formatted(target.branch(), String.join(", ", differing)));
    }
  }
}
