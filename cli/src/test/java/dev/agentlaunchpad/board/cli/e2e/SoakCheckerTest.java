package dev.agentlaunchpad.board.cli.e2e;

import static dev.agentlaunchpad.board.EventType.CLAIMED;
import static dev.agentlaunchpad.board.EventType.RELEASED;
import static dev.agentlaunchpad.board.EventType.RENEWED;
import static dev.agentlaunchpad.board.EventType.SUBMITTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.cli.e2e.SoakHistory.Answer;
import dev.agentlaunchpad.board.cli.e2e.SoakHistory.Call;
import dev.agentlaunchpad.board.cli.e2e.SoakHistory.Change;
import dev.agentlaunchpad.board.cli.e2e.SoakHistory.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Histories in which b depends on a, a call takes one tick, and a lease lasts 100. */
class SoakCheckerTest {
  private final List<Call> calls = new ArrayList<>();
  private final List<Change> log = new ArrayList<>();
  private final Map<String, String> submitters = new HashMap<>();
  private List<Setting> clock = List.of(new Setting(0, 0, Long.MAX_VALUE));

  @Test
  void releasesExpiriesAndRefusalsAreSound() {
    done(0, CLAIMED, "a", "x");
    told(Answer.REFUSED, 5, CLAIMED, "a", "rival");
    done(10, RELEASED, "a", "x");
    done(20, CLAIMED, "a", "y");
    done(120, CLAIMED, "a", "z");
    told(Answer.REFUSED, 130, SUBMITTED, "a", "y");
    done(140, SUBMITTED, "a", "z");
    done(150, CLAIMED, "b", "w");

    assertThat(violations()).isEmpty();
  }

  @Test
  void unansweredCallsMayHaveBeenStoredOrNot() {
    done(0, CLAIMED, "a", "x");
    log.add(told(Answer.UNKNOWN, 10, SUBMITTED, "a", "x"));
    done(20, CLAIMED, "b", "y");
    told(Answer.UNKNOWN, 30, SUBMITTED, "b", "y");

    assertThat(violations()).isEmpty();
  }

  @Test
  void claimUnderALiveLeaseIsCaught() {
    done(0, CLAIMED, "a", "x");
    done(90, CLAIMED, "a", "y");

    assertOnly("Two live leases on a");
  }

  @Test
  void claimUnderARenewedLeaseIsCaught() {
    done(0, CLAIMED, "a", "x");
    done(90, RENEWED, "a", "x");
    done(150, CLAIMED, "a", "y");

    assertOnly("Two live leases on a");
  }

  @Test
  void clockThatJumpedPastTheExpiryEndsTheLeaseEvenIfItCameBack() {
    clock =
        List.of(
            new Setting(0, 0, 10), new Setting(500, 10, 20), new Setting(0, 20, Long.MAX_VALUE));
    done(0, CLAIMED, "a", "x");
    done(30, CLAIMED, "a", "y");
    assertThat(violations()).isEmpty();

    done(40, SUBMITTED, "a", "x");
    assertOnly("Two live leases on a");
  }

  @Test
  void claimIsCaughtWhileAClockSetBackProlongsTheLease() {
    clock = List.of(new Setting(0, 0, 10), new Setting(-50, 10, Long.MAX_VALUE));
    done(0, CLAIMED, "a", "x");
    done(120, CLAIMED, "a", "y");

    assertOnly("Two live leases on a");
  }

  @Test
  void acknowledgedChangeMissingFromTheLogIsCaught() {
    told(Answer.DONE, 0, CLAIMED, "a", "x");

    assertOnly("Lost: the log");
  }

  @Test
  void submissionMissingFromTheFinalStatusIsCaught() {
    done(0, SUBMITTED, "a", "x");
    submitters.clear();

    assertOnly("Lost: the final status");
  }

  @Test
  void refusedChangeThatWasStoredIsCaught() {
    log.add(told(Answer.REFUSED, 0, CLAIMED, "a", "x"));

    assertOnly("Refused, yet stored");
  }

  @Test
  void twoSubmissionsAreCaughtInTheAnswersAndInTheLog() {
    done(0, SUBMITTED, "a", "x");
    done(0, SUBMITTED, "a", "y");

    assertThat(violations())
        .anyMatch(v -> v.startsWith("Done twice: a"))
        .anyMatch(v -> v.startsWith("Done twice: the log"));
  }

  @Test
  void claimOfASubmittedTaskIsCaught() {
    done(0, SUBMITTED, "a", "x");
    done(10, CLAIMED, "a", "y");

    assertOnly("Done twice: a");
  }

  @Test
  void claimBeforeADependencyIsCaughtInTheAnswersAndInTheLog() {
    told(Answer.REFUSED, 0, SUBMITTED, "a", "w");
    done(10, CLAIMED, "b", "y");
    done(20, SUBMITTED, "a", "x");

    assertThat(violations())
        .satisfiesExactly(
            first -> assertThat(first).startsWith("Before its dependency: b"),
            second -> assertThat(second).startsWith("Before its dependency: the log"));
  }

  private void done(long at, EventType type, String task, String agent) {
    log.add(told(Answer.DONE, at, type, task, agent));
    if (type == SUBMITTED) {
      submitters.put(task, agent);
    }
  }

  private Change told(Answer answer, long at, EventType type, String task, String agent) {
    Change change = new Change(type, task, agent);
    calls.add(new Call(change, answer, at, at + 1, at + 100));
    return change;
  }

  private List<String> violations() {
    return SoakChecker.violations(
        new SoakHistory(Map.of("a", List.of(), "b", List.of("a")), calls, clock, log, submitters));
  }

  private void assertOnly(String violation) {
    assertThat(violations()).singleElement().asString().startsWith(violation);
  }
}
