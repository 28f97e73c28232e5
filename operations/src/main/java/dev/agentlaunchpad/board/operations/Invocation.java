package dev.agentlaunchpad.board.operations;

import dev.agentlaunchpad.board.Admin;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.Worker;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.operations.Operation.Trait;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One call of one tool: the board, the arguments, and who may be named as acting. */
public final class Invocation {
  private final Board board;
  private final Operation<?> tool;
  private final @Nullable Object sent;
  private final AgentNames names;
  private @Nullable Map<String, ?> unquoted;
  private @Nullable BoardException refusal;
  private boolean isExact;
  private int halvings;

  public Invocation(Board board, Operation<?> tool, @Nullable Object arguments, AgentNames names) {
    this.board = board;
    this.tool = tool;
    this.sent = arguments;
    this.names = names;
  }

  /** For a command, which has read its values: its lists of objects hold the board's own types. */
  public static Invocation exact(Board board, Operation<?> operation, Map<String, ?> values) {
    Invocation call = new Invocation(board, operation, values, AgentNames.AS_GIVEN);
    call.unquoted = values;
    call.isExact = true;
    return call;
  }

  /**
   * Runs the tool by itself. Every failure ends up in the envelope. See {@link WaitingClaim#reply}.
   */
  public <T> CompletableFuture<T> answer(Function<ToolReply, T> form, BooleanSupplier isWanted) {
    try {
      Object result = run();
      return result instanceof WaitingClaim wait
          ? wait.reply(form, isWanted)
          : CompletableFuture.completedFuture(form.apply(present(result)));
    } catch (RuntimeException e) {
      return CompletableFuture.completedFuture(form.apply(ToolReply.failure(e)));
    }
  }

  /** Returns the JSON of the result, and lets exceptions pass. Safe to run again. */
  public Object run() {
    if (!tool.is(Trait.CORE)) {
      arguments().only(tool.parameterNames().toArray(String[]::new));
    }
    return takes("full") ? clipped() : json();
  }

  private Object json() {
    return tool.handler().run(this).json().get();
  }

  /** A page that is too long even when clipped is read again at half its length. */
  private ToolReply clipped() {
    for (halvings = 0; ; halvings++) {
      Map<?, ?> payload = (Map<?, ?>) json();
      long bytes = Clipping.allowance(arguments().flag("full"), limit());
      String text = Clipping.text(payload, bytes);
      if (!takes("limit") || limit() >> halvings == 1 || Clipping.fits(text, bytes)) {
        return ToolReply.ofJson(text);
      }
    }
  }

  private boolean takes(String parameter) {
    return !tool.is(Trait.CORE) && tool.parameterNames().contains(parameter);
  }

  /** The reply for what {@link #run} returned. Of the core contract's, only a brief is clipped. */
  public ToolReply present(Object result) {
    if (result instanceof ToolReply reply) {
      return reply;
    }
    Map<?, ?> payload = (Map<?, ?>) result;
    return tool.is(Trait.NEVER_CLIPPED) || (tool.is(Trait.CORE) && !payload.containsKey("brief"))
        ? ToolReply.whole(payload)
        : ToolReply.ofJson(Clipping.text(payload));
  }

  /** Whether {@link #run} may be given to {@link Board#together}. */
  public boolean canShareSync() {
    Object wait = sent instanceof Map<?, ?> map ? map.get(WorkerOperations.WAIT_SECONDS) : null;
    return refusal == null
        && !tool.is(Trait.RUNS_ALONE)
        && (wait == null || wait.equals("") || wait.equals(0L));
  }

  public boolean isReadOnly() {
    return tool.isReadOnly();
  }

  /** Has the call fail when it comes to need the board, so that bad arguments are still named. */
  public void refuseWith(BoardException failure) {
    refusal = failure;
  }

  Board board() {
    if (refusal != null) {
      throw refusal;
    }
    return board;
  }

  /** The arguments exactly as they were sent. */
  Map<String, ?> sent() {
    return sent == null ? Map.of() : Loose.object("arguments", sent);
  }

  /** An argument of the core contract: a string that is not empty, and nothing else. */
  String strict(String key) {
    Map<String, ?> arguments = sent();
    if (arguments.get(key) instanceof String text && !text.isEmpty()) {
      return text;
    }
    throw arguments.containsKey(key)
        ? Loose.wrongType(key, "a non-empty string", arguments.get(key))
        : Checks.invalid(key + " is missing; give it as a string.");
  }

  /** The arguments with lists in strings unpacked. A core tool gets only those that it takes. */
  Map<String, ?> unquoted() {
    if (unquoted == null) {
      unquoted = Param.unquote(tool.parameters(), sent());
      if (tool.is(Trait.CORE)) {
        unquoted.keySet().retainAll(tool.parameterNames());
      }
    }
    return unquoted;
  }

  /** The arguments, to be read loosely. */
  Fields arguments() {
    return Fields.of(unquoted());
  }

  String taskId() {
    return string("task_id");
  }

  String string(String key) {
    return arguments().string(key);
  }

  @Nullable String optionalString(String key) {
    return isExact ? (String) sent().get(key) : arguments().optionalString(key);
  }

  boolean isExact() {
    return isExact;
  }

  List<TaskSpec> tasks(String key) {
    return isExact ? values(key, TaskSpec.class) : arguments().objects(key, TaskSpec::fromFields);
  }

  <T> List<T> values(String key, Class<T> type) {
    return sent().get(key) instanceof List<?> list
        ? list.stream().map(type::cast).toList()
        : List.of();
  }

  PageRequest page() {
    return PageRequest.first(limit() >> halvings).at(optionalString("cursor"));
  }

  private int limit() {
    return (int) arguments().integer("limit", 1, PageRequest.MAX_LIMIT, PageRequest.DEFAULT_LIMIT);
  }

  /** The {@code agent_id} of a core tool, or the server's name for a caller that gives none. */
  String strictAgentId() {
    Object given = sent().get("agent_id");
    String fallback = names.fallback();
    return fallback != null && (given == null || given.equals("")) ? fallback : strict("agent_id");
  }

  /** Whether the call or the server names an agent to a core tool. */
  boolean namesAgent() {
    return names.fallback() != null || sent().containsKey("agent_id");
  }

  /** The agent that acts, which this tool needs. */
  String agentId() {
    String fallback = names.fallback();
    return actingAs(
        fallback == null || arguments().has("agent_id") ? string("agent_id") : fallback);
  }

  Worker worker() {
    return board().worker(agentId());
  }

  Planner planner() {
    return planner(
        names.fallback() != null || arguments().has("agent_id") ? agentId() : names.pinned());
  }

  Planner planner(@Nullable String actor) {
    Planner planner = actor == null ? board().planner() : board().planner(actor);
    String revision = optionalString(Param.EXPECTED_REVISION.name());
    return revision == null ? planner : planner.expecting(taskId(), revision);
  }

  Queries queries() {
    return board().queries();
  }

  Admin admin() {
    return board().admin();
  }

  /** The agent, if this caller may act in its name. */
  String actingAs(String name) {
    return names.acting(name);
  }

  /** The agent that the caller would act as under this name. */
  public String qualified(String name) {
    return names.qualified(name);
  }
}
