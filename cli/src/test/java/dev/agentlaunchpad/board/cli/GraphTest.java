package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GraphTest {
  private static final String AWKWARD =
      "[{\"id\": \"end\", \"title\": \"a\\\"] --> <b>&lt;`x` \\\\\", \"depends_on\": [\"ghost\"]}]";

  @TempDir Path folder;

  @Test
  void theTreeShowsEachTaskOnceAndMarksTheCriticalPath() throws IOException {
    Shell shell = Shell.withTasks(folder, Shell.TASKS);
    shell.ok("add Ship --id ship --depends-on lexer,docs");
    assertThat(shell.ok("graph"))
        .isEqualTo(
            """
        lexer  Write the lexer  [open]
        parser *  Write the parser  [open]
        └─ docs *  Document it  [open]
           └─ ship *  Ship  [open]  also after lexer

        * Critical path, 3 tasks: parser → docs → ship
        """);
    assertThat(shell.ok("graph --format mermaid")).contains("n2 ==> n0", "n1 --> n3");
    assertThat(shell.json("graph"))
        .containsEntry("critical_path", List.of("parser", "docs", "ship"));
  }

  @Test
  void theTasksOfACycleAreDrawnToo() throws IOException {
    Shell shell =
        Shell.withTasks(
            folder,
            "[{\"id\":\"a\",\"title\":\"A\",\"depends_on\":[\"b\"]}, {\"id\":\"b\",\"title\":\"B\",\"depends_on\":[\"a\"]}]");
    assertThat(shell.ok("graph"))
        .containsOnlyOnce("A  [open, stranded behind a (cycle)]  after b")
        .containsOnlyOnce("B  [open");
  }

  @Test
  void taskTextStaysInsideItsLabel() throws IOException {
    Shell shell = Shell.withTasks(folder, AWKWARD);
    assertThat(shell.ok("graph --format mermaid"))
        .contains("n0[\"end<br>a#34;#93; --#62; #60;b#62;#38;lt#59;#96;x#96; #92;\"]");
    assertThat(shell.ok("graph --format dot"))
        .contains("label=\"end\\na\\\"] --> <b>&amp;lt;`x` \\\\\"", "ghost\\n(missing)");
  }

  @Test
  @Tag("slow")
  void aChainOfFiftyThousandIsDrawnInShortLines() throws IOException {
    String chain =
        IntStream.range(0, 50_000)
            .mapToObj(
                i ->
                    "{\"id\":\"t"
                        + i
                        + "\",\"title\":\"x\",\"depends_on\":["
                        + (i == 0 ? "" : "\"t" + (i - 1) + "\"")
                        + "]}")
            .collect(Collectors.joining(",", "[", "]"));
    List<String> tasks =
        Shell.withTasks(folder, chain)
            .ok("graph")
            .lines()
            .filter(line -> line.contains("[open]"))
            .toList();
    assertThat(tasks.size()).isEqualTo(50_000);
    assertThat(tasks.stream().mapToInt(String::length).max().orElseThrow()).isLessThan(80);
    assertThat(tasks.get(49_999)).contains("t49999");
  }
}
