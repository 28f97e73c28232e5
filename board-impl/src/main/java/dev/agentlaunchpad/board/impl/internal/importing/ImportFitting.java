package dev.agentlaunchpad.board.impl.internal.importing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.agentlaunchpad.board.PlanShape;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.TaskLink;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.WaitGraph;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Fits a file's tasks to a board, so that none that is added waits for what cannot come. */
final class ImportFitting {
  /** Below this width, a second job gains little. */
  private static final double CHAIN_WIDTH = 1.5;

  private final ImportDraft draft;
  private final Ledger ledger;
  private final Omissions omissions = new Omissions();
  private final Map<String, ImportedTask> fresh = new LinkedHashMap<>();
  private final String prefix;

  /** From an id in the file to the id on the board. */
  private final UnaryOperator<String> ids;

  private final Set<String> abandoned;

  ImportFitting(ImportDraft draft, Ledger ledger) {
    this.draft = draft;
    this.ledger = ledger;
    this.prefix = prefix(draft, ledger);
    this.ids =
        draft.format == Format.GITHUB && prefix.isEmpty()
            ? GitHubReader.idsOn(ledger, draft)
            : prefix::concat;
    this.abandoned = draft.abandoned.stream().map(ids).collect(toSet());
  }

  ImportPlan plan() {
    List<String> present = new ArrayList<>();
    List<TaskSpec> unfinished = new ArrayList<>();
    for (ImportedTask original : draft.tasks.values()) {
      String id = ids.apply(original.id());
      TaskRecord there = ledger.stored(id);
      if (there == null) {
        fresh.put(
            id,
            prefix.isEmpty() && draft.format != Format.GITHUB
                ? original
                : original.with(TaskLink.renamed(original.spec(), ids).id(id).build()));
        continue;
      }
      present.add(id);
      if (!there.status().isFinal()) {
        unfinished.add(there.spec());
      }
      if (!there.spec().title().equals(original.spec().title())) {
        omissions.add("Tasks whose id belongs to a task with another title on the board", id);
      } else if (original.isFinished() && !there.status().isFinal()) {
        omissions.add(
            "That the file has these as finished, since they are on the board already", id);
      }
    }
    if (!prefix.isEmpty() && !fresh.isEmpty()) {
      omissions.add(
          "Another plan on the board has the same ids, so these start with \"" + prefix + "\".");
    }
    fresh.replaceAll((id, task) -> withKnownLinks(task));
    Set<WaitGraph.Link> implied = new HashSet<>();
    draft.implied.forEach(
        link ->
            implied.add(
                new WaitGraph.Link(
                    ids.apply(link.holder()), link.kind(), ids.apply(link.target()))));
    new CycleBreaker(
            fresh,
            implied,
            ledger,
            omissions,
            /* refusesDeadlock= */ draft.format == Format.TASKBOARD)
        .run();
    noteTasksNoLongerInTheFile();
    addUnfinished(unfinished);
    PlanShape shape = WaitGraph.shapeOf(unfinished);
    List<String> hints = new ArrayList<>(draft.hints);
    if (shape.longestChain().size() > 1 && shape.width() < CHAIN_WIDTH) {
      hints.add(
          0,
          "That is a chain, or nearly, so more jobs gain little. In place of `import`, `taskboard plan FILE` has an agent find what can run side by side.");
    }
    List<String> leftOut =
        Stream.concat(omissions.sentences().stream(), draft.omissions.sentences().stream())
            .toList();
    return new ImportPlan(
        draft.format.word(),
        List.copyOf(fresh.values()),
        List.copyOf(present),
        leftOut,
        shape,
        fresh.isEmpty() ? List.of() : List.copyOf(hints));
  }

  /**
   * The prefix that this plan came in under before, or else the first under which its ids are free.
   */
  private static String prefix(ImportDraft draft, Ledger ledger) {
    if (draft.planName == null) {
      return "";
    }
    boolean needsNone = false;
    for (int n = 0; ; n++) {
      String prefix = n == 0 ? "" : draft.planName + (n == 1 ? "" : "-" + n) + ":";
      int taken = 0;
      int own = 0;
      for (ImportedTask task : draft.tasks.values()) {
        TaskRecord there = ledger.stored(prefix + task.id());
        if (there != null) {
          taken++;
          own += isSame(draft, task.spec(), there.spec()) ? 1 : 0;
        }
      }
      needsNone |= n == 0 && taken == 0;
      if (taken > 0 ? own * 2 >= taken : n > 0) {
        return taken == 0 && needsNone ? "" : prefix;
      }
    }
  }

