package dev.agentlaunchpad.board.http.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Ends TLS on loopback, with a certificate of its own, and passes the bytes on to a port there. */
final class TlsProxy implements AutoCloseable {
  private static final String PASSWORD = "only-a-test";
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final ServerSocket listener;

  TlsProxy(Path folder, int port) throws Exception {
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(newKey(folder.resolve("proxy.p12")), PASSWORD.toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);
    listener = tls.getServerSocketFactory().createServerSocket(0, 50, LOOPBACK);
    threads.execute(() -> forwardTo(port));
  }

  URI uri() {
    return URI.create("https://localhost:" + listener.getLocalPort() + "/");
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdown();
  }

  private void forwardTo(int port) {
    try {
      while (true) {
        Socket outside = listener.accept();
        Socket inside = new Socket(LOOPBACK, port);
        threads.execute(() -> copy(outside, inside));
        threads.execute(() -> copy(inside, outside));
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private static void copy(Socket from, Socket to) {
    try (to;
        InputStream bytes = from.getInputStream()) {
      bytes.transferTo(to.getOutputStream());
    } catch (IOException hungUp) {
      // Both ends are closed now.
    }
  }

  private static KeyStore newKey(Path file) throws Exception {
    Path keytool = Path.of(System.getProperty("java.home"), "bin", "keytool");
    List<String> command = new ArrayList<>(List.of(keytool.toString(), "-genkeypair"));
    Collections.addAll(command, "-keyalg", "EC", "-dname", "CN=localhost");
    Collections.addAll(command, "-keystore", file.toString(), "-storepass", PASSWORD);
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
  }
}
