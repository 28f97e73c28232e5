package dev.agentlaunchpad.board.impl.internal.model;

import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** An agent's card, with its capabilities sorted, and when it last acted. */
public record AgentRecord(String id, List<String> capabilities, Instant lastActedAt)
    implements Stored {
  public AgentRecord {
    capabilities = List.copyOf(new TreeSet<>(capabilities));
  }

  public static AgentRecord fromFields(Map<String, ?> json) {
    Fields fields = Fields.of(json).only("id", "capabilities", "acted_at");
    return new AgentRecord(
        fields.id("id"),
        Checks.ids("capabilities", fields.strings("capabilities")),
        fields.time("acted_at"));
  }

  @Override
  public Kind kind() {
    return Kind.AGENT;
  }

  @Override
  public String key() {
    return Keys.agent(id);
  }

  @Override
  public Map<String, @Nullable Object> toFields() {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("id", id);
    json.put("capabilities", capabilities.isEmpty() ? null : capabilities);
    json.put("acted_at", Wire.time(lastActedAt));
    return json;
  }
}
