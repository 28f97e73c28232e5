package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TerminalTextTest {
  private static final String HOSTILE = "\\u001b[2J\\r\\u009b\\u007f\\u202e\\u2066";
  private static final String RAW =
      "\033[2J\r" + (char) 0x9b + (char) 0x7f + (char) 0x202e + (char) 0x2066;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "list",
        "list --all",
        "list --json",
        "status",
        "show a",
        "show a --json",
        "next",
        "claim",
        "board",
        "graph",
        "graph --format dot",
        "graph --format mermaid",
        "events",
        "events --json",
        "agents",
        "search",
        "check",
        "inspect-state",
        "claim b",
        "claim b --json"
      })
  void controlCharactersNeverGetThroughRaw(String line) throws IOException {
    Shell shell =
        Shell.withTasks(
            folder,
            """
        [{"id": "a", "title": "#", "description": "#", "labels": ["#"], "#": 1},
         {"id": "b", "title": "B", "depends_on": ["#"]},
         {"id": "c", "title": "#"}]
        """
                .replace("#", "x" + HOSTILE));
    shell.variables.put("TASKBOARD_AGENT", "agent-1");
    Shell.Result first = shell.run("claim c --agent", "x" + RAW);
    Shell.Result result = shell.run(line);
    assertThat(result.out() + result.err()).contains("u001b");
    assertThat(first.err() + first.out() + result.out() + result.err())
        .doesNotContainPattern("[\\p{Cc}\\p{Cf}&&[^\\n]]");
  }

  @Test
  void escapedJsonStillHoldsTheSameText() {
    Shell shell = Shell.withEmptyBoard(folder);
    shell.ok("add", "x" + RAW);
    assertThat(shell.json("status T1")).containsEntry("title", "x" + RAW);
  }

  @Test
  void onATerminalRowsAreColouredAndFitWithWideCharactersCountedTwice() {
    Shell shell = Shell.withEmptyBoard(folder);
    shell.ok("add --id 漢字", "語".repeat(50));
    shell.ok("add --id abcd Short");
    String table = shell.onTerminal(40).ok("list");
    assertThat(table).contains("\033[1mabcd\033[0m");
    assertThat(table.replaceAll("\033\\[\\d+m", "").lines())
        .containsExactly(
            "ID    PRI  TITLE", "abcd    3  Short", "漢字    3  " + "語".repeat(14) + "…");
  }

  @Test
  void aClosedPipeIsQuietButAFullDiskIsNot() throws IOException {
    Shell shell = Shell.withTasks(folder, Shell.TASKS);
    shell.ok("init");
    assertThat(shell.runInto(failing("Broken pipe"), "events --follow"))
        .isEqualTo(new Shell.Result(0, "", ""));
    shell.runInto(failing("No space left on device"), "list").assertRefused(1, "No space left");
  }

  private static OutputStream failing(String message) {
    return new OutputStream() {
      @Override
      public void write(int b) throws IOException {
        throw new IOException(message);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        throw new IOException(message);
      }
    };
  }
}
