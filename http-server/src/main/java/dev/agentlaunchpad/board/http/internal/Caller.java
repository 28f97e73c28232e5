package dev.agentlaunchpad.board.http.internal;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.mcp.ToolSelection;
import jakarta.servlet.ServletRequest;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Who sent a request: the operator, or the one agent that a per-agent token stands for. */
public final class Caller {
  private static final String ATTRIBUTE = Caller.class.getName();

  private final @Nullable String agentId;
  private final @Nullable ToolSelection tools;
  private final BooleanSupplier isStillValid;

  private Caller(
      @Nullable String agentId, @Nullable ToolSelection tools, BooleanSupplier isStillValid) {
    this.agentId = agentId;
    this.tools = tools;
    this.isStillValid = isStillValid;
  }

  static Caller operator(BooleanSupplier isStillValid) {
    return new Caller(null, null, isStillValid);
  }

  static Caller agent(String agentId, ToolSelection tools, BooleanSupplier isStillValid) {
    return new Caller(agentId, tools, isStillValid);
  }

  /** The caller of a request on any route but the public ones. */
  public static Caller of(ServletRequest request) {
    return (Caller) requireNonNull(request.getAttribute(ATTRIBUTE), "a public route has no caller");
  }

  static boolean isKnown(ServletRequest request) {
    return request.getAttribute(ATTRIBUTE) != null;
  }

  /** The only agent that this caller may act as; empty for the operator. */
  public Optional<String> agentId() {
    return Optional.ofNullable(agentId);
  }

  /** The tools of this caller's token; empty for the operator, whom no token limits. */
  public Optional<ToolSelection> tools() {
    return Optional.ofNullable(tools);
  }

  /** Whether this caller may do what the tool of this name does. */
  public boolean mayUse(String toolName) {
    return tools == null || tools.contains(toolName);
  }

  /** Refuses with {@code FORBIDDEN} unless {@link #mayUse} holds. */
  public void require(String toolName) {
    if (!mayUse(toolName)) {
      throw new BoardException(
          ErrorCode.FORBIDDEN,
          "Your token does not include " + toolName + "; ask the operator for one that does.");
    }
  }

  /** Whether the same credentials would be let in now. It reads the board; false if that fails. */
  public boolean stillStands() {
    try {
      return isStillValid.getAsBoolean();
    } catch (BoardException e) {
      return false;
    }
  }

  /** Whether it is known that the same credentials would be refused now. It reads the board. */
  boolean isShutOut() {
    try {
      return !isStillValid.getAsBoolean();
    } catch (BoardException e) {
      // While the store is away there is nothing to show a caller, and nothing has been revoked.
      return false;
    }
  }

  /** Whether the other is the same operator or agent as this one, whose token still stands. */
  public boolean isSameAs(Caller other) {
    return agentId().equals(other.agentId()) && stillStands();
  }

  void attachTo(ServletRequest request) {
    request.setAttribute(ATTRIBUTE, this);
  }
}
