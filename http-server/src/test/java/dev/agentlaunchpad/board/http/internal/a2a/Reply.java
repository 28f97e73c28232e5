package dev.agentlaunchpad.board.http.internal.a2a;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.internal.JsonTree;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A response, or one event of a stream. */
record Reply(int status, String body) {
  /** The value at a path such as {@code result.artifacts.0.name}; null if there is none. */
  Object at(String path) {
    Object value;
    try {
      value = JsonTree.parseRequest(body);
    } catch (IOException e) {
      throw new AssertionError(status + " is not JSON: " + body, e);
    }
    for (String step : path.split("\\.", -1)) {
      if (value instanceof List<?> list) {
        value = list.get(Integer.parseInt(step));
      } else {
        value = value instanceof Map<?, ?> map ? map.get(step) : null;
      }
    }
    return value;
  }

  String text(String path) {
    assertThat(at(path)).as("%s in %s", path, body).isNotNull();
    return at(path).toString();
  }

  /** The text at the second path in each entry of the list at the first. */
  List<String> each(String list, String path) {
    assertThat(at(list)).as("%s in %s", list, body).isInstanceOf(List.class);
    return IntStream.range(0, ((List<?>) at(list)).size())
        .mapToObj(i -> text(list + "." + i + "." + path))
        .toList();
  }

  int errorCode() {
    return Integer.parseInt(text("error.code"));
  }
}
