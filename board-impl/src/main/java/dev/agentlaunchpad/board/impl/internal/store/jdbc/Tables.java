package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import dev.agentlaunchpad.board.spi.Document;
import dev.agentlaunchpad.board.spi.Range;
import dev.agentlaunchpad.board.spi.Store;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the database holds, as one session reads it. */
final class Tables implements Store.Reader {
  private final Dialect dialect;
  private final Session session;

  Tables(Dialect dialect, Session session) {
    this.dialect = dialect;
    this.session = session;
  }

  @Override
  public @Nullable Document get(String key) {
    List<String> found = rows(dialect.selects().one, json -> json.getString(1), key);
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
    return rows(sql, reading, range.from(), range.to(), range.limit());
  }

  private <T> List<T> rows(String sql, Session.Reading<T> reading, Object... values) {
    try {
      return session.rows(sql, reading, values);
    } catch (SQLException e) {
      throw Failures.of(dialect, session.failed(e));
    }
  }

  private static Document document(ResultSet row) throws SQLException {
    String key = row.getString(2);
    String json = row.getString(3);
    if (json == null) {
      throw new Failures.Lasting("its index names the record \"" + key + "\", which is missing");
    }
    return Document.of(key, json);
  }
}
