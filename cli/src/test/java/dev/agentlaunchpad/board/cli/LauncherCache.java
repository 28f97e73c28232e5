package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * The cache that the process tests share, whose class-data archive halves the cost of a start. The
 * launcher makes the archive once for each jar, and its lock keeps the tests' JVMs apart.
 */
public final class LauncherCache {
  private static final Path FOLDER = Processes.ROOT.resolve("cli/target/cache");
  private static final String JAVA_HOME = System.getProperty("java.home");
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private static Path archive;

  private LauncherCache() {}

  /** The value for {@code XDG_CACHE_HOME}, once the archive is in it. */
  public static String folder() {
    archive();
    return FOLDER.toString();
  }

  public static synchronized Path archive() {
    if (archive == null) {
      try {
        archive = makeArchive();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return archive;
  }

  private static Path makeArchive() throws IOException {
    // The launcher makes the archive under `nice`, where the other tests would starve it.
    Path programs = Files.createTempDirectory(Files.createDirectories(FOLDER), "bin");
    Path nice = Files.writeString(programs.resolve("nice"), "#!/bin/sh\nshift 2\nexec \"$@\"\n");
    assertThat(nice.toFile().setExecutable(true)).isTrue();
    ProcessBuilder launcher = new ProcessBuilder(Processes.LAUNCHER, "--version");
    launcher.environment().clear();
    launcher.environment().put("PATH", programs + ":" + System.getenv("PATH"));
    launcher.environment().put("JAVA_HOME", JAVA_HOME);
    launcher.environment().put("XDG_CACHE_HOME", FOLDER.toString());
    assertThat(launcher.start().onExit().join().exitValue()).isZero();

    Path made =
        Path.of(FOLDER + "/taskboard" + Processes.ROOT.toRealPath(), "@", JAVA_HOME, "bin/java");
    long built = Processes.ROOT.resolve("cli/target/taskboard.jar").toFile().lastModified();
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (made.resolve("jar.stamp").toFile().lastModified() != built
        || !Files.exists(made.resolve("java.stamp"))) {
      assertThat(deadline - System.nanoTime()).as("time left to make %s", made).isPositive();
      LockSupport.parkNanos(Duration.ofMillis(25).toNanos());
    }
    return made.resolve("classes.jsa");
  }
}
