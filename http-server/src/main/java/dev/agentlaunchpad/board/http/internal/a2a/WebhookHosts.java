package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.internal.Loose;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Collection;
import java.util.List;

/** The hosts that push notifications may go to. */
record WebhookHosts(List<URI> hosts) {

  /** Reads entries that are each a host, for any port, or {@code host:port}. */
  static WebhookHosts of(Collection<String> entries) {
    return new WebhookHosts(entries.stream().map(WebhookHosts::read).toList());
  }

  private static URI read(String entry) {
    String authority = entry.strip();
    try {
      URI host = new URI("//" + authority).parseServerAuthority();
      if (authority.equals(host.getRawAuthority()) && host.getRawUserInfo() == null) {
        return host;
      }
    } catch (URISyntaxException e) {
      throw malformed(entry);
    }
    throw malformed(entry);
  }

  private static BoardException malformed(String entry) {
    return Loose.wrongType(
        "A webhook host", "a host or host:port, with no scheme, path or wildcard", entry);
  }

  boolean isEmpty() {
    return hosts.isEmpty();
  }

  /** Compares names as they are written, and looks none up. */
  boolean allow(URI url) {
    int usualPort = "https".equalsIgnoreCase(url.getScheme()) ? 443 : 80;
    int port = url.getPort() < 0 ? usualPort : url.getPort();
    return hosts.stream()
        .anyMatch(
            host ->
                host.getHost().equalsIgnoreCase(url.getHost())
                    && (host.getPort() < 0 || host.getPort() == port));
  }
}
