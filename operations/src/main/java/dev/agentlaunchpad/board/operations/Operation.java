package dev.agentlaunchpad.board.operations;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.internal.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One thing to do with a board. Its tool, its command and its web action derive from this. */
public record Operation<R>(
    String name,
    String description,
    List<Param> parameters,
    Set<Trait> traits,
    Handler<R> handler) {
  /** What sets a tool apart from one that makes a small change and reads its input loosely. */
  public enum Trait {
    READ_ONLY,
    DESTRUCTIVE,
    IDEMPOTENT,
    /** Ignores arguments that it does not know, as the core contract has it. */
    CORE,
    /** May be slow or have a long reply, so it never holds up calls that share a sync. */
    RUNS_ALONE,
    /** Its reply holds what no other call gives, so it is whole however long. */
    NEVER_CLIPPED,
    /** Reaches the machine's own files, so no agent's token includes it. */
    OPERATOR_ONLY
  }

  /** Reads the input and calls the board. */
  interface Handler<R> {
    Result<R> run(Invocation call);
  }

  static Builder tool(String name, String description) {
    return new Builder(name, description);
  }

  /** Runs on a command's values, which are taken exactly: an empty one is not absent. */
  public Result<R> run(Board board, Map<String, ?> values) {
    return handler.run(Invocation.exact(board, this, values));
  }

  public Map<String, Object> inputSchema() {
    return Param.schemaOf(parameters);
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

  public Operation<R> alsoTaking(Param parameter) {
    List<Param> more = new ArrayList<>(parameters);
    more.add(parameter);
    return new Operation<>(name, description, List.copyOf(more), traits, handler);
  }

  @SuppressWarnings("ReferenceEquality") // Linking a record's equals would slow a server's start.
  public Operation<R> replacing(Param parameter, Param replacement) {
    List<Param> changed = new ArrayList<>(parameters);
    changed.replaceAll(own -> own == parameter ? replacement : own);
    return new Operation<>(name, description, List.copyOf(changed), traits, handler);
  }

  List<String> parameterNames() {
    return parameters.stream().map(Param::name).toList();
  }

  /** Its entry in {@code tools/list}. */
  public Object listing() {
    Map<String, Object> hints = Json.object("readOnlyHint", isReadOnly());
    Json.with(hints, "destructiveHint", isDestructive(), "idempotentHint", isIdempotent());
    hints.put("openWorldHint", false);
    Map<String, Object> json = Json.object("name", name, "description", description);
    return Json.with(json, "inputSchema", inputSchema(), "annotations", hints);
  }

  static final class Builder {
    private final String name;
    private final String description;
    private final List<Param> parameters = new ArrayList<>();
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);

    private Builder(String name, String description) {
      this.name = name;
      this.description = description;
    }

    Builder is(Trait... traits) {
      Collections.addAll(this.traits, traits);
      return this;
    }

    Builder takes(Param... parameters) {
      return takes(List.of(parameters));
    }

    Builder takes(List<Param> parameters) {
      this.parameters.addAll(parameters);
      return this;
    }

    <R> Operation<R> runs(Handler<R> handler) {
      return new Operation<>(name, description, List.copyOf(parameters), traits, handler);
    }
  }
}
