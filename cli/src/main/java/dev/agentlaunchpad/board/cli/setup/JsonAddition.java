package dev.agentlaunchpad.board.cli.setup;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.JsonTree;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A server in a JSON file. The file is written anew, so one with comments is left alone. */
record JsonAddition(ServerEntry entry) implements Addition {
  private static final Pattern INDENT = Pattern.compile("\n([ \t]+)\"");

  @Override
  public String text() {
    return Json.text(entry.alone()) + "\n";
  }

  @Override
  public String applyTo(String content) throws Unsafe {
    Object present;
    try {
      present = content.isBlank() ? null : JsonTree.parse(content);
    } catch (BoardException e) {
      throw new Unsafe("it is not plain JSON, and comments would be lost. " + e.getMessage());
    }
    Object merged = entry.mergedInto(present);
    if (merged.equals(present)) {
      return content;
    }
    Matcher indent = INDENT.matcher(content);
    return Json.indented(merged, indent.find() ? indent.group(1) : "  ");
  }
}
