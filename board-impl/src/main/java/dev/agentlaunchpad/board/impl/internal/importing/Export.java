package dev.agentlaunchpad.board.impl.internal.importing;

import com.squareup.moshi.JsonWriter;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.json.IoFailures;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.TaskLink;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.WaitGraph;
import dev.agentlaunchpad.board.internal.TaskField;
import dev.agentlaunchpad.board.internal.Wire;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import okio.BufferedSink;
import okio.Okio;

/** A board's plan as a tasks file, without whatever would draw a warning when it is read. */
public final class Export {
  private final Map<String, TaskSpec> specs = new LinkedHashMap<>();
  private final Omissions omissions = new Omissions();

  public Export(Ledger ledger, boolean unfinishedOnly) {
    List<TaskRecord> tasks = new ArrayList<>();
    Set<String> submitted = new HashSet<>();
    ledger.forEachTask(
        task -> {
          if (!(unfinishedOnly && task.status().isFinal())) {
            tasks.add(task);
          } else if (task.status() == Status.SUBMITTED) {
            submitted.add(task.id());
          }
        });
    tasks.sort(Comparator.comparing(task -> task.origin().afterEvent()));
    tasks.forEach(task -> specs.put(task.id(), task.spec()));
    Set<String> dedupeKeys = new HashSet<>();
    for (TaskRecord task : tasks) {
      if (task.status().isFinal() || task.status() == Status.BLOCKED) {
        omissions.add(
            "A tasks file has no state, so these "
                + Wire.word(task.status())
                + " tasks are open in it",
            task.id());
      }
      TaskSpec.Builder spec = withKeptLinks(task.spec(), submitted).toBuilder();
      if (task.spec().rewardShares() == 0) {
        spec.rewardShares(TaskField.DEFAULT_SHARES);
        omissions.add("Tasks without shares, which get the default", task.id());
      }
      if (task.spec().dedupeKey() != null && !dedupeKeys.add(task.spec().dedupeKey())) {
        spec.dedupeKey(null);
        omissions.add("Left out, a dedupe_key that an earlier task has", task.id());
      }
      specs.put(task.id(), spec.build());
    }
    openCycles();
  }

  private TaskSpec withKeptLinks(TaskSpec spec, Set<String> submitted) {
    TaskSpec kept = spec;
    for (TaskLink link : TaskLink.values()) {
      for (String id : link.targets(spec)) {
        if (!specs.containsKey(id) && !submitted.contains(id)) {
          omissions.add("Left out, links to cancelled or missing tasks", spec.id() + " to " + id);
        }
      }
      kept = link.without(kept, id -> !specs.containsKey(id));
    }
    return kept;
  }

  /** A tasks file can put a cycle on the board. */
  private void openCycles() {
    List<List<WaitGraph.Link>> cycles;
    do {
      cycles = WaitGraph.of(specs).linksOfCycles(specs.keySet());
      for (List<WaitGraph.Link> cycle : cycles) {
        WaitGraph.Link link = cycle.get(cycle.size() - 1);
        specs.computeIfPresent(
            link.holder(), (id, spec) -> link.kind().without(spec, link.target()::equals));
        omissions.add("Left out, links that close a cycle", link.holder() + " to " + link.target());
      }
    } while (!cycles.isEmpty());
  }

  /** Leaves the stream open, and returns what the file does not carry over. */
  public List<String> writeTo(OutputStream out) {
    try {
      BufferedSink sink = Okio.buffer(Okio.sink(out));
      JsonWriter json = JsonWriter.of(sink);
      json.setIndent("  ");
      json.beginObject().name("tasks").beginArray();
      for (TaskSpec spec : specs.values()) {
        json.jsonValue(spec.toFields());
      }
      json.endArray().endObject();
      sink.writeUtf8("\n").flush();
    } catch (IOException e) {
      throw new BoardException(
          ErrorCode.STORAGE_ERROR,
          "The plan could not be written: " + IoFailures.cause(e) + ".",
          e);
    }
    return omissions.sentences();
  }
}
