package dev.agentlaunchpad.board.impl.internal.store;

import dev.agentlaunchpad.board.impl.internal.model.Keys;
import dev.agentlaunchpad.board.spi.Document;
import dev.agentlaunchpad.board.spi.Range;
import dev.agentlaunchpad.board.spi.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Changes that are kept in memory, on top of a store that has not heard of them. */
public final class Overlay implements Store.Writer {
  private final Store.Reader base;
  private final Documents changed;

  /** The keys that were put or removed, whose documents in the base no longer count. */
  private final Set<String> covered;

  public Overlay(Store.Reader base) {
    this(base, new Documents(), new HashSet<>());
  }

  private Overlay(Store.Reader base, Documents changed, Set<String> covered) {
    this.base = base;
    this.changed = changed;
    this.covered = covered;
  }

  /** The same changes on a later view of the store. */
  public Overlay on(Store.Reader later) {
    return new Overlay(later, changed, covered);
  }

  /** The document that was put under this key, without a look at the base. */
  public @Nullable Document changed(String key) {
    return changed.get(key);
  }

  @Override
  public Optional<Instant> time() {
    return base.time();
  }

  @Override
  public @Nullable Document get(String key) {
    return covered.contains(key) ? changed.get(key) : base.get(key);
  }

  @Override
  public List<Document> byKey(Range range) {
    return merged(range, Store.Reader::byKey, Document::key, Document::key);
  }

  @Override
  public List<Map.Entry<String, Document>> byIndex(Range range) {
    return merged(range, Store.Reader::byIndex, Map.Entry::getKey, entry -> entry.getValue().key());
  }

  @Override
  public void put(Document document) {
    // Documents in memory are indexed as they are read, so an equal one would only be held twice.
    if (base instanceof Documents
        && !covered.contains(document.key())
        && document.equals(base.get(document.key()))) {
      return;
    }
    covered.add(document.key());
    changed.set(document.key(), document);
  }

  @Override
  public void remove(String key) {
    covered.add(key);
    changed.set(key, null);
  }

  @Override
  public void clear() {
    throw new UnsupportedOperationException();
  }

  private <T> List<T> merged(
      Range range,
      BiFunction<Store.Reader, Range, List<T>> read,
      Function<T, String> position,
      Function<T, String> documentKey) {
    if (covered.isEmpty()) {
      return read.apply(base, range);
    }
    Comparator<String> order =
        range.isDescending() ? Comparator.reverseOrder() : Comparator.naturalOrder();
    List<T> found = new ArrayList<>(read.apply(changed, range));
    int wanted = found.size() + range.limit();
    // Past a full batch of changes, nothing in the base can be among the first.
    String lastChange = endIfFull(found, range, position);
    for (Range rest = range; found.size() < wanted; ) {
      List<T> batch = read.apply(base, rest);
      for (T entry : batch) {
        if (!covered.contains(documentKey.apply(entry))) {
          found.add(entry);
        }
      }
      String reached = endIfFull(batch, rest, position);
      if (reached == null || (lastChange != null && order.compare(reached, lastChange) >= 0)) {
        break;
      }
      rest = past(rest, reached);
    }
    found.sort(Comparator.comparing(position, order));
    return found.subList(0, Math.min(found.size(), range.limit()));
  }

  private static <T> @Nullable String endIfFull(
      List<T> batch, Range range, Function<T, String> position) {
    return batch.size() < range.limit() ? null : position.apply(batch.get(batch.size() - 1));
  }

  private static Range past(Range range, String key) {
    int limit = Math.max(range.limit(), Math.min(4 * range.limit(), 256));
    return range.isDescending()
        ? Range.descending(range.from(), key, limit)
        : Range.ascending(Keys.after(key), range.to(), limit);
  }
}
