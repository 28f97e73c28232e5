package dev.agentlaunchpad.board.cli.syntax;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * The picocli model of one command. It is built through picocli's programmatic API, because reading
 * annotations makes the JVM generate proxy classes at every start.
 */
public final class Parser {
  public static final Parameter HELP = Parameter.flag("--help", "Show this help.");
  public static final Parameter VERSION = Parameter.flag("--version", "Show the version.");

  /** Put before a word so that picocli takes it for no option. No real argument can hold it. */
  private static final String MASK = "\0";

  static {
    // Values stay strings here, so picocli need not look up its converters by reflection.
    System.setProperty("picocli.converters.excludes", "java.*");
  }

  private final String name;
  private final Syntax syntax;
  private final List<Parameter> shared;

  /** A parser for a command's own syntax and the options that every command shares. */
  public Parser(String name, Syntax syntax, List<Parameter> shared) {
    this.name = name;
    this.syntax = syntax;
    this.shared = shared;
  }

  public Arguments parse(List<String> words, Environment environment) {
    CommandLine parser =
        new CommandLine(model())
            .setExpandAtFiles(false)
            .setInterpolateVariables(false)
            .setOverwrittenOptionsAllowed(true)
            .setPosixClusteredShortOptionsAllowed(false);
    for (Parameter parameter : syntax.parameters) {
      if (parameter.kind() == Parameter.Kind.COMMAND_LINE) {
        parser.setStopAtPositional(true);
      }
    }
    try {
      return new Arguments(parser.parseArgs(masked(words)), environment);
    } catch (ParameterException e) {
      throw new UsageException(explain(e) + ". See `" + name + " --help`.");
    }
  }

  /** A dash and a space begin a list in Markdown, and never an option. */
  private static String[] masked(List<String> words) {
    String[] masked = words.toArray(new String[0]);
    for (int i = 0; i < masked.length; i++) {
      masked[i] = masked[i].startsWith("- ") ? MASK + masked[i] : masked[i];
    }
    return masked;
  }

  static String unmasked(String word) {
    return word.startsWith(MASK) ? word.substring(MASK.length()) : word;
  }

  /** The model with every parameter, as parsing and shell completion need it. */
  public CommandSpec model() {
    List<Parameter> all = new ArrayList<>(syntax.parameters);
    all.addAll(shared);
    return model(all);
  }

  private CommandSpec model(List<Parameter> parameters) {
    CommandSpec spec = CommandSpec.create().name(name);
    int position = 0;
    for (Parameter parameter : parameters) {
      if (parameter.isOption()) {
        spec.addOption(option(parameter));
      } else {
        spec.addPositional(positional(parameter, position++));
      }
    }
    return spec;
  }

  /** The command's help page, which only points to the options that every command shares. */
  public String help(String summary, boolean colour) {
    CommandLine.Help own = renderer(syntax.parameters, colour);
    StringBuilder page = new StringBuilder("Usage: " + name + synopsis() + "\n\n");
    own.commandSpec().usageMessage().description((summary + " " + syntax.details).strip());
    page.append(own.description());
    section(page, "Arguments", own.parameterList());
    section(page, "Options", own.optionList());
    page.append("\nExamples:\n");
    syntax.examples.forEach(example -> page.append("  taskboard ").append(example).append('\n'));
    return page
        + "\nFor --agent, --json and the other options of every command: taskboard help --all\n";
  }

  /** The help for the options that every command shares. */
  public String sharedOptions(boolean colour) {
    return renderer(shared, colour).optionList();
  }

  private String synopsis() {
    StringBuilder synopsis = new StringBuilder(" [OPTIONS]");
    for (Parameter parameter : syntax.parameters) {
      synopsis.append(
          switch (parameter.kind()) {
            case ARGUMENT -> " " + parameter.label();
            case OPTIONAL_ARGUMENT -> " [" + parameter.label() + "]";
            case ANY_ARGUMENTS -> " [" + parameter.label() + "...]";
            case COMMAND_LINE -> " -- " + parameter.label() + "...";
            case FLAG, OPTION, FLAG_OR_OPTION, REPEATED_OPTION -> "";
          });
    }
    return synopsis.toString();
  }

  private CommandLine.Help renderer(List<Parameter> parameters, boolean colour) {
    CommandSpec spec = model(parameters);
    spec.usageMessage().sortOptions(false).longOptionsMaxWidth(28);
    return new CommandLine(spec)
        .setColorScheme(CommandLine.Help.defaultColorScheme(colour ? Ansi.ON : Ansi.OFF))
        .getHelp();
  }

  private static void section(StringBuilder page, String title, String body) {
    if (!body.isEmpty()) {
      page.append('\n').append(title).append(":\n").append(body);
    }
  }

  private static String explain(ParameterException e) {
    if (e instanceof UnmatchedArgumentException unmatched && !unmatched.isUnknownOption()) {
      return "Unexpected argument '" + unmasked(unmatched.getUnmatched().get(0)) + "'";
    }
    return String.valueOf(e.getMessage());
  }

  private static OptionSpec option(Parameter parameter) {
    String variable = parameter.variable() == null ? "" : " Variable: " + parameter.variable();
    OptionSpec.Builder option =
        OptionSpec.builder(parameter.name())
            .paramLabel(parameter.label())
            .description(parameter.help() + variable);
    switch (parameter.kind()) {
      case FLAG -> option.type(boolean.class);
      case FLAG_OR_OPTION -> option.type(String.class).arity("0..1");
      case REPEATED_OPTION -> option.type(String[].class).arity("1");
      default -> option.type(String.class);
    }
    if (parameter.name().equals(HELP.name())) {
      option.names("-h", HELP.name()).usageHelp(true);
    } else if (parameter.name().equals(VERSION.name())) {
      option.names("-V", VERSION.name()).versionHelp(true);
    }
    return option.build();
  }

  private static PositionalParamSpec positional(Parameter parameter, int position) {
    PositionalParamSpec.Builder argument =
        PositionalParamSpec.builder()
            .paramLabel(parameter.label())
            .description(parameter.help())
            .index(Integer.toString(position))
            .type(String.class);
    switch (parameter.kind()) {
      case ARGUMENT -> argument.arity("1").required(true);
      case ANY_ARGUMENTS -> argument.index(position + "..*").arity("0..*").type(String[].class);
      case COMMAND_LINE ->
          argument.index(position + "..*").arity("1..*").required(true).type(String[].class);
      default -> argument.arity("0..1");
    }
    return argument.build();
  }
}
