package dev.agentlaunchpad.board.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.mcp.internal.catalogue.ToolDefinition;
import dev.agentlaunchpad.board.mcp.internal.catalogue.ToolParameter;
import dev.agentlaunchpad.board.mcp.internal.catalogue.ToolSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Keeps the generated part of the manual's page on tools equal to the catalogue. */
class ToolReferenceTest {
  private static final Path PAGE = Path.of("..", "docs", "tools.md");
  private static final String MARK =
      "<!-- Generated from here on. To update: mvn test -pl mcp-server -am -DupdateDocs -->\n";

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

  private static String reference() {
    StringBuilder text = new StringBuilder();
    for (ToolSet set : ToolSet.values()) {
      text.append("\n## The %s set\n".formatted(Wire.word(set)));
      for (ToolDefinition tool : set.ownTools()) {
        String effect =
            tool.isReadOnly() ? " *Read-only.*" : tool.isDestructive() ? " *Destructive.*" : "";
        text.append("\n### `%s`\n\n%s%s\n".formatted(tool.name(), tool.description(), effect));
        if (!tool.parameters().isEmpty()) {
          text.append("\n| Argument | Type | Meaning |\n| --- | --- | --- |\n");
          appendRows(text, "", tool.parameters());
        }
      }
    }
    return text.toString();
  }

  private static void appendRows(
      StringBuilder text, String prefix, List<ToolParameter> parameters) {
    for (ToolParameter parameter : parameters) {
      String name = prefix + parameter.name();
      String type =
          parameter.choices().isEmpty()
              ? Wire.word(parameter.type())
              : "`" + String.join("`, `", parameter.choices()) + "`";
      String required = parameter.isRequired() ? ", required" : "";
      text.append(
          "| `%s` | %s%s | %s |\n".formatted(name, type, required, parameter.description()));
      appendRows(text, name + "[].", parameter.fields());
    }
  }
}
