package dev.agentlaunchpad.board.cli.syntax;

import org.jspecify.annotations.Nullable;

/**
 * One option or positional argument.
 *
 * @param name an option's flag, or an argument's label
 * @param label what stands for the value in help
 * @param variable the environment variable that counts when the option is absent
 */
public record Parameter(
    Kind kind, String name, String label, String help, @Nullable String variable) {

  enum Kind {
    FLAG,
    OPTION,
    FLAG_OR_OPTION,
    REPEATED_OPTION,
    ARGUMENT,
    OPTIONAL_ARGUMENT,
    ANY_ARGUMENTS,
    COMMAND_LINE
  }

  public static Parameter flag(String name, String help) {
    return new Parameter(Kind.FLAG, name, "", help, null);
  }

  public static Parameter option(String name, String label, String help) {
    return new Parameter(Kind.OPTION, name, label, help, null);
  }

  /** An option whose value may be left out, and is then empty. */
  public static Parameter flagOrOption(String name, String label, String help) {
    return new Parameter(Kind.FLAG_OR_OPTION, name, label, help, null);
  }

  public static Parameter repeated(String name, String label, String help) {
    return new Parameter(Kind.REPEATED_OPTION, name, label, help + " Repeatable.", null);
  }

  public static Parameter argument(String label, String help) {
    return new Parameter(Kind.ARGUMENT, label, label, help, null);
  }

  public static Parameter optionalArgument(String label, String help) {
    return new Parameter(Kind.OPTIONAL_ARGUMENT, label, label, help, null);
  }

  public static Parameter anyArguments(String label, String help) {
    return new Parameter(Kind.ANY_ARGUMENTS, label, label, help, null);
  }

  /** Another program and its arguments, none of which is read as an option of ours. */
  public static Parameter commandLine(String label, String help) {
    return new Parameter(Kind.COMMAND_LINE, label, label, help, null);
  }

  public Parameter orVariable(String variable) {
    return new Parameter(kind, name, label, help, variable);
  }

  /** How messages name it: a setting by both its spellings. */
  public String mention() {
    return variable == null ? name : variable + " (" + name + ")";
  }

  boolean isOption() {
    return name.startsWith("-");
  }
}
