package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.operations.Payloads;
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
          A2aShapes.object(
              "code", refusal.problem().rpcCode,
              "message", refusal.getMessage(),
              "data", refusal.details()));
    }

    /** Errors come with 200, but A2A leaves permission to HTTP. */
    @Override
    public int status(A2aException refusal) {
      return refusal.problem() == ErrorKind.FORBIDDEN ? ErrorKind.FORBIDDEN.httpStatus : 200;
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
      return Payloads.json(result);
    }

    @Override
    public String error(A2aException refusal) {
      Map<String, Object> error =
          A2aShapes.object(
              "code", status(refusal),
              "status", refusal.problem().statusName,
              "message", refusal.getMessage(),
              "details", refusal.details());
      return Payloads.json(Map.of("error", error));
    }

    @Override
    public int status(A2aException refusal) {
      return refusal.problem().httpStatus;
    }
  }
}
