package dev.agentlaunchpad.board.cli.syntax;

import java.util.ArrayList;
import java.util.List;

/** A command's parameters and the rest of its help. */
public final class Syntax {
  final List<Parameter> parameters = new ArrayList<>();
  final List<String> examples = new ArrayList<>();
  String details = "";

  public static Syntax of(Parameter... parameters) {
    return new Syntax().and(List.of(parameters));
  }

  public Syntax and(List<Parameter> more) {
    parameters.addAll(more);
    return this;
  }

  /** What help says after the summary. */
  public Syntax details(String details) {
    this.details = details;
    return this;
  }

  /** Adds a command line to the help, without the leading {@code taskboard}. */
  public Syntax example(String example) {
    examples.add(example);
    return this;
  }

  /** Whether this word is an option that takes the next word as its value. */
  public boolean takesValue(String word) {
    for (Parameter parameter : parameters) {
      if (parameter.name().equals(word)) {
        return parameter.kind() == Parameter.Kind.OPTION
            || parameter.kind() == Parameter.Kind.REPEATED_OPTION;
      }
    }
    return false;
  }
}
