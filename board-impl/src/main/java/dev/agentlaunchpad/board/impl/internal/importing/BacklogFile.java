package dev.agentlaunchpad.board.impl.internal.importing;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.impl.internal.json.JsonOrYaml;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Loose;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One task of a Backlog.md folder: YAML front matter over Markdown.
 *
 * @param description the text without the criteria and the tool's markers
 */
record BacklogFile(
    PlanSource source, ForeignTask fields, String description, List<String> criteria) {
  /** A plain value that YAML refuses and Backlog.md takes: {@code @name}, or one with a colon. */
  private static final Pattern UNQUOTED =
      Pattern.compile(
          "(\\h*+(?>(?:-\\h++(?=id:|name:|content:))?[\\w-]++:|-)\\h++)([@`].*|[^'\"\\[{>|].*:(?:\\h.*)?|\\[.*]\\h*+\\S.*)");

  private static final Pattern PLAIN_ITEM = Pattern.compile("(?:[-*+]|\\d++[.)])\\h++(.*)");

  private static final Pattern MARKER =
      Pattern.compile("\\h*+<!-- [A-Z_:]++(?<=BEGIN|END) -->\\h*+");

  /** Whether a Markdown file is such a task, whose checkboxes are criteria and no tasks. */
  static boolean recognizes(String text) {
    List<String> lines = text.lines().limit(200).toList();
    List<String> front = lines.subList(0, MarkdownLine.frontMatterEnd(lines) + 1);
    return Stream.of("id:", "title:", "status:", "created_date:")
        .allMatch(key -> front.stream().anyMatch(line -> line.startsWith(key)));
  }

  /** Null for a file that is no task: it lacks front matter, or an id there and in its name. */
  static @Nullable BacklogFile read(ImportDraft draft, PlanSource source, String text) {
    List<MarkdownLine> body = MarkdownLine.read(text.stripLeading());
    List<String> lines = text.stripLeading().lines().toList();
    int end = MarkdownLine.frontMatterEnd(lines);
    if (end < 0) {
      return null;
    }
    ForeignTask fields = new ForeignTask(draft, frontMatter(draft, source, lines.subList(0, end)));
    if (fields.text("id").isBlank()
        && !String.valueOf(source.path().getFileName()).contains(" - ")) {
      return null;
    }
    List<MarkdownLine> description = new ArrayList<>();
    List<String> criteria = new ArrayList<>();
    boolean inCriteria = false;
    for (MarkdownLine line : body) {
      Checkbox box = line.role() == MarkdownLine.Role.CODE ? null : Checkbox.in(line.text());
      if (line.role() == MarkdownLine.Role.HEADING && line.level() <= 2) {
        String heading = Loose.fold(line.heading());
        inCriteria = heading.startsWith("acceptancecriteria") || heading.equals("definitionofdone");
        if (inCriteria || heading.equals("description")) {
          continue;
        }
      }
      Matcher item = PLAIN_ITEM.matcher(line.text());
      if (inCriteria && box != null) {
        criteria.add(box.text().replaceFirst("^#\\d++\\h*+", ""));
      } else if (inCriteria && line.role() == MarkdownLine.Role.TEXT && item.matches()) {
        criteria.add(item.group(1).strip());
      } else if (inCriteria
          && line.role() == MarkdownLine.Role.CONTINUATION
          && !criteria.isEmpty()) {
        criteria.add(criteria.remove(criteria.size() - 1) + " " + line.text().strip());
      } else if (!MARKER.matcher(line.text()).matches()) {
        description.add(line);
      }
    }
    criteria.removeIf(String::isBlank);
    return new BacklogFile(source, fields, MarkdownLine.join(description), criteria);
  }

  static Map<String, ?> frontMatter(ImportDraft draft, PlanSource source, List<String> lines) {
    try {
      return Loose.object("its front matter", JsonOrYaml.yaml(String.join("\n", lines)));
    } catch (BoardException unmended) {
      Object mended =
          JsonOrYaml.yaml(
              lines.stream().map(BacklogFile::quoted).collect(Collectors.joining("\n")));
      draft.omissions.add(
          "Front matter that lacked quotes, read as if it had them", source.shown());
      return Loose.object("its front matter", mended);
    }
  }

  private static String quoted(String line) {
    Matcher match = UNQUOTED.matcher(line.stripTrailing());
    return match.matches()
        ? match.group(1) + Json.compact(List.of(match.group(2))).replaceAll("^\\[|]$", "")
        : line.replaceAll("(?<=[\\[,]|, )(@[\\w.-]++)", "'$1'");
  }

  /** The id in the front matter, or else in the file's name, which is {@code ID - Title.md}. */
  String id() {
    String id = fields.text("id").strip();
    return id.isEmpty() ? idInName(source.path()) : id;
  }

  static String idInName(Path file) {
    return String.valueOf(file.getFileName()).replaceFirst("(?s)( - .*|\\.md)$", "");
  }

  boolean isIn(String folder) {
    return source.path().resolveSibling("").endsWith(folder);
  }

  /** Sorts by time, as every form of date that the tool has written does. */
  String changedAt() {
    return fields.text("updated_date", "created_date").replace('T', ' ');
  }
}
