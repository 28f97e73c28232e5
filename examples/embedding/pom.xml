<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>embedding</artifactId>
  <version>1</version>
  <description>An MCP server of your own, with a board and its tools inside.</description>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
    <taskboard.version>2.0.0</taskboard.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.agentlaunchpad</groupId>
      <artifactId>board-impl</artifactId>
      <version>${taskboard.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.agentlaunchpad</groupId>
      <artifactId>mcp-server</artifactId>
      <version>${taskboard.version}</version>
    </dependency>
    <dependency>
      <!-- The MCP SDK logs through SLF4J. Any binding will do that stays off stdout. -->
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.20</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>6.1.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <!-- Only the server that the test starts is on the module path. -->
          <useModulePath>false</useModulePath>
          <systemPropertyVariables>
            <module.path>${project.build.outputDirectory}${path.separator}${project.build.directory}/lib</module.path>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <phase>process-classes</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
