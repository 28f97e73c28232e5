package dev.agentlaunchpad.board.impl.internal.planning;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.TaskLink;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.internal.Checks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** New tasks given together, with their ids made and their references to each other resolved. */
final class NewTasks {
  private static final Pattern POSITION = Pattern.compile("#[1-9][0-9]{0,8}");

  private final Ledger ledger;
  private final List<TaskSpec> given;
  private final Set<String> givenIds = new HashSet<>();
  private final List<String> ids = new ArrayList<>();
  private final Map<String, TaskSpec> fresh = new LinkedHashMap<>();
  private final Set<String> generated = new HashSet<>();
  private long nextId;

  NewTasks(Ledger ledger, List<TaskSpec> given) {
    this(ledger, given, /* idsWin= */ true);
  }

  /** Tasks whose dependencies are positions in their batch, and whose other links are ids. */
  static NewTasks amongThemselves(Ledger ledger, List<TaskSpec> given) {
    return new NewTasks(ledger, given, /* idsWin= */ false);
  }

  private NewTasks(Ledger ledger, List<TaskSpec> given, boolean idsWin) {
    this.ledger = ledger;
    this.given = given;
    this.nextId = ledger.meta().nextId();
    given.stream().map(TaskSpec::id).filter(Objects::nonNull).forEach(givenIds::add);
    Map<String, String> byDedupeKey = new HashMap<>();
    for (TaskSpec spec : given) {
      String key = spec.dedupeKey();
      ids.add(
          key == null
              ? newId(spec)
              : byDedupeKey.computeIfAbsent(key, unused -> firstWithKey(key, spec)));
    }
    Set<String> resolved = new HashSet<>();
    for (int i = 0; i < given.size(); i++) {
      String id = ids.get(i);
      TaskSpec asked = given.get(i);
      TaskSpec.Builder linked =
          idsWin
              ? TaskLink.renamed(TaskLink.withListsSplit(asked, this::isTask), this::resolve)
              : asked.toBuilder()
                  .dependsOn(asked.dependsOn().stream().map(this::atPosition).toList());
      TaskSpec spec = linked.id(requireNonNullElse(asked.id(), id)).build();
      if (fresh.containsKey(id) && resolved.add(id)) {
        fresh.put(id, spec);
      } else if (!spec.equals(definitionOf(id))) {
        throw BoardException.naming(
            ErrorCode.CONFLICT,
            "The ",
            new BoardException.Parameter("dedupe_key"),
            " \"%s\" belongs to \"%s\", which has other content. Use a new key, or update that task."
                .formatted(spec.dedupeKey(), id));
      }
    }
  }

  /** The id of each task given, in order. */
  List<String> ids() {
    return ids;
  }

  /** The tasks that are not on the board yet, by id. */
  Map<String, TaskSpec> fresh() {
    return fresh;
  }

  boolean isGenerated(String id) {
    return generated.contains(id);
  }

  long nextId() {
    return nextId;
  }

  /** The definition in this batch, or else on the board. */
  @Nullable TaskSpec definitionOf(String id) {
    TaskSpec spec = fresh.get(id);
    TaskRecord task = spec == null ? ledger.find(id) : null;
    return task == null ? spec : task.spec();
  }

  private String firstWithKey(String key, TaskSpec spec) {
    TaskRecord first = ledger.storedTasks(Index.DEDUPE.under(key)).first();
    return first != null ? first.id() : newId(spec);
  }

  private String newId(TaskSpec spec) {
    String id = spec.id();
    if (id == null) {
      do {
        id = "T" + nextId++;
      } while (givenIds.contains(id) || ledger.stored(id) != null);
      generated.add(id);
    } else if (fresh.containsKey(id)) {
      throw Checks.invalid(
          "The id \"" + id + "\" is given twice; make each unique, or leave ids out.");
    } else if (ledger.stored(id) != null) {
      String whose = ledger.find(id) == null ? "a task that left the tasks file" : "another task";
      throw new BoardException(
          ErrorCode.CONFLICT,
          "The id \"%s\" belongs to %s. Choose another, or leave it out to have one made."
              .formatted(id, whose));
    }
    fresh.put(id, spec);
    return id;
  }

  /** A task that really has an id such as "#1" wins over the position. */
  private String resolve(String reference) {
    return POSITION.matcher(reference).matches() && definitionOf(reference) == null
        ? atPosition(reference)
        : reference;
  }

  private boolean isTask(String reference) {
    return definitionOf(resolve(reference)) != null;
  }

  private String atPosition(String reference) {
    int position = Integer.parseInt(reference.substring(1));
    return position <= given.size() ? ids.get(position - 1) : reference;
  }
}
