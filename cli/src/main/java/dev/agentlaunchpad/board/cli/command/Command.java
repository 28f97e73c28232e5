package dev.agentlaunchpad.board.cli.command;

import dev.agentlaunchpad.board.cli.syntax.Syntax;
import java.io.IOException;
import java.util.function.Supplier;

/** One subcommand: it reads its input, calls the board and presents the result. */
public abstract class Command {
  public static final int DONE = 0;
  public static final int FAILED = 1;
  public static final int NOTHING_TO_CLAIM = 2;
  public static final int WRONG_USAGE = 64;

  private final String name;
  private final String summary;

  /** A name of two words, such as {@code agents register}, nests under its first word. */
  protected Command(String name, String summary) {
    this.name = name;
    this.summary = summary;
  }

  /** A command that is defined only when it is the one to run or to explain. */
  public static Command of(String name, String summary, Supplier<Definition> definition) {
    return new Command(name, summary) {
      @Override
      public Syntax syntax() {
        return definition.get().syntax();
      }

      @Override
      public int run(Call call) throws IOException, InterruptedException {
        return definition.get().action().run(call);
      }
    };
  }

  public final String name() {
    return name;
  }

  public final String summary() {
    return summary;
  }

  /** Asked for only when this is the command to run or to explain. */
  public abstract Syntax syntax();

  /** Returns the exit status. */
  public abstract int run(Call call) throws IOException, InterruptedException;
}
