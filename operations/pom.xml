<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.agentlaunchpad</groupId>
    <artifactId>taskboard</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>operations</artifactId>
  <description>The operations from which tools, commands and web actions derive.</description>

  <properties>
    <module.name>dev.agentlaunchpad.board.operations</module.name>
    <japicmp.skip>true</japicmp.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.agentlaunchpad</groupId>
      <artifactId>board-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.agentlaunchpad</groupId>
      <artifactId>runner</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.dagger</groupId>
      <artifactId>dagger</artifactId>
    </dependency>
    <dependency>
      <groupId>com.squareup.moshi</groupId>
      <artifactId>moshi</artifactId>
    </dependency>
  </dependencies>
</project>
