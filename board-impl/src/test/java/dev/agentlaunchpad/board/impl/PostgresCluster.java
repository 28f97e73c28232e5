package dev.agentlaunchpad.board.impl;

import static java.util.Objects.requireNonNullElse;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A throw-away PostgreSQL server on loopback, run from the installed programs. */
public final class PostgresCluster implements AutoCloseable {
  public static final String USER = "tester";
  public static final String PASSWORD = "s3cret-of-the-tests";

  /** What precedes a command so that it does not run as root, which the server refuses. */
  public static final List<String> UNPRIVILEGED =
      System.getProperty("user.name").equals("root")
          ? List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups")
          : List.of();

  private static final AtomicBoolean SKIP_ANNOUNCED = new AtomicBoolean();
  private static PostgresCluster shared;

  private final Path programs;
  private final Path folder;
  private final int port;
  private final AtomicInteger databases = new AtomicInteger();
  private final Thread cleanUp = new Thread(this::remove);

  private PostgresCluster(Path programs) throws IOException {
    this.programs = programs;
    folder = Files.createTempDirectory("taskboard-postgres");
    Path password = Files.writeString(folder.resolve("password"), PASSWORD);
    if (!UNPRIVILEGED.isEmpty()) {
      var nobody =
          folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody");
      Files.setOwner(folder, nobody);
      Files.setOwner(password, nobody);
    }
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Runtime.getRuntime().addShutdownHook(cleanUp);
    run(
        "initdb",
        "-D",
        "data",
        "-U",
        USER,
        "--pwfile=password",
        "--auth=scram-sha-256",
        "--encoding=UTF8",
        "--no-locale",
        "--no-sync");
    // The tests crash the server but never the machine, so nothing needs to reach the disk.
    Files.writeString(
        folder.resolve("data/postgresql.conf"),
        "fsync = off\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\nport = "
            + port
            + "\n",
        StandardOpenOption.APPEND);
    start();
  }

  /** The one cluster of this JVM. Tests keep apart by board or database, and never stop it. */
  public static synchronized PostgresCluster shared() {
    if (shared == null) {
      shared = create();
    }
    return shared;
  }

  /** A cluster for a test that stops it. Without the programs, the test is skipped. */
  public static PostgresCluster create() {
    try {
      return new PostgresCluster(findPrograms().orElseGet(PostgresCluster::skip));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The folder that holds {@code data}. It is removed with the cluster. */
  public Path folder() {
    return folder;
  }

  public int port() {
    return port;
  }

  /** The URL of the first database, password included. */
  public String url() {
    return url("postgres");
  }

  public String url(String database) {
    return "postgresql://" + USER + ":" + PASSWORD + "@127.0.0.1:" + port + "/" + database;
  }

  /** Makes an empty database with these options of {@code CREATE DATABASE}, and gives its name. */
  public String newDatabase(String options) {
    String name = "database_" + databases.incrementAndGet();
    sql("postgres", "CREATE DATABASE " + name + " TEMPLATE template0 " + options);
    return name;
  }

  public Connection connect(String database) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://127.0.0.1:" + port + "/" + database, USER, PASSWORD);
  }

  /** Runs SQL, and gives the first column of its result if it has one. */
  public List<String> sql(String database, String sql) {
    try (Connection connection = connect(database)) {
      return Sql.run(connection, sql);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  public void start() {
    run("pg_ctl", "start", "-D", "data", "--wait", "--log=server.log");
  }

  /** Ends the server as a crash would: with no checkpoint, so that the next start recovers. */
  public void crash() {
    run("pg_ctl", "stop", "-D", "data", "--wait", "--mode=immediate");
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(cleanUp);
    remove();
  }

  private void remove() {
    if (Files.exists(folder.resolve("data/postmaster.pid"))) {
      crash();
    }
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void run(String program, String... arguments) {
    List<String> command = new ArrayList<>(UNPRIVILEGED);
    command.add(programs.resolve(program).toString());
    command.addAll(List.of(arguments));
    Path output = folder.resolve("output.txt");
    try {
      Process process =
          new ProcessBuilder(command)
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .redirectOutput(output.toFile())
              .start();
      if (process.onExit().join().exitValue() != 0) {
        throw new IOException(command + " failed:\n" + Files.readString(output));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** On the path, or where Debian keeps each version. */
  private static Optional<Path> findPrograms() {
    File[] versions = requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
    return Stream.concat(
            Stream.of(versions)
                .sorted(Comparator.reverseOrder())
                .map(v -> v.toPath().resolve("bin")),
            Stream.of(System.getenv("PATH").split(File.pathSeparator)).map(Path::of))
        .filter(bin -> Files.isExecutable(bin.resolve("initdb")))
        .filter(bin -> Files.isExecutable(bin.resolve("postgres")))
        .findFirst();
  }

  private static Path skip() {
    String reason = "PostgreSQL's server programs (initdb, postgres) are not installed";
    if (Boolean.getBoolean("taskboard.skipNothing")) {
      throw new AssertionError(reason);
    }
    if (!SKIP_ANNOUNCED.getAndSet(true)) {
      System.err.println("Skipping the PostgreSQL tests: " + reason + ".");
    }
    return abort(reason);
  }
}
