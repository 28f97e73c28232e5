package dev.agentlaunchpad.board.mcp;

import dev.agentlaunchpad.board.operations.ToolReply;

/** A tool's answer: the JSON of its one text item, and whether that is the error envelope. */
public final class Reply {
  private final ToolReply reply;

  Reply(ToolReply reply) {
    this.reply = reply;
  }

  /** The payload, or {@code {"error": {"code", "message"}}}. */
  public String text() {
    return reply.text();
  }

  /** Whether the call was refused or failed. */
  public boolean isError() {
    return reply.refusal() != null;
  }

  @Override
  public String toString() {
    return reply.text();
  }
}
