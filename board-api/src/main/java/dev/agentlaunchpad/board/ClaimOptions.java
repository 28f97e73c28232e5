package dev.agentlaunchpad.board;

import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The optional parts of a claim. */
public final class ClaimOptions {
  private static final ClaimOptions NONE = builder().build();

  private final @Nullable List<String> capabilities;
  private final @Nullable String worktree;
  private final List<String> allowedRoots;
  private final boolean stopWhenDrained;
  private final @Nullable Gate gate;
  private final @Nullable Predicate<Task> only;

  private ClaimOptions(Builder builder) {
    capabilities = builder.capabilities;
    worktree = builder.worktree;
    allowedRoots = builder.allowedRoots;
    stopWhenDrained = builder.stopWhenDrained;
    gate = builder.gate;
    only = builder.only;
  }

  /** No options. */
  public static ClaimOptions none() {
    return NONE;
  }

  /** Starts with no options. */
  public static Builder builder() {
    return new Builder();
  }

  /** What the agent can do; null to use its registered card. */
  public @Nullable List<String> capabilities() {
    return capabilities;
  }

  /** The linked worktree that the agent works in, checked in place of the task's repository. */
  public @Nullable String worktree() {
    return worktree;
  }

  /** Folders that narrow the board's allowed roots for this call; empty for no narrowing. */
  public List<String> allowedRoots() {
    return allowedRoots;
  }

  /** Whether a wait ends early once {@link NextClaim#isDrained} holds. */
  public boolean stopWhenDrained() {
    return stopWhenDrained;
  }

  /** The gate at which to lease handed-in work; null to lease a task. */
  public @Nullable Gate gate() {
    return gate;
  }

  /**
   * Which tasks a search may take, such as {@link TaskFilter#matches}; null for any. It runs inside
   * a transaction, so it must be quick and must not call the board.
   */
  public @Nullable Predicate<Task> only() {
    return only;
  }

  @Override
  public String toString() {
    return Wire.describe(
        "ClaimOptions",
        "gate",
        gate,
        "capabilities",
        capabilities,
        "worktree",
        worktree,
        "allowedRoots",
        allowedRoots,
        "stopWhenDrained",
        stopWhenDrained,
        "filtered",
        only != null);
  }

  /** Builds {@link ClaimOptions}. */
  public static final class Builder {
    private @Nullable List<String> capabilities;
    private @Nullable String worktree;
    private List<String> allowedRoots = List.of();
    private boolean stopWhenDrained;
    private @Nullable Gate gate;
    private @Nullable Predicate<Task> only;

    private Builder() {}

    /** Sets {@link ClaimOptions#capabilities}. */
    public Builder capabilities(@Nullable Collection<String> capabilities) {
      this.capabilities = capabilities == null ? null : Checks.ids("capabilities", capabilities);
      return this;
    }

    /** Sets {@link ClaimOptions#worktree}. A relative path starts at the project folder. */
    public Builder worktree(@Nullable String worktree) {
      this.worktree = Checks.optionalText("worktree", worktree);
      return this;
    }

    /** Sets {@link ClaimOptions#allowedRoots}. */
    public Builder allowedRoots(Collection<String> allowedRoots) {
      this.allowedRoots = Checks.paths("allowed_roots", allowedRoots);
      return this;
    }

    /** Sets {@link ClaimOptions#stopWhenDrained}. */
    public Builder stopWhenDrained(boolean stopWhenDrained) {
      this.stopWhenDrained = stopWhenDrained;
      return this;
    }

    /** Sets {@link ClaimOptions#gate}. */
    public Builder gate(@Nullable Gate gate) {
      this.gate = gate;
      return this;
    }

    /** Sets {@link ClaimOptions#only}. */
    public Builder only(@Nullable Predicate<Task> wanted) {
      this.only = wanted;
      return this;
    }

    /** The options. */
    public ClaimOptions build() {
      return new ClaimOptions(this);
    }
  }
}
