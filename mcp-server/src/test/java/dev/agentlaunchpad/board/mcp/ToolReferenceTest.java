package dev.agentlaunchpad.board.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.Operation;
import dev.agentlaunchpad.board.operations.Param;
import dev.agentlaunchpad.board.operations.ToolSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/** Keeps the generated part of the manual's page on tools equal to the catalogue. */
class ToolReferenceTest {
  private static final Path PAGE = Path.of("..", "docs", "tools.md");
  private static final String MARK =
      "<!-- Generated from here on. To update: mvn test -pl mcp-server -am -DupdateDocs -->\n";

  private final Map<Param, String> firstUse = new HashMap<>();

  @Test
  void theReferenceMatchesTheCatalogue() throws IOException {
    String page = Files.readString(PAGE).replace("\r\n", "\n");
    assertThat(page).contains(MARK);
    String expected = page.substring(0, page.indexOf(MARK)) + MARK + reference();
    if (System.getProperty("updateDocs") != null) {
      Files.writeString(PAGE, expected);
    } else {
      assertThat(page).as("docs/tools.md; update it with -DupdateDocs").isEqualTo(expected);
    }
  }

  private String reference() {
    StringBuilder text = new StringBuilder();
    for (ToolSet set : ToolSet.values()) {
      text.append("\n## The %s set\n".formatted(Wire.word(set)));
      set.ownTools().forEach(tool -> text.append(section(tool)));
    }
    return text.toString();
  }

  /** An argument has a row where it first occurs, and later tools refer to that. */
  private String section(Operation<?> tool) {
    StringBuilder rows = new StringBuilder();
    Map<String, List<String>> borrowed = new LinkedHashMap<>();
    describe(tool, "", tool.parameters(), rows, borrowed);
    String effect =
        tool.isReadOnly() ? " *Read-only.*" : tool.isDestructive() ? " *Destructive.*" : "";
    StringBuilder text =
        new StringBuilder(
            "\n### `%s`\n\n%s%s\n".formatted(tool.name(), tool.description(), effect));
    if (!borrowed.isEmpty()) {
      StringJoiner takes = new StringJoiner("; ", "\nTakes ", ".\n");
      borrowed.forEach((from, names) -> takes.add(String.join(", ", names) + from));
      text.append(takes);
    }
    return rows.isEmpty()
        ? text.toString()
        : text + "\n| Argument | Type | Meaning |\n| --- | --- | --- |\n" + rows;
  }

  private void describe(
      Operation<?> tool,
      String prefix,
      List<Param> parameters,
      StringBuilder rows,
      Map<String, List<String>> borrowed) {
    for (Param parameter : parameters) {
      String name = prefix + parameter.name();
      String first = firstUse.putIfAbsent(parameter, tool.name());
      if (first != null) {
        boolean isPlain = prefix.isEmpty() && List.of("task_id", "agent_id").contains(name);
        String from = isPlain ? "" : " as in [`%s`](#%s)".formatted(first, first);
        String note = isPlain && !parameter.isRequired() ? "optional " : "";
        borrowed.computeIfAbsent(from, unused -> new ArrayList<>()).add(note + "`" + name + "`");
        continue;
      }
      String type =
          parameter.choices().isEmpty()
              ? switch (parameter.type()) {
                case TIME, PATH -> "string";
                case NAMES, PATHS, GLOBS -> "strings";
                default -> Wire.word(parameter.type());
              }
              : "`" + String.join("`, `", parameter.words()) + "`";
      String required = parameter.isRequired() ? ", required" : "";
      rows.append(
          "| `%s` | %s%s | %s |\n".formatted(name, type, required, parameter.description()));
      describe(tool, name + "[].", parameter.fields(), rows, borrowed);
    }
  }
}
