<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.agentlaunchpad</groupId>
    <artifactId>taskboard</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>board-impl</artifactId>
  <description>The rules and the stores, and the builder that opens a board.</description>

  <properties>
    <module.name>dev.agentlaunchpad.board.impl</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.agentlaunchpad</groupId>
      <artifactId>board-api</artifactId>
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
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- The PostgreSQL driver's annotations, without which the compiler warns. -->
      <groupId>org.checkerframework</groupId>
      <artifactId>checker-qual</artifactId>
      <version>3.55.1</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <!-- Lends the throw-away PostgreSQL cluster to the process tests. -->
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- A build that skips tests still resolves their dependencies. -->
              <skip>false</skip>
              <includes>
                <include>**/PostgresCluster*</include>
                <include>**/Sql.class</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
