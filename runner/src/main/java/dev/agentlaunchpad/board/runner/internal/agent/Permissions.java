package dev.agentlaunchpad.board.runner.internal.agent;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The commands that an agent may run without being asked about.
 *
 * @param patterns simple commands in which {@code *} stands for any text. One that ends in a space
 *     and {@code *} also matches with no arguments.
 */
public record Permissions(List<String> patterns) {
  private static final List<String> READING_GIT =
      Stream.of("status", "diff", "log", "show", "blame", "grep", "ls-files", "rev-parse")
          .map(verb -> "git " + verb + " *")
          .toList();

  /** These are allowed on the workspace's files alone, which no pattern can say. */
  static final List<String> ON_FILES =
      List.of(
          "mv", "cp", "rm", "mkdir", "ls", "cat", "head", "tail", "wc", "grep", "cd", "git mv",
          "git rm");

  private static final Pattern SIMPLE_COMMAND =
      Pattern.compile(
          "(?:'[^']*+'|\"(?:\\\\.|[^\"\\\\])*+\"|\\\\.|[<>]&|\\$\\([^()]*\\)|[^&|;()\n])++",
          Pattern.DOTALL);
  private static final Pattern HARMLESS_REDIRECTION =
      Pattern.compile("\\s+\\d?>(&\\d|\\s*/dev/null)(?=\\s|$)");
  private static final Pattern RUNS_OR_WRITES_MORE =
      Pattern.compile("[`<>]|\\$[({']|--output|--open-files|\\s(-O|#)");
  private static final Pattern LEAVES_THE_FOLDER =
      Pattern.compile("[\\s=,{](-\\w+)?[/~]|\\.\\.|\\$|^cd(\\s+-\\S*)*$");

  /** Allows each part of the check with any arguments, reading git, and the operator's patterns. */
  public static Permissions of(@Nullable String check, List<String> allowed) {
    Set<String> patterns = new LinkedHashSet<>();
    for (String part : parts(check == null ? "" : check)) {
      patterns.add(part + " *");
    }
    patterns.addAll(READING_GIT);
    allowed.forEach(pattern -> patterns.add(pattern.strip()));
    return new Permissions(List.copyOf(patterns));
  }

  /** Whether every command of this shell line is allowed. */
  public boolean allows(String commandLine) {
    List<String> parts = parts(commandLine);
    return !parts.isEmpty()
        && (patterns.contains("*") || parts.stream().allMatch(this::allowsSimple));
  }

  /** What may be run, as the end of a sentence. */
  public String description() {
    if (patterns.contains("*")) {
      return "any command";
    }
    return patterns.stream()
            .filter(pattern -> !READING_GIT.contains(pattern))
            .map(pattern -> "`" + pattern + "`, ")
            .collect(Collectors.joining())
        + "git commands that only read, and commands that read, move or delete files in its folder";
  }

  /** The patterns that would allow one of a run's denials; none if it is of a tool. */
  public static List<String> toAllow(String denial) {
    Permissions defaults = of(null, List.of());
    return denial.matches("[\\w.-]+\\(.*")
        ? List.of()
        : parts(denial).stream()
            .filter(part -> !defaults.allowsSimple(part))
            .map(part -> part.replaceFirst("^(\\S+(?: [\\w./:-]+(?= |$))?).*", "$1 *"))
            .distinct()
            .toList();
  }

  private boolean allowsSimple(String command) {
    if (patterns.contains(command) || patterns.contains(command + " *")) {
      return true;
    }
    if (RUNS_OR_WRITES_MORE.matcher(command).find()) {
      return false;
    }
    return patterns.stream().anyMatch(pattern -> matches(pattern, command))
        || (ON_FILES.stream().anyMatch(program -> matches(program + " *", command))
            && !LEAVES_THE_FOLDER.matcher(command.replaceAll("['\"\\\\]", "")).find());
  }

  private static boolean matches(String pattern, String command) {
    boolean takesArguments = pattern.endsWith(" *");
    String start = takesArguments ? pattern.substring(0, pattern.length() - 2) : pattern;
    String regex =
        Stream.of(start.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*"));
    return command.matches("(?s)" + regex + (takesArguments ? "(\\s.*)?" : ""));
  }

  /** The simple commands of a shell line. */
  static List<String> parts(String line) {
    return SIMPLE_COMMAND
        .matcher(line)
        .results()
        .map(part -> HARMLESS_REDIRECTION.matcher(part.group()).replaceAll("").strip())
        .filter(part -> !part.isEmpty())
        .toList();
  }
}
