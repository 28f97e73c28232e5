package dev.agentlaunchpad.board.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A board's tools and resources, free of any transport and of the MCP SDK's types. It is immutable,
 * thread-safe and cheap to make. {@link McpSpecifications} mounts it on an SDK server.
 */
public final class Catalogue {
  private final Board board;
  private final ToolSelection selection;
  private final @Nullable String pinnedAgent;

  private Catalogue(Board board, ToolSelection selection, @Nullable String pinnedAgent) {
    this.board = board;
    this.selection = selection;
    this.pinnedAgent = pinnedAgent;
  }

  /** These tools, on this board. Closing the board stays with the caller. */
  public static Catalogue of(Board board, ToolSelection tools) {
    return new Catalogue(board, tools, null);
  }

  /**
   * The same catalogue for a caller that may act only as this agent. Acting as another is {@code
   * FORBIDDEN}, and a planner call that names nobody is made in this agent's name. Reads may still
   * filter by any agent.
   */
  public Catalogue pinnedTo(String agentId) {
    return new Catalogue(board, selection, Checks.id("agent_id", agentId));
  }

  /** The version of Taskboard, for a server's self-description. */
  public static String version() {
    return requireNonNullElse(
        Catalogue.class.getPackage().getImplementationVersion(), "unreleased");
  }

  /** How to work the board with these tools, written for a model. */
  public String instructions() {
    return Instructions.of(selection, board.isReadOnly(), pinnedAgent);
  }

  /** The tools on offer. */
  public List<BoardTool> tools() {
    return selection.tools();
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
      return prepare(toolName, arguments).answer();
    } catch (BoardException e) {
      return CompletableFuture.completedFuture(Reply.failure(e));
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
    return BoardResource.content(board, uri).map(content -> Fit.text((Map<?, ?>) content));
  }

  Board board() {
    return board;
  }

  /** A call that is yet to be run, or a refusal if the tool is not on offer. */
  Call prepare(String toolName, @Nullable Object arguments) {
    BoardTool tool = selection.find(toolName);
    if (tool != null) {
      return new Call(board, tool, arguments, pinnedAgent);
    }
    ToolSet set = ToolSet.owning(toolName);
    String offered = "Use one of " + String.join(", ", selection.names()) + ".";
    throw set == null
        ? Checks.invalid("Unknown tool \"" + Wire.clip(toolName, 60) + "\". " + offered)
        : new BoardException(
            ErrorCode.FORBIDDEN,
            toolName + " (of the " + Wire.word(set) + " set) is not offered here. " + offered);
  }
}
