package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import dev.agentlaunchpad.board.impl.internal.model.Stored;
import dev.agentlaunchpad.board.impl.internal.store.Overlay;
import dev.agentlaunchpad.board.spi.Document;
import dev.agentlaunchpad.board.spi.Range;
import dev.agentlaunchpad.board.spi.Store;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The documents within one database transaction. Changes are held back, in bounded memory, until
 * the commit, so that a call or a whole group of calls sends all of its own at once.
 */
final class Transaction implements Store.Writer {
  private static final int HEAVIEST_HELD = 1 << 20;

  private final Dialect dialect;
  private final Session session;
  private final Optional<Instant> time;
  private final ReadCache stored;
  private Overlay held;
  private long heldWeight;
  private boolean changed;
  private @Nullable SQLException failure;

  Transaction(Dialect dialect, Session session, Optional<Instant> time, boolean forWriting) {
    this.dialect = dialect;
    this.session = session;
    this.time = time;
    this.stored = new ReadCache(new Tables(), forWriting);
    this.held = new Overlay(stored);
  }

  @Override
  public Optional<Instant> time() {
    return time;
  }

  @Override
  public @Nullable Document get(String key) {
    return held.get(key);
  }

  @Override
  public List<Document> byKey(Range range) {
    return held.byKey(range);
  }

  @Override
  public List<Map.Entry<String, Document>> byIndex(Range range) {
    return held.byIndex(range);
  }

  @Override
  public void put(Document document) {
    held.put(document);
    hold(document instanceof Stored record ? record.weight() : document.json().length());
  }

  @Override
  public void remove(String key) {
    held.remove(key);
    hold(0);
  }

  @Override
  public void clear() {
    changed = true;
    attempt(
        () -> {
          dialect.clear(session);
          return true;
        });
    startAfresh();
  }

  /** Commits, if anything was changed. A failure that the work swallowed still undoes it. */
  void finish() throws SQLException {
    if (failure != null) {
      throw failure;
    }
    if (!changed) {
      session.run("ROLLBACK");
      return;
    }
    try {
      dialect.apply(session, heldRows(), /* commit= */ true);
    } catch (SQLException e) {
      failure = e;
      if (dialect.leavesDoubt(e)) {
        throw Failures.unknownOutcome(dialect, e);
      }
      throw e;
    }
  }

  /** Whether the database has failed, so that the session is not to be trusted. */
  boolean hasFailed() {
    return failure != null;
  }

  private void hold(int weight) {
    changed = true;
    // Its keys and their entries in the overlay take about this much more.
    heldWeight += weight + 300;
    if (heldWeight >= HEAVIEST_HELD) {
      attempt(
          () -> {
            dialect.apply(session, heldRows(), /* commit= */ false);
            return true;
          });
      startAfresh();
    }
  }

  private List<Row> heldRows() {
    List<Row> rows = new ArrayList<>();
    for (String key : held.changedKeys()) {
      Document document = held.get(key);
      rows.add(
          document == null
              ? new Row(key, null, List.of())
              : new Row(key, document.json(), document.indexKeys()));
    }
    return rows;
  }

  private void startAfresh() {
    stored.forget();
    held = new Overlay(stored);
    heldWeight = 0;
  }

  private <T> T attempt(Step<T> step) {
    if (failure == null) {
      try {
        return step.run();
      } catch (SQLException e) {
        failure = e;
      }
    }
    throw Failures.of(dialect, failure);
  }

  private interface Step<T> {
    T run() throws SQLException;
  }

  /** What the database holds, without the changes that are held back. */
  private final class Tables implements Store.Reader {
    @Override
    public @Nullable Document get(String key) {
      List<String> found =
          attempt(() -> session.rows(dialect.selects().one, json -> json.getString(1), key));
      return found.isEmpty() ? null : Document.of(key, found.get(0));
    }

    @Override
    public List<Document> byKey(Range range) {
      return select(/* indexed= */ false, range, Tables::document);
    }

    @Override
    public List<Map.Entry<String, Document>> byIndex(Range range) {
      return select(/* indexed= */ true, range, row -> Map.entry(row.getString(1), document(row)));
    }

    private <T> List<T> select(boolean indexed, Range range, Session.Reading<T> reading) {
      String sql = dialect.selects().range(indexed, range.isDescending());
      return attempt(() -> session.rows(sql, reading, range.from(), range.to(), range.limit()));
    }

    private static Document document(ResultSet row) throws SQLException {
      String key = row.getString(2);
      String json = row.getString(3);
      if (json == null) {
        throw new SQLException("its index names the record \"" + key + "\", which is missing");
      }
      return Document.of(key, json);
    }
  }
}