  private static boolean isSame(ImportDraft draft, TaskSpec task, TaskSpec there) {
    return there.title().equals(task.title())
        && (draft.citation == null
            || requireNonNullElse(there.description(), "").contains(draft.citation));
  }

  private ImportedTask withKnownLinks(ImportedTask task) {
    // In Beads a link to an unknown issue blocks nothing.
    boolean holds = draft.format != Format.BEADS && task.status() == Status.OPEN;
    Set<String> dropped = new HashSet<>();
    List<String> missing = new ArrayList<>();
    for (String id : task.spec().dependsOn()) {
      if (abandoned.contains(id)) {
        omissions.add(
            "Dependencies on cancelled, deleted or pinned tasks", task.id() + " on " + id);
        dropped.add(id);
      } else if (isUnknown(id)) {
        omissions.add(
            "Dependencies on unknown tasks" + (holds ? ", for which these are put on hold" : ""),
            task.id() + " on " + id);
        dropped.add(id);
        missing.add(id);
      }
    }
    ImportedTask fitted = task.with(TaskLink.DEPENDS_ON.without(task.spec(), dropped::contains));
    for (TaskLink link : EnumSet.complementOf(EnumSet.of(TaskLink.DEPENDS_ON))) {
      for (String id : link.targets(task.spec())) {
        if (isUnknown(id) || (link == TaskLink.PARENT && isUnderWay(id))) {
          omissions.add(
              "A " + link.key() + " that is " + (isUnknown(id) ? "unknown" : "being worked on"),
              id + " of " + task.id());
          fitted = fitted.without(link, id);
        }
      }
    }
    return missing.isEmpty() || !holds
        ? fitted
        : fitted.heldBecause(
            "It depended on "
                + Wire.clip(String.join(", ", missing), 1000)
                + ", which the import did not find.");
  }

  private boolean isUnknown(String id) {
    return !fresh.containsKey(id) && ledger.find(id) == null;
  }

  private boolean isUnderWay(String id) {
    TaskRecord task = fresh.containsKey(id) ? null : ledger.find(id);
    return task != null && TaskRecord.isAttemptUnderWay(task.status());
  }

  private void noteTasksNoLongerInTheFile() {
    String citation = draft.citation;
    if (citation == null || draft.format != Format.MARKDOWN) {
      return;
    }
    Set<String> ids = new HashSet<>();
    draft.tasks.keySet().forEach(id -> ids.add(prefix + id));
    ledger.forEachTask(
        task -> {
          if (!task.status().isFinal()
              && !ids.contains(task.id())
              && requireNonNullElse(task.spec().description(), "").contains(citation)) {
            omissions.add(
                "Unfinished tasks from an earlier import that this file no longer gives; cancel them, or `taskboard reset` and import again",
                task.id());
          }
        });
  }

  /** Adds the new tasks that stay unfinished, and reports the headings that do not. */
  private void addUnfinished(List<TaskSpec> unfinished) {
    Map<String, List<String>> children =
        WaitGraph.childrenByParent(fresh.values().stream().map(ImportedTask::spec).toList());
    for (ImportedTask task : fresh.values()) {
      List<ImportedTask> parts =
          children.getOrDefault(task.id(), List.of()).stream()
              .map(id -> requireNonNull(fresh.get(id)))
              .toList();
      if (task.status() == Status.OPEN
          && task.spec().criteria().isEmpty()
          && !task.spec().review()
          && parts.stream().allMatch(ImportedTask::isFinished)
          && parts.stream().anyMatch(part -> part.status() == Status.SUBMITTED)) {
        omissions.add(
            "That these were open: their subtasks are finished, so the board submits them",
            task.id());
      } else if (!task.isFinished()) {
        unfinished.add(task.spec());
      }
    }
  }
}
