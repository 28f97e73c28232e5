package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.impl.internal.store.Documents;
import dev.agentlaunchpad.board.impl.internal.store.Overlay;
import dev.agentlaunchpad.board.spi.Document;
import dev.agentlaunchpad.board.spi.Range;
import dev.agentlaunchpad.board.spi.Store;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ReadCacheTest {
  private final Overlay tables = new Overlay(new Documents());
  private int queries;

  private final ReadCache cache =
      new ReadCache(
          new Store.Reader() {
            @Override
            public Document get(String key) {
              queries++;
              return tables.get(key);
            }

            @Override
            public List<Document> byKey(Range range) {
              queries++;
              return tables.byKey(range);
            }

            @Override
            public List<Map.Entry<String, Document>> byIndex(Range range) {
              queries++;
              return tables.byIndex(range);
            }
          },
          /* readsAhead= */ true);

  private record Indexed(String key, String json, List<String> indexKeys) implements Document {}

  private void fill(String kind, int count, String json) {
    for (int i = 0; i < count; i++) {
      tables.put(new Indexed(kind + " " + i, json, List.of("by-" + kind + " " + i % 7 + " " + i)));
    }
  }

  @Test
  void answersAreThoseOfTheTablesForSmallKindsLargeKindsAndRangesAcrossThem() {
    fill("agent", 100, "{}");
    fill("agents", 128, "{}");
    fill("task", 129, "x".repeat(8000));
    List<String> kinds = List.of("agent", "agents", "none", "task");
    Random random = new Random(1);
    for (int step = 0; step < 5000; step++) {
      String kind = kinds.get(random.nextInt(4));
      String key = kind + " " + random.nextInt(140);
      String end = random.nextBoolean() ? kind + "!" : "z";
      int limit = 1 + random.nextInt(5);
      Range keys = Range.descending(key, end, limit);
      Range index = Range.ascending("by-" + key, "by-" + end, limit);

      assertThat(cache.get(key)).isEqualTo(tables.get(key));
      assertThat(cache.byKey(keys)).isEqualTo(tables.byKey(keys));
      assertThat(cache.byIndex(index)).isEqualTo(tables.byIndex(index));
    }
  }

  @Test
  void aSmallKindIsReadWholeAfterAFewQueries() {
    fill("agent", 64, "{}");

    for (int i = 0; i < 100; i++) {
      cache.get("agent " + i);
    }

    assertThat(queries).isEqualTo(8);
  }

  @Test
  void largeDocumentsAreReadOnlyWhenAskedFor() {
    fill("task", 20, "x".repeat(10_000));

    for (int i = 0; i < 40; i++) {
      cache.get("task " + i % 20);
    }

    assertThat(queries).isEqualTo(20);
  }
}
