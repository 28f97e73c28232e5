package dev.agentlaunchpad.board.http.internal;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jetty.ee11.servlet.ServletContextRequest;
import org.eclipse.jetty.server.ConnectionMetaData;

/** Tells this user's connections from other users', by Linux's tables of sockets. */
final class LocalUsers {
  private static final String VERDICT = LocalUsers.class.getName();
  private static final String ROOT = "0";

  /** How an IPv4 address starts in the table of IPv6. */
  private static final String MAPPED = hex(HexFormat.of().parseHex("00".repeat(10) + "ffff"));

  /** Empty on a system that has no such tables, or does not fill them. */
  private final Optional<String> ownUser;

  LocalUsers(URI server) {
    ownUser = owner(new InetSocketAddress(server.getHost(), server.getPort()), ":0000");
  }

  /** Whether the server's own user or root is calling, or the system cannot tell. */
  boolean admits(HttpServletRequest request) {
    ConnectionMetaData connection =
        ServletContextRequest.getServletContextRequest(request).getConnectionMetaData();
    if (ownUser.isPresent() && connection.getAttribute(VERDICT) == null) {
      SocketAddress caller = connection.getRemoteSocketAddress();
      String server = hex(connection.getLocalSocketAddress());
      // A read can skip a row while other sockets come and go.
      Optional<String> user =
          Stream.generate(() -> owner(caller, server)).limit(3).flatMap(Optional::stream).findAny();
      connection.setAttribute(VERDICT, user.equals(ownUser) || user.equals(Optional.of(ROOT)));
    }
    return !Boolean.FALSE.equals(connection.getAttribute(VERDICT));
  }

  /** The user id of the socket at this address whose peer's address ends like this. */
  private static Optional<String> owner(SocketAddress address, String peer) {
    String own = hex(address);
    for (String table : List.of("/proc/net/tcp6", "/proc/net/tcp")) {
      try (Stream<String> rows = Files.lines(Path.of(table))) {
        Optional<String> user =
            rows.filter(row -> row.contains(own))
                .map(row -> row.replace(" " + MAPPED, " ").strip().split(" +", -1))
                // A socket that was closed has no inode, and is listed as root's.
                .filter(row -> row[1].equals(own) && row[2].endsWith(peer) && !row[9].equals("0"))
                .map(row -> row[7])
                .findFirst();
        if (user.isPresent()) {
          return user;
        }
      } catch (IOException | UncheckedIOException ignored) {
        // The system lacks this table.
      }
    }
    return Optional.empty();
  }

  private static String hex(SocketAddress address) {
    InetSocketAddress socket = (InetSocketAddress) address;
    return hex(socket.getAddress().getAddress()) + ":%04X".formatted(socket.getPort());
  }

  /** The kernel prints each four bytes as a number of the machine's. */
  private static String hex(byte[] address) {
    ByteBuffer words = ByteBuffer.wrap(address).order(ByteOrder.nativeOrder());
    StringBuilder text = new StringBuilder();
    while (words.hasRemaining()) {
      text.append("%08X".formatted(words.getInt()));
    }
    return text.toString();
  }
}
