package dev.agentlaunchpad.board.impl.internal.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.impl.OnEveryStore;
import dev.agentlaunchpad.board.impl.PostgresCluster;
import dev.agentlaunchpad.board.impl.TestStore;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.ledger.SlowWork;
import dev.agentlaunchpad.board.impl.internal.model.Kind;
import dev.agentlaunchpad.board.spi.Range;
import dev.agentlaunchpad.board.spi.Store;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is kept up change by change equals what is worked out anew. */
class RebuildTest extends OnEveryStore {
  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void rebuildChangesNothing(long seed) {
    PostgresCluster cluster = store() == TestStore.POSTGRES ? PostgresCluster.shared() : null;
    String url = cluster == null ? null : cluster.url(cluster.newDatabase(""));
    Store raw = store().open(folder, url);
    Boards.Builder builder =
        switch (store()) {
          case MEMORY -> builder().store(raw);
          case POSTGRES -> builder().state(url).boardName("default");
          case JSON, SQLITE -> builder();
        };
    try (raw;
        Sandbox sandbox = new Sandbox(builder)) {
      new RandomWork(sandbox, seed).steps(400);
      List<String> kept = raw.read(RebuildTest::contents);

      raw.write(
          writer -> {
            new Ledger(writer, sandbox.instant(), SlowWork.NONE).rebuild(Kind.TASK, Kind.EVENT);
            return true;
          });

      assertThat(raw.read(RebuildTest::contents))
          .isEqualTo(kept)
          .anyMatch(line -> line.startsWith("counter earned"));
    }
  }

  /** A task may wait for any one of the tasks that it waits for. */
  private static List<String> contents(Store.Reader reader) {
    Range all = Range.ascending(" ", "~", 100_000);
    return Stream.concat(
            reader.byKey(all).stream()
                .map(
                    document ->
                        document.key()
                            + document.json().replaceAll("\"waits_for\":\"[^\"]*\"", "waits")),
            reader.byIndex(all).stream()
                .map(entry -> entry.getKey() + " " + entry.getValue().key()))
        .toList();
  }
}
