package dev.agentlaunchpad.board.http.internal;

import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import jakarta.servlet.http.HttpServletRequest;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.ee11.servlet.ServletContextRequest;
import org.jspecify.annotations.Nullable;

/**
 * Keeps other sites' pages out. Such a page gives itself away by its Origin or, if it has pointed
 * its own name at this machine, by the Host that it asks for.
 */
public final class Hosts {
  private static final String NAME = "([a-z0-9_.-]+|\\[[0-9a-f:.]+])";
  private static final Pattern ORIGIN = Pattern.compile("(https?)://" + NAME + "(?::(\\d{1,5}))?");
  private static final Pattern ADDRESS = Pattern.compile("\\d+(\\.\\d+){3}|\\[.*]");
  private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");

  private final Set<String> listed;
  private final @Nullable Origin proxy;
  private final Set<String> names = new HashSet<>(LOOPBACK);

  private record Origin(String scheme, String host, int port) {
    static @Nullable Origin parse(String text) {
      Matcher parts = ORIGIN.matcher(text.toLowerCase(Locale.ROOT));
      if (!parts.matches()) {
        return null;
      }
      int usual = parts.group(1).equals("https") ? 443 : 80;
      int port = parts.group(3) == null ? usual : Integer.parseInt(parts.group(3));
      return new Origin(parts.group(1), parts.group(2), port);
    }
  }

  Hosts(ServerSettings settings) {
    URI publicUrl = settings.publicUrl();
    listed = Set.copyOf(settings.allowedHosts());
    String listening = settings.uri().getRawAuthority().replaceFirst(":\\d+$", "");
    proxy =
        publicUrl == null
            ? null
            : Origin.parse(publicUrl.getScheme() + "://" + publicUrl.getRawAuthority());
    names.addAll(listed);
    names.add(listening.toLowerCase(Locale.ROOT));
    if (proxy != null) {
      names.add(proxy.host());
    }
  }

  /** A host's name as it is compared, or {@code INVALID_INPUT}. */
  public static String name(String text) {
    String name = text.strip().toLowerCase(Locale.ROOT);
    if (!name.matches(NAME)) {
      throw Checks.invalid(
          "An allowed host is a name such as board.internal, with no scheme, port or wildcard, not \""
              + Wire.clip(text, 100)
              + "\".");
    }
    return name;
  }

  /** Why this request may not come in, if it may not. */
  Optional<String> objection(HttpServletRequest request) {
    String host = request.getServerName().toLowerCase(Locale.ROOT);
    if (!names.contains(host) && !isOutsideAddress(host, request)) {
      return Optional.of(
          "This server does not answer to the name \""
              + Wire.clip(host, 100)
              + "\". Its operator can allow it with --allow-hosts or --public-url.");
    }
    String origin = request.getHeader("Origin");
    return origin == null || isOwn(Origin.parse(origin), host, request.getServerPort())
        ? Optional.empty()
        : Optional.of(
            "Pages from "
                + Wire.clip(origin, 100)
                + " may not call this server. Behind a proxy, start it with --public-url.");
  }

  /** An address cannot be pointed elsewhere, and behind NAT the server does not know its own. */
  private static boolean isOutsideAddress(String host, HttpServletRequest request) {
    return ADDRESS.matcher(host).matches() && !isOnLoopback(request);
  }

  private static boolean isOnLoopback(HttpServletRequest request) {
    return ServletContextRequest.getServletContextRequest(request)
                .getConnectionMetaData()
                .getLocalSocketAddress()
            instanceof InetSocketAddress local
        && local.getAddress().isLoopbackAddress();
  }

  private boolean isOwn(@Nullable Origin origin, String host, int port) {
    if (origin == null) {
      return false;
    }
    boolean isSameHost =
        origin.host().equals(host) || (LOOPBACK.contains(origin.host()) && LOOPBACK.contains(host));
    return (isSameHost && origin.port() == port)
        || origin.equals(proxy)
        || (listed.contains(origin.host())
            && origin.scheme().equals("https")
            && origin.port() == 443);
  }
}
