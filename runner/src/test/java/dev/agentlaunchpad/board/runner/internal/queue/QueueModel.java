package dev.agentlaunchpad.board.runner.internal.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Action;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Added;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Blame;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Build;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Built;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Cancel;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Check;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Checked;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Event;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Landed;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Outdated;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Publish;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Removed;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.TargetMoved;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;

/** A seeded world around a planner. It answers each action later, and asserts the queue's rules. */
final class QueueModel {
  enum Fault {
    NONE,
    BROKEN,
    FLAKY,
    FAILS_WITH_RIVAL,
    CONFLICTS_WITH_RIVAL
  }

  enum End {
    LANDED,
    SENT_TO_REVIEW,
    BLAMED,
    WITHDRAWN
  }

  private static final class Item {
    String id;
    String rival;
    Fault fault;
    boolean lands;
    boolean isQueued;
    End end;

    /** The build that counts, if any, and what has come of it. */
    Build build;

    Commit commit;
    boolean isUnfit;
  }

  private static final class Commit {
    String id;
    String parent;
    final Set<String> work = new HashSet<>();
    int failures;
    boolean hasPassed;
  }

  private record Step(long time, int number, Runnable action) {}

  private final Random random;
  private final int slots;
  private final int retries;
  private final QueuePlanner planner;
  private final Map<String, Item> items = new HashMap<>();
  private final Map<String, Commit> commits = new HashMap<>();
  private final Map<Integer, Check> running = new HashMap<>();
  private final Set<Integer> cancelled = new HashSet<>();
  private final Queue<Step> steps =
      new PriorityQueue<>(Comparator.comparingLong(Step::time).thenComparingInt(Step::number));

  /** The items to land, in the order of their first builds. */
  private final List<Item> line = new ArrayList<>();

  private Commit target = commit(null, "start");

  /** The target as the planner was last told of it. */
  private String tip = target.id;

  private long now;
  private int stepCount;

  QueueModel(long seed) {
    random = new Random(seed);
    slots = 1 + random.nextInt(6);
    retries = random.nextInt(3);
    planner = new QueuePlanner(tip, slots, retries, Comparator.naturalOrder());
  }

  /** Runs until nothing more happens, and gives each item's end. */
  List<End> run() {
    int size = 2 + random.nextInt(24);
    int span = 1 + random.nextInt(100 * size);
    for (int i = 0; i < size; i++) {
      Item item = new Item();
      item.id = "t" + i;
      item.rival = "t" + (i + 1 + random.nextInt(size - 1)) % size;
      item.fault = random.nextBoolean() ? Fault.NONE : Fault.values()[random.nextInt(5)];
      item.lands = random.nextInt(6) > 0;
      items.put(item.id, item);
      within(span, () -> add(item));
      sometimes(2 * span, () -> withdraw(item));
      sometimes(2 * span, () -> outdate(item));
      sometimes(2 * span, this::commitFromOutside);
    }
    for (Step step; (step = steps.poll()) != null; ) {
      assertThat(stepCount).as("steps taken").isLessThan(100_000);
      now = step.time();
      step.action().run();
    }
    assertThat(planner.stages()).as("items left").isEmpty();
    assertThat(planner.isChecking()).isFalse();
    return items.values().stream().map(item -> item.end).toList();
  }

  private void tell(Event event) {
    List<Action> actions = planner.on(event);
    assertThat(planner.window()).isBetween(1, slots);
    for (Action action : actions) {
      if (action instanceof Build build) {
        onBuild(build);
      } else if (action instanceof Check check) {
        onCheck(check);
      } else if (action instanceof Cancel cancel) {
        assertThat(running).containsKey(cancel.run());
        assertThat(cancelled.add(cancel.run())).as("first cancel").isTrue();
      } else if (action instanceof Publish publish) {
        onPublish(publish);
      } else if (action instanceof Blame blame) {
        onBlame(items.get(blame.id()));
      }
    }
    line.stream()
        .filter(item -> item.build != null && !item.build.onto().equals(baseOf(item)))
        .forEach(QueueModel::forgetBuild);
    for (Check check : running.values()) {
      boolean counts = items.get(check.id()).commit == commits.get(check.commit());
      assertThat(cancelled.contains(check.run())).as("%s is cancelled", check).isEqualTo(!counts);
    }
  }

  /** The commit of the nearest item ahead that is not failing; null if that has none yet. */
  private String baseOf(Item item) {
    String base = tip;
    for (Item ahead : line.subList(0, Math.max(0, line.indexOf(item)))) {
      if (ahead.build == null || !ahead.build.onto().equals(base)) {
        return null;
      }
      Commit commit = ahead.commit;
      if (!ahead.isUnfit && (commit == null || commit.hasPassed || commit.failures == 0)) {
        base = commit == null ? null : commit.id;
      }
    }
    return base;
  }

  private void onBuild(Build build) {
    Item item = items.get(build.id());
    assertThat(item.isQueued).isTrue();
    if (item.lands && !line.contains(item)) {
      line.add(item);
    }
    assertThat(line.indexOf(item)).as("place in the window").isLessThan(planner.window());
    assertThat(build.onto()).as("base of %s", item.id).isEqualTo(baseOf(item));
    forgetBuild(item);
    item.build = build;
    within(10, () -> endBuild(item, build));
  }

