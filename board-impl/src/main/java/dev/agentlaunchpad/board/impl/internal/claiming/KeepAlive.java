package dev.agentlaunchpad.board.impl.internal.claiming;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.impl.internal.ledger.BoardSettings;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.ledger.Lifetime;
import dev.agentlaunchpad.board.impl.internal.ledger.Transactions;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javax.inject.Inject;
import javax.inject.Singleton;

/** Renews the leases taken through this board, at a third of their length, up to a ceiling. */
@Singleton
final class KeepAlive {
  private final Transactions transactions;
  private final Claims claims;
  private final Consumer<String> warnings;
  private final ScheduledExecutorService thread;

  /** The renewals are kept by agent, as an agent holds one lease at most. */
  private final Map<String, Future<?>> renewals = new ConcurrentHashMap<>();

  @Inject
  KeepAlive(Transactions transactions, Claims claims, BoardSettings settings, Lifetime lifetime) {
    this.transactions = transactions;
    this.claims = claims;
    this.warnings = settings.warnings();
    this.thread = lifetime.threads("taskboard-keep-alive", 1);
  }

  /** Harmless for a claim that is then not committed: the first renewal finds no such lease. */
  void keep(Lease lease, Duration ceiling) {
    long period = Math.max(1, lease.remaining().toMillis() / 3);
    Renewal renewal = new Renewal(lease, ceiling);
    Future<?> future =
        thread.scheduleWithFixedDelay(renewal, period, period, TimeUnit.MILLISECONDS);
    Future<?> earlier = renewals.put(lease.agentId(), future);
    if (earlier != null) {
      earlier.cancel(false);
    }
  }

  private final class Renewal implements Runnable {
    private final Lease lease;
    private final Instant ceiling;

    Renewal(Lease lease, Duration ceiling) {
      this.lease = lease;
      this.ceiling = lease.claimedAt().plus(ceiling);
    }

    @Override
    public void run() {
      boolean goesOn = true;
      try {
        goesOn = transactions.write(this::renew);
      } catch (BoardException e) {
        warnings.accept(
            "Could not renew the lease on \"" + lease.taskId() + "\": " + e.getMessage());
      }
      if (!goesOn) {
        // An exception is how a periodic job ends itself.
        throw new CancellationException();
      }
    }

    private boolean renew(Ledger ledger) {
      TaskRecord task = ledger.find(lease.taskId());
      State.Claimed held = task == null ? null : task.lease();
      if (task == null
          || held == null
          || !claims.claimant(lease.agentId()).owns(held)
          || !held.claimedAt().equals(lease.claimedAt())
          || !ledger.now().isBefore(ceiling)) {
        return false;
      }
      claims.renew(ledger, task, lease.agentId());
      return true;
    }
  }
}
