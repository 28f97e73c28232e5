package dev.agentlaunchpad.board.runner.internal.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.agent.ResultFile;
import dev.agentlaunchpad.board.runner.internal.process.SecretMask;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A copy of one round's answer, made as soon as it is written, so that no kill loses it. */
final class KeptPlan {
  private final Path result;
  private final Path copy;
  private final SecretMask secrets;
  private List<Long> copiedStamp = List.of(0L, 0L);

  KeptPlan(Path result, Path copy, SecretMask secrets) {
    this.result = result;
    this.copy = copy;
    this.secrets = secrets;
  }

  /** A plan is kept as {@code add --file} reads it, and what is no JSON as it was written. */
  void update() {
    List<Long> stamp = List.of(result.toFile().lastModified(), result.toFile().length());
    if (stamp.equals(copiedStamp)) {
      return;
    }
    copiedStamp = stamp;
    try {
      // A stray byte in a title is no reason to pay for another round.
      String text = new String(ResultFile.bytes(result, secrets), UTF_8);
      try {
        Object plan = planIn(JsonTree.parse(text.getBytes(UTF_8)));
        text = plan == null ? null : Json.indented(Map.of("tasks", plan), "  ");
      } catch (BoardException notJson) {
        // It goes back to the agent as it is.
      }
      if (text != null) {
        Folders.write(copy, text);
      } else {
        // What was copied before may have been half of this.
        Files.deleteIfExists(copy);
      }
    } catch (BoardException e) {
      // The run's conclusion tells of a result that cannot be read.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A plan is paid for, so it also counts bare, under another key or wrapped as a tasks file. */
  private static @Nullable Object planIn(@Nullable Object json) {
    if (!(json instanceof Map<?, ?> answer)) {
      return json;
    }
    Object plan = answer.get("plan");
    if (answer.get("question") instanceof String asked && !asked.isBlank()) {
      plan = List.of().equals(plan) ? null : plan;
    } else if (!holdsObjects(plan) && holdsObjects(answer.get("tasks"))) {
      plan = answer.get("tasks");
    } else if (plan == null) {
      plan = answer.values().stream().filter(KeptPlan::holdsObjects).findFirst().orElse(null);
    }
    return plan instanceof Map<?, ?> file && file.containsKey("tasks") ? file.get("tasks") : plan;
  }

  private static boolean holdsObjects(@Nullable Object value) {
    return value instanceof List<?> list && list.stream().anyMatch(Map.class::isInstance);
  }

  /** Null if the agent has written no plan. */
  @Nullable Path file() {
    return Files.exists(copy) ? copy : null;
  }
}
