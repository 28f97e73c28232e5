package dev.agentlaunchpad.board.mcp.internal.catalogue;

import dev.agentlaunchpad.board.mcp.internal.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One tool: what a client is told of it, and what it does. */
public record ToolDefinition(
    String name,
    String description,
    List<ToolParameter> parameters,
    Set<Trait> traits,
    Handler handler) {
  /** What sets a tool apart from one that makes a small change and reads its input loosely. */
  public enum Trait {
    READ_ONLY,
    DESTRUCTIVE,
    IDEMPOTENT,
    /** Ignores arguments that it does not know, as the core contract has it. */
    CORE,
    /** May be slow or have a long reply, so it never holds up calls that share a sync. */
    RUNS_ALONE
  }

  /** Reads the input, calls the board and presents the result. */
  interface Handler {
    /** Returns a payload, a finished {@link ToolReply} or a {@link WaitingClaim}. */
    Object run(ToolCall call);
  }

  static Builder tool(String name, String description) {
    return new Builder(name, description);
  }

  public Map<String, Object> inputSchema() {
    return ToolParameter.schemaOf(parameters);
  }

  public boolean isReadOnly() {
    return is(Trait.READ_ONLY);
  }

  public boolean isDestructive() {
    return is(Trait.DESTRUCTIVE);
  }

  public boolean isIdempotent() {
    return isReadOnly() || is(Trait.IDEMPOTENT);
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  ToolDefinition alsoTaking(ToolParameter parameter) {
    List<ToolParameter> more = new ArrayList<>(parameters);
    more.add(parameter);
    return new ToolDefinition(name, description, List.copyOf(more), traits, handler);
  }

  ToolDefinition replacing(ToolParameter parameter, ToolParameter replacement) {
    List<ToolParameter> changed = new ArrayList<>(parameters);
    Collections.replaceAll(changed, parameter, replacement);
    return new ToolDefinition(name, description, List.copyOf(changed), traits, handler);
  }

  List<String> parameterNames() {
    return parameters.stream().map(ToolParameter::name).toList();
  }

  /** Its entry in {@code tools/list}. */
  public Object listing() {
    Map<String, @Nullable Object> hints = Json.object("readOnlyHint", isReadOnly());
    Json.with(hints, "destructiveHint", isDestructive(), "idempotentHint", isIdempotent());
    hints.put("openWorldHint", false);
    Map<String, @Nullable Object> json = Json.object("name", name, "description", description);
    return Json.with(json, "inputSchema", inputSchema(), "annotations", hints);
  }

  static final class Builder {
    private final String name;
    private final String description;
    private final List<ToolParameter> parameters = new ArrayList<>();
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);

    private Builder(String name, String description) {
      this.name = name;
      this.description = description;
    }

    Builder is(Trait... traits) {
      Collections.addAll(this.traits, traits);
      return this;
    }

    Builder takes(ToolParameter... parameters) {
      return takes(List.of(parameters));
    }

    Builder takes(List<ToolParameter> parameters) {
      this.parameters.addAll(parameters);
      return this;
    }

    ToolDefinition runs(Handler handler) {
      return new ToolDefinition(name, description, List.copyOf(parameters), traits, handler);
    }
  }
}
