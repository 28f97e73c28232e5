package dev.agentlaunchpad.board.mcp.internal.protocol;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.mcp.internal.catalogue.ToolReply;
import dev.agentlaunchpad.board.mcp.internal.catalogue.Toolbox;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import java.util.Optional;

/** Reads a resource for the SDK. Resources have no envelope, so a failure is a protocol error. */
public final class ResourceReads {
  private ResourceReads() {}

  public static String read(Toolbox toolbox, String uri) {
    Optional<String> content;
    try {
      content = toolbox.read(uri);
    } catch (RuntimeException e) {
      BoardException failure = ToolReply.explain(e);
      boolean isCallers = failure.code() == ErrorCode.INVALID_INPUT;
      throw McpError.builder(isCallers ? ErrorCodes.INVALID_PARAMS : ErrorCodes.INTERNAL_ERROR)
          .message(requireNonNull(failure.getMessage()))
          .build();
    }
    return content.orElseThrow(() -> McpError.RESOURCE_NOT_FOUND.apply(uri));
  }
}
