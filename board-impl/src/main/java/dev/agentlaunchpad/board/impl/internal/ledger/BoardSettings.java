package dev.agentlaunchpad.board.impl.internal.ledger;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.impl.internal.store.StateFiles;
import dev.agentlaunchpad.board.spi.Store;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a board was opened with.
 *
 * @param clock null to use the store's time if it has one, and otherwise the system's
 * @param stateFile the real path of the store's file, if it is one
 * @param namedStateFile that of the file which the settings name; another if the board has moved
 * @param hasHostsStore whether the store is a host's own, which has no version of its format
 * @param defersTasksFile whether only a change takes the tasks file in, and a read merely shows it
 * @param keepAlive the longest that a lease is kept alive; null not to renew
 */
public record BoardSettings(
    @Nullable Path tasksFile,
    @Nullable Path stateFile,
    @Nullable Path namedStateFile,
    boolean hasHostsStore,
    Path projectFolder,
    List<Path> allowedRoots,
    @Nullable Path fixturesFolder,
    Duration leaseDuration,
    int hopLimit,
    @Nullable Clock clock,
    boolean readOnly,
    boolean defersTasksFile,
    boolean bindLeases,
    @Nullable Duration keepAlive,
    Consumer<String> warnings) {

  /** The time, in the whole milliseconds that replies and stores carry. */
  public Instant now(Store.Reader reader) {
    Instant now = clock != null ? clock.instant() : reader.time().orElse(Instant.now());
    return Instant.ofEpochMilli(now.toEpochMilli());
  }

  /**
   * What the board calls the tasks file: the same from any folder, and after a move of both files.
   */
  public String feedName() {
    return feedName(StateFiles.realFolder(requireNonNull(tasksFile)), stateFile);
  }

  public static String feedName(Path file, @Nullable Path stateFile) {
    Path folder = stateFile == null ? null : stateFile.getParent();
    return (folder != null && Objects.equals(folder.getRoot(), file.getRoot())
            ? folder.relativize(file)
            : file)
        .toString();
  }
}
