package dev.agentlaunchpad.board.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.JsonTree;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;

/** A parsed JSON value, with short ways to reach into it. */
record Tree(Object value) {
  /** Parses JSON in which single quotes may stand for double ones. */
  static Tree json(String text) {
    return parse(text.replace('\'', '"'));
  }

  static Tree parse(String text) {
    try {
      return new Tree(JsonTree.parseRequest(text));
    } catch (IOException e) {
      throw new UncheckedIOException(text, e);
    }
  }

  /** Follows a path such as {@code tasks.0.id}, failing on a key that is absent. */
  Tree at(String path) {
    Object found = value;
    for (String step : path.split("\\.", -1)) {
      if (found instanceof List<?> list) {
        found = list.get(Integer.parseInt(step));
      } else {
        assertThat(new Tree(found).map()).containsKey(step);
        found = new Tree(found).map().get(step);
      }
    }
    return new Tree(found);
  }

  Object get(String path) {
    return at(path).value;
  }

  String text(String path) {
    return (String) get(path);
  }

  @SuppressWarnings("unchecked")
  Map<String, Object> map() {
    return (Map<String, Object>) value;
  }

  List<Tree> list(String path) {
    return ((List<?>) get(path)).stream().map(Tree::new).toList();
  }

  /** One key of each entry of a list. */
  List<Object> each(String path, String key) {
    return list(path).stream().map(entry -> entry.get(key)).toList();
  }

  @Override
  public String toString() {
    return Json.text(value);
  }
}
