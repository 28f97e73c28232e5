package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import dev.agentlaunchpad.board.impl.internal.model.Stored;
import dev.agentlaunchpad.board.impl.internal.store.Overlay;
import dev.agentlaunchpad.board.spi.Document;
import dev.agentlaunchpad.board.spi.Range;
import dev.agentlaunchpad.board.spi.Store;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The documents within one database transaction. Changes are held back, in bounded memory, until
 * the commit, so that a call or a whole group of calls sends all of its own at once.
 *
 * <p>A writer leaves what it has read and written to the session's next one, which uses it if the
 * database says that nobody else has committed since.
 */
final class Transaction implements Store.Writer {
  private static final int HEAVIEST_HELD = 1 << 20;

  /** Scans step over what has changed, so a view that is kept for long grows slow. */
  private static final int HEAVIEST_KEPT = 1 << 17;

  private static final int WEIGHT_OF_KEYS = 300;

  private final Dialect dialect;
  private final Session session;
  private final Optional<Instant> time;
  private final OptionalLong commitsOfOthers;
  private final boolean forWriting;

  /** Each key to be sent, with the document that the database has there if that is known. */
  private final Map<String, @Nullable Document> unsent = new LinkedHashMap<>();

  private Overlay view;
  private long weight;
  private boolean changed;

  /** A view that is true for as long as {@link Dialect#commitsOfOthers} stays the same. */
  record Kept(Overlay view, long weight, OptionalLong commitsOfOthers) {}

  Transaction(Dialect dialect, Session session, Optional<Instant> time, boolean forWriting)
      throws SQLException {
    this.dialect = dialect;
    this.session = session;
    this.time = time;
    this.forWriting = forWriting;
    this.commitsOfOthers = forWriting ? dialect.commitsOfOthers(session) : OptionalLong.empty();
    Kept kept = forWriting ? session.exchangeKept(null) : null;
    if (kept != null && kept.commitsOfOthers.equals(commitsOfOthers)) {
      this.view = kept.view;
      this.weight = kept.weight;
    } else {
      this.view = freshView();
    }
  }

  @Override
  public Optional<Instant> time() {
    return time;
  }

  @Override
  public @Nullable Document get(String key) {
    return view.get(key);
  }

  @Override
  public List<Document> byKey(Range range) {
    return view.byKey(range);
  }

  @Override
  public List<Map.Entry<String, Document>> byIndex(Range range) {
    return view.byIndex(range);
  }

  @Override
  public void put(Document document) {
    hold(document.key());
    view.put(document);
    weight += document instanceof Stored record ? record.weight() : document.json().length();
  }

  @Override
  public void remove(String key) {
    hold(key);
    view.remove(key);
  }

  @Override
  public void clear() {
    changed = true;
    try {
      dialect.clear(session);
    } catch (SQLException e) {
      throw Failures.of(dialect, session.failed(e));
    }
    startAfresh();
  }

  /** Commits, if anything was changed. A failure that the work swallowed still undoes it. */
  void finish() throws SQLException {
    SQLException failure = session.failure();
    if (failure != null) {
      throw failure;
    }
    if (!changed) {
      session.run("ROLLBACK");
      return;
    }
    try {
      dialect.apply(session, unsentRows(), /* commit= */ true);
    } catch (SQLException e) {
      if (dialect.leavesDoubt(session.failed(e))) {
        throw Failures.unknownOutcome(dialect, e);
      }
      throw e;
    }
    if (commitsOfOthers.isPresent() && weight < HEAVIEST_KEPT) {
      session.exchangeKept(new Kept(view, weight, commitsOfOthers));
    }
  }

  private void hold(String key) {
    changed = true;
    if (weight >= HEAVIEST_HELD) {
      try {
        dialect.apply(session, unsentRows(), /* commit= */ false);
      } catch (SQLException e) {
        throw Failures.of(dialect, session.failed(e));
      }
      startAfresh();
    }
    weight += WEIGHT_OF_KEYS;
    if (!unsent.containsKey(key)) {
      unsent.put(key, view.changed(key));
    }
  }

  private List<Row> unsentRows() {
    List<Row> rows = new ArrayList<>();
    unsent.forEach(
        (key, before) -> {
          List<String> replaced = before == null ? null : before.indexKeys();
          Document document = view.changed(key);
          rows.add(
              document == null
                  ? new Row(key, null, List.of(), replaced)
                  : new Row(key, document.json(), document.indexKeys(), replaced));
        });
    return rows;
  }

  private void startAfresh() {
    unsent.clear();
    view = freshView();
    weight = 0;
  }

  private Overlay freshView() {
    return new Overlay(new ReadCache(new Tables(dialect, session), /* readsAhead= */ forWriting));
  }
}
