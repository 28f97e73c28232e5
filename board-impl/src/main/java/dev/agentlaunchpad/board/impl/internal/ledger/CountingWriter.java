package dev.agentlaunchpad.board.impl.internal.ledger;

import dev.agentlaunchpad.board.spi.Document;
import dev.agentlaunchpad.board.spi.Range;
import dev.agentlaunchpad.board.spi.Store;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts changes, which tells a call that was refused cleanly from one that has to be undone. */
final class CountingWriter implements Store.Writer {
  private final Store.Writer writer;
  private long changes;

  CountingWriter(Store.Writer writer) {
    this.writer = writer;
  }

  long changes() {
    return changes;
  }

  @Override
  public Optional<Instant> time() {
    return writer.time();
  }

  @Override
  public @Nullable Document get(String key) {
    return writer.get(key);
  }

  @Override
  public List<Document> byKey(Range range) {
    return writer.byKey(range);
  }

  @Override
  public List<Map.Entry<String, Document>> byIndex(Range range) {
    return writer.byIndex(range);
  }

  @Override
  public void put(Document document) {
    changes++;
    writer.put(document);
  }

  @Override
  public void remove(String key) {
    changes++;
    writer.remove(key);
  }

  @Override
  public void clear() {
    changes++;
    writer.clear();
  }
}
