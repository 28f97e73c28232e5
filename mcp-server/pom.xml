<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.agentlaunchpad</groupId>
    <artifactId>taskboard</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>mcp-server</artifactId>
  <description>The board as MCP tools and resources.</description>

  <properties>
    <module.name>dev.agentlaunchpad.board.mcp</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.agentlaunchpad</groupId>
      <artifactId>board-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.agentlaunchpad</groupId>
      <artifactId>operations</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.dagger</groupId>
      <artifactId>dagger</artifactId>
    </dependency>
    <dependency>
      <groupId>com.squareup.moshi</groupId>
      <artifactId>moshi</artifactId>
    </dependency>
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId>
      <artifactId>mcp</artifactId>
    </dependency>
    <dependency>
      <groupId>io.projectreactor</groupId>
      <artifactId>reactor-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.agentlaunchpad</groupId>
      <artifactId>board-impl</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
