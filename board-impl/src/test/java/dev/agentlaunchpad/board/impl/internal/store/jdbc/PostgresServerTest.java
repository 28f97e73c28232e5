package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.impl.PostgresCluster;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PostgresServerTest {
  private static final String PREPARED = "SELECT statement FROM pg_prepared_statements";

  @Test
  void directConnectionsKeepTheirStatementsPrepared() throws SQLException {
    PostgresServer server =
        new PostgresServer(PostgresUrl.parse(PostgresCluster.shared().url(), Map.of()));
    try {
      for (Session session : List.of(server.take(), server.take())) {
        assertThat(session.rows(PREPARED, row -> row.getString(1))).contains(PREPARED);
        server.giveBack(session);
      }
    } finally {
      server.close();
    }
  }
}
