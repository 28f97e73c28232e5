package dev.agentlaunchpad.board.impl;

import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.TaskSpec;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The rules of gates and of plans that change, written plainly and apart from the board. Each call
 * changes the model and returns true, or returns false if the board has to refuse it.
 */
final class PlanModel {
  final Map<String, Node> tasks = new TreeMap<>();
  Set<Gate> policy = Set.of();

  /** How often each rule that is hard to reach by chance came into play. */
  final Map<String, Integer> seen = new TreeMap<>();

  private final Clock clock;
  private final Duration lease;
  private int nextId = 1;

  static final class Node {
    TaskSpec spec;
    Status status = Status.OPEN;
    String holder;
    Gate heldGate;
    Instant expiry;
    Instant retryAt = Instant.EPOCH;
    int attempts;
    boolean wasClaimed;
    boolean byBoard;
    String author;
    boolean hasCommit;
    final Set<Gate> agreed = EnumSet.noneOf(Gate.class);
    final Set<Gate> added = EnumSet.noneOf(Gate.class);
    final List<Gate> passed = new ArrayList<>();

    Set<Gate> gates() {
      Set<Gate> gates = EnumSet.copyOf(agreed);
      gates.addAll(added);
      if (spec.review()) {
        gates.add(Gate.REVIEW);
      }
      return gates;
    }

    List<Gate> ahead() {
      return gates().stream()
          .filter(gate -> !passed.contains(gate) && (hasCommit || gate == Gate.REVIEW))
          .toList();
    }

    Gate gate() {
      return status != Status.IN_REVIEW ? null : holder != null ? heldGate : ahead().get(0);
    }

    void become(Status next) {
      status = next;
      holder = null;
      heldGate = null;
      if (next == Status.OPEN || next == Status.BLOCKED || next == Status.CANCELLED) {
        agreed.clear();
        passed.clear();
        retryAt = Instant.EPOCH;
      }
    }
  }

  PlanModel(Clock clock, Duration lease) {
    this.clock = clock;
    this.lease = lease;
  }

  Node add(TaskSpec.Builder definition) {
    Node node = new Node();
    node.spec = definition.build();
    tasks.put(node.spec.id(), node);
    return node;
  }

  /** Applies the expiries, and submits the headings that are finished. */
  void settle() {
    for (Node task : tasks.values()) {
      if (task.holder != null && !clock.instant().isBefore(task.expiry)) {
        if (task.heldGate != null) {
          note("gate lease ran out");
          task.become(Status.IN_REVIEW);
        } else {
          lose(task, task.expiry);
        }
      }
    }
    for (Node task : tasks.values()) {
      if (task.status == Status.OPEN
          && isUnhindered(task)
          && !task.wasClaimed
          && !task.spec.review()
          && children(task).anyMatch(child -> child.status == Status.SUBMITTED)) {
        note("heading submitted");
        task.become(Status.SUBMITTED);
        task.byBoard = true;
        settle();
      }
    }
  }

  boolean isReady(Node task) {
    return task.status == Status.OPEN
        && isUnhindered(task)
        && !clock.instant().isBefore(task.retryAt);
  }

  long totalShares() {
    return tasks.values().stream()
        .filter(task -> task.status != Status.CANCELLED && !task.byBoard)
        .mapToLong(task -> task.spec.rewardShares())
        .sum();
  }

  Node heldBy(String agent) {
    return tasks.values().stream().filter(task -> agent.equals(task.holder)).findAny().orElse(null);
  }

  /** What a search takes for an agent that holds nothing. */
  Optional<Node> best(String agent, Gate gate) {
    return tasks.values().stream()
        .filter(task -> isOpenTo(task, agent, gate))
        .min(
            Comparator.<Node>comparingInt(task -> task.spec.priority())
                .thenComparingLong(task -> -task.spec.rewardShares())
                .thenComparing(task -> task.spec.id()));
  }

