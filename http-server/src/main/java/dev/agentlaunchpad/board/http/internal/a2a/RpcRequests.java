package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads JSON-RPC requests. */
final class RpcRequests {
  private RpcRequests() {}

  /** The request's id, or null if it has none that can be answered to. */
  static @Nullable Object idOf(@Nullable Object body) {
    Object id = body instanceof Map<?, ?> request ? request.get("id") : null;
    return id instanceof String || id instanceof Number ? id : null;
  }

  /** With no version given, the method's name tells which is meant. */
  static A2aCall read(@Nullable Object body, Optional<Version> given, Requester requester) {
    if (!(body instanceof Map<?, ?> request
        && "2.0".equals(request.get("jsonrpc"))
        && request.get("method") instanceof String method
        && idOf(body) != null)) {
      throw ErrorKind.INVALID_REQUEST.because(
          "Send one object with \"jsonrpc\": \"2.0\", a method, and a string or number as its id.");
    }
    for (Version version : given.map(List::of).orElse(List.of(Version.values()))) {
      Optional<A2aMethod> operation = A2aMethod.named(method, version);
      if (operation.isPresent()) {
        Object params = request.get("params");
        Fields fields = Params.of(params == null ? Map.of() : Loose.object("params", params));
        return new A2aCall(operation.get(), version, fields, requester);
      }
    }
    String protocol = given.map(version -> "A2A " + version.number()).orElse("A2A");
    throw ErrorKind.METHOD_NOT_FOUND.because(
        protocol + " has no method \"" + Wire.clip(method, 60) + "\".");
  }
}
