package dev.agentlaunchpad.board.impl.internal.store.jdbc;

import dev.agentlaunchpad.board.impl.internal.store.Documents;
import dev.agentlaunchpad.board.spi.Document;
import dev.agentlaunchpad.board.spi.Range;
import dev.agentlaunchpad.board.spi.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what has been read, since each query may be a round trip. Calls that share a
 * transaction ask for much the same, or for neighbours in a kind of key that is small as a whole,
 * such as the agents. A writer that keeps asking for one kind therefore gets all of it at once.
 */
final class ReadCache implements Store.Reader {
  private static final int MOST_CHARACTERS = 1 << 20;
  private static final int CHARACTERS_OF_AN_ENTRY = 100;
  private static final int QUERIES_BEFORE_READING_AHEAD = 8;
  private static final int SMALL_KIND = 128;

  /** Where documents have been this large, a whole kind of them might not fit a small heap. */
  private static final int LARGE_DOCUMENT = MOST_CHARACTERS / SMALL_KIND;

  private final Store.Reader database;
  private final Map<String, Optional<Document>> documents = new HashMap<>();
  private final Space keys = new Space(/* indexed= */ false);
  private final Space index = new Space(/* indexed= */ true);
  private boolean readsAhead;
  private long characters;

  ReadCache(Store.Reader database, boolean readsAhead) {
    this.database = database;
    this.readsAhead = readsAhead;
  }

  @Override
  public @Nullable Document get(String key) {
    Optional<Document> known = documents.get(key);
    if (known != null) {
      return known.orElse(null);
    }
    NavigableMap<String, Document> kind = keys.wholeKindOf(key);
    Document document = kind != null ? kind.get(key) : database.get(key);
    remember(key, document);
    return document;
  }

  @Override
  public List<Document> byKey(Range range) {
    List<Document> found = new ArrayList<>();
    keys.read(range).forEach(entry -> found.add(entry.getValue()));
    return found;
  }

  @Override
  public List<Map.Entry<String, Document>> byIndex(Range range) {
    return index.read(range);
  }

  private void forget() {
    documents.clear();
    keys.forget();
    index.forget();
    characters = 0;
  }

  private void remember(String key, @Nullable Document document) {
    int length = document == null ? 0 : document.json().length();
    readsAhead &= length < LARGE_DOCUMENT;
    makeRoom(length);
    documents.put(key, Optional.ofNullable(document));
  }

  private void makeRoom(int length) {
    if (characters > MOST_CHARACTERS) {
      forget();
    }
    characters += length + CHARACTERS_OF_AN_ENTRY;
  }

  /** The keys of documents, or those of the index. */
  private final class Space {
    private final boolean indexed;
    private final Map<List<Object>, List<Map.Entry<String, Document>>> answers = new HashMap<>();
    private final Map<String, Integer> queries = new HashMap<>();
    private final Map<String, NavigableMap<String, Document>> wholeKinds = new HashMap<>();

    Space(boolean indexed) {
      this.indexed = indexed;
    }

    List<Map.Entry<String, Document>> read(Range range) {
      List<Object> query = List.of(range.from(), range.to(), range.isDescending(), range.limit());
      List<Map.Entry<String, Document>> known = answers.get(query);
      if (known != null) {
        return known;
      }
      NavigableMap<String, Document> kind =
          range.to().compareTo(endOf(range.from())) <= 0 ? wholeKindOf(range.from()) : null;
      if (kind != null) {
        return Documents.entries(kind, range);
      }
      List<Map.Entry<String, Document>> found = fetch(range);
      found.forEach(entry -> remember(entry.getValue().key(), entry.getValue()));
      makeRoom(0);
      answers.put(query, found);
      return found;
    }

    /** Every entry whose key has the first word of this one, if that is worth knowing and known. */
    @Nullable NavigableMap<String, Document> wholeKindOf(String key) {
      String prefix = key.substring(0, key.indexOf(' ') + 1);
      if (readsAhead
          && prefix.length() > 1
          && queries.merge(prefix, 1, Integer::sum) == QUERIES_BEFORE_READING_AHEAD) {
        List<Map.Entry<String, Document>> all =
            fetch(Range.ascending(prefix, endOf(key), SMALL_KIND + 1));
        if (all.size() <= SMALL_KIND) {
          NavigableMap<String, Document> kind = new TreeMap<>();
          all.forEach(entry -> kind.put(entry.getKey(), entry.getValue()));
          wholeKinds.put(prefix, kind);
        }
      }
      return wholeKinds.get(prefix);
    }

    void forget() {
      answers.clear();
      queries.keySet().removeAll(wholeKinds.keySet());
      wholeKinds.clear();
    }

    private List<Map.Entry<String, Document>> fetch(Range range) {
      return indexed
          ? database.byIndex(range)
          : database.byKey(range).stream()
              .map(document -> Map.entry(document.key(), document))
              .toList();
    }

    /** The first key past those that have the first word of this one. */
    private static String endOf(String key) {
      return key.substring(0, Math.max(key.indexOf(' '), 0)) + "!";
    }
  }
}
