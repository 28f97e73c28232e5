package dev.agentlaunchpad.board.runner.internal.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import dev.agentlaunchpad.board.runner.internal.process.Slot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one way to start git: in one folder, with no hooks, one command at a time. */
public final class Git {
  private static final Duration LIMIT = Duration.ofMinutes(15);

  /** These would run a repository's code, leave a process behind or settle a conflict unseen. */
  private static final List<String> OVERRIDES =
      List.of(
          "core.hooksPath=/dev/null",
          "core.fsmonitor=",
          "core.quotePath=false",
          "gc.auto=0",
          "log.showSignature=false",
          "maintenance.auto=false",
          "rerere.enabled=false",
          "submodule.recurse=false",
          // By default git syncs neither loose objects nor branches, so a power cut could take
          // back work that the board has as handed in or landed.
          "core.fsync=objects,reference",
          "core.fsyncMethod=batch");

  /** What a git hook inherits, and would lead every command to its repository. */
  private static final Pattern REDIRECTING =
      Pattern.compile(
          "GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|PREFIX|NAMESPACE|\\w+_PATHSPECS)");

  /** A command that failed. The message is git's. */
  public static final class Failure extends IOException {
    private static final long serialVersionUID = 1L;

    public Failure(String message) {
      super(message);
    }
  }

  /**
   * How a command ended.
   *
   * @param raw its output with a character for each byte, since a file's name need not be UTF-8
   */
  public record Answer(String command, int status, String raw, String errors) {
    public boolean isOk() {
      return status == 0;
    }

    /** Without the last line break. */
    public String output() {
      return decode(raw.endsWith("\n") ? raw.substring(0, raw.length() - 1) : raw);
    }

    /** The raw fields that a command with {@code -z} has printed. */
    public List<String> fields() {
      return Stream.of(raw.split("\0", -1)).filter(field -> !field.isEmpty()).toList();
    }

    public Answer orThrow() throws Failure {
      if (!isOk()) {
        throw new Failure("git " + command + " failed: " + reason());
      }
      return this;
    }

    public String reason() {
      String said = (errors.isBlank() ? output() : errors).strip().replaceAll("\\s+", " ");
      return said.isEmpty()
          ? "it ended with status " + status + " and no word, as on a full disk"
          : Wire.clip(said, 600);
    }
  }

  private final Slot slot;
  private final Map<String, String> environment;
  private final Path folder;
  private final Map<String, String> variables;
  private final List<String> settings;

  /** Takes the variables of the slot's shell. */
  public Git(Slot slot, Map<String, String> environment, Path folder) {
    this(
        slot,
        environment,
        folder,
        Map.of(
            "LC_ALL",
            "C",
            "GIT_OPTIONAL_LOCKS",
            "0",
            "GIT_TERMINAL_PROMPT",
            "0",
            slot.gitMark(),
            "1"),
        OVERRIDES);
  }

  private Git(
      Slot slot,
      Map<String, String> environment,
      Path folder,
      Map<String, String> variables,
      List<String> settings) {
    this.slot = slot;
    this.environment = environment;
    this.folder = folder;
    this.variables = variables;
    this.settings = settings;
  }

  /** The variables without those that name a repository. */
  public static Map<String, String> neutral(Map<String, String> variables) {
    Map<String, String> kept = new HashMap<>(variables);
    kept.keySet().removeIf(name -> REDIRECTING.matcher(name).matches());
    return kept;
  }

  static boolean isOverride(String name, String value) {
    return OVERRIDES.stream().anyMatch((name + "=" + value)::equalsIgnoreCase);
  }

  /** The text of a raw field. */
  public static String decode(String raw) {
    return new String(raw.getBytes(ISO_8859_1), UTF_8);
  }

