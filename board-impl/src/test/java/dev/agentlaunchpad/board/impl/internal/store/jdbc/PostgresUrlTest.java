package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.impl.Boards;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostgresUrlTest {
  private static final Map<String, String> ENVIRONMENT =
      Map.of("PGUSER", "env", "PGPASSWORD", "from env");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          postgresql://                                 | env@localhost:5432/env  | from env
          postgres://me@db.example/work                 | me@db.example:5432/work | from env
          postgresql://me:p%40s+s%2F@db:6000/a%20b      | me@db:6000/a%20b        | p@s+s/
          postgresql://me:p@s:s#@db                     | me@db:5432/me           | p@s:s#
          postgresql://[::1]:6000/work                  | env@[::1]:6000/work     | from env
          postgresql://a:1,b/work                       | env@a:1,b:5432/work     | from env
          postgresql:///work?host=db&port=1&user=me     | me@db:1/work            | from env
          jdbc:postgresql://db/work?user=me&password=p@ | me@db:5432/work         | p@
          """)
  void usualFormsAreRead(String text, String place, String password) {
    PostgresUrl url = PostgresUrl.parse(text, ENVIRONMENT);

    assertThat(url).hasToString("postgresql://" + place);
    assertThat(url.driverProperties()).containsEntry("password", password);
  }

  @Test
  void parametersGetTheDriversNames() {
    PostgresUrl url =
        PostgresUrl.parse(
            "postgresql:///?sslmode=require&connect_timeout=3&target_session_attrs=read-write",
            Map.of("PGHOST", "db", "PGPORT", "7", "PGDATABASE", "work", "PGSSLMODE", "disable"));

    assertThat(url.jdbcUrl()).isEqualTo("jdbc:postgresql://db:7/work");
    assertThat(url.driverProperties())
        .containsEntry("sslmode", "require")
        .containsEntry("connectTimeout", "3")
        .containsEntry("targetServerType", "primary");
  }

  @ParameterizedTest
  @CsvSource({
    "PGGSSENCMODE, require, gssEncMode, require",
    "PGKRBSRVNAME, db, kerberosServerName, db",
    "PGOPTIONS, -c role=board, options, -c role=board",
    "PGREQUIRESSL, 1, sslmode, require",
    "PGSSLROOTCERT, system, sslmode, verify-full"
  })
  void variableReachesTheDriver(
      String variable, String value, String property, String expected, @TempDir Path home) {
    PostgresUrl url =
        PostgresUrl.parse("postgresql://db", Map.of(variable, value, "HOME", home.toString()));

    assertThat(url.driverProperties()).containsEntry(property, expected);
  }

  @ParameterizedTest
  @CsvSource({
    "PGHOSTADDR, hostaddr, 127.0.0.2",
    "PGMINPROTOCOLVERSION, min_protocol_version, 3.2",
    "PGREQUIREPEER, requirepeer, postgres",
    "PGSERVICE, service, work",
    "PGSSLCERTMODE, sslcertmode, require",
    "PGSSLCRL, sslcrl, revoked.crl",
    "PGSSLCRLDIR, sslcrldir, revoked",
    "PGSSLMAXPROTOCOLVERSION, ssl_max_protocol_version, TLSv1.2",
    "PGSSLMINPROTOCOLVERSION, ssl_min_protocol_version, TLSv1.3",
    "PGSSLSNI, sslsni, 0"
  })
  void protectionThatTheDriverLacksIsRefusedByName(String variable, String key, String value) {
    String url = "postgresql:///work?sslmode=verify-full";

    assertThatThrownBy(() -> PostgresUrl.parse(url, Map.of(variable, value)))
        .hasMessageContaining(variable);
    assertThatThrownBy(() -> PostgresUrl.parse(url + "&" + key + "=" + value, Map.of()))
        .hasMessageContaining("honour " + key);
  }

  @ParameterizedTest
  @CsvSource({
    "PGSSLMINPROTOCOLVERSION, TLSv1.2, require",
    "PGSSLMINPROTOCOLVERSION, TLSv1.3, disable",
    "PGSSLCRL, revoked.crl, require",
    "PGREQUIREPEER, postgres, require"
  })
  void protectionThatIsMetOrDoesNotApplyIsNoObstacle(
      String variable, String value, String mode, @TempDir Path home) {
    Map<String, String> environment = Map.of(variable, value, "HOME", home.toString());

    assertThat(PostgresUrl.parse("postgresql://db?sslmode=" + mode, environment).driverProperties())
        .containsEntry("sslmode", mode);
  }

  @Test
  void defaultRevocationListIsRefusedByName(@TempDir Path home) throws IOException {
    Path list =
        Files.createFile(Files.createDirectory(home.resolve(".postgresql")).resolve("root.crl"));

    assertThatThrownBy(
            () ->
                PostgresUrl.parse(
                    "postgresql://db?sslmode=verify-ca", Map.of("HOME", home.toString())))
        .hasMessageContaining(list.toString());
  }

  @ParameterizedTest
  @CsvSource({
    "postgresql://me:s3cret@db?sslrootcert=system&sslmode=prefer, verify-full",
    "postgresql://me:s3cret/x@db/work, not of the form",
    "postgresql://me:1/s3cret@db/work, not of the form",
    "postgresql://me:1?s3cret@db/work, parameter",
    "postgresql://me:s3cret%@db/work, hexadecimal",
    "postgresql://me:s3cret/work, host or a port",
    "postgresql://me:s3cret@db:70000/work, 65535",
    "postgresql://me:s3cret@/work?host=/tmp, Unix socket",
    "mysql://me:s3cret@db/work, not of the form"
  })
  void refusalNamesTheCauseAndQuotesNothing(String text, String cause) {
    assertThatThrownBy(() -> PostgresUrl.parse(text, Map.of()))
        .isInstanceOf(BoardException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("s3cret")
        .hasNoCause();
  }

  @ParameterizedTest
  @CsvSource({"postgresql:/me:s3cret@db/w", "postgres:me:s3cret@db", "postgresql//me:s3cret@db/w"})
  void mistypedUrlIsNotTakenForAFile(String text) {
    assertThatThrownBy(() -> Boards.builder().state(text).open())
        .hasMessageContaining("not of the form")
        .hasMessageNotContaining("s3cret");
  }
}
