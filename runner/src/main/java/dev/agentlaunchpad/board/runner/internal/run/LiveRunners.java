package dev.agentlaunchpad.board.runner.internal.run;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.runner.internal.FilePatterns;
import dev.agentlaunchpad.board.runner.internal.Names;
import dev.agentlaunchpad.board.runner.internal.Options;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/**
 * Keeps runners that judge differently off one target, where the laxer would land the other's work.
 */
final class LiveRunners {
  private static final String PUSH = "push";

  private final Target target;
  private final Presence presence;
  private final RunTable runs;
  private final Map<String, Object> rules = new TreeMap<>();

  @Inject
  LiveRunners(
      Target target,
      RunSettings settings,
      FilePatterns patterns,
      Presence presence,
      RunTable runs) {
    this.target = target;
    this.presence = presence;
    this.runs = runs;
    Map<String, @Nullable Object> options = new HashMap<>();
    options.put("check", settings.check());
    options.put("setup", settings.setup());
    options.put("reviewer", settings.reviewer() == null ? null : settings.reviewer().name());
    options.put("pr", settings.opensPullRequests());
    options.put("hooks", settings.runsHooks());
    options.put("signing", settings.maySign());
    options.put("protect", new TreeSet<>(patterns.protect().patterns()));
    options.put("unprotect", new TreeSet<>(patterns.unprotect().patterns()));
    options.put("keep", new TreeSet<>(patterns.keep().patterns()));
    // A line may hold a secret.
    options.forEach((name, value) -> rules.put(name, Names.digest(32, String.valueOf(value))));
    rules.put(PUSH, target.remote() != null);
  }

  /** Makes this run known, and refuses it if it does not go with another. */
  void join(Workspace landing) throws IOException {
    // The entry comes first, so that of two that start together at least one sees the other.
    presence.enter(landing, rules);
    for (RunTable.Entry other : runs.live()) {
      if (other.target().equals(target.label())) {
        checkSharesTarget(other);
        checkSame(other.rules());
      }
    }
  }

  private void checkSharesTarget(RunTable.Entry other) {
    String clone = OtherClones.cloneOf(other.agentId());
    boolean bothPush = target.remote() != null && Boolean.TRUE.equals(other.rules().get(PUSH));
    if (!bothPush && !presence.isInThisRepository(other)) {
      throw BoardException.naming(
          ErrorCode.CONFLICT,
          "%s is landing this board's work on %s in another clone, so each clone would get a part. Give both runs "
              .formatted(clone, target.branch()),
          Options.named("push"),
          ", or stop that one.");
    }
  }

  private void checkSame(Map<String, ?> other) {
    List<String> differing =
        rules.keySet().stream()
            .filter(name -> !Objects.equals(rules.get(name), other.get(name)))
            .toList();
    if (!differing.isEmpty()) {
      throw new BoardException(
          ErrorCode.CONFLICT,
          "Another run is landing work on %s and judges it differently (%s). Give both the same options, or stop that one."
              .formatted(target.branch(), String.join(", ", differing)));
    }
  }
}
