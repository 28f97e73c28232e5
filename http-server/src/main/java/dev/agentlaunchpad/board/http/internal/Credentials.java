package dev.agentlaunchpad.board.http.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Tokens;
import dev.agentlaunchpad.board.mcp.ToolSelection;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells whom a token, or the lack of one, stands for. */
final class Credentials {
  private final Tokens tokens;
  private final byte @Nullable [] operatorToken;

  /** This flag never goes back to false, or revoking the last token would let everybody in. */
  private volatile boolean required;

  Credentials(Tokens tokens, @Nullable String operatorToken) {
    this.tokens = tokens;
    this.operatorToken = operatorToken == null ? null : operatorToken.getBytes(UTF_8);
    this.required = operatorToken != null || !tokens.list().isEmpty();
  }

  boolean areRequired() {
    if (!required && !tokens.list().isEmpty()) {
      required = true;
    }
    return required;
  }

  boolean wereNeverRequired() {
    return !required;
  }

  Optional<Caller> anonymous() {
    return areRequired() ? Optional.empty() : Optional.of(Caller.operator(() -> !areRequired()));
  }

  Optional<Caller> holderOf(String secret) {
    // The time that this takes depends only on the length of its first argument.
    if (MessageDigest.isEqual(secret.getBytes(UTF_8), operatorToken)) {
      return Optional.of(Caller.operator(() -> true));
    }
    return tokens.authenticate(secret).map(grant -> agent(grant, secret));
  }

  /** Leaves out the cause, which may name files, as the caller is not known. */
  static void sendUnreadable(HttpServletResponse response, BoardException failure)
      throws IOException {
    Bodies.sendError(response, 503, failure.code(), "The board's tokens cannot be read.");
  }

  private Caller agent(Tokens.Grant grant, String secret) {
    required = true;
    return Caller.agent(
        grant.agentId(),
        ToolSelection.parse(grant.tools()).forAgents(),
        () -> tokens.authenticate(secret).isPresent());
  }
}
