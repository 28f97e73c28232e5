package dev.agentlaunchpad.board.runner.internal.queue;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what the merge queue does next: an event in, actions out. It knows no git, no process and
 * no time. The rules are Zuul's:
 *
 * <ol>
 *   <li>Each item is built on the nearest one ahead that is not failing, and lands in order as the
 *       very commit that was checked.
 *   <li>When that one fails or goes, or the target moves, the item is cancelled and built again.
 *   <li>Only the head is blamed, and a failed check first runs again with no other beside it.
 *   <li>The window of items that are worked on halves at a failure and grows by one at a landing.
 * </ol>
 *
 * <p>An item that only needs a check before its review is built on the target, and takes a slot
 * that the others leave free.
 */
final class QueuePlanner {
  sealed interface Event {}

  record Added(String id, boolean lands) implements Event {}

  /** It has left its gate, or has stepped aside. */
  record Removed(String id) implements Event {}

  /** The work has changed, and has to be built again. */
  record Outdated(String id) implements Event {}

  record TargetMoved(String tip) implements Event {}

  /**
   * The answer to {@link Build}.
   *
   * @param commit null if it cannot land there, as for a conflict
   * @param hasPassed whether that commit needs no check
   */
  record Built(String id, String onto, @Nullable String commit, boolean hasPassed)
      implements Event {}

  /** A check has ended, and its slot is free. This also follows a {@link Cancel}. */
  record Checked(int run, boolean hasPassed) implements Event {}

  /** The target has moved to the commit of the head, or beyond it. */
  record Landed(String id) implements Event {}

  sealed interface Action {}

  record Build(String id, String onto) implements Action {}

  record Check(int run, String id, String commit, boolean isRetry) implements Action {}

  record Cancel(int run) implements Action {}

  /** Lands an item, or passes it on to its review. It stays until an event says what came of it. */
  record Publish(String id, String commit) implements Action {}

  /** Ends an item that has failed or cannot be built, and has now left the queue. */
  record Blame(String id) implements Action {}

  enum Stage {
    WAITING,
    BUILDING,
    BUILT,
    CHECKING,
    PASSED,
    PUBLISHING,
    FAILED,
    RETRYING,
    UNFIT
  }

  private static final class Item {
    final String id;
    final boolean lands;
    Stage stage = Stage.WAITING;
    String onto = "";
    String commit = "";
    int run;
    int failures;
    boolean hasNarrowedWindow;

    Item(String id, boolean lands) {
      this.id = id;
      this.lands = lands;
    }

    boolean isFailing() {
      return stage == Stage.FAILED || stage == Stage.RETRYING || stage == Stage.UNFIT;
    }
  }

  private final int slots;
  private final int retries;
  private final Comparator<String> order;
  private final Map<String, Item> items = new LinkedHashMap<>();

  /** The items to land that have taken their place, the head first. */
  private final List<Item> line = new ArrayList<>();

  private final Set<Integer> running = new HashSet<>();
  private final List<Action> actions = new ArrayList<>();
  private String tip;
  private int window;
  private int runs;
  private int soloRun;

  /** The order says which of the items that wait takes the next place. */
  QueuePlanner(String tip, int slots, int retries, Comparator<String> order) {
    this.tip = tip;
    this.slots = slots;
    this.window = slots;
    this.retries = retries;
    this.order = order;
  }

  List<Action> on(Event event) {
    apply(event);
    planLine();
    planChecksBeforeReview();
    startChecks();
    List<Action> planned = List.copyOf(actions);
    actions.clear();
    return planned;
  }

  /** Whether nothing has happened since that makes this build needless. */
  boolean wants(Build build) {
    return item(build.id())
        .filter(item -> item.stage == Stage.BUILDING && item.onto.equals(build.onto()))
        .isPresent();
  }

  /** The head of the line, which is to land, and those right behind it that have passed too. */
  List<String> passedInARow() {
    return line.stream()
        .takeWhile(item -> item.stage == Stage.PUBLISHING || item.stage == Stage.PASSED)
        .map(item -> item.id)
        .toList();
  }

  String tip() {
    return tip;
  }

  int window() {
    return window;
  }

  boolean isChecking() {
    return !running.isEmpty();
  }

  /** Each item's stage, the head first. */
  Map<String, Stage> stages() {
    Map<String, Stage> stages = new LinkedHashMap<>();
    Stream.concat(line.stream(), items.values().stream())
        .forEach(item -> stages.putIfAbsent(item.id, item.stage));
    return stages;
  }

