package dev.agentlaunchpad.board.cli.e2e;

import static dev.agentlaunchpad.board.Limits.FILE_BYTES;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.internal.Fields;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The limits on files, under a small heap. */
@Timeout(600)
@Tag("slow")
class FileLimitsIT {
  private static final int MEBIBYTE = 1 << 20;

  @TempDir Path folder;
  private Fleet fleet;

  @BeforeEach
  void makeBoard() throws IOException {
    fleet = new Fleet(folder, StoreKind.JSON).withTasks(1, i -> List.of()).withSmallHeap();
  }

  @AfterEach
  void endProcesses() {
    fleet.close();
  }

  @Test
  void filePastOneGibibyteIsRefusedByItsSize() throws Exception {
    String file = grow(folder.resolve("huge.json"), FILE_BYTES + 1).toString();

    assertFails(fleet.start("serve", "--tasks", file), "limit of 1 GiB");
    assertFails(fleet.start("restore", file, "--yes"), "limit of 1 GiB");
    assertFails(fleet.start("import", file), "limit of 1 GiB");
    assertFails(fleet.start("list", "--state", file), "huge.json");
  }

  @Test
  void serverKeepsItsBoardWhenTheTasksFileOutgrowsTheLimitOrTheHeap() throws Exception {
    Server server = fleet.serve();
    Path tasks = folder.resolve("tasks.json");

    grow(tasks, FILE_BYTES + 1);
    assertThat(server.call("status", "task_id", "t0").string("status")).isEqualTo("open");
    assertThat(fleet.errors()).contains("limit of 1 GiB");

    try (Writer out = Files.newBufferedWriter(tasks)) {
      out.append("[{\"id\": \"t0\", \"title\": \"")
          .append("x".repeat(128 * MEBIBYTE))
          .append("\"}]");
    }
    assertThat(Server.code(server.call("claim", "task_id", "t0", "agent_id", "me")))
        .isEqualTo("OK");
    assertThat(fleet.errors()).contains("does not fit in Java's heap");
  }

  @Test
  void deepNestingIsRefusedInEveryKindOfFile() throws Exception {
    String deep = "[".repeat(MEBIBYTE);
    String file = Files.writeString(folder.resolve("deep.json"), "{\"version\":" + deep).toString();

    assertFails(fleet.start("list", "--tasks", file), "Nesting too deep");
    assertFails(fleet.start("restore", file, "--yes"), "Nesting too deep");
    assertFails(fleet.start("list", "--state", file), "Nesting too deep");
  }

  @Test
  void whiteSpaceLargerThanTheHeapIsPassedOver() throws Exception {
    try (OutputStream out = Files.newOutputStream(folder.resolve("tasks.json"))) {
      writePadded("{\"tasks\":[{\"id\":\"last\",\"title\":\"Last\"}]}", 128 * MEBIBYTE, out);
    }
    String snapshot = fleet.run("snapshot");
    Process restore = fleet.start("restore", "-", "--yes");
    try (OutputStream in = restore.getOutputStream()) {
      writePadded(snapshot, 128 * MEBIBYTE, in);
    }

    assertThat(restore.waitFor()).as(fleet.errors()).isZero();
    assertThat(fleet.run("list")).contains("Last");
  }

  @Test
  void whiteSpaceInsideATextStillCounts() throws Exception {
    String text = "a" + " ".repeat(MEBIBYTE) + "z";
    Files.writeString(
        folder.resolve("tasks.json"),
        "[{\"id\":\"a\",\"title\":\"A\",\"description\":\"" + text + "\"}]");

    assertFails(fleet.start("list"), "limit of 256 KiB");
  }

  @Test
  void chainAsLongAsTheBoardIsFollowedToItsEnd() throws Exception {
    int length = 20_000;
    fleet.withTasks(length, i -> i == 0 ? List.of() : List.of("t" + (i - 1)));
    Server server = fleet.serve("--tools", "planner");

    assertThat(server.call("list_tasks").objects("tasks", Fields::of)).hasSize(1);
    assertThat(Server.code(server.call("board_summary"))).isEqualTo("OK");
    assertThat(Server.code(server.call("claim", "task_id", "t" + (length - 1), "agent_id", "me")))
        .isEqualTo("NOT_READY");
  }

  @Test
  void tasksFileOfExactlyOneGibibyteIsRead() throws Exception {
    try (OutputStream out = Files.newOutputStream(folder.resolve("tasks.json"))) {
      writePadded("{\"tasks\":[{\"id\":\"last\",\"title\":\"Last\"}]}", FILE_BYTES, out);
    }

    assertThat(fleet.run("list")).contains("Last");
  }

  @Test
  void snapshotOnStdinIsTakenAtOneGibibyteAndRefusedJustPast() throws Exception {
    String snapshot = fleet.run("snapshot");

    Process atTheLimit = fleet.start("restore", "-", "--yes");
    try (OutputStream in = atTheLimit.getOutputStream()) {
      writePadded(snapshot, FILE_BYTES, in);
    }
    assertThat(atTheLimit.waitFor()).as(fleet.errors()).isZero();

    Process past = fleet.start("restore", "-", "--yes");
    try (OutputStream in = past.getOutputStream()) {
      writePadded(snapshot, FILE_BYTES + 1, in);
    }
    assertFails(past, "limit of 1 GiB");
  }

  /**
   * Writes an ASCII document, with so much white space after its first brace as gives this size.
   */
  private static void writePadded(String document, long size, OutputStream out) throws IOException {
    byte[] space = " ".repeat(MEBIBYTE).getBytes(UTF_8);
    out.write('{');
    for (long left = size - document.length(); left > 0; left -= MEBIBYTE) {
      out.write(space, 0, (int) Math.min(left, MEBIBYTE));
    }
    out.write(document.substring(1).getBytes(UTF_8));
  }

  /** Sparse, so it costs neither time nor space. */
  private static Path grow(Path file, long size) throws IOException {
    try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
      open.setLength(size);
    }
    return file;
  }

  private void assertFails(Process process, String cause) throws Exception {
    assertThat(process.waitFor()).isEqualTo(1);
    assertThat(fleet.errors().lines()).last().asString().contains(cause);
  }
}
