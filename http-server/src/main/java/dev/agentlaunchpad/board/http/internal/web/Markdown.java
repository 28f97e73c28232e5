package dev.agentlaunchpad.board.http.internal.web;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.commonmark.ext.autolink.AutolinkExtension;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TableBody;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.ext.gfm.tables.TableHead;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.BulletList;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.Parser;
import org.jspecify.annotations.Nullable;

/**
 * Markdown as a list of strings and of {@code [tag, attributes, children]}, from which the page
 * builds elements. No HTML is made or parsed on the way.
 */
final class Markdown {
  private static final int DEEPEST = 20;

  /** Links by reference let a short text stand for a huge tree. Past this weight it stays plain. */
  private static final int HEAVIEST = 300_000;

  private static final int NODE_WEIGHT = 20;
  private static final Pattern WEB_ADDRESS = Pattern.compile("(?i)https?://.+");
  private static final Parser PARSER =
      Parser.builder()
          .extensions(
              List.of(
                  TablesExtension.builder().maxCells(HEAVIEST / NODE_WEIGHT).build(),
                  AutolinkExtension.create()))
          .maxOpenBlockParsers(DEEPEST)
          .maxInlineNesting(DEEPEST)
          .build();

  private static final Map<Class<? extends Node>, String> TAGS =
      Map.ofEntries(
          Map.entry(Paragraph.class, "p"),
          Map.entry(Heading.class, "h4"),
          Map.entry(BlockQuote.class, "blockquote"),
          Map.entry(BulletList.class, "ul"),
          Map.entry(ListItem.class, "li"),
          Map.entry(Emphasis.class, "em"),
          Map.entry(StrongEmphasis.class, "strong"),
          Map.entry(ThematicBreak.class, "hr"),
          Map.entry(SoftLineBreak.class, "br"),
          Map.entry(HardLineBreak.class, "br"),
          Map.entry(TableBlock.class, "table"),
          Map.entry(TableHead.class, "thead"),
          Map.entry(TableBody.class, "tbody"),
          Map.entry(TableRow.class, "tr"));

  private long weight;

  private Markdown() {}

  static @Nullable List<Object> of(@Nullable String text) {
    if (text == null) {
      return null;
    }
    List<Object> plain = List.of(element("p", List.of(text)));
    Node document;
    try {
      document = PARSER.parse(text);
    } catch (IllegalArgumentException tooManyCells) {
      return plain;
    }
    Markdown markdown = new Markdown();
    List<Object> tree = markdown.children(document);
    return markdown.weight > HEAVIEST ? plain : tree;
  }

  private List<Object> children(Node parent) {
    List<Object> children = new ArrayList<>();
    for (Node node = parent.getFirstChild();
        node != null && weight <= HEAVIEST;
        node = node.getNext()) {
      weight += NODE_WEIGHT;
      children.add(convert(node));
    }
    return children;
  }

  private Object convert(Node node) {
    if (node instanceof Text text) {
      return text.getLiteral();
    } else if (node instanceof HtmlInline html) {
      return html.getLiteral();
    } else if (node instanceof HtmlBlock html) {
      return element("p", List.of(html.getLiteral()));
    } else if (node instanceof Code code) {
      return element("code", List.of(code.getLiteral()));
    } else if (node instanceof FencedCodeBlock code) {
      return element("pre", List.of(code.getLiteral()));
    } else if (node instanceof IndentedCodeBlock code) {
      return element("pre", List.of(code.getLiteral()));
    } else if (node instanceof Link link) {
      return link(link.getDestination(), children(link));
    } else if (node instanceof Image image) {
      return link(image.getDestination(), children(image));
    } else if (node instanceof OrderedList list) {
      return List.of("ol", Map.of("start", list.getMarkerStartNumber()), children(list));
    } else if (node instanceof TableCell cell) {
      return element(cell.isHeader() ? "th" : "td", children(cell));
    }
    String tag = TAGS.get(node.getClass());
    return tag == null ? "" : element(tag, children(node));
  }

  /** An address that is not on the web is shown, and leads nowhere. */
  private Object link(String address, List<Object> label) {
    weight += address.length();
    if (WEB_ADDRESS.matcher(address).matches()) {
      return List.of(
          "a",
          Map.of("href", address, "target", "_blank", "rel", "noreferrer"),
          label.isEmpty() ? List.of(address) : label);
    }
    if (!label.equals(List.of(address.replaceFirst("^mailto:", "")))) {
      label.add(" (" + address + ")");
    }
    return element("span", label);
  }

  private static Object element(String tag, List<Object> children) {
    return List.of(tag, Map.of(), children);
  }
}
