package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.Recovery;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.Worker;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Seeded random calls against {@link PlanModel}, on two boards of one store. The boards have to
 * take and refuse the same calls as the model, and show the same tasks after each.
 */
@Tag("slow")
class GatedWalkTest extends OnEveryStore {
  private static final int TASKS = 24;
  private static final int HOP_LIMIT = 2;
  private static final List<Set<Gate>> POLICIES =
      List.of(Set.of(), Set.of(Gate.LAND), Set.of(Gate.CHECK, Gate.LAND), Set.of(Gate.CHECK));

  private final PlanModel model = new PlanModel(clock, LEASE);
  private Random random;
  private Board board;

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void boardAgreesWithTheModel(long seed) {
    random = new Random(Long.getLong("walk.offset", 0) + seed);
    boardOf(plan());
    Board[] boards = {open(builder().hopLimit(HOP_LIMIT)), open(builder().hopLimit(HOP_LIMIT))};

    for (int step = 0; step < 900; step++) {
      board = boards[random.nextInt(2)];
      if (random.nextInt(4) == 0) {
        actAsPlanner();
      } else {
        long shares = board.queries().summary().totalShares();
        actAsWorker("agent-" + random.nextInt(4));
        assertThat(board.queries().summary().totalShares()).isLessThanOrEqualTo(shares);
      }
      model.settle();
      compare(boards[random.nextInt(2)], step);
      if (step % 300 == 299) {
        ByteArrayOutputStream snapshot = new ByteArrayOutputStream();
        board.admin().snapshot(snapshot);
        board.admin().restore(new ByteArrayInputStream(snapshot.toByteArray()));
      }
    }

    assertThat(model.seen)
        .containsKeys(
            "split",
            "wait_for",
            "redo",
            "retry delay",
            "heading submitted",
            "already done",
            "gate lease ran out",
            "paths kept for landing",
            "passed CHECK",
            "passed REVIEW",
            "passed LAND",
            "rejected at LAND");
  }

  /** Four headings, one inside another, over tasks that depend only on earlier ones. */
  private TaskSpec.Builder[] plan() {
    List<TaskSpec.Builder> specs =
        new ArrayList<>(List.of(task("h0"), task("h1").parent("h0"), task("h2", "t0"), task("h3")));
    for (int i = 0; i < TASKS; i++) {
      specs.add(
          (i > 0 && random.nextInt(3) == 0 ? task("t" + i, "t" + random.nextInt(i)) : task("t" + i))
              .parent(i > 0 && i < 8 ? "h" + i % 4 : null)
              .priority(random.nextInt(3))
              .rewardShares(1 + random.nextInt(3))
              .review(random.nextInt(3) == 0)
              .noCode(random.nextInt(6) == 0)
              .paths(random.nextInt(2) == 0 ? List.of("file-" + random.nextInt(3)) : List.of())
              .maxAttempts(random.nextBoolean() ? 2 : null)
              .retryDelay(random.nextBoolean() ? Duration.ofSeconds(10) : null));
    }
    specs.forEach(model::add);
    return specs.toArray(TaskSpec.Builder[]::new);
  }

  private void actAsWorker(String agent) {
    PlanModel.Node held = model.heldBy(agent);
    PlanModel.Node task = held != null && random.nextInt(8) > 0 ? held : anyTask();
    String id = task.spec.id();
    Worker worker = board.worker(agent);
    Gate gate = task.gate() != null && random.nextInt(8) > 0 ? task.gate() : anyGate();
    int choice = held == null && random.nextInt(4) > 0 ? random.nextInt(4) : random.nextInt(22);
    switch (choice) {
      case 0, 1, 2, 3 -> claimNext(agent, choice < 2 ? null : anyGate());
      case 4 -> agree(model.claim(task, agent, null), () -> board.claim(id, agent));
      case 5 ->
          agree(
              model.claim(task, agent, gate),
              () -> worker.claim(id, ClaimOptions.builder().gate(gate).build()));
      case 6 -> agree(model.fail(task, agent), () -> worker.fail(id, "Red"));
      case 7 -> agree(model.release(task, agent), () -> worker.release(id, null));
      case 8 ->
          agree(model.addGate(task, agent, gate), () -> worker.addGates(id, Set.of(gate), null));
      case 9 -> {
        PlanModel.Node other = anyTask();
        agree(
            model.waitFor(task, agent, other),
            () -> worker.release(id, null, List.of(other.spec.id())));
      }
      case 10 -> {
        List<TaskSpec> parts =
            List.of(
                TaskSpec.builder("One").build(),
                TaskSpec.builder("Two").dependsOn(List.of("#1")).build());
        agree(model.split(task, agent, HOP_LIMIT), () -> worker.split(id, parts));
      }
      case 11 -> {
        if (held == null || held.spec.id().startsWith("t")) {
          agree(model.file(agent), () -> worker.fileTask("Found", null));
        }
      }
      default -> handInOrJudge(task, agent, gate);
    }
  }

