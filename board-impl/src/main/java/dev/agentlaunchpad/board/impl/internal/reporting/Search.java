package dev.agentlaunchpad.board.impl.internal.reporting;

import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.ledger.Pages;
import dev.agentlaunchpad.board.impl.internal.ledger.Scan;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.Keys;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the tasks that match a filter, through the narrowest index that holds them all. */
public final class Search {
  private static final Pattern FINISHED_CURSOR =
      Pattern.compile("([0-9]{1,15}) (.+)", Pattern.DOTALL);

  private final Ledger ledger;
  private final TaskFilter filter;

  public Search(Ledger ledger, TaskFilter filter) {
    this.ledger = ledger;
    this.filter = filter;
  }

  public Page<Task> byId(PageRequest page) {
    return Pages.take(Pages.afterId(candidates(), page), page, this::match, Task::id);
  }

  public List<Task> outlines() {
    List<TaskRecord> found = new ArrayList<>();
    for (TaskRecord task : candidates()) {
      if (match(task).isPresent()) {
        found.add(ledger.current(task).outline());
      }
    }
    return ledger.views(found);
  }

  public Page<Task> latestFinished(PageRequest page) {
    Scan<TaskRecord> finished = ledger.storedTasks(Index.FINISHED.prefix());
    if (page.cursor() != null) {
      Matcher last = FINISHED_CURSOR.matcher(page.cursor());
      if (!last.matches()) {
        throw Checks.invalid("cursor is not a next_cursor of this list; leave it out.");
      }
      Instant time = Instant.ofEpochMilli(Long.parseLong(last.group(1)));
      finished =
          finished.before(
              Index.FINISHED.from(time) + Keys.escape(Checks.id("cursor", last.group(2))));
    }
    return Pages.take(
        finished.backwards(),
        page,
        this::match,
        task -> task.updatedAt().toEpochMilli() + " " + task.id());
  }

  /**
   * Submitted tasks have no index by id: the more there are, the sooner a scan of all fills a page.
   */
  private Scan<TaskRecord> candidates() {
    if (filter.dependsOn() != null) {
      return ledger.storedTasks(Index.DEPENDENTS.under(filter.dependsOn()));
    }
    if (filter.parent() != null) {
      return ledger.storedTasks(Index.CHILDREN.under(filter.parent()));
    }
    if (filter.status() == Status.CANCELLED || filter.status() == Status.IN_REVIEW) {
      return ledger.storedTasks(
          (filter.status() == Status.CANCELLED ? Index.CANCELLED : Index.IN_REVIEW).prefix());
    }
    if (filter.isUnfinishedOnly()) {
      return ledger.storedTasks(Index.UNFINISHED.prefix());
    }
    String creator = filter.createdBy();
    return creator == null
        ? ledger.storedTasks()
        : ledger.storedTasks(Index.CREATOR.under(Wire.clip(creator, Limits.ID_CHARACTERS)));
  }

  private Optional<Task> match(TaskRecord stored) {
    return stored.isHidden()
        ? Optional.empty()
        : Optional.of(ledger.view(ledger.current(stored))).filter(filter::matches);
  }
}
