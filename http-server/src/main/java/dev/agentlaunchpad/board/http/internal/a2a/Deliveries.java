package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.SideTable;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** The webhooks of each task, kept with the board. */
final class Deliveries {
  private final SideTable table;

  Deliveries(Board board) {
    this.table = board.sideTable("a2a.webhooks");
  }

  Set<String> taskIds() {
    return table.entries().keySet();
  }

  List<Delivery> of(String taskId) {
    return read(table.get(taskId));
  }

  /** Edits a task's list atomically. The edit may be run more than once. */
  void edit(String taskId, Consumer<List<Delivery>> edit) {
    table.update(
        taskId,
        stored -> {
          List<Delivery> deliveries = new ArrayList<>(read(stored));
          edit.accept(deliveries);
          List<Map<String, Object>> json = deliveries.stream().map(Delivery::toStored).toList();
          return json.isEmpty()
              ? Optional.empty()
              : Optional.of(Json.text(Map.of("webhooks", json)));
        });
  }

  /** Whether the entry was still as it had been read, and so is now replaced. */
  boolean replace(String taskId, Delivery read, Delivery next) {
    AtomicBoolean replaced = new AtomicBoolean();
    edit(taskId, deliveries -> replaced.set(Collections.replaceAll(deliveries, read, next)));
    return replaced.get();
  }

  private static List<Delivery> read(Optional<String> stored) {
    if (stored.isEmpty()) {
      return List.of();
    }
    try {
      return Fields.of(Loose.object("The entry", JsonTree.parseRequest(stored.get())))
          .objects("webhooks", Delivery::fromStored);
    } catch (IOException e) {
      throw BoardException.needingRestart("A task's stored webhooks are damaged.", e);
    }
  }
}
