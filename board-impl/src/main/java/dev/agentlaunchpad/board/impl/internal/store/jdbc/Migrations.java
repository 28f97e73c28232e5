package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.impl.internal.model.MetaRecord;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.function.IntFunction;

/**
 * The numbered scripts that make and update a schema: {@code DIALECT-N.sql}, beside this class. A
 * version that changes only the records needs none: it is there so that older programs refuse them.
 */
final class Migrations {
  static final int LATEST = MetaRecord.FORMAT;

  private Migrations() {}

  /** Refuses a schema that this version does not know. */
  static int known(int version) throws SQLException {
    if (version > LATEST) {
      throw new Failures.Lasting(
          "it has the newer schema version %s, and this Taskboard reads up to %s; upgrade Taskboard. It is left as it is"
              .formatted(version, LATEST));
    }
    return version;
  }

  /** Runs the scripts after this version. The caller holds the lock and a transaction. */
  static void run(Session session, String dialect, int version, IntFunction<String> recording)
      throws SQLException {
    for (int next = version + 1; next <= LATEST; next++) {
      runScript(session, dialect + "-" + next + ".sql");
      session.script(recording.apply(next));
    }
  }

  private static void runScript(Session session, String name) throws SQLException {
    try (InputStream in = Migrations.class.getResourceAsStream(name)) {
      if (in != null) {
        session.script(new String(in.readAllBytes(), UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
