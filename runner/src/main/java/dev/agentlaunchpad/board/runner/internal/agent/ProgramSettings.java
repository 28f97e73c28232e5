package dev.agentlaunchpad.board.runner.internal.agent;

import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.SecretDigests;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.process.SecretMask;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What programs are given.
 *
 * @param environment the variables of every program, checks included
 * @param boardVariables those that lead an agent's program to the board
 * @param input makes its stdin from the claim; null to give it the prompt
 */
public record ProgramSettings(
    Map<String, String> environment,
    Map<String, String> boardVariables,
    SecretMask secrets,
    @Nullable Function<NextClaim, String> input,
    Duration timeout) {

  /** A project's own programs may use the bare names, and must not reach the board by them. */
  private static final Pattern OF_THE_BOARD =
      Pattern.compile("(TASKBOARD_)?(TASKS_FILE|STATE_FILE|LEASE_SECONDS)|TASKBOARD_(TOKEN|BOARD)");

  private static final Pattern OF_THE_REMOTE =
      Pattern.compile(
          "(GH|GITHUB|GITEA|FORGEJO)_(ENTERPRISE_)?TOKEN|GIT_ASKPASS|GIT_CONFIG_(COUNT|PARAMETERS|(KEY|VALUE)_\\d+)");

  /** Takes the variables as the operator has them. */
  public static ProgramSettings of(
      Map<String, String> environment,
      Map<String, String> boardVariables,
      @Nullable Function<NextClaim, String> input,
      Duration timeout) {
    Map<String, String> kept = new HashMap<>(environment);
    kept.keySet().removeIf(OF_THE_BOARD.asMatchPredicate());
    // Claude sets this for what it starts, and may refuse to start where it is set.
    kept.remove("CLAUDECODE");
    return new ProgramSettings(
        kept, boardVariables, SecretMask.in(environment).and(boardVariables), input, timeout);
  }

  /** For programs that nobody watches: without the password of the board's database. */
  public ProgramSettings withoutCredentials() {
    Map<String, String> kept = Git.neutral(environment);
    Map<String, String> board = new HashMap<>(boardVariables);
    if (board.values().stream().anyMatch(Checks::isUrl)) {
      kept.remove("PGPASSWORD");
    }
    board.replaceAll((name, value) -> SecretMask.withoutPassword(value));
    return new ProgramSettings(kept, board, secrets, input, timeout);
  }

  /** For a run that pushes: without what lets git or a forge's client act for the person. */
  public ProgramSettings withoutAccessToRemote() {
    Map<String, String> kept = new HashMap<>(environment);
    kept.keySet().removeIf(OF_THE_REMOTE.asMatchPredicate());
    return new ProgramSettings(kept, boardVariables, secrets, input, timeout);
  }

  /** Also masks the secrets among these variables. */
  public ProgramSettings masking(Map<String, String> variables) {
    Map<String, String> board = new HashMap<>(boardVariables);
    board.merge(SecretDigests.VARIABLE, SecretMask.in(variables).digests(), String::concat);
    return new ProgramSettings(environment, board, secrets.and(variables), input, timeout);
  }
}
