package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.http.internal.JsonObject;
import dev.agentlaunchpad.board.internal.Json;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How results and errors are wrapped on their way back. */
sealed interface Envelope {
  String mediaType();

  String result(@Nullable Object result);

  String error(A2aException refusal);

  int status(A2aException refusal);

  /** JSON-RPC 2.0. */
  record Rpc(@Nullable Object id) implements Envelope {
    @Override
    public String mediaType() {
      return "application/json";
    }

    @Override
    public String result(@Nullable Object result) {
      return response("result", result);
    }

    @Override
    public String error(A2aException refusal) {
      return response(
          "error",
          JsonObject.of("code", refusal.kind().rpcCode)
              .with("message", refusal.getMessage())
              .with("data", refusal.details()));
    }

    /** Errors come with 200, but A2A leaves permission to HTTP. */
    @Override
    public int status(A2aException refusal) {
      return refusal.kind() == ErrorKind.FORBIDDEN ? ErrorKind.FORBIDDEN.httpStatus : 200;
    }

    private String response(String key, @Nullable Object value) {
      return Json.text(Json.object("jsonrpc", "2.0", "id", id, key, value));
    }
  }

  /** REST: a bare result, and errors as {@code google.rpc.Status}. */
  record Rest() implements Envelope {
    @Override
    public String mediaType() {
      return Version.V1_0.mediaType();
    }

    @Override
    public String result(@Nullable Object result) {
      return Json.text(result);
    }

    @Override
    public String error(A2aException refusal) {
      Map<String, Object> error =
          JsonObject.of("code", status(refusal))
              .with("status", refusal.kind().statusName)
              .with("message", refusal.getMessage())
              .with("details", refusal.details());
      return Json.text(Map.of("error", error));
    }

    @Override
    public int status(A2aException refusal) {
      return refusal.kind().httpStatus;
    }
  }
}
