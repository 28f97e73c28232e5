package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** PgBouncer in transaction mode on loopback, which takes turns among two sessions of a cluster. */
final class PgBouncer implements AutoCloseable {
  private static final String SETTINGS =
      """
      [databases]
      * = host=127.0.0.1 port=%d
      [pgbouncer]
      listen_addr = 127.0.0.1
      listen_port = %d
      unix_socket_dir =
      auth_type = scram-sha-256
      auth_file = users.txt
      pool_mode = transaction
      default_pool_size = 2
      server_round_robin = 1
      """;

  private final PostgresCluster cluster;
  private final int port;
  private final Process process;

  PgBouncer(PostgresCluster cluster) throws IOException, InterruptedException {
    this.cluster = cluster;
    List<String> command = new ArrayList<>(PostgresCluster.UNPRIVILEGED);
    command.addAll(List.of(program().toString(), "pgbouncer.ini"));
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Path folder = cluster.folder();
    Files.writeString(folder.resolve("pgbouncer.ini"), SETTINGS.formatted(cluster.port(), port));
    Files.writeString(
        folder.resolve("users.txt"),
        "\"" + PostgresCluster.USER + "\" \"" + PostgresCluster.PASSWORD + "\"\n");
    Path log = folder.resolve("pgbouncer.log");
    process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectError(log.toFile()).start();
    while (!Files.readString(log).contains("process up")) {
      assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
      Thread.sleep(25);
    }
  }

  String url(String database) {
    return cluster.url(database).replace(":" + cluster.port() + "/", ":" + port + "/");
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private static Path program() {
    Optional<Path> program =
        Stream.of(
                (System.getenv("PATH") + File.pathSeparator + "/usr/sbin")
                    .split(File.pathSeparator))
            .map(folder -> Path.of(folder, "pgbouncer"))
            .filter(Files::isExecutable)
            .findFirst();
    String reason = "pgbouncer is not installed";
    assumeTrue(program.isPresent() || Boolean.getBoolean("taskboard.skipNothing"), reason);
    return program.orElseThrow(() -> new AssertionError(reason));
  }
}