  /** The raw form of a text. */
  public static String encode(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  public Slot slot() {
    return slot;
  }

  /** In the top folder of a work tree. If that has lost its {@code .git}, none above is used. */
  public Git at(Path top) {
    return new Git(slot, environment, top, variables, settings)
        .with(Map.of("GIT_CEILING_DIRECTORIES", String.valueOf(top.getParent())));
  }

  public Git with(Map<String, String> more) {
    Map<String, String> all = new HashMap<>(variables);
    all.putAll(more);
    return new Git(slot, environment, folder, all, settings);
  }

  public Git configured(String... more) {
    List<String> all = Stream.concat(settings.stream(), Stream.of(more)).toList();
    return new Git(slot, environment, folder, variables, all);
  }

  /** With an index of the slot's own, which holds every file whatever the project's leaves out. */
  public Git withIndex(Path index) {
    return with(Map.of("GIT_INDEX_FILE", index.toString()))
        .configured(
            "core.sparseCheckout=false",
            "core.splitIndex=false",
            "core.untrackedCache=false",
            "core.ignoreStat=false",
            "index.sparse=false");
  }

  /** With an empty index that serves until the next call of this. */
  public Git withScratchIndex() throws IOException {
    Path index = slot.folder().resolve("scratch-index");
    Files.deleteIfExists(index);
    Files.deleteIfExists(slot.folder().resolve("scratch-index.lock"));
    return withIndex(index);
  }

  /** The variables that give a name to commit under, if the user has none configured. */
  public Map<String, String> missingIdentity() throws IOException {
    Map<String, String> identity = new HashMap<>();
    if (!configured("user.useConfigOnly=true").ask("var", "GIT_COMMITTER_IDENT").isOk()) {
      for (String role : List.of("GIT_AUTHOR", "GIT_COMMITTER")) {
        identity.put(role + "_NAME", "Taskboard");
        identity.put(role + "_EMAIL", "taskboard@localhost");
      }
    }
    identity.keySet().removeAll(environment.keySet());
    return identity;
  }

  /** The output of a command that has to succeed. */
  public String run(String... words) throws IOException {
    return ask(words).orThrow().output();
  }

  public Answer ask(String... words) throws IOException {
    return ask(List.of(words));
  }

  public Answer ask(List<String> words, String... more) throws IOException {
    List<String> all = Stream.concat(words.stream(), Stream.of(more)).toList();
    return execute(words.get(0), command(all), null);
  }

  /** Runs a command that has to succeed on this raw input. A task's text reaches git only so. */
  public Answer feed(String rawInput, String... words) throws IOException {
    Path input = slot.folder().resolve("git.in");
    Files.writeString(input, rawInput, ISO_8859_1);
    try {
      return execute(words[0], command(List.of(words)), input).orThrow();
    } finally {
      Files.delete(input);
    }
  }

  /** Runs a shell script to its end even if we are killed. In it, {@code "$@"} is this git. */
  public Answer script(String name, String script) throws IOException {
    List<String> words = new ArrayList<>(Launch.shell(script));
    words.add(name);
    words.addAll(command(List.of()));
    return execute(name, words, null);
  }

  /** Gives the lines of an output that may be too large to hold. */
  public void lines(Consumer<String> reader, String... words) throws IOException {
    Path out = slot.folder().resolve("git.lines");
    try {
      int status = start(command(List.of(words)), null, out);
      new Answer(words[0], status, "", decode(take(errors()))).orThrow();
      try (Stream<String> lines = Files.lines(out, ISO_8859_1)) {
        lines.forEach(reader);
      }
    } finally {
      Files.deleteIfExists(out);
    }
  }

  private List<String> command(List<String> words) {
    List<String> command = new ArrayList<>(List.of("git", "-C", folder.toString()));
    settings.forEach(setting -> Collections.addAll(command, "-c", setting));
    command.addAll(words);
    return command;
  }

  private Answer execute(String name, List<String> command, @Nullable Path input)
      throws IOException {
    Path out = slot.folder().resolve("git.out");
    int status = start(command, input, out);
    return new Answer(name, status, take(out), decode(take(errors())));
  }

  /** Output goes to files: a pipe would break if we were killed, and end git in mid-change. */
  private int start(List<String> command, @Nullable Path input, Path out) throws IOException {
    if (!Launch.HAS_SHELL) {
      Map<String, String> all = new HashMap<>(environment);
      all.putAll(variables);
      return new Launch(command, folder, all).run(input, out, errors(), LIMIT);
    }
    return slot.shell(environment).run(variables, command, input, out, errors(), LIMIT);
  }

  private Path errors() {
    return slot.folder().resolve("git.err");
  }

  private static String take(Path file) throws IOException {
    String raw = Files.readString(file, ISO_8859_1);
    // Some file systems write a file out at once if it is emptied and filled again.
    Files.delete(file);
    return raw;
  }
}
