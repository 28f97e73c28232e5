package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.Wire;
import jakarta.servlet.http.HttpServletRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.util.URIUtil;
import org.jspecify.annotations.Nullable;

/** Reads the REST requests of A2A 1.0. */
final class RestRequests {
  private RestRequests() {}

  /**
   * Reads a request whose body, if it has one, is this.
   *
   * @param path below the interface's URL, still percent-encoded
   */
  static A2aCall read(
      HttpServletRequest request, String path, @Nullable Object body, Requester requester) {
    Map<String, @Nullable Object> params = new HashMap<>();
    request.getParameterMap().forEach((name, values) -> params.put(name, values[0]));
    if (body != null) {
      params.putAll(Loose.object("The body", body));
    }
    // A server has one board, whatever tenant is named in front of a route.
    for (String route : List.of(path, path.replaceFirst("^/[^/]+", ""))) {
      for (A2aMethod operation : A2aMethod.values()) {
        Optional<Map<String, String>> ids = operation.match(request.getMethod(), route);
        if (ids.isPresent()) {
          params.remove("task_id");
          ids.get().forEach((name, id) -> params.put(name, URIUtil.decodePath(id)));
          return new A2aCall(operation, Version.V1_0, Params.of(params), requester);
        }
      }
    }
    throw ErrorKind.METHOD_NOT_FOUND.because(
        "A2A has no route " + Wire.clip(request.getMethod() + " " + path, 120) + ".");
  }
}