  private void endBuild(Item item, Build build) {
    Commit onto = commits.get(build.onto());
    boolean conflicts = item.fault == Fault.CONFLICTS_WITH_RIVAL && onto.work.contains(item.rival);
    Commit commit = conflicts ? null : commit(onto, item.id);
    boolean needsNoCheck = commit != null && isSound(commit) && random.nextInt(20) == 0;
    if (build.equals(item.build) && item.commit == null && !item.isUnfit) {
      item.commit = commit;
      item.isUnfit = conflicts;
    }
    if (needsNoCheck) {
      commit.hasPassed = true;
    }
    tell(new Built(item.id, onto.id, conflicts ? null : commit.id, needsNoCheck));
  }

  private void onCheck(Check check) {
    Item item = items.get(check.id());
    Commit commit = commits.get(check.commit());
    assertThat(commit).isSameAs(item.commit);
    assertThat(line.indexOf(item)).as("place in the window").isLessThan(planner.window());
    assertThat(running.values()).as("checks beside %s", check).noneMatch(Check::isRetry);
    assertThat(check.isRetry()).isEqualTo(commit.failures > 0);
    if (check.isRetry()) {
      assertIsHead(item);
      assertThat(running).as("checks beside a retry").isEmpty();
    }
    assertThat(running.put(check.run(), check)).isNull();
    assertThat(running).hasSizeLessThanOrEqualTo(slots);
    within(200, () -> endCheck(check, item, commit));
  }

  /** A check that was cancelled may end either way. A flaky one passes by its last retry. */
  private void endCheck(Check check, Item item, Commit commit) {
    running.remove(check.run());
    if (cancelled.contains(check.run())) {
      tell(new Checked(check.run(), random.nextBoolean()));
      return;
    }
    boolean flakes = item.fault == Fault.FLAKY && commit.failures < retries && random.nextBoolean();
    commit.hasPassed = isSound(commit) && !flakes;
    commit.failures += commit.hasPassed ? 0 : 1;
    tell(new Checked(check.run(), commit.hasPassed));
  }

  private void onPublish(Publish publish) {
    Item item = items.get(publish.id());
    Commit commit = commits.get(publish.commit());
    assertIsHead(item);
    assertThat(commit).isSameAs(item.commit);
    assertThat(commit.hasPassed).as("%s has passed", publish).isTrue();
    within(10, () -> endPublish(item, commit));
  }

  private void endPublish(Item item, Commit commit) {
    if (item.commit != commit) {
      return;
    }
    if (!item.lands) {
      leave(item, End.SENT_TO_REVIEW);
      tell(new Removed(item.id));
    } else if (!commit.parent.equals(target.id)) {
      lookAtTarget();
      outdate(item);
    } else if (random.nextInt(10) == 0) {
      // The person's edits are in the way for a while.
      leave(item, null);
      tell(new Removed(item.id));
      within(500, () -> add(item));
    } else {
      assertThat(isSound(commit)).as("the target is green").isTrue();
      target = commit;
      tip = commit.id;
      leave(item, End.LANDED);
      tell(new Landed(item.id));
    }
  }

  private void onBlame(Item item) {
    assertIsHead(item);
    if (!item.isUnfit) {
      assertThat(item.commit.failures).as("failures of %s", item.id).isEqualTo(retries + 1);
      assertThat(isSound(item.commit)).as("%s is innocent", item.id).isFalse();
    }
    leave(item, End.BLAMED);
  }

  private void assertIsHead(Item item) {
    assertThat(item.isQueued).isTrue();
    if (item.lands) {
      assertThat(line.indexOf(item)).as("place of %s", item.id).isZero();
      assertThat(item.build.onto()).as("base of %s", item.id).isEqualTo(tip);
    }
  }

  private boolean isSound(Commit commit) {
    return commit.work.stream()
        .filter(items::containsKey)
        .map(items::get)
        .noneMatch(
            item ->
                item.fault == Fault.BROKEN
                    || (item.fault == Fault.FAILS_WITH_RIVAL && commit.work.contains(item.rival)));
  }

  private void add(Item item) {
    item.isQueued = true;
    tell(new Added(item.id, item.lands));
  }

  private void withdraw(Item item) {
    if (item.isQueued) {
      leave(item, End.WITHDRAWN);
    }
    tell(new Removed(item.id));
  }

  private void outdate(Item item) {
    forgetBuild(item);
    tell(new Outdated(item.id));
  }

  private void leave(Item item, End end) {
    assertThat(item.end).as("earlier end of %s", item.id).isNull();
    item.end = end;
    item.isQueued = false;
    line.remove(item);
    forgetBuild(item);
  }

  private static void forgetBuild(Item item) {
    item.build = null;
    item.commit = null;
    item.isUnfit = false;
  }

  private void commitFromOutside() {
    target = commit(target, "outside");
    within(100, this::lookAtTarget);
  }

  private void lookAtTarget() {
    tip = target.id;
    tell(new TargetMoved(tip));
  }

  private Commit commit(Commit parent, String work) {
    Commit commit = new Commit();
    commit.id = "c" + commits.size();
    commit.work.add(work);
    if (parent != null) {
      commit.parent = parent.id;
      commit.work.addAll(parent.work);
    }
    commits.put(commit.id, commit);
    return commit;
  }

  private void sometimes(int time, Runnable action) {
    if (random.nextInt(8) == 0) {
      within(time, action);
    }
  }

  private void within(int time, Runnable action) {
    steps.add(new Step(now + random.nextInt(time), stepCount++, action));
  }
}
