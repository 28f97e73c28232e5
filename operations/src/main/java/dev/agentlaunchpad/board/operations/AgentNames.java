package dev.agentlaunchpad.board.operations;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.internal.Json;
import org.jspecify.annotations.Nullable;

/**
 * How the name that a caller gives becomes the agent that acts.
 *
 * @param pinned the only agent that it may act as; null for any
 * @param fallback stands in for a name that is left out
 * @param suffix ends every name, to tell this server's callers from another's; may be empty
 */
public record AgentNames(@Nullable String pinned, @Nullable String fallback, String suffix) {
  public static final AgentNames AS_GIVEN = new AgentNames(null, null, "");

  /** The agent of this name, if the caller may act as it. */
  String acting(String name) {
    String agentId = qualified(name);
    if (pinned != null && !pinned.equals(agentId)) {
      throw new BoardException(
          ErrorCode.FORBIDDEN, "You can act only as \"" + pinned + "\"; use that agent_id.");
    }
    return agentId;
  }

  /** A caller may send back the whole name that it saw in a reply. */
  public String qualified(String name) {
    return name.endsWith(suffix) ? name : name + suffix;
  }

  /** What a model is told about its name. */
  public String advice() {
    if (pinned != null) {
      return "Your agent_id is " + Json.text(pinned) + ".";
    }
    if (fallback != null) {
      return "Leave agent_id out: you are "
          + Json.text(qualified(fallback))
          + ". Only a subagent that takes tasks of its own gives one, and keeps it.";
    }
    return "Choose an agent_id that no other agent uses, unless you were given one, and keep it.";
  }
}
