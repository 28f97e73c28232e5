package dev.agentlaunchpad.board;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A refusal or a failure. The message names the cause and says what to do next. */
public final class BoardException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ErrorCode code;
  private final boolean isRetryable;

  /** The message in pieces, of which some are a {@link Parameter} or an {@link Advice}. */
  private final Object[] parts;

  /**
   * An argument or a builder's call that a message names, such as {@code task_id} or {@code
   * Builder.check}.
   */
  public record Parameter(String name) implements Serializable {
    @Override
    public String toString() {
      return name;
    }
  }

  private record Advice(String text) implements Serializable {
    @Override
    public String toString() {
      return " " + text;
    }
  }

  /** A refusal. */
  public BoardException(ErrorCode code, String message) {
    this(code, message, null);
  }

  /** A failure with an underlying cause. It is not retryable if that is a refusal which is not. */
  public BoardException(ErrorCode code, String message, @Nullable Throwable cause) {
    this(code, cause, isRetryable(code, cause), message);
  }

  private BoardException(
      ErrorCode code, @Nullable Throwable cause, boolean isRetryable, Object... parts) {
    super(join(parts, name -> name), cause);
    this.code = code;
    this.isRetryable = isRetryable;
    this.parts = parts;
  }

  /** A refusal whose message is these parts in a row: text, and each {@link Parameter} it names. */
  public static BoardException naming(ErrorCode code, Object... parts) {
    return new BoardException(code, null, false, parts.clone());
  }

  /**
   * A {@code STORAGE_ERROR} that no waiting mends, as when the board has moved, is closed or is
   * damaged.
   */
  public static BoardException needingRestart(String message) {
    return needingRestart(message, null);
  }

  /** As {@link #needingRestart(String)}, with an underlying cause. */
  public static BoardException needingRestart(String message, @Nullable Throwable cause) {
    return new BoardException(ErrorCode.STORAGE_ERROR, cause, false, message);
  }

  /** A failure whose message is this text and then the cause's, with its parameters and advice. */
  public static BoardException wrapping(ErrorCode code, String prefix, BoardException cause) {
    Object[] parts = Stream.concat(Stream.of(prefix), Stream.of(cause.parts)).toArray();
    return new BoardException(code, cause, isRetryable(code, cause), parts);
  }

  /**
   * This refusal with a last sentence that tells an agent what to do, and is of no use to a person.
   */
  public BoardException withAdvice(String advice) {
    Object[] all = Stream.concat(Stream.of(parts), Stream.of(new Advice(advice))).toArray();
    return new BoardException(code, getCause(), isRetryable, all);
  }

  /** This refusal as a person is told it: without its {@linkplain #withAdvice advice}. */
  public BoardException withoutAdvice() {
    Object[] rest = Stream.of(parts).filter(part -> !(part instanceof Advice)).toArray();
    return new BoardException(code, getCause(), isRetryable, rest);
  }

  /** Whether the same call may succeed later, as when the store is away for a while. */
  public boolean isRetryable() {
    return isRetryable;
  }

  /** The stable reason, for programs to act on. */
  public ErrorCode code() {
    return code;
  }

  /** The parameter whose value is refused, with which the message starts; null if there is none. */
  public @Nullable String parameter() {
    return parts.length > 0 && parts[0] instanceof Parameter first ? first.name() : null;
  }

  /** Whether the message names this parameter anywhere. */
  public boolean names(String parameter) {
    return Arrays.asList(parts).contains(new Parameter(parameter));
  }

  /** The message, with each parameter that it names spelt as the caller would type it. */
  public String message(UnaryOperator<String> spelling) {
    return join(parts, spelling);
  }

  private static boolean isRetryable(ErrorCode code, @Nullable Throwable cause) {
    return code == ErrorCode.STORAGE_ERROR
        && !(cause instanceof BoardException inner && !inner.isRetryable);
  }

  private static String join(Object[] parts, UnaryOperator<String> spelling) {
    StringBuilder message = new StringBuilder();
    for (Object part : parts) {
      message.append(part instanceof Parameter named ? spelling.apply(named.name()) : part);
    }
    return message.toString();
  }
}
