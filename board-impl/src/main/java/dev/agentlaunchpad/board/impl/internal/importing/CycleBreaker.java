package dev.agentlaunchpad.board.impl.internal.importing;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.TaskLink;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.planning.Links;
import dev.agentlaunchpad.board.impl.internal.rules.Cycles;
import dev.agentlaunchpad.board.impl.internal.rules.WaitGraph;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Breaks the cycles among imported tasks, each at the link that matters least. */
final class CycleBreaker {
  /** Why a link may go, the best reason first. */
  private enum Reason {
    FINISHED("Dependencies of or on finished tasks that closed a cycle"),
    NEEDLESS("Dependencies of a task on itself or on its own subtask"),
    IMPLIED("Waits that the file only implies and that closed a cycle"),
    PARENT("Parents that closed a cycle"),
    DEADLOCK("Dependencies that closed a cycle, for which these are put on hold");

    final String kind;

    Reason(String kind) {
      this.kind = kind;
    }
  }

  private final Map<String, ImportedTask> fresh;
  private final Set<WaitGraph.Link> implied;
  private final Ledger ledger;
  private final Omissions omissions;
  private final boolean refusesDeadlock;

  /** Changes {@code fresh} and {@code implied} in place. */
  CycleBreaker(
      Map<String, ImportedTask> fresh,
      Set<WaitGraph.Link> implied,
      Ledger ledger,
      Omissions omissions,
      boolean refusesDeadlock) {
    this.fresh = fresh;
    this.implied = implied;
    this.ledger = ledger;
    this.omissions = omissions;
    this.refusesDeadlock = refusesDeadlock;
  }

  void run() {
    for (boolean changed = true; changed; ) {
      changed = false;
      Map<String, TaskSpec> specs = new LinkedHashMap<>();
      fresh.forEach((id, task) -> specs.put(id, task.spec()));
      WaitGraph graph = Links.graph(specs, ledger::find, ledger);
      for (List<WaitGraph.Link> cycle : graph.linksOfCycles(fresh.keySet())) {
        changed |= open(cycle);
      }
    }
  }

  /** False for a cycle that is open already, or that lies wholly on the board. */
  private boolean open(List<WaitGraph.Link> cycle) {
    List<WaitGraph.Link> own =
        cycle.stream().filter(link -> fresh.containsKey(link.holder())).toList();
    if (own.isEmpty() || !own.stream().allMatch(this::stands)) {
      return false;
    }
    boolean hasOneDependency =
        cycle.stream().filter(link -> link.kind() == TaskLink.DEPENDS_ON).count() == 1;
    // A cycle is closed by its last link, so that one goes if no other has a better reason.
    WaitGraph.Link link = own.get(0);
    for (WaitGraph.Link other : own) {
      link =
          reason(other, cycle, hasOneDependency).compareTo(reason(link, cycle, hasOneDependency))
                  <= 0
              ? other
              : link;
    }
    Reason reason = reason(link, cycle, hasOneDependency);
    if (refusesDeadlock
        && (reason == Reason.DEADLOCK || (reason == Reason.NEEDLESS && cycle.size() == 1))) {
      throw Cycles.refusal(
          Stream.concat(
                  cycle.stream().map(WaitGraph.Link::holder), Stream.of(cycle.get(0).holder()))
              .toList(),
          "");
    }
    ImportedTask task =
        requireNonNull(fresh.get(link.holder())).without(link.kind(), link.target());
    fresh.put(
        task.id(),
        reason == Reason.DEADLOCK
            ? task.heldBecause("It depended on " + link.target() + ", which waits for it.")
            : task);
    omissions.add(
        reason.kind,
        reason == Reason.PARENT
            ? link.target() + " of " + task.id()
            : task.id() + " on " + link.target());
    ImportedTask parent = reason == Reason.PARENT ? fresh.get(link.target()) : null;
    if (parent != null && !parent.spec().dependsOn().contains(task.id())) {
      // It should still wait for its former child, unless that closes a cycle too.
      fresh.put(parent.id(), parent.alsoDependingOn(List.of(task.id())));
      implied.add(new WaitGraph.Link(parent.id(), TaskLink.DEPENDS_ON, task.id()));
    }
    return true;
  }

  private boolean stands(WaitGraph.Link link) {
    return link.kind().targets(requireNonNull(specOf(link.holder()))).contains(link.target());
  }

  private Reason reason(WaitGraph.Link link, List<WaitGraph.Link> cycle, boolean isOnlyDependency) {
    if (link.kind() == TaskLink.PARENT) {
      return Reason.PARENT;
    }
    if (statusOf(link.holder()).isFinal() || statusOf(link.target()) == Status.SUBMITTED) {
      return Reason.FINISHED;
    }
    if (isOnlyDependency && isWithin(link.target(), link.holder(), cycle.size())) {
      return Reason.NEEDLESS;
    }
    return implied.contains(link) ? Reason.IMPLIED : Reason.DEADLOCK;
  }

  private boolean isWithin(String id, String ancestor, int mostSteps) {
    String next = id;
    for (int step = 0; step < mostSteps && next != null && !next.equals(ancestor); step++) {
      TaskSpec spec = specOf(next);
      next = spec == null ? null : spec.parent();
    }
    return ancestor.equals(next);
  }

  private Status statusOf(String id) {
    ImportedTask task = fresh.get(id);
    return task != null ? task.status() : ledger.require(id).status();
  }

  private @Nullable TaskSpec specOf(String id) {
    ImportedTask task = fresh.get(id);
    if (task != null) {
      return task.spec();
    }
    TaskRecord there = ledger.find(id);
    return there == null ? null : there.spec();
  }
}
