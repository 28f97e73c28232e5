package dev.agentlaunchpad.board.cli.setup;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.dataformat.toml.TomlMapper;

/**
 * A server in a TOML file. Only the lines of its own keys are edited, so comments and layout stay.
 * The result is then parsed, and counts only if it differs from the file by this entry alone.
 */
record TomlAddition(ServerEntry entry) implements Addition {
  @Override
  public String text() {
    StringBuilder text = new StringBuilder(header() + "\n");
    entry.fields().forEach((key, value) -> text.append(line(key, value)).append('\n'));
    return text.toString();
  }

  @Override
  public String applyTo(String content) throws Unsafe {
    Object present = parse(content).orElseThrow(() -> new Unsafe("it is not valid TOML"));
    Map<String, @Nullable Object> wanted = entry.mergedInto(present);
    if (wanted.equals(present)) {
      return content;
    }
    List<String> lines = new ArrayList<>(List.of(content.split("\n", -1)));
    int header = lines.stream().map(String::strip).toList().indexOf(header());
    if (header >= 0) {
      Map<String, ?> table =
          Fields.of(Fields.of(wanted).object(entry.serversKey())).object(ServerEntry.NAME);
      entry.fields().keySet().forEach(key -> set(lines, header, key, table.get(key)));
    }
    String edited = header < 0 ? Addition.append(content, text()) : String.join("\n", lines);
    if (!parse(edited).equals(Optional.of(wanted))) {
      throw new Unsafe(
          "it defines " + entry.serversKey() + " in a form that has to be edited by hand");
    }
    return edited;
  }

  /** Replaces the key's line in the table that starts at this header, or adds one. */
  private static void set(List<String> lines, int header, String key, @Nullable Object value) {
    int last = header;
    for (int i = header + 1; i < lines.size() && !lines.get(i).strip().startsWith("["); i++) {
      if (lines.get(i).matches("\\s*" + key + "\\s*=.*")) {
        lines.set(i, line(key, value));
        return;
      }
      last = lines.get(i).matches("\\s*(#.*)?") ? last : i;
    }
    lines.add(last + 1, line(key, value));
  }

  private String header() {
    return "[" + entry.serversKey() + "." + ServerEntry.NAME + "]";
  }

  /** A JSON string or list of strings is also one in TOML. */
  private static String line(String key, @Nullable Object value) {
    return key + " = " + Json.text(value);
  }

  private static Optional<Object> parse(String toml) {
    try {
      return Optional.of(new TomlMapper().readValue(toml, Object.class));
    } catch (JacksonException e) {
      return Optional.empty();
    }
  }
}
