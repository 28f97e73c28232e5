package dev.agentlaunchpad.board.impl.internal.snapshot;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.model.AgentRecord;
import dev.agentlaunchpad.board.impl.internal.model.EventRecord;
import dev.agentlaunchpad.board.impl.internal.model.MetaRecord;
import dev.agentlaunchpad.board.impl.internal.model.Origin;
import dev.agentlaunchpad.board.impl.internal.model.Stored;
import dev.agentlaunchpad.board.impl.internal.model.TaskLink;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Attempts;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * A board without its times, its history and its generated ids. Records may be added in any order.
 * Events other than comments count for nothing, so they need not be added.
 */
public final class LogicalState {
  private final Instant now;
  private final boolean keepsFacts;
  private final Map<String, Entry> tasks = new LinkedHashMap<>();
  private final Map<String, List<EventRecord>> comments = new HashMap<>();
  private final Map<String, List<String>> cards = new TreeMap<>();
  private Map<String, ShapeNames.Node> nodes = Map.of();
  private List<String> gates = List.of();
  private @Nullable String digest;

  /** One visible task; {@code facts} is empty unless they are kept for a diff. */
  record Entry(
      String id,
      boolean generated,
      long afterEvent,
      ByteString hash,
      Map<String, Object> facts,
      Map<TaskLink, List<String>> links) {
    List<String> targets(TaskLink link) {
      return links.getOrDefault(link, List.of());
    }
  }

  private LogicalState(Instant now, boolean keepsFacts) {
    this.now = now;
    this.keepsFacts = keepsFacts;
  }

  /** Keeps only a hash of each task. */
  public static LogicalState forDigest(Instant now) {
    return new LogicalState(now, /* keepsFacts= */ false);
  }

  /** Keeps enough to say what differs. */
  public static LogicalState forDiff(Instant now) {
    return new LogicalState(now, /* keepsFacts= */ true);
  }

  public void add(Stored record) {
    if (record instanceof TaskRecord task && !task.isHidden()) {
      Map<String, Object> facts = LogicalTask.facts(Attempts.afterExpiry(task, now));

      tasks.put(
          task.id(),
          new Entry(
              task.id(),
              task.origin().source() == Origin.Source.GENERATED,
              task.origin().afterEvent(),
              new Hash().add(Json.compact(facts)).finish(),
              keepsFacts ? facts : Map.of(),
              linksOf(task.spec())));
    } else if (record instanceof MetaRecord meta) {
      gates = Wire.words(meta.gates());
    } else if (record instanceof AgentRecord agent && !agent.capabilities().isEmpty()) {
      cards.put(agent.id(), agent.capabilities());
    } else if (record instanceof EventRecord event
        && event.type() == EventType.COMMENTED
        && event.taskId() != null) {
      comments.computeIfAbsent(event.taskId(), id -> new ArrayList<>()).add(event);
    }
  }

  /** The SHA-256, in hexadecimal. Ask once every record has been added. */
  public String digest() {
    if (digest == null) {
      digest = nameAndHash();
    }
    return digest;
  }

  private String nameAndHash() {
    nodes = linkedNodes();
    ShapeNames.settle(List.copyOf(nodes.values()));
    List<ByteString> names = tasks.values().stream().map(this::name).toList();
    Hash whole = new Hash().addSorted(names).add(Json.compact(cards));
    return (gates.isEmpty() ? whole : whole.add(Json.compact(gates))).finish().hex();
  }

  /** Only the ends of references to generated ids need names from the graph. */
  private Map<String, ShapeNames.Node> linkedNodes() {
    Map<String, ShapeNames.Node> linked = new HashMap<>();
    Function<String, ShapeNames.Node> create =
        id -> new ShapeNames.Node(content(requireNonNull(tasks.get(id))));
    for (Entry task : tasks.values()) {
      task.links.forEach(
          (link, targets) -> {
            for (String target : targets) {
              if (isGenerated(target)) {
                linked
                    .computeIfAbsent(task.id, create)
                    .link(link.mark(), linked.computeIfAbsent(target, create));
              }
            }
          });
    }
    return linked;
  }

  /** What stands for a task in the digest, once that has been worked out. */
  ByteString name(Entry task) {
    ShapeNames.Node node = nodes.get(task.id);
    return node == null ? content(task) : node.name();
  }

  /** The hash of all that is known of a task without following a reference to a generated id. */
  ByteString content(Entry task) {
    List<String> given =
        task.targets(TaskLink.DEPENDS_ON).stream().filter(id -> !isGenerated(id)).sorted().toList();
    List<String> answered = task.targets(TaskLink.REPLY_TO).stream().map(this::givenId).toList();
    List<Object> rest =
        new ArrayList<>(List.of(task.generated ? "" : task.id, given, answered, commentsOn(task)));
    // Links that came after format 1 count only where they are set, so older digests stay the same.
    task.links.forEach(
        (link, targets) -> {
          if (link.compareTo(TaskLink.REPLY_TO) > 0) {
            rest.add(Map.of(link.key(), targets.stream().map(this::givenId).toList()));
          }
        });
    return new Hash().add(task.hash).add(Json.compact(rest)).finish();
  }

  /**
   * A link's target, or nothing if that is generated. It may also be deleted, and with it the
   * knowledge of who made its id.
   */
  String givenId(String id) {
    return isGenerated(id) || !tasks.containsKey(id) ? "" : id;
  }

  /** Author and text of each. Their order is history. */
  List<?> commentsOn(Entry task) {
    return LogicalTask.sorted(
        comments.getOrDefault(task.id, List.of()).stream()
            .filter(comment -> comment.sequence() > task.afterEvent)
            .map(
                comment ->
                    List.of(
                        requireNonNullElse(comment.actor(), ""),
                        requireNonNullElse(comment.text(), "")))
            .toList());
  }

  boolean isGenerated(String id) {
    Entry task = tasks.get(id);
    return task != null && task.generated;
  }

  Collection<Entry> tasks() {
    return tasks.values();
  }

  Map<String, List<String>> cards() {
    return cards;
  }

  private static Map<TaskLink, List<String>> linksOf(TaskSpec spec) {
    Map<TaskLink, List<String>> links = new EnumMap<>(TaskLink.class);
    for (TaskLink link : TaskLink.values()) {
      if (!link.targets(spec).isEmpty()) {
        links.put(link, link.targets(spec));
      }
    }
    return links.isEmpty() ? Map.of() : links;
  }

  List<String> gates() {
    return gates;
  }
}
