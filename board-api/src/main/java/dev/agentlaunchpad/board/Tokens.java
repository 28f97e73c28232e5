package dev.agentlaunchpad.board;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Per-agent access tokens. Only their hashes are stored, and snapshots leave them out. */
public interface Tokens {
  /**
   * Makes a token for an agent, in place of any that it had.
   *
   * @param tools the tool selection that the holder gets; the board keeps it as text
   * @return the secret, which cannot be read again
   */
  String add(String agentId, String tools);

  /** Every grant, by agent. */
  List<Grant> list();

  /** Ends this agent's token at once, and tells whether it had one. */
  boolean revoke(String agentId);

  /** The grant of this secret, if it is a live token. */
  Optional<Grant> authenticate(String secret);

  /** What a token allows. */
  interface Grant {
    /** The one agent that the holder may act as. */
    String agentId();

    /** The tool selection given to {@link #add}. */
    String tools();

    /** When the token was made. */
    Instant createdAt();
  }
}
