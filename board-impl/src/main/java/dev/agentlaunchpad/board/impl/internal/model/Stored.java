package dev.agentlaunchpad.board.impl.internal.model;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.spi.Document;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A document in its typed form. Stores in memory keep these, so reading them parses nothing. */
public sealed interface Stored extends Document
    permits TaskRecord, EventRecord, AgentRecord, MetaRecord, SideRecord, CounterRecord {
  /** The typed form of a document that a store returned. */
  static Stored of(Document document) {
    if (document instanceof Stored stored) {
      return stored;
    }
    try {
      return Kind.ofKey(document.key())
          .read(Loose.object("the document", JsonTree.parse(document.json())));
    } catch (BoardException e) {
      if (e.code() == ErrorCode.STORAGE_ERROR) {
        throw e;
      }
      throw new BoardException(
          ErrorCode.STORAGE_ERROR,
          "The stored record \"" + document.key() + "\" is damaged: " + e.getMessage(),
          e);
    }
  }

  Kind kind();

  /** The JSON object, which {@link Kind#read} reads back. Null values are not written. */
  Map<String, @Nullable Object> toFields();

  /** About how many bytes the JSON takes, found without writing it. */
  default int weight() {
    return 100;
  }

  @Override
  default String json() {
    return Json.compact(toFields());
  }

  @Override
  default List<String> indexKeys() {
    return List.of();
  }
}
