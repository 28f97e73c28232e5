/** The SQL stores: one JDBC store, with a dialect for SQLite and one for PostgreSQL. */
@NullMarked
package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import org.jspecify.annotations.NullMarked;
