package dev.agentlaunchpad.board.impl.internal.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.ImportOption;
import dev.agentlaunchpad.board.ImportReport;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.Boards;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An empty board, and a project folder to import from. */
abstract class ImportingBoard {
  @TempDir Path folder;
  Board board;

  @BeforeEach
  void open() {
    board = Boards.builder().inMemory().projectFolder(folder).open();
  }

  @AfterEach
  void close() {
    board.close();
  }

  Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  /** A file whose name says nothing of its format. Single quotes stand for double ones. */
  Path json(String text) throws IOException {
    return write("plan", text.replace('\'', '"'));
  }

  ImportReport importJson(String text, ImportOption... options) throws IOException {
    return board.admin().importFile(json(text), Set.of(options));
  }

  ImportReport importChecklist(String text, ImportOption... options) throws IOException {
    return board.admin().importFile(write("tasks.md", text), Set.of(options));
  }

  static String notes(ImportReport report) {
    return String.join("\n", report.leftOut());
  }

  TaskSpec spec(String id) {
    return board.status(id).spec();
  }

  List<String> ready() {
    return board.listTasks().stream().map(Task::id).sorted().toList();
  }

  /** Each task as its id, its status, its dependencies and any parent. */
  List<String> outline() {
    return board.queries().tasks().stream()
        .map(
            task ->
                "%s %s %s%s"
                    .formatted(
                        task.id(),
                        task.status(),
                        task.spec().dependsOn(),
                        task.spec().parent() == null ? "" : " in " + task.spec().parent()))
        .toList();
  }

  /** Does all the work, and returns the ids that were ready together, round by round. */
  List<String> rounds() {
    List<String> rounds = new ArrayList<>();
    for (List<String> ids = ready(); !ids.isEmpty(); ids = ready()) {
      rounds.add(String.join(" ", ids));
      ids.forEach(this::finish);
    }
    return rounds;
  }

  void finish(String id) {
    board.claim(id, "agent");
    List<Evidence> evidence =
        spec(id).criteria().stream().map(one -> Evidence.verification(one.id(), "Seen")).toList();
    board.submit(id, "agent", "a".repeat(40), evidence);
  }

  String snapshot() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    board.admin().snapshot(out);
    return out.toString(UTF_8);
  }
}
