package dev.agentlaunchpad.board.operations;

import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What an operation came to.
 *
 * @param json makes the reply only if it is wanted: a payload, or a {@link ToolReply} or {@link
 *     WaitingClaim} that only a tool gives
 */
public record Result<R>(R value, Supplier<?> json) {
  static <R> Result<R> of(R value, Function<R, ?> json) {
    return new Result<>(value, () -> json.apply(value));
  }
}
