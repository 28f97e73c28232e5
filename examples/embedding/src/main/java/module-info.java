/** Optional: the libraries work on the class path too. */
module example {
  requires dev.agentlaunchpad.board;
  requires dev.agentlaunchpad.board.impl;
  requires dev.agentlaunchpad.board.mcp;
  requires io.modelcontextprotocol.sdk.mcp.core;
}
