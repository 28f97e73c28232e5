package dev.agentlaunchpad.board.impl.internal.model;

import dev.agentlaunchpad.board.internal.Fields;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The mark of a store that does not serve its board: the board has left it, or has yet to arrive.
 *
 * @param id the same in both stores of one move
 * @param isArriving whether this store has a copy, which counts once the other has let the board go
 * @param place the other store: a URL, or a path that may start at this file's folder; null for a
 *     source whose URL holds a password
 * @param boardName the board's name there, if that is a database
 */
public record Move(
    String id, boolean isArriving, @Nullable String place, @Nullable String boardName) {
  static Move fromFields(Map<String, ?> json) {
    Fields fields = Fields.of(json).only("id", "arriving", "place", "board");
    return new Move(
        fields.id("id"),
        fields.flag("arriving"),
        fields.optionalString("place"),
        fields.optionalString("board"));
  }

  Map<String, @Nullable Object> toFields() {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("id", id);
    json.put("arriving", isArriving ? true : null);
    json.put("place", place);
    json.put("board", boardName);
    return json;
  }
}
