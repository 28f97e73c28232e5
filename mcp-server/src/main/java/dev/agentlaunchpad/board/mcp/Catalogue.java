package dev.agentlaunchpad.board.mcp;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.mcp.internal.catalogue.Toolbox;
import dev.agentlaunchpad.board.operations.AgentNames;
import dev.agentlaunchpad.board.operations.Masking;
import dev.agentlaunchpad.board.operations.ToolReply;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A board's tools and resources, free of any transport and of the MCP SDK's types. It is immutable,
 * thread-safe and cheap to make. {@link McpSpecifications} mounts it on an SDK server.
 */
public final class Catalogue {
  private final Toolbox toolbox;

  private Catalogue(Toolbox toolbox) {
    this.toolbox = toolbox;
  }

  /** These tools, on this board. Closing the board stays with the caller. */
  public static Catalogue of(Board board, ToolSelection tools) {
    return new Catalogue(new Toolbox(board, tools.tools(), AgentNames.AS_GIVEN, Masking.NONE));
  }

  /**
   * The same catalogue for a caller that may act only as this agent. Acting as another is {@code
   * FORBIDDEN}, and a planner call that names nobody is made in this agent's name. Reads may still
   * filter by any agent.
   */
  public Catalogue pinnedTo(String agentId) {
    AgentNames names = toolbox.names();
    return with(new AgentNames(Checks.id("agent_id", agentId), names.fallback(), names.suffix()));
  }

  /** The same catalogue, in which a call that leaves {@code agent_id} out acts as this agent. */
  public Catalogue withDefaultAgent(String agentId) {
    AgentNames names = toolbox.names();
    return with(new AgentNames(names.pinned(), Checks.id("agent_id", agentId), names.suffix()));
  }

  /**
   * The same catalogue, which appends this to each name that a caller acts under, unless the name
   * ends in it. Callers of two servers with different suffixes are then never taken for one agent.
   */
  public Catalogue withAgentSuffix(String suffix) {
    AgentNames names = toolbox.names();
    return with(new AgentNames(names.pinned(), names.fallback(), Checks.id("suffix", suffix)));
  }

  /** The same catalogue, which passes each text in a call through this. Ids and paths stay. */
  public Catalogue masking(UnaryOperator<String> mask) {
    return new Catalogue(
        new Toolbox(toolbox.board(), toolbox.tools(), toolbox.names(), new Masking(mask)));
  }

  private Catalogue with(AgentNames names) {
    return new Catalogue(toolbox.with(names));
  }

  /** The version of Taskboard, for a server's self-description. */
  public static String version() {
    return Toolbox.version();
  }

  /** How to work the board with these tools, written for a model. */
  public String instructions() {
    return toolbox.instructions();
  }

  /** The tools on offer. */
  public List<BoardTool> tools() {
    return toolbox.tools().values().stream().map(BoardTool::new).toList();
  }

  /**
   * Runs a tool on this thread. The future is finished on return, unless the call waits for work;
   * cancelling it then ends the wait and claims nothing. It never fails: a refusal, a fault and a
   * tool that is not on offer are each a reply in the error envelope.
   *
   * @param arguments a JSON object as maps, lists, strings, numbers and booleans; null for none
   */
  public CompletableFuture<Reply> call(String toolName, @Nullable Map<String, ?> arguments) {
    try {
      return toolbox.prepare(toolName, arguments).answer(Reply::new, () -> true);
    } catch (BoardException e) {
      return CompletableFuture.completedFuture(new Reply(ToolReply.failure(e)));
    }
  }

  /** The resources and resource templates. */
  public List<BoardResource> resources() {
    return BoardResource.ALL;
  }

  /**
   * The JSON content at this URI; empty if there is no such resource or task.
   *
   * @throws BoardException if the URI is malformed or the board cannot be read
   */
  public Optional<String> read(String uri) {
    return toolbox.read(uri);
  }

  Toolbox toolbox() {
    return toolbox;
  }
}
