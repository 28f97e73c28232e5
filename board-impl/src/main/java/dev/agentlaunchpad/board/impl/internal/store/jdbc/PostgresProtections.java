package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import static dev.agentlaunchpad.board.impl.internal.store.jdbc.LibpqParameter.HOST;
import static dev.agentlaunchpad.board.impl.internal.store.jdbc.LibpqParameter.HOSTADDR;
import static dev.agentlaunchpad.board.impl.internal.store.jdbc.LibpqParameter.MIN_PROTOCOL_VERSION;
import static dev.agentlaunchpad.board.impl.internal.store.jdbc.LibpqParameter.REQUIREPEER;
import static dev.agentlaunchpad.board.impl.internal.store.jdbc.LibpqParameter.SERVICE;
import static dev.agentlaunchpad.board.impl.internal.store.jdbc.LibpqParameter.SSLCERT;
import static dev.agentlaunchpad.board.impl.internal.store.jdbc.LibpqParameter.SSLCERTMODE;
import static dev.agentlaunchpad.board.impl.internal.store.jdbc.LibpqParameter.SSLCRL;
import static dev.agentlaunchpad.board.impl.internal.store.jdbc.LibpqParameter.SSLCRLDIR;
import static dev.agentlaunchpad.board.impl.internal.store.jdbc.LibpqParameter.SSLKEY;
import static dev.agentlaunchpad.board.impl.internal.store.jdbc.LibpqParameter.SSLMODE;
import static dev.agentlaunchpad.board.impl.internal.store.jdbc.LibpqParameter.SSLROOTCERT;
import static dev.agentlaunchpad.board.impl.internal.store.jdbc.LibpqParameter.SSLSNI;
import static dev.agentlaunchpad.board.impl.internal.store.jdbc.LibpqParameter.SSL_MAX_PROTOCOL_VERSION;
import static dev.agentlaunchpad.board.impl.internal.store.jdbc.LibpqParameter.SSL_MIN_PROTOCOL_VERSION;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.internal.Checks;
import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What {@code psql} enforces and the driver would not. Each protection is either spelled out for
 * the driver or refused by name, so that no connection is weaker than the user's settings say.
 */
final class PostgresProtections {
  /** The value of {@code sslrootcert} that stands for the machine's own authorities. */
  static final String SYSTEM_ROOTS = "system";

  private final Map<LibpqParameter, String> values;
  private final Map<String, String> environment;

  private PostgresProtections(Map<LibpqParameter, String> values, Map<String, String> environment) {
    this.values = values;
    this.environment = environment;
  }

  /** Adds to these values what libpq would make of them and of its default files. */
  static void apply(Map<LibpqParameter, String> values, Map<String, String> environment) {
    new PostgresProtections(values, environment).apply();
  }

  private void apply() {
    refuseUnless(SERVICE);
    refuseUnless(HOSTADDR);
    refuseUnless(MIN_PROTOCOL_VERSION, "3.0");
    // It concerns only a Unix socket, which is what psql uses when no host is named.
    if (!values.containsKey(HOST)) {
      refuseUnless(REQUIREPEER);
    }
    useDefault(SSLROOTCERT, "root.crt");
    String mode = sslMode();
    values.put(SSLMODE, mode);
    if (mode.equals("disable")) {
      return;
    }
    refuseUnless(SSLCERTMODE, "allow");
    refuseUnless(SSLSNI, "1");
    // Java 17 offers TLS 1.2 and 1.3, and the driver has no setting for it.
    refuseUnless(SSL_MIN_PROTOCOL_VERSION, "tlsv1", "tlsv1.1", "tlsv1.2");
    refuseUnless(SSL_MAX_PROTOCOL_VERSION, "tlsv1.3");
    if (mode.startsWith("verify-")) {
      refuseRevocationLists();
    }
    useDefault(SSLCERT, "postgresql.crt");
    // The driver's own default comes first, as it is there for the driver's sake.
    useDefault(SSLKEY, "postgresql.pk8");
    useDefault(SSLKEY, "postgresql.key");
  }

  private String sslMode() {
    if (environment.getOrDefault("PGREQUIRESSL", "").startsWith("1")) {
      values.putIfAbsent(SSLMODE, "require");
    }
    String roots = values.get(SSLROOTCERT);
    boolean system = SYSTEM_ROOTS.equals(roots);
    String mode =
        values.getOrDefault(SSLMODE, system ? "verify-full" : "prefer").toLowerCase(Locale.ROOT);
    if (system && !mode.equals("verify-full")) {
      throw Checks.invalid(
          "sslrootcert=system (PGSSLROOTCERT) protects nothing without sslmode=verify-full (PGSSLMODE); set that.");
    }
    return mode.equals("require") && roots != null && new File(roots).exists() ? "verify-ca" : mode;
  }

  private void refuseRevocationLists() {
    refuseUnless(SSLCRL);
    refuseUnless(SSLCRLDIR);
    File list = defaultFile("root.crl");
    if (list.exists() && !SYSTEM_ROOTS.equals(values.get(SSLROOTCERT))) {
      throw unsupported("the revocation list " + list);
    }
  }

  /** Refuses any value but those that the driver's behaviour satisfies anyway. */
  private void refuseUnless(LibpqParameter parameter, String... satisfied) {
    String value = values.get(parameter);
    if (value != null && !List.of(satisfied).contains(value.toLowerCase(Locale.ROOT))) {
      throw unsupported(parameter.key() + " (" + parameter.variable + ")");
    }
  }

  private void useDefault(LibpqParameter parameter, String name) {
    File file = defaultFile(name);
    if (file.exists()) {
      values.putIfAbsent(parameter, file.getPath());
    }
  }

  /** Where libpq looks. The driver would pass over {@code HOME}. */
  private File defaultFile(String name) {
    if (File.separatorChar == '\\') {
      return new File(environment.get("APPDATA"), "postgresql/" + name);
    }
    String home = environment.getOrDefault("HOME", "");
    return new File(home.isEmpty() ? System.getProperty("user.home") : home, ".postgresql/" + name);
  }

  private static BoardException unsupported(String setting) {
    return Checks.invalid(
        "The PostgreSQL driver cannot honour "
            + setting
            + " as psql would. To connect without it, remove it for Taskboard.");
  }
}
