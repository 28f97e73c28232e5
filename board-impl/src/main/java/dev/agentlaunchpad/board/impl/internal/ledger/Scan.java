package dev.agentlaunchpad.board.impl.internal.ledger;

import dev.agentlaunchpad.board.impl.internal.model.Keys;
import dev.agentlaunchpad.board.impl.internal.model.Stored;
import dev.agentlaunchpad.board.spi.Document;
import dev.agentlaunchpad.board.spi.Range;
import dev.agentlaunchpad.board.spi.Store;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * A span of keys or index keys, read lazily. Batches start small and grow while they are light, so
 * a scan that stops early is cheap and one that does not needs little memory. Records may be
 * changed while it runs.
 */
public final class Scan<T extends Stored> implements Iterable<T> {
  private static final int FIRST_BATCH = 4;
  private static final int LARGEST_BATCH = 256;
  private static final int HEAVIEST_BATCH = 1 << 20;

  private final Store.Reader reader;
  private final Class<T> type;
  private final boolean indexed;
  private final String from;
  private final String to;
  private final boolean descending;

  private Scan(
      Store.Reader reader,
      Class<T> type,
      boolean indexed,
      String from,
      String to,
      boolean descending) {
    this.reader = reader;
    this.type = type;
    this.indexed = indexed;
    this.from = from;
    this.to = to;
    this.descending = descending;
  }

  static <T extends Stored> Scan<T> keys(Store.Reader reader, Class<T> type, String prefix) {
    return new Scan<>(reader, type, false, prefix, Keys.end(prefix), false);
  }

  static <T extends Stored> Scan<T> index(Store.Reader reader, Class<T> type, String prefix) {
    return new Scan<>(reader, type, true, prefix, Keys.end(prefix), false);
  }

  /** The part from this key on. */
  public Scan<T> from(String key) {
    return new Scan<>(reader, type, indexed, key, to, descending);
  }

  /** The part of this scan past the key that is made of its prefix and {@code rest}. */
  Scan<T> after(String rest) {
    return from(Keys.after(from + rest));
  }

  /** The part before this key. */
  public Scan<T> before(String key) {
    return new Scan<>(reader, type, indexed, from, key, descending);
  }

  public Scan<T> backwards() {
    return new Scan<>(reader, type, indexed, from, to, true);
  }

  public @Nullable T first() {
    Cursor cursor = new Cursor(1);
    return cursor.hasNext() ? cursor.next() : null;
  }

  /** Reads the whole span, but parses nothing. */
  public long count() {
    long count = 0;
    for (Cursor cursor = new Cursor(LARGEST_BATCH); cursor.hasNext(); cursor.batch.clear()) {
      count += cursor.batch.size();
    }
    return count;
  }

  @Override
  public Iterator<T> iterator() {
    return new Cursor(FIRST_BATCH);
  }

  private final class Cursor implements Iterator<T> {
    private final Deque<Document> batch = new ArrayDeque<>();
    private String lower = from;
    private String upper = to;
    private int size;
    private boolean more = true;

    Cursor(int size) {
      this.size = size;
    }

    @Override
    public boolean hasNext() {
      if (batch.isEmpty() && more && lower.compareTo(upper) < 0) {
        fetch();
      }
      return !batch.isEmpty();
    }

    @Override
    public T next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return type.cast(Stored.of(batch.remove()));
    }

    /** About the bytes that the batch takes. Typed records are in memory anyway. */
    private long weight() {
      long weight = 1;
      for (Document document : batch) {
        weight += document instanceof Stored ? 0 : document.json().length();
      }
      return weight;
    }

    private void fetch() {
      Range range =
          descending ? Range.descending(lower, upper, size) : Range.ascending(lower, upper, size);
      String last = "";
      if (indexed) {
        for (Map.Entry<String, Document> entry : reader.byIndex(range)) {
          batch.add(entry.getValue());
          last = entry.getKey();
        }
      } else {
        batch.addAll(reader.byKey(range));
        last = batch.isEmpty() ? last : batch.getLast().key();
      }
      more = batch.size() == size;
      size =
          (int)
              Math.min(
                  Math.min(size * 4, LARGEST_BATCH), 1 + size * (long) HEAVIEST_BATCH / weight());
      if (descending) {
        upper = last;
      } else {
        lower = Keys.after(last);
      }
    }
  }
}
