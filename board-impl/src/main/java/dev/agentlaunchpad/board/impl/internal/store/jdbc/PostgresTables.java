package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import static java.util.Objects.requireNonNullElse;

import java.sql.SQLException;
import java.util.Collection;
import java.util.List;

/** One board's rows in PostgreSQL. Any number of changes, and the commit, take one round trip. */
final class PostgresTables {
  /** Rows are found by one probe each and deleted by address: no statistics can spoil that plan. */
  private static final String APPLY =
      """
      DELETE FROM taskboard.entries WHERE ctid = ANY (ARRAY(
        SELECT (SELECT ctid FROM taskboard.entries WHERE board = :board AND key = stale.key)
        FROM unnest(?::text[], ?::text[]) AS change (key, index_keys), LATERAL (
          SELECT unnest(string_to_array(
            (SELECT index_keys FROM taskboard.documents WHERE board = :board AND key = change.key),
            chr(10)))
          EXCEPT SELECT unnest(string_to_array(change.index_keys, chr(10)))) AS stale (key)));
      WITH change AS (
        SELECT * FROM unnest(?::text[], ?::text[], ?::text[]) AS change (key, index_keys, json)
      ), removed AS (
        DELETE FROM taskboard.documents WHERE ctid = ANY (ARRAY(
          SELECT (SELECT ctid FROM taskboard.documents WHERE board = :board AND key = change.key)
          FROM change WHERE json = ''))
      ), indexed AS (
        INSERT INTO taskboard.entries
        SELECT :board, unnest(string_to_array(index_keys, chr(10))), key FROM change
        ON CONFLICT DO NOTHING
      )
      INSERT INTO taskboard.documents SELECT :board, key, index_keys, json FROM change WHERE json <> ''
      ON CONFLICT (board, key) DO UPDATE SET index_keys = excluded.index_keys, json = excluded.json
      """;

  private final int board;
  private final Selects selects;
  private final String apply;
  private final String applyAndCommit;

  PostgresTables(int board) {
    this.board = board;
    selects = new Selects("taskboard.", "board = " + board + " AND ");
    apply = APPLY.replace(":board", Integer.toString(board));
    applyAndCommit = apply + "; NOTIFY " + channel() + "; COMMIT";
  }

  int board() {
    return board;
  }

  Selects selects() {
    return selects;
  }

  /** Where each commit is announced. */
  String channel() {
    return "taskboard_" + board;
  }

  void apply(Session session, Collection<Row> rows, boolean commit) throws SQLException {
    String[] keys = new String[rows.size()];
    String[] indexKeys = new String[keys.length];
    String[] documents = new String[keys.length];
    int i = 0;
    for (Row row : rows) {
      keys[i] = row.key();
      indexKeys[i] = row.indexLines();
      documents[i++] = requireNonNullElse(row.json(), "");
    }
    session.run(commit ? applyAndCommit : apply, keys, indexKeys, keys, indexKeys, documents);
  }

  /** Deletes in batches, so that no statement runs into the timeout meant for a dead server. */
  void clear(Session session) throws SQLException {
    for (String table : List.of("taskboard.entries", "taskboard.documents")) {
      String piece =
          ("WITH gone AS (DELETE FROM " + table + " WHERE ctid = ANY (ARRAY(SELECT ctid FROM ")
              + (table + " WHERE board = " + board + " AND key > ? ORDER BY key LIMIT 10000))")
              + " RETURNING key) SELECT coalesce(max(key), '') FROM gone";
      String last = "";
      do {
        last = session.row(piece, row -> row.getString(1), last);
      } while (!last.isEmpty());
    }
  }
}
