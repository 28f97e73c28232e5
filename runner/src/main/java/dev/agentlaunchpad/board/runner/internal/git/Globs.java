package dev.agentlaunchpad.board.runner.internal.git;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.joining;

import dev.agentlaunchpad.board.internal.Checks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Patterns for files in the project, spelt as a task's paths are: a plain path covers all beneath
 * it, and one without a slash matches at any depth.
 */
public final class Globs {

  /** Each starts at the top, with {@code **} for any depth. */
  private final List<String> patterns;

  private final Pattern any;
  private final Pattern anyCase;

  public Globs(List<String> patterns) {
    this.patterns = List.copyOf(patterns);
    any =
        Pattern.compile(
            patterns.stream().map(Globs::regex).collect(joining("|", "(?:", ")(?:/.*)?")),
            Pattern.DOTALL);
    anyCase = Pattern.compile(any.pattern(), Pattern.DOTALL | Pattern.CASE_INSENSITIVE);
  }

  /** Patterns of our own, which are meant from the top. */
  public static Globs of(String... globs) {
    return new Globs(Stream.of(globs).map(Globs::fromTop).toList());
  }

  /**
   * Patterns as a person types them in this folder: absolute, relative, or several with commas. A
   * relative one counts both from the folder and from the top, as either may be meant.
   */
  public static Globs typed(String option, List<String> typed, Path folder, Path top)
      throws IOException {
    Set<String> patterns = new LinkedHashSet<>();
    for (String glob : typed.stream().flatMap(Globs::alternatives).toList()) {
      Path path = real(folder.resolve(glob).normalize());
      if (!path.startsWith(top) || path.equals(top)) {
        throw Checks.invalid(
            option, " takes paths or globs inside the project, and \"" + glob + "\" is none.");
      }
      patterns.add(top.relativize(path).toString());
      if (!glob.startsWith("/") && !glob.contains("../")) {
        patterns.add(fromTop(glob));
      }
    }
    return new Globs(List.copyOf(patterns));
  }

  public List<String> patterns() {
    return patterns;
  }

  public boolean isEmpty() {
    return patterns.isEmpty();
  }

  public boolean matches(String path) {
    return !isEmpty() && any.matcher(path).matches();
  }

  /** For a guard, since some file systems take any case for the same file. */
  public boolean matchesInAnyCase(String path) {
    return !isEmpty() && anyCase.matcher(path).matches();
  }

  /** The same for a git command. */
  public List<String> pathspecs() {
    return patterns.stream()
        .flatMap(pattern -> Stream.of(pattern, pattern + "/**"))
        .map(pattern -> ":(top,glob)" + pattern)
        .toList();
  }

  private static String fromTop(String glob) {
    String plain = glob.replaceFirst("/+$", "");
    return plain.contains("/") ? plain.replaceFirst("^\\./", "") : "**/" + plain;
  }

  private static Stream<String> alternatives(String glob) {
    Matcher braces = Pattern.compile("\\{([^{}]*)}").matcher(glob);
    if (!braces.find()) {
      return Stream.of(glob.split(",", -1)).map(String::strip).filter(part -> !part.isEmpty());
    }
    return Stream.of(braces.group(1).split(",", -1))
        .map(word -> glob.substring(0, braces.start()) + word + glob.substring(braces.end()))
        .flatMap(Globs::alternatives);
  }

  /** Resolves links in the folders that exist, since the project's top is a real path. */
  private static Path real(Path path) throws IOException {
    Path parent = path.getParent();
    if (Files.isDirectory(path, NOFOLLOW_LINKS) || parent == null) {
      return path.toRealPath();
    }
    return (Files.isDirectory(parent) ? parent.toRealPath() : real(parent))
        .resolve(path.getFileName());
  }

  private static String regex(String glob) {
    String wild =
        Pattern.compile("\\*\\*/|\\*\\*|\\*|\\?|\\[!?[\\w.-]+]|[^\\w/]")
            .matcher(glob)
            .replaceAll(
                part ->
                    Matcher.quoteReplacement(
                        switch (part.group()) {
                          case "**/" -> "(?:.*/)?";
                          case "**" -> ".*";
                          case "*" -> "[^/]*";
                          case "?" -> "[^/]";
                          default ->
                              part.group().startsWith("[") && part.group().length() > 1
                                  ? part.group().replace('!', '^')
                                  : Pattern.quote(part.group());
                        }));
    // A name such as app/[id] may be meant as it stands.
    return wild + "|" + Pattern.quote(glob);
  }
}
