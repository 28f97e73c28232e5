package dev.agentlaunchpad.board.impl.internal.snapshot;

import dev.agentlaunchpad.board.impl.internal.model.TaskLink;
import dev.agentlaunchpad.board.impl.internal.snapshot.LogicalState.Entry;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.TaskField;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Says how a board differs from a snapshot. Tasks with generated ids are paired by likeness. */
public final class Differences {
  private static final int VALUE_CHARACTERS = 200;

  private final LogicalState board;
  private final LogicalState snapshot;
  private final Map<String, Entry> partners = new HashMap<>();
  private final Map<String, String> boardIds = new HashMap<>();
  private final List<String> sentences = new ArrayList<>();

  private Differences(LogicalState board, LogicalState snapshot) {
    this.board = board;
    this.snapshot = snapshot;
  }

  /** A sentence for each difference; none exactly if the digests agree. */
  public static List<String> between(LogicalState board, LogicalState snapshot) {
    return board.digest().equals(snapshot.digest())
        ? List.of()
        : new Differences(board, snapshot).list();
  }

  private List<String> list() {
    pairBy((state, task) -> task.generated() ? null : task.id());
    pairBy((state, task) -> task.generated() ? state.name(task) : null);
    pairBy((state, task) -> task.generated() ? List.of(task.id(), title(task)) : null);
    pairBy((state, task) -> task.generated() ? state.content(task) : null);
    pairBy((state, task) -> task.generated() ? title(task) : null);
    pairBy((state, task) -> task.id());
    for (Entry task : board.tasks()) {
      Entry partner = partners.get(task.id());
      if (partner == null) {
        sentences.add(name(task) + " is on the board but not in the snapshot.");
      } else {
        compare(
            name(task),
            describe(board, task, id -> id),
            describe(snapshot, partner, this::onBoard));
      }
    }
    for (Entry task : snapshot.tasks()) {
      if (!boardIds.containsKey(task.id())) {
        sentences.add(name(task) + " is in the snapshot but not on the board.");
      }
    }
    compare("The board", Map.of("gates", board.gates()), Map.of("gates", snapshot.gates()));
    Set<String> agents = new TreeSet<>(board.cards().keySet());
    agents.addAll(snapshot.cards().keySet());
    for (String agent : agents) {
      compare("Agent " + Json.compact(agent), card(board, agent), card(snapshot, agent));
    }
    return sentences.isEmpty() ? List.of("The references between tasks differ.") : sentences;
  }

  /** Pairs the tasks that have no partner yet and the same key. */
  private void pairBy(BiFunction<LogicalState, Entry, @Nullable Object> key) {
    Map<Object, Deque<Entry>> waiting = new HashMap<>();
    for (Entry task : snapshot.tasks()) {
      Object value = boardIds.containsKey(task.id()) ? null : key.apply(snapshot, task);
      if (value != null) {
        waiting.computeIfAbsent(value, unused -> new ArrayDeque<>(1)).add(task);
      }
    }
    for (Entry task : board.tasks()) {
      Deque<Entry> alike =
          partners.containsKey(task.id()) ? null : waiting.get(key.apply(board, task));
      if (alike != null && !alike.isEmpty()) {
        boardIds.put(alike.element().id(), task.id());
        partners.put(task.id(), alike.remove());
      }
    }
  }

  private String onBoard(String snapshotId) {
    return boardIds.getOrDefault(
        snapshotId,
        snapshot.isGenerated(snapshotId) ? snapshotId + " of the snapshot" : snapshotId);
  }

  private static Map<String, ?> describe(
      LogicalState state, Entry task, UnaryOperator<String> ids) {
    Map<String, Object> facts = new HashMap<>(task.facts());
    facts.putIfAbsent("priority", TaskField.DEFAULT_PRIORITY);
    facts.putIfAbsent("reward_shares", TaskField.DEFAULT_SHARES);
    facts.putIfAbsent("attempts", 0);
    facts.put("id", task.generated() ? "generated" : "given");
    facts.put("depends_on", task.targets(TaskLink.DEPENDS_ON).stream().map(ids).sorted().toList());
    facts.put("comments", state.commentsOn(task));
    task.links()
        .forEach(
            (link, targets) -> {
              String id = targets.get(0);
              boolean gone = !state.isGenerated(id) && state.givenId(id).isEmpty();
              facts.putIfAbsent(link.key(), gone ? "a task that is gone" : ids.apply(id));
            });
    return facts;
  }

  private static Map<String, ?> card(LogicalState state, String agent) {
    return Map.of("capabilities", state.cards().getOrDefault(agent, List.of()));
  }

  private void compare(String subject, Map<String, ?> here, Map<String, ?> there) {
    Set<String> keys = new TreeSet<>(here.keySet());
    keys.addAll(there.keySet());
    for (String key : keys) {
      String mine = show(here.get(key));
      String theirs = show(there.get(key));
      if (!mine.equals(theirs)) {
        int from = startOfDifference(mine, theirs);
        sentences.add(
            subject
                + ": "
                + key
                + " is "
                + excerpt(mine, from)
                + " on the board and "
                + excerpt(theirs, from)
                + " in the snapshot.");
      }
    }
  }

  /** Zero, unless the first difference lies too far in to be seen from there. */
  private static int startOfDifference(String a, String b) {
    int same = Arrays.mismatch(a.toCharArray(), b.toCharArray());
    return same < VALUE_CHARACTERS / 2 ? 0 : a.offsetByCodePoints(same, -20);
  }

  private static String excerpt(String text, int from) {
    return (from == 0 ? "" : "…") + Wire.clip(text.substring(from), VALUE_CHARACTERS);
  }

  private static String show(@Nullable Object value) {
    return value == null ? "absent" : Json.compact(value);
  }

  private static String title(Entry task) {
    return String.valueOf(task.facts().get("title"));
  }

  private static String name(Entry task) {
    String title = task.generated() ? " (" + Json.compact(Wire.clip(title(task), 60)) + ")" : "";
    return "Task " + Json.compact(task.id()) + title;
  }
}
