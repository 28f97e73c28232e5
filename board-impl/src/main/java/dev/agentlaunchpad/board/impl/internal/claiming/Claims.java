package dev.agentlaunchpad.board.impl.internal.claiming;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dagger.Lazy;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.impl.internal.access.Secrets;
import dev.agentlaunchpad.board.impl.internal.ledger.BoardSettings;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.AgentRecord;
import dev.agentlaunchpad.board.impl.internal.model.EventDetails;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Action;
import dev.agentlaunchpad.board.impl.internal.rules.Claimant;
import dev.agentlaunchpad.board.impl.internal.rules.Gates;
import dev.agentlaunchpad.board.impl.internal.rules.Leases;
import dev.agentlaunchpad.board.impl.internal.rules.PathClaims;
import dev.agentlaunchpad.board.impl.internal.rules.Refusals;
import dev.agentlaunchpad.board.impl.internal.workspace.WorkspaceChecks;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Granting, extending and giving back leases. */
@Singleton
public final class Claims {
  private final BoardSettings settings;
  private final Lazy<WorkspaceChecks> workspace;
  private final Lazy<KeepAlive> keepAlive;

  /** The hash of a secret that exists only here, if this process binds its leases. */
  private final @Nullable String binding;

  @Inject
  Claims(BoardSettings settings, Lazy<WorkspaceChecks> workspace, Lazy<KeepAlive> keepAlive) {
    this.settings = settings;
    this.workspace = workspace;
    this.keepAlive = keepAlive;
    this.binding = settings.bindLeases() ? Secrets.hash(Secrets.random()) : null;
  }

  public Claimant claimant(String agentId) {
    return new Claimant(agentId, binding);
  }

  /** Whether this process took the lease and bound it. */
  public boolean boundHere(State.Claimed lease) {
    return binding != null && binding.equals(lease.binding());
  }

  public TaskRecord claim(Ledger ledger, TaskRecord task, String agentId, ClaimOptions options) {
    Claimant claimant = claimant(agentId);
    Gate gate = options.gate();
    if (gate != null) {
      Gates.checkClaim(task, gate, claimant, ledger.heldBy(agentId));
    } else {
      claimant.checkClaim(task, () -> ledger.view(task), ledger.heldBy(agentId), ledger.now());
    }
    if (task.lease() != null) {
      return resume(ledger, task, agentId);
    }
    if (gate == null) {
      claimant.checkFit(task, capabilities(ledger, agentId, options));
      TaskRecord rival = new ReadyQueue(ledger).pathRival(task);
      if (rival != null) {
        throw PathClaims.conflict(task, rival);
      }
    }
    return grant(ledger, task, agentId, options);
  }

  public NextClaim take(Ledger ledger, TaskRecord task, String agentId, ClaimOptions options) {
    return offer(ledger, claim(ledger, task, agentId, options), task.lease() != null);
  }

  /** Claims the best task that fits, apart from those to pass over. */
  public NextClaim claimNext(
      Ledger ledger, String agentId, ClaimOptions options, Set<String> passOver) {
    TaskRecord held = ledger.heldBy(agentId);
    if (held != null) {
      State.Claimed lease = requireNonNull(held.lease());
      if (!claimant(agentId).owns(lease)) {
        throw Refusals.alreadyClaimed(held, lease, agentId);
      }
      if (lease.gate() != options.gate()) {
        throw Refusals.leaseLimit(agentId, held);
      }
      return offer(ledger, resume(ledger, held, agentId), true);
    }
    // Record the expiries first, so that the ready index includes those tasks.
    ledger.recordExpiries(ledger.lapsed());
    ReadyQueue queue = new ReadyQueue(ledger);
    WorkRequest request = request(ledger, agentId, options);
    Map<String, BoardException> unusable = new LinkedHashMap<>();
    for (TaskRecord task;
        (task =
                queue.best(
                    request,
                    next ->
                        passOver.contains(next.id())
                            || unusable.containsKey(next.spec().repository())))
            != null; ) {
      try {
        return offer(ledger, grant(ledger, task, agentId, options), false);
      } catch (BoardException e) {
        if (task.spec().repository() == null || e.code() == ErrorCode.STORAGE_ERROR) {
          throw e;
        }
        unusable.put(task.spec().repository(), e);
      }
    }
    if (!unusable.isEmpty()) {
      throw unusable.values().iterator().next();
    }
    return queue.nothingFor(request);
  }

  public WorkRequest request(Ledger ledger, String agentId, ClaimOptions options) {
    return new WorkRequest(claimant(agentId), capabilities(ledger, agentId, options), options);
  }

  /** Extends the agent's lease, counted from now. */
  public TaskRecord renew(Ledger ledger, TaskRecord task, String agentId) {
    State.Claimed lease = claimant(agentId).leaseOn(task).until(expiry(ledger, task));
    TaskRecord renewed = Leases.grant(task, lease, ledger.now());
    ledger.record(renewed, EventType.RENEWED, agentId, null, EventDetails.at(lease.gate()));
    return renewed;
  }

  /** Gives the agent's lease back. */
  public Outcome release(Ledger ledger, TaskRecord task, String agentId, @Nullable String note) {
    Gate gate = claimant(agentId).leaseOn(task).gate();
    return ledger.record(
        Leases.end(task, Action.RELEASE, ledger.now()),
        EventType.RELEASED,
        agentId,
        note,
        EventDetails.at(gate));
  }

  private TaskRecord resume(Ledger ledger, TaskRecord task, String agentId) {
    return kept(ledger, renew(ledger, task, agentId));
  }

  private TaskRecord grant(Ledger ledger, TaskRecord task, String agentId, ClaimOptions options) {
    TaskRecord checked = options.gate() == null ? Gates.agree(task, ledger.meta().gates()) : task;
    String worktree = null;
    if (task.spec().repository() != null && options.gate() == null) {
      WorkspaceChecks.Checkout checkout =
          workspace.get().checkForWork(ledger, task, options.worktree(), options.allowedRoots());
      checked = checked.withOrigin(task.origin().withAnchor(checkout.anchor()));
      worktree = checkout.folder();
    }
    // The claim relies on these having run out. Unrecorded, a clock set back would revive them.
    ledger.recordExpiries(
        task.spec().paths().isEmpty()
            ? ledger.storedTasks(Index.HOLDER.under(agentId))
            : ledger.lapsed());
    State.Claimed lease =
        new State.Claimed(
            agentId, ledger.now(), expiry(ledger, task), worktree, binding, options.gate());
    TaskRecord claimed = Leases.grant(checked, lease, ledger.now());
    ledger.record(claimed, EventType.CLAIMED, agentId, null, EventDetails.at(options.gate()));
    return kept(ledger, claimed);
  }

  private TaskRecord kept(Ledger ledger, TaskRecord task) {
    if (settings.keepAlive() != null) {
      keepAlive.get().keep(ledger.leaseView(task), settings.keepAlive());
    }
    return task;
  }

  private Instant expiry(Ledger ledger, TaskRecord task) {
    return ledger.now().plus(requireNonNullElse(task.spec().lease(), settings.leaseDuration()));
  }

  private static NextClaim offer(Ledger ledger, TaskRecord task, boolean resumed) {
    return ClaimAnswer.of(ledger.view(task), Briefing.of(ledger, task), resumed);
  }

  private static List<String> capabilities(Ledger ledger, String agentId, ClaimOptions options) {
    List<String> given = options.capabilities();
    if (given != null) {
      return given;
    }
    AgentRecord card = ledger.agent(agentId);
    return card == null ? List.of() : card.capabilities();
  }
}
