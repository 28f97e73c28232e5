package dev.agentlaunchpad.board.spi;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where a board is kept: JSON documents under ordered keys, with one ordered index over them. A
 * store holds no rule and need not look inside a document.
 *
 * <p>Keys are printable ASCII, at most 2,650 bytes long, and compare byte by byte. A store is
 * thread-safe, and reports its own failures as {@code STORAGE_ERROR}.
 */
public interface Store extends AutoCloseable {
  /** Runs a function on one consistent view that holds every finished write of every process. */
  <T> T read(Function<Reader, T> work);

  /**
   * Runs a function as the board's only writer, among all processes. What it wrote is durable when
   * this returns. If it throws, nothing is written and the exception passes through.
   */
  <T> T write(Function<Writer, T> work);

  /**
   * Returns when the store may have changed, and after the limit at the latest. One thread calls
   * this in a loop and reads after each return, so returning early is harmless. The default polls.
   */
  default void awaitChange(Duration limit) throws InterruptedException {
    Thread.sleep(Math.min(limit.toMillis(), 25));
  }

  /** The kind of store and the version of its format, in words. */
  default String format() {
    return getClass().getSimpleName();
  }

  /** The space that the store takes, if known. */
  default OptionalLong sizeBytes() {
    return OptionalLong.empty();
  }

  /** Flaws that the store works around, a sentence each, as of its last read. */
  default List<String> flaws() {
    return List.of();
  }

  @Override
  void close();

  /** A view that is valid until its function returns. */
  interface Reader {
    /** The store's own time, taken after any lock, for machines that must not trust theirs. */
    default Optional<Instant> time() {
      return Optional.empty();
    }

    /** The document under this key. */
    @Nullable Document get(String key);

    /** The documents whose keys lie in the range, in its order. */
    List<Document> byKey(Range range);

    /** The index keys that lie in the range, in its order, each with its document. */
    List<Map.Entry<String, Document>> byIndex(Range range);
  }

  /** A view that sees its own changes. */
  interface Writer extends Reader {
    /**
     * Stores a document and its index keys, in place of any with its key and that one's index keys.
     */
    void put(Document document);

    /** Removes a document, if it is there, and its index keys. */
    void remove(String key);

    /** Removes every document. */
    void clear();
  }
}
