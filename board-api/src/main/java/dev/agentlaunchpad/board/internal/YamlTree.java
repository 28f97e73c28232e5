package dev.agentlaunchpad.board.internal;

import dev.agentlaunchpad.board.BoardException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.CollectionNode;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;
import org.snakeyaml.engine.v2.schema.Schema;

/**
 * Reads YAML as maps, lists and strings. Every scalar stays the text that was typed, for its field
 * to read, so the id {@code 007} or {@code 1.10} and the title {@code true} lose nothing.
 */
public final class YamlTree {
  private static final int DEEPEST = 100;

  /** How many more values than characters aliases may make of a text. */
  private static final int ALIASED_VALUES = 1_000_000;

  /** How many characters aliases may add to a text. Whoever stores the values copies each. */
  private static final int ALIASED_CHARACTERS = 16_000_000;

  private long valuesLeft;
  private long charactersLeft;

  private YamlTree(long length) {
    this.valuesLeft = length + ALIASED_VALUES;
    this.charactersLeft = length + ALIASED_CHARACTERS;
  }

  /** Where a key and its value stand: from line 1, and from {@code start} up to {@code end}. */
  public record Span(int line, int start, int end) {}

  public static @Nullable Object read(String text) {
    Node root = compose(text);
    return root == null ? null : new YamlTree(text.length()).value(root, 0);
  }

  /** The place of the entry that these keys lead to; null if there is none. */
  public static @Nullable Span find(String text, List<String> keys) {
    return find(text, compose(text), keys);
  }

  /** Writes maps, lists and strings in block style. */
  public static String write(Map<String, ?> tree) {
    return write(tree, new FailsafeSchema());
  }

  /** The same with numbers and flags too, so that text which looks like one is quoted. */
  public static String writeTyped(Map<String, ?> tree) {
    return write(tree, new CoreSchema());
  }

  private static String write(Map<String, ?> tree, Schema schema) {
    DumpSettings settings =
        DumpSettings.builder()
            .setSchema(schema)
            .setDefaultFlowStyle(FlowStyle.BLOCK)
            .setIndicatorIndent(2)
            .setIndentWithIndicator(true)
            .setSplitLines(false)
            .build();
    return tree.isEmpty() ? "" : new Dump(settings).dumpToString(tree);
  }

  private static @Nullable Span find(String text, @Nullable Node node, List<String> keys) {
    for (NodeTuple entry :
        node instanceof MappingNode map ? map.getValue() : List.<NodeTuple>of()) {
      if (entry.getKeyNode() instanceof ScalarNode key && key.getValue().equals(keys.get(0))) {
        if (keys.size() > 1) {
          return find(text, entry.getValueNode(), keys.subList(1, keys.size()));
        }
        Mark start = key.getStartMark().orElseThrow();
        int end = text.offsetByCodePoints(0, end(entry.getValueNode()));
        return new Span(
            start.getLine() + 1,
            text.offsetByCodePoints(0, start.getIndex()),
            text.substring(0, end).stripTrailing().length());
      }
    }
    return null;
  }

  /** A block's own end lies behind the comments that follow it, so its last value is asked. */
  private static int end(Node node) {
    if (node instanceof CollectionNode<?> block && block.getFlowStyle() == FlowStyle.BLOCK) {
      Object last = block.getValue().get(block.getValue().size() - 1);
      return end(last instanceof NodeTuple entry ? entry.getValueNode() : (Node) last);
    }
    return node.getEndMark().orElseThrow().getIndex();
  }

  private static @Nullable Node compose(String text) {
    LoadSettings settings =
        LoadSettings.builder()
            .setSchema(new CoreSchema())
            .setCodePointLimit(Integer.MAX_VALUE)
            .setMaxAliasesForCollections(Integer.MAX_VALUE)
            .build();
    try {
      return new Compose(settings).composeString(text).orElse(null);
    } catch (MarkedYamlEngineException e) {
      throw refusal(e.getProblemMark(), Wire.clip(e.getProblem(), 200));
    } catch (YamlEngineException e) {
      throw refusal(Optional.empty(), String.valueOf(e.getMessage()));
    } catch (StackOverflowError e) {
      throw refusal(Optional.empty(), "it is nested too deeply");
    }
  }

  private @Nullable Object value(Node node, int depth) {
    if (depth > DEEPEST) {
      throw refusal(node.getStartMark(), "it is nested too deeply");
    }
    count(node);
    if (node instanceof SequenceNode sequence) {
      List<@Nullable Object> list = new ArrayList<>();
      sequence.getValue().forEach(entry -> list.add(value(entry, depth + 1)));
      return list;
    }
    if (node instanceof MappingNode mapping) {
      return object(mapping, depth);
    }
    return node instanceof ScalarNode scalar && !node.getTag().equals(Tag.NULL)
        ? scalar.getValue()
        : null;
  }

  private void count(Node node) {
    charactersLeft -= node instanceof ScalarNode scalar ? scalar.getValue().length() : 0;
    if (--valuesLeft < 0 || charactersLeft < 0) {
      throw Checks.invalid(
          "its YAML aliases repeat more than the limit of 16 million characters or a million values.");
    }
  }

  private Map<String, @Nullable Object> object(MappingNode mapping, int depth) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    for (NodeTuple entry : mapping.getValue()) {
      if (!(entry.getKeyNode() instanceof ScalarNode key)) {
        throw refusal(entry.getKeyNode().getStartMark(), "a key has to be plain text");
      }
      count(key);
      Object value = value(entry.getValueNode(), depth + 1);
      Object earlier = object.put(key.getValue(), value);
      if (earlier != null && !earlier.equals(value)) {
        throw refusal(
            key.getStartMark(), "the key \"" + Wire.clip(key.getValue(), 60) + "\" is given twice");
      }
    }
    return object;
  }

  private static BoardException refusal(Optional<Mark> mark, String cause) {
    String place = mark.map(at -> " at line " + (at.getLine() + 1)).orElse("");
    return Checks.invalid("not valid YAML" + place + ": " + cause + ".");
  }
}
