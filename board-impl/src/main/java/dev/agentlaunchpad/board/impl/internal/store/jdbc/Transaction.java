package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import dev.agentlaunchpad.board.spi.Document;
import dev.agentlaunchpad.board.spi.Range;
import dev.agentlaunchpad.board.spi.Store;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The documents within one database transaction. Changes are held back, in bounded memory, until a
 * read depends on them or the commit, so that most calls send all of theirs at once.
 */
final class Transaction implements Store.Writer {
  private static final int MOST_ROWS_HELD = 2000;
  private static final int MOST_CHARACTERS_HELD = 1 << 20;
  private static final int MOST_REMEMBERED = 64;

  private final Dialect dialect;
  private final Session session;
  private final Optional<Instant> time;
  private final NavigableMap<String, Row> held = new TreeMap<>();
  private final NavigableSet<String> heldIndexKeys = new TreeSet<>();

  /** What was last read or written, since a call tends to fetch what its search has found. */
  private final Map<String, Document> remembered = new HashMap<>();

  private long heldCharacters;
  private boolean changed;
  private @Nullable SQLException failure;

  Transaction(Dialect dialect, Session session, Optional<Instant> time) {
    this.dialect = dialect;
    this.session = session;
    this.time = time;
  }

  @Override
  public Optional<Instant> time() {
    return time;
  }

  @Override
  public @Nullable Document get(String key) {
    Document known = remembered.get(key);
    if (known != null) {
      return known;
    }
    Row row = held.get(key);
    if (row != null) {
      return row.json() == null ? null : Document.of(key, row.json());
    }
    List<String> found =
        attempt(() -> session.rows(dialect.selects().one, json -> json.getString(1), key));
    return found.isEmpty() ? null : remember(Document.of(key, found.get(0)));
  }

  @Override
  public List<Document> byKey(Range range) {
    if (hasAnyIn(held.navigableKeySet(), range)) {
      send();
    }
    List<Document> documents = new ArrayList<>();
    for (Map.Entry<String, Document> entry : select(/* indexed= */ false, range)) {
      documents.add(entry.getValue());
    }
    return documents;
  }

  @Override
  public List<Map.Entry<String, Document>> byIndex(Range range) {
    if (hasAnyIn(heldIndexKeys, range)) {
      send();
    }
    List<Map.Entry<String, Document>> entries = select(/* indexed= */ true, range);
    for (Map.Entry<String, Document> entry : entries) {
      if (held.containsKey(entry.getValue().key())) {
        // A change that is held back takes this entry out of the range.
        send();
        return byIndex(range);
      }
    }
    return entries;
  }

  @Override
  public void put(Document document) {
    String json = document.json();
    heldCharacters += json.length();
    hold(new Row(document.key(), json, document.indexKeys()));
    remember(document);
  }

  @Override
  public void remove(String key) {
    hold(new Row(key, null, List.of()));
    remembered.remove(key);
  }

  @Override
  public void clear() {
    forgetHeld();
    remembered.clear();
    changed = true;
    attempt(
        () -> {
          dialect.clear(session);
          return true;
        });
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
      dialect.apply(session, held.values(), /* commit= */ true);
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

  private void hold(Row row) {
    changed = true;
    held.put(row.key(), row);
    heldIndexKeys.addAll(row.indexKeys());
    if (held.size() >= MOST_ROWS_HELD || heldCharacters >= MOST_CHARACTERS_HELD) {
      send();
    }
  }

  private void send() {
    attempt(
        () -> {
          dialect.apply(session, held.values(), /* commit= */ false);
          return true;
        });
    forgetHeld();
  }

  private void forgetHeld() {
    held.clear();
    heldIndexKeys.clear();
    heldCharacters = 0;
  }

  private List<Map.Entry<String, Document>> select(boolean indexed, Range range) {
    String sql = dialect.selects().range(indexed, range.isDescending());
    return attempt(() -> session.rows(sql, this::entry, range.from(), range.to(), range.limit()));
  }

  private Map.Entry<String, Document> entry(ResultSet row) throws SQLException {
    String key = row.getString(2);
    String json = row.getString(3);
    if (json == null) {
      throw new SQLException("its index names the record \"" + key + "\", which is missing");
    }
    Document document = Document.of(key, json);
    return Map.entry(row.getString(1), held.containsKey(key) ? document : remember(document));
  }

  private Document remember(Document document) {
    if (remembered.size() >= MOST_REMEMBERED) {
      remembered.clear();
    }
    remembered.put(document.key(), document);
    return document;
  }

  private static boolean hasAnyIn(NavigableSet<String> keys, Range range) {
    String first = keys.ceiling(range.from());
    return first != null && first.compareTo(range.to()) < 0;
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
}
