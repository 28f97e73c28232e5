package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import java.sql.SQLException;
import java.util.List;
import java.util.OptionalInt;

/** Recognizes and makes the schema {@code taskboard}. The rest of the database is not ours. */
final class PostgresSchema {
  /**
   * "TASK": the first key of our advisory locks. The second is a board's id, or 0 for the schema.
   */
  static final int LOCKS = 0x5441534B;

  private static final String SURVEY =
      """
      SELECT current_setting('server_encoding'), count(n.oid) > 0, count(c.oid) > 0,
        coalesce(bool_or(relname = 'migrations'
          AND obj_description(c.oid, 'pg_class') = 'taskboard-state'), false)
      FROM pg_namespace n LEFT JOIN pg_class c ON relnamespace = n.oid WHERE nspname = 'taskboard'
      """;

  private record Survey(String encoding, boolean hasSchema, boolean hasTables, boolean isOurs) {}

  private PostgresSchema() {}

  static OptionalInt findBoard(Session session, String name) throws SQLException {
    if (version(session, survey(session)) == 0) {
      return OptionalInt.empty();
    }
    List<Integer> ids =
        session.rows("SELECT id FROM taskboard.boards WHERE name = ?", row -> row.getInt(1), name);
    return ids.isEmpty() ? OptionalInt.empty() : OptionalInt.of(ids.get(0));
  }

  static void createBoard(Session session, String name) throws SQLException {
    session.run(
        "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '5s'");
    // The lock stops the writers of every board, so one more board does without it.
    if (version(session, survey(session)) == 0) {
      session.run("SELECT pg_advisory_xact_lock(?, 0)", LOCKS);
      Survey survey = survey(session);
      int version = version(session, survey);
      if (!survey.hasSchema()) {
        // An administrator may have made it, for a user who is not allowed to.
        session.script("CREATE SCHEMA taskboard");
      }
      migrate(session, version);
    }
    session.run(
        "INSERT INTO taskboard.boards (name) VALUES (?) ON CONFLICT DO NOTHING; COMMIT", name);
  }

  /**
   * Writers of two boards may do this at once, which is safe while no later script changes a table.
   */
  static void migrate(Session session, int from) throws SQLException {
    Migrations.run(
        session,
        "postgres",
        from,
        next -> "INSERT INTO taskboard.migrations VALUES (" + next + ") ON CONFLICT DO NOTHING");
  }

  private static Survey survey(Session session) throws SQLException {
    return session.row(
        SURVEY,
        row ->
            new Survey(row.getString(1), row.getBoolean(2), row.getBoolean(3), row.getBoolean(4)));
  }

  /** Zero if there is no schema, or an empty one. */
  private static int version(Session session, Survey survey) throws SQLException {
    if (!survey.encoding().equals("UTF8") && !survey.encoding().equals("SQL_ASCII")) {
      throw new Failures.Lasting(
          "the database's encoding, "
              + survey.encoding()
              + ", cannot hold all text; use a database with ENCODING 'UTF8'");
    }
    if (!survey.hasTables()) {
      return 0;
    }
    if (!survey.isOurs()) {
      throw new Failures.Lasting(
          "the database has a schema \"taskboard\" that is not Taskboard's. It is left as it is");
    }
    return Migrations.known(
        session.row("SELECT max(version) FROM taskboard.migrations", row -> row.getInt(1)));
  }
}
