package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.impl.internal.store.jdbc.JdbcStore;
import dev.agentlaunchpad.board.impl.internal.store.jdbc.PostgresUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Against a server with TLS, whose database {@code template1} asks for a client certificate. */
@Timeout(120)
class PostgresProtectionsTest {
  private static PostgresCluster cluster;

  @TempDir Path home;
  private final Map<String, String> variables = new HashMap<>();

  @BeforeAll
  static void startServer() throws Exception {
    cluster = PostgresCluster.create();
    for (String name : List.of("server", "stranger", PostgresCluster.USER)) {
      selfSign(name);
    }
    cluster.sql("postgres", "ALTER SYSTEM SET ssl = on");
    cluster.sql("postgres", "ALTER SYSTEM SET ssl_ca_file = '" + PostgresCluster.USER + ".crt'");
    Files.writeString(
        file("pg_hba.conf"),
        "hostssl template1 all 127.0.0.1/32 cert\nhost all all 127.0.0.1/32 scram-sha-256\n");
    cluster.crash();
    cluster.start();
  }

  @AfterAll
  static void stopServer() {
    if (cluster != null) {
      cluster.close();
    }
  }

  @Test
  void requireAcceptsAnyServerWithoutARootCertificate() {
    assertConnects("postgres?sslmode=require");
  }

  @Test
  void requireAcceptsTheServerThatTheRootCertificateVouchesFor() {
    assertConnects("postgres?sslmode=require&sslrootcert=" + file("server.crt"));
  }

  @Test
  void requireRefusesAServerThatTheRootCertificateDoesNotVouchFor() {
    assertRefused("postgres?sslmode=require&sslrootcert=" + file("stranger.crt"), "SSL error");
  }

  @Test
  void defaultRootCertificateCountsToo() throws IOException {
    install("stranger.crt", "root.crt");

    assertRefused("postgres?sslmode=require", "SSL error");
  }

  @Test
  void defaultClientCertificateIsPresented() throws IOException {
    assertRefused("template1?sslmode=require", "certificate");
    install(PostgresCluster.USER + ".crt", "postgresql.crt");
    install(PostgresCluster.USER + ".key", "postgresql.key");

    assertConnects("template1?sslmode=require");
  }

  @Test
  void channelBindingIsRequiredByVariable() {
    variables.put("PGCHANNELBINDING", "require");

    assertConnects("postgres");
    assertRefused("postgres?sslmode=disable", "Channel Binding is required");
  }

  @Test
  void wayOfLoggingInIsRequiredByVariable() {
    variables.put("PGREQUIREAUTH", "gss");

    assertRefused("postgres", "requireAuth");
  }

  @Test
  void kindOfServerIsRequiredByVariable() {
    variables.put("PGTARGETSESSIONATTRS", "standby");

    assertRefused("postgres", "targetServerType");
  }

  private void assertConnects(String database) {
    assertThat(hasBoard(database)).isFalse();
  }

  private void assertRefused(String database, String cause) {
    assertThatThrownBy(() -> hasBoard(database)).hasMessageContaining(cause);
  }

  private boolean hasBoard(String database) {
    variables.put("HOME", home.toString());
    try (JdbcStore store =
        JdbcStore.postgres(PostgresUrl.parse(cluster.url(database), variables), "absent")) {
      return store.hasBoard();
    }
  }

  private void install(String source, String name) throws IOException {
    Path defaults = Files.createDirectories(home.resolve(".postgresql"));
    Files.copy(file(source), defaults.resolve(name), StandardCopyOption.COPY_ATTRIBUTES);
  }

  private static Path file(String name) {
    return cluster.folder().resolve("data").resolve(name);
  }

  private static void selfSign(String name) throws Exception {
    List<String> command = new ArrayList<>(PostgresCluster.UNPRIVILEGED);
    command.addAll(List.of("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes"));
    command.addAll(
        List.of("-subj", "/CN=" + name, "-keyout", name + ".key", "-out", name + ".crt"));
    Process openssl =
        new ProcessBuilder(command)
            .directory(file("").toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    assertThat(openssl.waitFor()).as("the status of openssl").isZero();
  }
}
