package dev.agentlaunchpad.board.impl.internal.model;

import dev.agentlaunchpad.board.internal.Fields;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One entry of a side table. */
public record SideRecord(String table, String name, String value) implements Stored {
  static SideRecord fromFields(Map<String, ?> json) {
    Fields fields = Fields.of(json).only("table", "name", "value");
    return new SideRecord(fields.id("table"), fields.id("name"), fields.string("value"));
  }

  public static String keyOf(String table, String name) {
    return Keys.sideTable(table) + Keys.escape(name);
  }

  @Override
  public Kind kind() {
    return Kind.SIDE;
  }

  @Override
  public String key() {
    return keyOf(table, name);
  }

  @Override
  public Map<String, @Nullable Object> toFields() {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("table", table);
    json.put("name", name);
    json.put("value", value);
    return json;
  }

  @Override
  public int weight() {
    return 100 + value.length();
  }
}
