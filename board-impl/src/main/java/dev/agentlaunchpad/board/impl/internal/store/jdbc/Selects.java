package dev.agentlaunchpad.board.impl.internal.store.jdbc;

/** The queries, which are the same on every database but for the tables' names and the board. */
final class Selects {
  final String one;
  private final String keysUp;
  private final String keysDown;
  private final String indexUp;
  private final String indexDown;

  /**
   * @param schema what precedes a table's name
   * @param scope what precedes the condition on the key, to keep it to one board
   */
  Selects(String schema, String scope) {
    String documents = " FROM " + schema + "documents WHERE " + scope;
    String span = "key >= ? AND key < ? ORDER BY key";
    String byKey = "SELECT key, key, json" + documents + span;
    // A subquery and not a join, which would leave the planner a choice to get wrong.
    String byIndex =
        ("SELECT key, document, (SELECT json" + documents + "key = e.document)")
            + (" FROM " + schema + "entries e WHERE " + scope + span);
    one = "SELECT json" + documents + "key = ?";
    // SQLite compiles a statement anew for each value of a limit that is a bare parameter.
    String limit = " LIMIT ? + 0";
    keysUp = byKey + limit;
    keysDown = byKey + " DESC" + limit;
    indexUp = byIndex + limit;
    indexDown = byIndex + " DESC" + limit;
  }

  /**
   * Takes the bounds and the limit; gives the key in the range, the document's key and its JSON.
   */
  String range(boolean indexed, boolean descending) {
    if (indexed) {
      return descending ? indexDown : indexUp;
    }
    return descending ? keysDown : keysUp;
  }
}
