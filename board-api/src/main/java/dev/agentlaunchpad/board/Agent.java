package dev.agentlaunchpad.board;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Someone who has acted on the board or registered with it. */
public interface Agent {
  /** The agent's id. */
  String id();

  /** The capabilities on its card, sorted. */
  List<String> capabilities();

  /** The live lease that it holds. */
  @Nullable Lease lease();

  /** When it last changed anything. */
  Instant lastActedAt();
}
