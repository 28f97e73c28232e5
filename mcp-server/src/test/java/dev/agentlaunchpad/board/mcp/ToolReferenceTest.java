package dev.agentlaunchpad.board.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.internal.TaskField;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.Operation;
import dev.agentlaunchpad.board.operations.Param;
import dev.agentlaunchpad.board.operations.ToolSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the generated part of the manual's page on tools equal to the catalogue. */
class ToolReferenceTest {
  private static final Path PAGE = Path.of("..", "docs", "tools.md");
  private static final String MARK =
      "<!-- Generated from here on. To update: mvn test -pl mcp-server -am -DupdateDocs -->\n";

  private final Set<String> explained = new HashSet<>(Set.of("task_id", "agent_id"));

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
      text.append("\n## The %s set\n\n".formatted(Wire.word(set)));
      text.append("| Tool | Does | Takes |\n| --- | --- | --- |\n");
      set.ownTools().forEach(tool -> text.append(row(tool)));
    }
    return text.toString();
  }

  private String row(Operation<?> tool) {
    String effect =
        tool.isReadOnly() ? " *Read-only.*" : tool.isDestructive() ? " *Destructive.*" : "";
    return "| `%s` | %s%s | %s |\n"
        .formatted(tool.name(), tool.description(), effect, arguments("", tool.parameters()));
  }

  /** An argument is explained where it first occurs, and a task's field on its own page. */
  private String arguments(String prefix, List<Param> parameters) {
    List<String> known = new ArrayList<>();
    List<String> lines = new ArrayList<>();
    boolean hasFields = parameters.stream().anyMatch(field -> field.name().equals("priority"));
    for (Param parameter : parameters) {
      String name = "`" + prefix + parameter.name() + "`";
      String shown = parameter.isRequired() ? "**" + name + "**" : name;
      if (hasFields && isField(parameter)) {
        continue;
      }
      if (explained.contains(parameter.name())
          || isField(parameter)
          || !explained.add(parameter.name() + parameter.description())) {
        known.add(shown);
      } else {
        lines.add(shown + type(parameter) + ": " + parameter.description());
        lines.add(arguments(prefix + parameter.name() + "[].", parameter.fields()));
      }
    }
    if (hasFields) {
      known.add("a task's [fields](tasks-file.md#fields)");
    }
    lines.add(0, String.join(", ", known));
    lines.removeIf(String::isEmpty);
    return String.join("<br>", lines);
  }

  private static boolean isField(Param parameter) {
    return Stream.of(TaskField.values())
        .map(Param::of)
        .anyMatch(
            field ->
                field.name().equals(parameter.name())
                    && field.description().equals(parameter.description()));
  }

  private static String type(Param parameter) {
    if (!parameter.choices().isEmpty()) {
      return " (`" + String.join("`, `", Wire.words(parameter.choices())) + "`)";
    }
    return switch (parameter.type()) {
      case STRING, TIME, PATH -> "";
      case NAMES, PATHS, GLOBS -> " (strings)";
      default -> " (" + Wire.word(parameter.type()) + ")";
    };
  }
}
