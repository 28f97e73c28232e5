package dev.agentlaunchpad.board.cli.e2e;

import static dev.agentlaunchpad.board.EventType.CLAIMED;
import static dev.agentlaunchpad.board.EventType.SUBMITTED;
import static java.util.stream.Collectors.groupingBy;

import dev.agentlaunchpad.board.cli.e2e.SoakHistory.Answer;
import dev.agentlaunchpad.board.cli.e2e.SoakHistory.Call;
import dev.agentlaunchpad.board.cli.e2e.SoakHistory.Change;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the broken promises in a history. Calls that overlap in time may be in either order. */
final class SoakChecker {
  private final SoakHistory history;
  private final Map<String, List<Call>> callsByTask;
  private final List<String> violations = new ArrayList<>();

  /** A span in which an agent is certain to have held a task. */
  private record Hold(String agent, long from, long until) {}

  private SoakChecker(SoakHistory history) {
    this.history = history;
    this.callsByTask =
        history.calls().stream()
            .filter(call -> call.change().task() != null)
            .collect(groupingBy(call -> call.change().task()));
  }

  static List<String> violations(SoakHistory history) {
    SoakChecker checker = new SoakChecker(history);
    checker.callsByTask.forEach(
        (task, calls) -> {
          checker.checkOneLease(task, calls);
          checker.checkDoneOnce(task, calls);
          checker.checkDependenciesCameFirst(task, calls);
        });
    checker.checkAnswersWereTrue();
    checker.checkLog();
    return checker.violations;
  }

  private void checkOneLease(String task, List<Call> calls) {
    List<Hold> holds = new ArrayList<>();
    calls.stream()
        .collect(groupingBy(call -> call.change().agent()))
        .values()
        .forEach(own -> holds.addAll(holds(own)));
    for (int i = 0; i < holds.size(); i++) {
      Hold one = holds.get(i);
      for (Hold other : holds.subList(0, i)) {
        if (!one.agent().equals(other.agent())
            && Math.max(one.from(), other.from()) < Math.min(one.until(), other.until())) {
          violations.add("Two live leases on " + task + ": " + other + " and " + one);
        }
      }
    }
  }

  /**
   * A lease lasts until its holder's next call or its expiry. If that call succeeds, the lease
   * lasted until then whatever the clock did, so a clock set back cannot revive one taken over.
   */
  private List<Hold> holds(List<Call> own) {
    List<Hold> holds = new ArrayList<>();
    for (int i = 0; i < own.size(); i++) {
      Call call = own.get(i);
      if (call.gaveLease()) {
        long until = history.firstReached(call.leaseExpiry(), call.sent());
        if (i + 1 < own.size()) {
          Call next = own.get(i + 1);
          until =
              switch (next.answer()) {
                case DONE -> next.sent();
                case UNKNOWN -> Math.min(until, next.sent());
                case REFUSED -> until;
              };
        }
        holds.add(new Hold(call.change().agent(), call.answered(), until));
      }
    }
    return holds;
  }

  private void checkDoneOnce(String task, List<Call> calls) {
    List<Call> submissions = calls.stream().filter(call -> call.did(SUBMITTED)).toList();
    for (Call submission : submissions) {
      if (submissions.size() > 1
          || calls.stream()
              .anyMatch(call -> call.gaveLease() && call.sent() > submission.answered())) {
        violations.add("Done twice: " + task + " in " + calls);
        return;
      }
    }
  }

  private void checkDependenciesCameFirst(String task, List<Call> calls) {
    for (String dependency : history.dependencies().get(task)) {
      long earliest =
          callsByTask.getOrDefault(dependency, List.of()).stream()
              .filter(call -> call.change().type() == SUBMITTED && call.answer() != Answer.REFUSED)
              .mapToLong(Call::sent)
              .min()
              .orElse(Long.MAX_VALUE);
      if (calls.stream().anyMatch(call -> call.gaveLease() && call.answered() < earliest)) {
        violations.add(
            "Before its dependency: "
                + task
                + " was leased before "
                + dependency
                + " was handed in");
      }
    }
  }

  private void checkAnswersWereTrue() {
    Set<Change> logged = new HashSet<>(history.log());
    for (Call call : history.calls()) {
      Change change = call.change();
      if (call.answer() == Answer.DONE && !logged.contains(change)) {
        violations.add("Lost: the log lacks " + change);
      }
      if (call.did(SUBMITTED) && !change.agent().equals(history.submitters().get(change.task()))) {
        violations.add("Lost: the final status lacks " + change);
      }
      if (call.answer() == Answer.REFUSED && logged.contains(change)) {
        violations.add("Refused, yet stored: " + change);
      }
    }
  }

  /** The log also has the calls that were never answered. */
  private void checkLog() {
    Set<String> submitted = new HashSet<>();
    for (Change change : history.log()) {
      if (change.type() == CLAIMED
          && !submitted.containsAll(history.dependencies().get(change.task()))) {
        violations.add("Before its dependency: the log has " + change);
      }
      if (change.type() == SUBMITTED && !submitted.add(change.task())) {
        violations.add("Done twice: the log also has " + change);
      }
    }
  }
}