  boolean claim(Node task, String agent, Gate gate) {
    boolean renews =
        agent.equals(task.holder)
            && task.heldGate == gate
            && (gate != null || dependenciesAreDone(task));
    if (!renews && (heldBy(agent) != null || !isOpenTo(task, agent, gate))) {
      return false;
    }
    if (!renews && gate == null) {
      task.status = Status.CLAIMED;
      task.wasClaimed = true;
      task.agreed.addAll(policy);
    }
    task.holder = agent;
    task.heldGate = gate;
    task.expiry = clock.instant().plus(lease);
    return true;
  }

  boolean complete(Node task, String agent, boolean hasCommit, boolean alreadyDone) {
    if (!works(task, agent) || children(task).anyMatch(child -> !child.status.isFinal())) {
      return false;
    }
    boolean needsCommit =
        task.gates().stream().anyMatch(gate -> gate != Gate.REVIEW)
            && !task.spec.noCode()
            && children(task).findAny().isEmpty();
    if (needsCommit && !hasCommit) {
      if (!alreadyDone) {
        return false;
      }
      note("already done");
      task.agreed.add(Gate.REVIEW);
    }
    task.author = agent;
    task.hasCommit = hasCommit;
    task.become(task.ahead().isEmpty() ? Status.SUBMITTED : Status.IN_REVIEW);
    return true;
  }

  boolean judge(Node task, String agent, Gate gate, boolean approves) {
    if (task.gate() != gate
        || (task.holder != null && !task.holder.equals(agent))
        || (approves && agent.equals(task.author))) {
      return false;
    }
    note((approves ? "passed " : "rejected at ") + gate);
    task.passed.add(gate);
    task.become(
        !approves ? Status.OPEN : task.ahead().isEmpty() ? Status.SUBMITTED : Status.IN_REVIEW);
    return true;
  }

  boolean addGate(Node task, String agent, Gate gate) {
    if (!agent.equals(task.holder)) {
      return false;
    }
    boolean isNew = task.added.add(gate);
    if (isNew && task.heldGate != null && task.ahead().get(0) != task.heldGate) {
      task.become(Status.IN_REVIEW);
    }
    return true;
  }

  boolean setPolicy(Set<Gate> gates) {
    if (!gates.equals(policy)) {
      tasks.values().stream()
          .filter(
              task ->
                  EnumSet.of(Status.CLAIMED, Status.IN_REVIEW, Status.FAILED).contains(task.status))
          .forEach(task -> task.agreed.addAll(gates));
    }
    policy = gates;
    return true;
  }

  boolean fail(Node task, String agent) {
    return works(task, agent) && lose(task, clock.instant());
  }

  boolean release(Node task, String agent) {
    return agent.equals(task.holder) && endLease(task);
  }

  boolean revoke(Node task) {
    return task.holder != null && task.heldGate != Gate.LAND && endLease(task);
  }

  boolean waitFor(Node held, String agent, Node awaited) {
    if (!works(held, agent)
        || awaited.status.isFinal()
        || needs(awaited, true, held, new HashSet<>())) {
      return false;
    }
    note("wait_for");
    held.spec =
        held.spec.toBuilder()
            .dependsOn(
                Stream.concat(held.spec.dependsOn().stream(), Stream.of(awaited.spec.id()))
                    .toList())
            .build();
    return endLease(held);
  }

  boolean split(Node task, String agent, int hopLimit) {
    if (!works(task, agent) || ancestors(task).size() >= hopLimit) {
      return false;
    }
    note("split");
    List<String> earlier = List.of();
    for (int i = 0; i < 2; i++) {
      Node child =
          add(
              task.spec.toBuilder()
                  .id("T" + nextId++)
                  .parent(task.spec.id())
                  .withoutShares()
                  .paths(List.of())
                  .dependsOn(earlier));
      child.added.addAll(task.added);
      earlier = List.of(child.spec.id());
    }
    return endLease(task);
  }

  boolean file(String agent) {
    if (heldBy(agent) == null) {
      return false;
    }
    add(TaskSpec.builder("Found").id("T" + nextId++).withoutShares()).status = Status.BLOCKED;
    return true;
  }

