package dev.agentlaunchpad.board.http.internal.web;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.PlainText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
  /**
   * The parser's time grows with the square of the length of some texts, so a longer stays plain.
   */
  static final int LONGEST = 32_000;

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
          Map.entry(HardLineBreak.class, "br"),
          Map.entry(TableHead.class, "thead"),
          Map.entry(TableBody.class, "tbody"),
          Map.entry(TableRow.class, "tr"));

  private static final Set<String> INLINE = Set.of("a", "code", "em", "span", "strong");

  private long weight;

  private Markdown() {}

  static @Nullable List<Object> of(@Nullable String text) {
    if (text == null) {
      return null;
    }
    if (text.length() > LONGEST) {
      return plain(text);
    }
    Node document;
    try {
      document = PARSER.parse(PlainText.of(text));
    } catch (IllegalArgumentException tooManyCells) {
      return plain(text);
    }
    Markdown markdown = new Markdown();
    List<Object> tree = markdown.children(document);
    return markdown.weight > HEAVIEST ? plain(text) : tree;
  }

  /** A blocked task's reason is someone's question. Any other may be a program's output. */
  static @Nullable List<Object> ofReason(Task task) {
    String reason = task.reason();
    return reason == null || task.status() == Status.BLOCKED ? of(reason) : plain(reason);
  }

  /** The text without its marks, on one line. */
  static String words(String text) {
    return wordsOf(requireNonNull(of(text))).replaceAll("\\s+", " ").strip();
  }

  private static String wordsOf(List<?> tree) {
    StringBuilder words = new StringBuilder();
    for (Object node : tree) {
      if (node instanceof List<?> element) {
        words.append(wordsOf((List<?>) element.get(2)));
        words.append(INLINE.contains(element.get(0)) ? "" : " ");
      } else {
        words.append(node);
      }
    }
    return words.toString();
  }

  private static List<Object> plain(String text) {
    return List.of(element("p.prose", List.of(PlainText.of(text))));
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
      return startsListItem(text)
          ? text.getLiteral().replaceFirst("^\\[ ] ", "☐ ").replaceFirst("^\\[[xX]] ", "☑ ")
          : text.getLiteral();
    } else if (node instanceof SoftLineBreak) {
      return "\n";
    } else if (node instanceof HtmlInline html) {
      return html.getLiteral();
    } else if (node instanceof HtmlBlock html) {
      return element("p.prose", List.of(html.getLiteral()));
    } else if (node instanceof Code code) {
      return element("code", List.of(code.getLiteral()));
    } else if (node instanceof FencedCodeBlock code) {
      return scrolling("pre", List.of(code.getLiteral()));
    } else if (node instanceof IndentedCodeBlock code) {
      return scrolling("pre", List.of(code.getLiteral()));
    } else if (node instanceof Link link) {
      return link(link.getDestination(), children(link));
    } else if (node instanceof Image image) {
      return link(image.getDestination(), children(image));
    } else if (node instanceof OrderedList list) {
      return List.of("ol", Map.of("start", list.getMarkerStartNumber()), children(list));
    } else if (node instanceof TableBlock) {
      return scrolling("table", children(node));
    } else if (node instanceof TableCell cell) {
      return element(cell.isHeader() ? "th" : "td", children(cell));
    }
    String tag = TAGS.get(node.getClass());
    return tag == null ? "" : element(tag, children(node));
  }

  private static boolean startsListItem(Text text) {
    Node block = text.getParent();
    return text.getPrevious() == null
        && block.getPrevious() == null
        && block.getParent() instanceof ListItem;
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

  /** An element that scrolls sideways takes the focus, so that keys can scroll it. */
  private static Object scrolling(String tag, List<Object> children) {
    return List.of(tag, Map.of("tabindex", 0), children);
  }

  private static Object element(String tag, List<Object> children) {
    return List.of(tag, Map.of(), children);
  }
}
