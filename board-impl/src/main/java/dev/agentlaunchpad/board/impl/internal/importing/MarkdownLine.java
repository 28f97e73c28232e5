package dev.agentlaunchpad.board.impl.internal.importing;

import dev.agentlaunchpad.board.impl.internal.json.TextInput;
import dev.agentlaunchpad.board.internal.Checks;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One line of a Markdown file.
 *
 * @param level that of a heading, and otherwise 0
 */
record MarkdownLine(int number, String text, Role role, int level) {
  enum Role {
    HEADING,
    /** The line is in a code block or a comment. */
    CODE,
    /** A later line of a paragraph, which belongs to it however it is indented. */
    CONTINUATION,
    TEXT
  }

  /** The lines of a file, with any front matter blank. Refuses an unfinished merge. */
  static List<MarkdownLine> read(String text) {
    TextInput.requireLibrary(
        "Markdown", "org.commonmark.parser.Parser", "org.commonmark:commonmark");
    // Text pasted from a web page has no-break spaces, which Markdown takes for letters.
    List<String> texts = new ArrayList<>(text.replace('\u00a0', ' ').lines().toList());
    for (int i = frontMatterEnd(texts); i >= 0; i--) {
      texts.set(i, "");
    }
    List<MarkdownLine> lines = MarkdownParser.of(texts);
    for (MarkdownLine line : lines) {
      if (line.role != Role.CODE && line.text.startsWith("<<<<<<< ")) {
        throw Checks.invalid(
            "line " + line.number + " is a git conflict marker; finish the merge.");
      }
    }
    return lines;
  }

  /** The index of the line that closes the front matter; -1 if there is none. */
  static int frontMatterEnd(List<String> texts) {
    if (texts.size() < 3
        || !texts.get(0).strip().equals("---")
        || !texts.get(1).matches("(?s)([\\w-]+:|<<<<<<< ).*")) {
      return -1;
    }
    for (int i = 2; i < texts.size(); i++) {
      if (texts.get(i).stripTrailing().equals("---")) {
        return i;
      }
    }
    return -1;
  }

  /** The column of the first thing that is no space and no quotation mark. */
  int indent() {
    int column = 0;
    for (int i = 0; i < text.length() && " \t>".indexOf(text.charAt(i)) >= 0; i++) {
      column += text.charAt(i) == '\t' ? 4 - column % 4 : 1;
    }
    return column;
  }

  /** A heading's words. */
  String heading() {
    return text.strip().replaceFirst("^[>\\h]*+#++\\h*+", "").replaceFirst("\\h#++$", "").strip();
  }

  /** The text of these lines, without blank ones around it or the indentation that they share. */
  static String join(List<MarkdownLine> lines) {
    return lines.stream()
        .map(MarkdownLine::text)
        .collect(Collectors.joining("\n"))
        .stripTrailing()
        .stripIndent()
        .replaceFirst("^\\n++", "");
  }
}
