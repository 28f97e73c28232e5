package dev.agentlaunchpad.board.impl.internal.engine;

import dev.agentlaunchpad.board.spi.Store;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a board was opened with.
 *
 * @param clock null to use the store's time if it has one, and otherwise the system's
 * @param stateFile the real path of the store's file, if it is one
 * @param keepAlive the longest that a lease is kept alive; null not to renew
 */
public record Settings(
    @Nullable Path tasksFile,
    @Nullable Path stateFile,
    Path projectFolder,
    List<Path> allowedRoots,
    @Nullable Path fixturesFolder,
    Duration leaseDuration,
    int hopLimit,
    @Nullable Clock clock,
    boolean readOnly,
    boolean bindLeases,
    @Nullable Duration keepAlive,
    Consumer<String> warnings) {

  /** The time, in the whole milliseconds that replies and stores carry. */
  Instant now(Store.Reader reader) {
    Instant now = clock != null ? clock.instant() : reader.time().orElse(Instant.now());
    return Instant.ofEpochMilli(now.toEpochMilli());
  }
}
