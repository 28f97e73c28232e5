package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The connection parameters of {@code psql} that are heeded, each with its variable and its name in
 * the driver. One without such a name is part of the address, or is checked by {@link
 * PostgresProtections}.
 */
enum LibpqParameter {
  HOST("PGHOST", null),
  PORT("PGPORT", null),
  DBNAME("PGDATABASE", null),
  USER("PGUSER", "user"),
  PASSWORD("PGPASSWORD", "password"),
  APPLICATION_NAME("PGAPPNAME", "ApplicationName"),
  CHANNEL_BINDING("PGCHANNELBINDING", "channelBinding"),
  CONNECT_TIMEOUT("PGCONNECT_TIMEOUT", "connectTimeout"),
  GSSENCMODE("PGGSSENCMODE", "gssEncMode"),
  KRBSRVNAME("PGKRBSRVNAME", "kerberosServerName"),
  OPTIONS("PGOPTIONS", "options"),
  REQUIRE_AUTH("PGREQUIREAUTH", "requireAuth"),
  SSLCERT("PGSSLCERT", "sslcert"),
  SSLKEY("PGSSLKEY", "sslkey"),
  SSLMODE("PGSSLMODE", "sslmode"),
  SSLPASSWORD(null, "sslpassword"),
  SSLROOTCERT("PGSSLROOTCERT", "sslrootcert"),
  TARGET_SESSION_ATTRS("PGTARGETSESSIONATTRS", "targetServerType"),
  HOSTADDR("PGHOSTADDR", null),
  MIN_PROTOCOL_VERSION("PGMINPROTOCOLVERSION", null),
  REQUIREPEER("PGREQUIREPEER", null),
  SERVICE("PGSERVICE", null),
  SSL_MAX_PROTOCOL_VERSION("PGSSLMAXPROTOCOLVERSION", null),
  SSL_MIN_PROTOCOL_VERSION("PGSSLMINPROTOCOLVERSION", null),
  SSLCERTMODE("PGSSLCERTMODE", null),
  SSLCRL("PGSSLCRL", null),
  SSLCRLDIR("PGSSLCRLDIR", null),
  SSLSNI("PGSSLSNI", null);

  final @Nullable String variable;
  final @Nullable String driverName;

  LibpqParameter(@Nullable String variable, @Nullable String driverName) {
    this.variable = variable;
    this.driverName = driverName;
  }

  /** Its name in a URL. */
  String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
