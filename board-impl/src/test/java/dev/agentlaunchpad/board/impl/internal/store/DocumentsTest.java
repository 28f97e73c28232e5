package dev.agentlaunchpad.board.impl.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.model.Origin;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.spi.Document;
import dev.agentlaunchpad.board.spi.Range;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DocumentsTest {
  private static final List<String> IDS = List.of("a", "a b", "a!", "ab", "b", "é", "t10", "t2");

  private final Random random = new Random(1);

  @Test
  void everyRangeOfTheIndexHoldsTheKeysThatTheTasksName() {
    Documents documents = new Documents();
    for (int step = 0; step < 2000; step++) {
      TaskRecord task = anyTask();
      documents.set(task.key(), random.nextInt(6) == 0 ? null : task);
      NavigableMap<String, Document> expected = new TreeMap<>();
      documents.all().forEach(one -> one.indexKeys().forEach(key -> expected.put(key, one)));
      Range range = anyRange(List.copyOf(expected.keySet()));

      assertThat(documents.byIndex(range)).isEqualTo(Documents.entries(expected, range));
    }
  }

  private TaskRecord anyTask() {
    TaskSpec spec =
        TaskSpec.builder("Work")
            .id(anyOf(IDS))
            .dependsOn(Stream.generate(() -> anyOf(IDS)).limit(random.nextInt(6)).toList())
            .build();
    Origin.Source source = random.nextInt(6) == 0 ? Origin.Source.LEFT_FILE : Origin.Source.FILE;
    return TaskRecord.fresh(spec, new Origin(source, null, Instant.EPOCH, 0, null));
  }

  private Range anyRange(List<String> keys) {
    List<String> bounds = new ArrayList<>(List.of(" "));
    keys.forEach(key -> bounds.addAll(List.of(key, key + " ", key.replaceAll("[^ ]+$", ""))));
    List<String> ends = Stream.of(anyOf(bounds), anyOf(bounds)).sorted().toList();
    String to = ends.get(0).equals(ends.get(1)) ? "~" : ends.get(1);
    int limit = 1 + random.nextInt(12);
    return random.nextBoolean()
        ? Range.ascending(ends.get(0), to, limit)
        : Range.descending(ends.get(0), to, limit);
  }

  private String anyOf(List<String> values) {
    return values.get(random.nextInt(values.size()));
  }
}
