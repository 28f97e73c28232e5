package dev.agentlaunchpad.board.impl.internal.store;

import dev.agentlaunchpad.board.spi.Document;
import dev.agentlaunchpad.board.spi.Range;
import dev.agentlaunchpad.board.spi.Store;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A write in progress: it changes the documents in place and remembers how to undo that. */
final class UndoableWriter implements Store.Writer {
  private final Documents original;
  private final Map<String, @Nullable Document> replaced = new LinkedHashMap<>();
  private Documents documents;

  UndoableWriter(Documents documents) {
    this.original = documents;
    this.documents = documents;
  }

  /** The documents with this draft applied. */
  Documents result() {
    return documents;
  }

  boolean wasCleared() {
    return documents != original;
  }

  boolean isEmpty() {
    return replaced.isEmpty() && !wasCleared();
  }

  /** The keys changed before any clearing, each with the document that it had. */
  Map<String, @Nullable Document> replaced() {
    return replaced;
  }

  void undo() {
    replaced.forEach(original::set);
  }

  @Override
  public @Nullable Document get(String key) {
    return documents.get(key);
  }

  @Override
  public List<Document> byKey(Range range) {
    return documents.byKey(range);
  }

  @Override
  public List<Map.Entry<String, Document>> byIndex(Range range) {
    return documents.byIndex(range);
  }

  @Override
  public void put(Document document) {
    set(document.key(), document);
  }

  @Override
  public void remove(String key) {
    set(key, null);
  }

  @Override
  public void clear() {
    documents = new Documents();
  }

  private void set(String key, @Nullable Document document) {
    Document before = documents.set(key, document);
    if (!wasCleared() && !replaced.containsKey(key)) {
      replaced.put(key, before);
    }
  }
}
