package dev.agentlaunchpad.board.impl.internal.importing;

import java.util.ArrayList;
import java.util.List;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SourceSpan;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.jspecify.annotations.Nullable;

/** Says what each line of a Markdown text is part of. The only class that loads commonmark. */
final class MarkdownParser {
  private static final int DEEPEST = 200;

  private MarkdownParser() {}

  static List<MarkdownLine> of(List<String> texts) {
    List<MarkdownLine> lines = new ArrayList<>();
    texts.forEach(
        text -> lines.add(new MarkdownLine(lines.size() + 1, text, MarkdownLine.Role.TEXT, 0)));
    Parser parser =
        Parser.builder()
            .includeSourceSpans(IncludeSourceSpans.BLOCKS)
            .maxOpenBlockParsers(DEEPEST)
            .inlineParserFactory(context -> (inline, block) -> {})
            .build();
    mark(parser.parse(String.join("\n", texts)), lines);
    return lines;
  }

  private static void mark(Node parent, List<MarkdownLine> lines) {
    for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
      List<SourceSpan> spans = node.getSourceSpans();
      for (int i = 0; i < spans.size(); i++) {
        MarkdownLine.Role role = roleIn(node, i == 0);
        if (role != null) {
          MarkdownLine line = lines.get(spans.get(i).getLineIndex());
          int level = node instanceof Heading heading ? heading.getLevel() : 0;
          lines.set(line.number() - 1, new MarkdownLine(line.number(), line.text(), role, level));
        }
      }
      mark(node, lines);
    }
  }

  private static MarkdownLine.@Nullable Role roleIn(Node node, boolean isFirstLine) {
    if (node instanceof FencedCodeBlock
        || node instanceof IndentedCodeBlock
        || (node instanceof HtmlBlock html
            && html.getLiteral().stripLeading().startsWith("<!--"))) {
      return MarkdownLine.Role.CODE;
    }
    if (node instanceof Heading && !(node.getParent() instanceof ListItem)) {
      return isFirstLine ? MarkdownLine.Role.HEADING : MarkdownLine.Role.TEXT;
    }
    return node instanceof Paragraph && !isFirstLine ? MarkdownLine.Role.CONTINUATION : null;
  }
}
