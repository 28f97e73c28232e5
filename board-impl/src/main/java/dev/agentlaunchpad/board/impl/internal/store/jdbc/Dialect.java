package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;
import java.util.OptionalLong;

/** What differs between the databases. Methods that take a session run on it. */
interface Dialect {
  /** Whether it is known, without connecting, that there is no database yet. */
  boolean isAbsent();

  /** Lends a session to the calling thread. */
  Session take() throws SQLException;

  /** Takes back a session that is either outside any transaction or closed. */
  void giveBack(Session session);

  /** Whether the board is there to be read. Refuses a foreign or newer database, and only reads. */
  boolean findBoard(Session session) throws SQLException;

  /** Brings the schema up to date and adds the board, under a lock, as far as is still needed. */
  void createBoard(Session session) throws SQLException;

  /** Starts a transaction on one consistent view, and returns the database's time if it has one. */
  Optional<Instant> beginRead(Session session) throws SQLException;

  /**
   * Starts a transaction as the board's only writer, brings the schema up to date within it, and
   * returns the time after the lock.
   */
  Optional<Instant> beginWrite(Session session) throws SQLException;

  /** A number that changes when any other session commits, if the database has one. */
  default OptionalLong commitsOfOthers(Session session) throws SQLException {
    return OptionalLong.empty();
  }

  Selects selects();

  /** Stores these rows, each with a key of its own, and then commits if asked to. */
  void apply(Session session, Collection<Row> rows, boolean commit) throws SQLException;

  void clear(Session session) throws SQLException;

  /** Whether a new connection could succeed where a kept one failed like this. */
  boolean isStale(SQLException failure);

  /** Whether a commit that failed like this may have taken effect. */
  boolean leavesDoubt(SQLException failure);

  long sizeBytes(Session session) throws SQLException;

  void awaitChange(Duration limit) throws InterruptedException;

  /** The version of the schema, as the last transaction found it. */
  int version();

  /** The name of the database product. */
  String product();

  /** The place, as messages name it: never with a password. */
  String place();

  /** Sessions that are out are closed when they come back. */
  void close();
}
