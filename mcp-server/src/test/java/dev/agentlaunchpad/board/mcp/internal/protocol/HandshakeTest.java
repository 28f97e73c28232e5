package dev.agentlaunchpad.board.mcp.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.internal.JsonTree;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema.InitializeRequest;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HandshakeTest {
  @Test
  void aClientsHandshakeIsReadAsTheSdkReadsIt() throws IOException {
    String params =
        """
        {"protocolVersion": "2025-06-18", "clientInfo": {"name": "editor", "version": "2.1"},
         "capabilities": {"roots": {"listChanged": true}, "sampling": {}, "elicitation": {}}}
        """;

    assertThat(Handshake.read((Map<?, ?>) JsonTree.parseRequest(params)))
        .isEqualTo(McpJsonDefaults.getMapper().readValue(params, InitializeRequest.class));
  }
}