  private void handInOrJudge(PlanModel.Node task, String agent, Gate gate) {
    String id = task.spec.id();
    boolean goesWell = random.nextInt(4) > 0;
    if (task.status == Status.IN_REVIEW) {
      Verdict verdict = goesWell ? Verdict.approve(gate, null) : Verdict.reject(gate, null);
      agree(
          model.judge(task, agent, gate, goesWell), () -> board.planner(agent).judge(id, verdict));
    } else {
      boolean alreadyDone = random.nextBoolean();
      Completion work =
          Completion.builder()
              .summary("Done")
              .commitHash(goesWell ? COMMIT : null)
              .alreadyDone(alreadyDone)
              .build();
      agree(
          model.complete(task, agent, goesWell, alreadyDone),
          () -> board.worker(agent).complete(id, work));
    }
  }

  private void claimNext(String agent, Gate gate) {
    PlanModel.Node held = model.heldBy(agent);
    ClaimOptions options = ClaimOptions.builder().gate(gate).build();
    if (held != null && held.heldGate != gate) {
      assertRefused(ErrorCode.LEASE_LIMIT, () -> board.worker(agent).claimNext(options));
      return;
    }
    Optional<PlanModel.Node> best = held != null ? Optional.of(held) : model.best(agent, gate);
    best.ifPresent(task -> assertThat(model.claim(task, agent, gate)).isTrue());
    assertThat(Optional.ofNullable(board.worker(agent).claimNext(options).task()).map(Task::id))
        .isEqualTo(best.map(task -> task.spec.id()));
  }

  private void actAsPlanner() {
    PlanModel.Node task = anyTask();
    String id = task.spec.id();
    Planner planner = board.planner("planner");
    switch (random.nextInt(16)) {
      case 0 -> {
        Set<Gate> policy = POLICIES.get(random.nextInt(POLICIES.size()));
        agree(model.setPolicy(policy), () -> planner.setGates(policy));
      }
      case 1, 2 -> agree(model.revoke(task), () -> planner.revoke(id, "Hung"));
      case 3, 4 -> agree(model.redo(task), () -> planner.redo(id, "Wrong"));
      case 5 -> {
        if (random.nextInt(3) == 0) {
          agree(
              model.move(
                  task,
                  EnumSet.complementOf(EnumSet.of(Status.SUBMITTED, Status.CANCELLED)),
                  Status.CANCELLED),
              () -> planner.cancel(id, null));
        }
      }
      case 6 ->
          agree(
              model.move(task, Set.of(Status.OPEN), Status.BLOCKED),
              () -> board.worker("planner").block(id, "Later"));
      case 7, 8, 9 ->
          List.copyOf(model.tasks.values())
              .forEach(
                  halted -> {
                    if (model.move(halted, Set.of(Status.BLOCKED), Status.OPEN)) {
                      planner.unblock(halted.spec.id(), null);
                    } else if (model.move(halted, Set.of(Status.FAILED), Status.OPEN)) {
                      planner.recover(halted.spec.id(), Recovery.RETRY, Completion.of(null));
                    }
                    model.settle();
                  });
      default -> clock.advance(Duration.ofSeconds(10L * random.nextInt(5)));
    }
  }

  private static void agree(boolean allowed, Runnable call) {
    if (allowed) {
      call.run();
    } else {
      assertThatThrownBy(call::run)
          .isInstanceOfSatisfying(
              BoardException.class,
              refusal -> assertThat(refusal.code()).isNotEqualTo(ErrorCode.STORAGE_ERROR));
    }
  }

  /** The receipts show that no gate was skipped, and readiness that nothing can start early. */
  private void compare(Board other, int step) {
    List<List<Object>> shown =
        other.queries().tasks().stream()
            .map(
                task ->
                    Arrays.<Object>asList(
                        task.id(),
                        task.status(),
                        task.isReady(),
                        task.gate(),
                        task.lease() == null ? null : task.lease().agentId(),
                        task.submission() == null
                            ? List.of()
                            : task.submission().receipt().stream()
                                .map(Submission.Pass::gate)
                                .toList()))
            .toList();
    List<List<Object>> expected =
        model.tasks.values().stream()
            .map(
                task ->
                    Arrays.<Object>asList(
                        task.spec.id(),
                        task.status,
                        model.isReady(task),
                        task.gate(),
                        task.holder,
                        task.passed))
            .toList();
    assertThat(shown).as("step %d", step).containsExactlyElementsOf(expected);
    assertThat(other.queries().summary().totalShares()).isEqualTo(model.totalShares());
  }

  private PlanModel.Node anyTask() {
    return List.copyOf(model.tasks.values()).get(random.nextInt(model.tasks.size()));
  }

  private Gate anyGate() {
    return List.of(Gate.values()).get(random.nextInt(3));
  }
}
