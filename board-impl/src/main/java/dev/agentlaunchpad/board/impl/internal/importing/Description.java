package dev.agentlaunchpad.board.impl.internal.importing;

import dev.agentlaunchpad.board.internal.Fields;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Joins the texts that another tool keeps in several fields into one description. */
final class Description {
  private Description() {}

  /** The {@code description}, then each of the {@code sections}, by key, under its heading. */
  static String of(Fields fields, List<Map.Entry<String, String>> sections) {
    StringJoiner text = new StringJoiner("\n\n");
    fields.strings("description").forEach(text::add);
    for (Map.Entry<String, String> section : sections) {
      List<String> lines = fields.strings(section.getKey());
      if (!lines.isEmpty()) {
        text.add("## " + section.getValue()).add(String.join("\n", lines));
      }
    }
    return text.toString();
  }
}
