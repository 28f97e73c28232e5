package dev.agentlaunchpad.board.impl.internal.ledger;

import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.impl.internal.model.EventRecord;
import dev.agentlaunchpad.board.impl.internal.model.Keys;
import dev.agentlaunchpad.board.impl.internal.model.Stored;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Loose;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Cuts pages from scans. A cursor names the last entry of the page before. */
public final class Pages {
  /** A page of very long texts ends early, so that it fits in a small heap. */
  private static final long HEAVIEST_PAGE = 8 << 20;

  private Pages() {}

  private record Slice<T>(@Override List<T> items, @Override @Nullable String nextCursor)
      implements Page<T> {}

  /** The first entries that the view gives a value for. */
  public static <S extends Stored, T> Page<T> take(
      Iterable<S> scan,
      PageRequest request,
      Function<S, Optional<T>> view,
      Function<T, String> cursor) {
    List<T> items = new ArrayList<>();
    long weight = 0;
    for (S record : scan) {
      Optional<T> item = view.apply(record);
      if (item.isPresent() && (items.size() == request.limit() || weight > HEAVIEST_PAGE)) {
        return new Slice<>(List.copyOf(items), cursor.apply(items.get(items.size() - 1)));
      }
      if (item.isPresent()) {
        items.add(item.get());
        weight += record.weight();
      }
    }
    return new Slice<>(List.copyOf(items), null);
  }

  /** The part of a scan by id that follows the request's cursor. */
  public static <T extends Stored> Scan<T> afterId(Scan<T> scan, PageRequest request) {
    String cursor = request.cursor();
    return cursor == null ? scan : scan.after(Keys.escape(Checks.id("cursor", cursor)));
  }

  /** The sequence number that the request's cursor names. */
  public static long sequence(PageRequest request, long absent) {
    return request.cursor() == null
        ? absent
        : Loose.integer("cursor", request.cursor(), 0, EventRecord.LAST_SEQUENCE);
  }
}
