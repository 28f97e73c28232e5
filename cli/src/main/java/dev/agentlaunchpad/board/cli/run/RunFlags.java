package dev.agentlaunchpad.board.cli.run;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.runner.RunOption;
import dev.agentlaunchpad.board.runner.RunOptions;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The table of {@link RunOption}s as flags. */
final class RunFlags {
  private RunFlags() {}

  static List<Parameter> of(List<RunOption<?>> options) {
    return options.stream().map(RunFlags::flag).filter(Objects::nonNull).toList();
  }

  /** The options that the command line has. */
  static RunOptions given(Arguments arguments) {
    RunOptions given = RunOptions.NONE;
    for (RunOption<?> option : RunOption.all()) {
      Parameter flag = flag(option);
      if (flag != null && arguments.has(flag)) {
        RunOption<?> rival = option.rival();
        if (rival != null) {
          arguments.exclusive(flag, requireNonNull(flag(rival)));
        }
        given =
            given.with(
                option,
                switch (option.form()) {
                  case FLAG -> arguments.flag(flag);
                  case VALUE -> requireNonNull(arguments.optional(flag));
                  case WORDS -> arguments.afterDashes(flag);
                  case LIST, FILE_ONLY -> arguments.all(flag);
                });
      }
    }
    return given;
  }

  /** Whatever the library refuses before any program starts is wrong usage. */
  static <T> T usage(RunOptions options, Supplier<T> step) {
    try {
      return step.get();
    } catch (BoardException e) {
      throw new UsageException(e.message(options::mention));
    }
  }

  /** The refusal with each option named as the person gave it. */
  static RuntimeException respell(BoardException refusal, RunOptions options) {
    String message = refusal.message(options::mention);
    return refusal.parameter() != null
        ? new UsageException(message)
        : new BoardException(refusal.code(), message, refusal);
  }

  private static @Nullable Parameter flag(RunOption<?> option) {
    String name = "--" + option.key();
    return switch (option.form()) {
      case FLAG -> Parameter.flag(name, option.help());
      case VALUE -> Parameter.option(name, option.label(), option.help());
      case LIST -> Parameter.repeated(name, option.label(), option.help());
      case WORDS -> Parameter.anyArguments(option.label(), option.help());
      case FILE_ONLY -> null;
    };
  }
}
