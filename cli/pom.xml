<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.agentlaunchpad</groupId>
    <artifactId>taskboard</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>cli</artifactId>
  <description>The taskboard command.</description>

  <properties>
    <module.name>dev.agentlaunchpad.board.cli</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.agentlaunchpad</groupId>
      <artifactId>board-impl</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.agentlaunchpad</groupId>
      <artifactId>mcp-server</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