  private void apply(Event event) {
    if (event instanceof Added added) {
      items.putIfAbsent(added.id(), new Item(added.id(), added.lands()));
    } else if (event instanceof Removed removed) {
      item(removed.id()).ifPresent(this::remove);
    } else if (event instanceof Outdated outdated) {
      item(outdated.id()).ifPresent(this::reset);
    } else if (event instanceof TargetMoved moved) {
      tip = moved.tip();
    } else if (event instanceof Built built) {
      if (wants(new Build(built.id(), built.onto()))) {
        takeBuild(item(built.id()).orElseThrow(), built);
      }
    } else if (event instanceof Checked checked) {
      running.remove(checked.run());
      items.values().stream()
          .filter(item -> item.run == checked.run())
          .forEach(item -> takeResult(item, checked.hasPassed()));
    } else if (event instanceof Landed landed) {
      Item item = item(landed.id()).orElseThrow();
      tip = item.commit;
      window = Math.min(slots, window + 1);
      remove(item);
    }
  }

  private static void takeBuild(Item item, Built built) {
    item.commit = requireNonNullElse(built.commit(), "");
    item.stage =
        built.commit() == null ? Stage.UNFIT : built.hasPassed() ? Stage.PASSED : Stage.BUILT;
  }

  private static void takeResult(Item item, boolean hasPassed) {
    item.run = 0;
    item.stage = hasPassed ? Stage.PASSED : Stage.FAILED;
    item.failures += hasPassed ? 0 : 1;
  }

  private void planLine() {
    while (!line.isEmpty() && line.get(0).onto.equals(tip) && conclude(line.get(0))) {
      // The next item is the head now.
    }
    String base = tip;
    for (int place = 0; place < line.size() || (base != null && admitNext(place)); place++) {
      Item item = line.get(place);
      if (!item.onto.equals(base)) {
        reset(item);
      }
      if (item.stage == Stage.WAITING && base != null && place < window) {
        build(item, base);
      }
      if (!item.isFailing()) {
        // Nothing can be built on an item that has no commit yet.
        base = item.commit.isEmpty() ? null : item.commit;
      }
    }
  }

  private boolean admitNext(int place) {
    return place < window
        && items.values().stream()
            .filter(item -> item.lands && !line.contains(item))
            .min(Comparator.comparing(item -> item.id, order))
            .map(line::add)
            .orElse(false);
  }

  private void planChecksBeforeReview() {
    int room = slots;
    for (Item item : List.copyOf(items.values())) {
      if (!item.lands && !conclude(item) && room-- > 0 && item.stage == Stage.WAITING) {
        build(item, tip);
      }
    }
  }

  /** Acts on the result of an item that has none ahead of it, and tells whether it has left. */
  private boolean conclude(Item item) {
    if (item.stage == Stage.PASSED) {
      item.stage = Stage.PUBLISHING;
      actions.add(new Publish(item.id, item.commit));
    }
    if (item.stage == Stage.FAILED && item.lands && !item.hasNarrowedWindow) {
      item.hasNarrowedWindow = true;
      window = Math.max(1, window / 2);
    }
    if (item.stage == Stage.UNFIT || (item.stage == Stage.FAILED && item.failures > retries)) {
      remove(item);
      actions.add(new Blame(item.id));
      return true;
    }
    return false;
  }

  private void startChecks() {
    List<Item> beforeReview = items.values().stream().filter(item -> !item.lands).toList();
    Optional<Item> toRetry =
        Stream.concat(line.stream().limit(1), beforeReview.stream())
            .filter(item -> item.stage == Stage.FAILED)
            .findFirst();
    // The checks under way may end: what they find still counts if the failure is real.
    if (toRetry.isPresent() && running.isEmpty()) {
      soloRun = check(toRetry.get(), Stage.RETRYING);
    }
    if (toRetry.isEmpty() && !running.contains(soloRun)) {
      Stream.concat(line.stream().limit(window), beforeReview.stream())
          .filter(item -> item.stage == Stage.BUILT)
          .limit(slots - running.size())
          .toList()
          .forEach(item -> check(item, Stage.CHECKING));
    }
  }

  private void build(Item item, String onto) {
    item.stage = Stage.BUILDING;
    item.onto = onto;
    actions.add(new Build(item.id, onto));
  }

  private int check(Item item, Stage stage) {
    item.stage = stage;
    item.run = ++runs;
    running.add(item.run);
    actions.add(new Check(item.run, item.id, item.commit, stage == Stage.RETRYING));
    return item.run;
  }

  private void reset(Item item) {
    if (item.run != 0) {
      actions.add(new Cancel(item.run));
    }
    item.stage = Stage.WAITING;
    item.onto = "";
    item.commit = "";
    item.run = 0;
    item.failures = 0;
  }

  private void remove(Item item) {
    reset(item);
    items.remove(item.id);
    line.remove(item);
  }

  private Optional<Item> item(String id) {
    return Optional.ofNullable(items.get(id));
  }
}
