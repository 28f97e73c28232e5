package dev.agentlaunchpad.board.mcp;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import java.util.Optional;

/** Reads a resource for the SDK. Resources have no envelope, so a failure is a protocol error. */
final class ResourceReads {
  private ResourceReads() {}

  static String read(Catalogue catalogue, String uri) {
    Optional<String> content;
    try {
      content = catalogue.read(uri);
    } catch (RuntimeException e) {
      BoardException failure = Reply.explain(e);
      boolean isCallers = failure.code() == ErrorCode.INVALID_INPUT;
      throw McpError.builder(isCallers ? ErrorCodes.INVALID_PARAMS : ErrorCodes.INTERNAL_ERROR)
          .message(requireNonNull(failure.getMessage()))
          .build();
    }
    return content.orElseThrow(() -> McpError.RESOURCE_NOT_FOUND.apply(uri));
  }
}
