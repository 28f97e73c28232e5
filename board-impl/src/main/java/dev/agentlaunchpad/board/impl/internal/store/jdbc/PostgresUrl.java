package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import static dev.agentlaunchpad.board.impl.internal.store.jdbc.LibpqParameter.DBNAME;
import static dev.agentlaunchpad.board.impl.internal.store.jdbc.LibpqParameter.HOST;
import static dev.agentlaunchpad.board.impl.internal.store.jdbc.LibpqParameter.PASSWORD;
import static dev.agentlaunchpad.board.impl.internal.store.jdbc.LibpqParameter.PORT;
import static dev.agentlaunchpad.board.impl.internal.store.jdbc.LibpqParameter.SSLMODE;
import static dev.agentlaunchpad.board.impl.internal.store.jdbc.LibpqParameter.USER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.internal.Checks;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A connection URL as {@code psql} takes it: {@code
 * postgresql://user:password@host:port,host:port/database?name=value}. Every part is optional.
 *
 * <p>A password with an unescaped character can end up in any part, so no refusal quotes the URL.
 */
public final class PostgresUrl {
  private static final Pattern SHAPE =
      Pattern.compile(
          "(?:jdbc:)?postgres(?:ql)?://(?:([^/?]*)@)?([^/?@]*)(?:/([^?@]*))?(?:\\?(.*))?",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern SERVER =
      Pattern.compile("([\\w.-]*|\\[[\\p{XDigit}:.]+])(?::(\\d{0,5}))?");

  private static final Map<String, String> SERVER_TYPES =
      Map.of(
          "read-write", "primary",
          "read-only", "secondary",
          "standby", "secondary",
          "prefer-standby", "preferSecondary");

  private final Map<LibpqParameter, String> values;
  private final String servers;

  private PostgresUrl(Map<LibpqParameter, String> values) {
    this.values = values;
    this.servers = servers(values.getOrDefault(HOST, ""), values.getOrDefault(PORT, ""));
  }

  /** Reads a URL. What it leaves out comes from libpq's variables and default files. */
  public static PostgresUrl parse(String url, Map<String, String> environment) {
    Matcher parts = SHAPE.matcher(url.strip());
    if (!parts.matches()) {
      throw malformed("is not of the form postgresql://user:password@host:port/database");
    }
    Map<LibpqParameter, String> values = new EnumMap<>(LibpqParameter.class);
    values.put(USER, System.getProperty("user.name"));
    for (LibpqParameter name : LibpqParameter.values()) {
      if (name.variable != null) {
        set(values, name, environment.get(name.variable));
      }
    }
    if (parts.group(1) != null) {
      String[] login = parts.group(1).split(":", 2);
      set(values, USER, decode(login[0]));
      set(values, PASSWORD, login.length > 1 ? decode(login[1]) : null);
    }
    set(values, HOST, decode(parts.group(2)));
    set(values, DBNAME, decode(requireNonNullElse(parts.group(3), "")));
    for (String parameter : requireNonNullElse(parts.group(4), "").split("&", -1)) {
      if (!parameter.isEmpty()) {
        readParameter(parameter, values);
      }
    }
    values.putIfAbsent(DBNAME, values.get(USER));
    PostgresProtections.apply(values, environment);
    return new PostgresUrl(values);
  }

  /** Whether a password is written in the URL itself. */
  public static boolean holdsPassword(String url) {
    return Pattern.compile("://[^/?:]*:[^/?]+@|[?&](ssl)?password=").matcher(url).find();
  }

  String jdbcUrl() {
    return "jdbc:postgresql://" + servers + "/" + encoded(DBNAME);
  }

  Map<String, String> driverProperties() {
    Map<String, String> properties = new HashMap<>();
    values.forEach(
        (name, value) -> {
          if (name.driverName != null) {
            properties.put(name.driverName, value);
          }
        });
    properties.computeIfPresent(
        "targetServerType", (name, type) -> SERVER_TYPES.getOrDefault(type, type));
    if (properties.remove("sslrootcert", PostgresProtections.SYSTEM_ROOTS)) {
      properties.put("sslfactory", "org.postgresql.ssl.DefaultJavaSSLFactory");
    }
    return properties;
  }

  /** The user, the servers and the database; never a password or a parameter. */
  @Override
  public String toString() {
    return "postgresql://" + encoded(USER) + "@" + servers + "/" + encoded(DBNAME);
  }

  private String encoded(LibpqParameter name) {
    return URLEncoder.encode(values.get(name), UTF_8).replace("+", "%20");
  }

  private static void readParameter(String parameter, Map<LibpqParameter, String> values) {
    String[] pair = parameter.split("=", 2);
    if (parameter.equals("ssl=true")) {
      set(values, SSLMODE, "require");
      return;
    }
    StringJoiner known = new StringJoiner(", ");
    for (LibpqParameter name : LibpqParameter.values()) {
      if (pair.length == 2 && name.key().equals(pair[0])) {
        set(values, name, decode(pair[1]));
        return;
      }
      if (name.driverName != null) {
        known.add(name.key());
      }
    }
    throw malformed("has a parameter that is none of host, port, dbname, " + known);
  }

  private static String servers(String hosts, String ports) {
    String[] names = hosts.split(",", -1);
    String[] numbers = ports.split(",", -1);
    StringJoiner servers = new StringJoiner(",");
    for (int i = 0; i < names.length; i++) {
      if (names[i].startsWith("/")) {
        throw Checks.invalid(
            "The database URL or PGHOST names a Unix socket, which the driver cannot use; name a host, such as localhost.");
      }
      boolean bareIpv6 = names[i].matches("[\\p{XDigit}.]*(:[\\p{XDigit}.]*){2,7}");
      Matcher host = SERVER.matcher(bareIpv6 ? "[" + names[i] + "]" : names[i]);
      if (!host.matches()) {
        throw malformed("has a host or a port that is not valid");
      }
      String port = requireNonNullElse(host.group(2), numbers[Math.min(i, numbers.length - 1)]);
      servers.add((host.group(1).isEmpty() ? "localhost" : host.group(1)) + ":" + port(port));
    }
    return servers.toString();
  }

  private static int port(String text) {
    if (text.isEmpty()) {
      return 5432;
    }
    int port = text.matches("\\d{1,5}") ? Integer.parseInt(text) : 0;
    if (port < 1 || port > 65_535) {
      throw malformed("has a port that is not from 1 to 65535");
    }
    return port;
  }

  private static void set(
      Map<LibpqParameter, String> values, LibpqParameter name, @Nullable String value) {
    if (value != null && !value.isEmpty()) {
      values.put(name, value);
    }
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw malformed("has a % without two hexadecimal digits");
    }
  }

  private static BoardException malformed(String problem) {
    return BoardException.naming(
        ErrorCode.INVALID_INPUT,
        "The database URL (",
        new BoardException.Parameter("Builder.state"),
        ") "
            + problem
            + ". In a password, write / ? @ & % as %2F %3F %40 %26 %25, or set PGPASSWORD instead.");
  }
}
