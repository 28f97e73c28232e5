<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.agentlaunchpad</groupId>
    <artifactId>taskboard</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>board-api</artifactId>
  <description>The board's interfaces, values and ports.</description>

  <properties>
    <module.name>dev.agentlaunchpad.board</module.name>
  </properties>

  <dependencies>
    <dependency>
      <!-- For the JSON reader that the other modules share. The API itself does not need it. -->
      <groupId>com.squareup.moshi</groupId>
      <artifactId>moshi</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <!-- For the YAML reader, likewise. -->
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>
</project>