  boolean redo(Node task) {
    List<Node> submitted =
        ancestors(task).stream().takeWhile(above -> above.status == Status.SUBMITTED).toList();
    Node above = ancestors(task).stream().skip(submitted.size()).findFirst().orElse(null);
    if (!task.status.isFinal() || (above != null && above.status == Status.IN_REVIEW)) {
      return false;
    }
    note("redo");
    String parent = above == null || above.status.isFinal() ? task.spec.parent() : above.spec.id();
    Node followUp = add(task.spec.toBuilder().id("T" + nextId++).parent(parent));
    followUp.added.addAll(task.added);
    for (Node other : tasks.values()) {
      List<String> awaited = new ArrayList<>(other.spec.dependsOn());
      boolean relies =
          Collections.replaceAll(awaited, task.spec.id(), followUp.spec.id())
              || (submitted.stream().anyMatch(whole -> awaited.contains(whole.spec.id()))
                  && awaited.add(followUp.spec.id()));
      if (relies && EnumSet.of(Status.OPEN, Status.BLOCKED, Status.FAILED).contains(other.status)) {
        other.spec = other.spec.toBuilder().dependsOn(awaited).build();
      }
    }
    return true;
  }

  boolean move(Node task, Set<Status> from, Status to) {
    if (!from.contains(task.status) || task.heldGate == Gate.LAND) {
      return false;
    }
    task.attempts = task.status == Status.FAILED ? 0 : task.attempts;
    task.become(to);
    return true;
  }

  private boolean isOpenTo(Node task, String agent, Gate gate) {
    if (gate != null) {
      return task.gate() == gate && task.holder == null && !agent.equals(task.author);
    }
    return isReady(task) && tasks.values().stream().noneMatch(other -> keepsPathsFrom(other, task));
  }

  private boolean keepsPathsFrom(Node holder, Node task) {
    boolean lands = holder.status == Status.IN_REVIEW && holder.ahead().contains(Gate.LAND);
    boolean keeps =
        (lands || holder.status == Status.CLAIMED)
            && !Collections.disjoint(holder.spec.paths(), task.spec.paths());
    if (keeps && lands) {
      note("paths kept for landing");
    }
    return keeps;
  }

  private boolean isUnhindered(Node task) {
    return dependenciesAreDone(task)
        && children(task).allMatch(child -> child.status.isFinal())
        && ancestors(task).stream()
            .allMatch(
                ancestor -> ancestor.status != Status.BLOCKED && dependenciesAreDone(ancestor));
  }

  private boolean dependenciesAreDone(Node task) {
    return task.spec.dependsOn().stream().allMatch(id -> tasks.get(id).status == Status.SUBMITTED);
  }

  /** Whether the start, or also the end, of one task has to come after the start of another. */
  private boolean needs(Node task, boolean toEnd, Node other, Set<List<Object>> visited) {
    if (task == other) {
      return true;
    }
    return visited.add(List.of(task, toEnd))
        && (task.spec.dependsOn().stream()
                .anyMatch(id -> needs(tasks.get(id), true, other, visited))
            || (task.spec.parent() != null
                && needs(tasks.get(task.spec.parent()), false, other, visited))
            || (toEnd && children(task).anyMatch(child -> needs(child, true, other, visited))));
  }

  private Stream<Node> children(Node parent) {
    return tasks.values().stream().filter(task -> parent.spec.id().equals(task.spec.parent()));
  }

  private List<Node> ancestors(Node task) {
    List<Node> ancestors = new ArrayList<>();
    for (String id = task.spec.parent(); id != null; id = tasks.get(id).spec.parent()) {
      ancestors.add(tasks.get(id));
    }
    return ancestors;
  }

  private static boolean works(Node task, String agent) {
    return task.status == Status.CLAIMED && agent.equals(task.holder);
  }

  private static boolean endLease(Node task) {
    task.become(task.heldGate == null ? Status.OPEN : Status.IN_REVIEW);
    return true;
  }

  private boolean lose(Node task, Instant at) {
    task.attempts++;
    task.become(
        task.spec.maxAttempts() != null && task.attempts >= task.spec.maxAttempts()
            ? Status.FAILED
            : Status.OPEN);
    if (task.spec.retryDelay() != null) {
      note("retry delay");
      task.retryAt = at.plus(task.spec.retryDelay().multipliedBy(1L << (task.attempts - 1)));
    }
    return true;
  }

  private void note(String rule) {
    seen.merge(rule, 1, Integer::sum);
  }
}
