package dev.agentlaunchpad.board.runner.internal.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.internal.Wire;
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
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs git in one folder, with no hooks, one command at a time. */
public final class Git {
  private static final Duration LIMIT = Duration.ofMinutes(15);

  /** These would run a repository's code, leave a process behind or settle a conflict unseen. */
  private static final List<String> OVERRIDES =
      List.of(
          "core.hooksPath=/dev/null",
          "core.fsmonitor=",
          "gc.auto=0",
          "maintenance.auto=false",
          "rerere.enabled=false",
          "submodule.recurse=false");

  /**
   * Git syncs neither loose objects nor branches by default, so a power cut could take back work
   * that the board has as handed in or landed.
   */
  private static final List<String> DURABLY =
      List.of("-c", "core.fsync=objects,reference", "-c", "core.fsyncMethod=batch");

  /** The commands that store work or move a branch to it. */
  private static final Set<String> STORING =
      Set.of(
          "add",
          "write-tree",
          "commit",
          "commit-tree",
          "merge-tree",
          "merge",
          "stash",
          "update-ref");

  /** What a git hook inherits, and would lead every command to its repository. */
  private static final Pattern REDIRECTING =
      Pattern.compile(
          "GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|PREFIX|NAMESPACE|\\w+_PATHSPECS)");

  /** A command that failed. The message is git's. */
  public static final class Failure extends IOException {
    private static final long serialVersionUID = 1L;

    Failure(String message) {
      super(message);
    }
  }

  record Answer(String command, int status, String output, String errors) {
    boolean isOk() {
      return status == 0;
    }

    Failure failure() {
      return new Failure("git " + command + " failed: " + reason());
    }

    String reason() {
      String said = (errors.isBlank() ? output : errors).strip().replaceAll("\\s+", " ");
      return said.isEmpty() ? "it ended with status " + status : Wire.clip(said, 600);
    }
  }

  private final Slot slot;
  private final Map<String, String> environment;
  private final Path folder;
  private final Map<String, String> more;

  /** Takes the variables of the slot's shell, and more for these commands alone. */
  Git(Slot slot, Map<String, String> environment, Path folder, Map<String, String> more) {
    this.slot = slot;
    this.environment = environment;
    this.folder = folder;
    this.more = new HashMap<>(more);
    this.more.putAll(
        Map.of(
            "LC_ALL",
            "C",
            "GIT_OPTIONAL_LOCKS",
            "0",
            "GIT_TERMINAL_PROMPT",
            "0",
            slot.gitMark(),
            "1"));
  }

  /** The variables without those that name a repository. */
  public static Map<String, String> neutral(Map<String, String> variables) {
    Map<String, String> kept = new HashMap<>(variables);
    kept.keySet().removeIf(name -> REDIRECTING.matcher(name).matches());
    return kept;
  }

  /** In the top folder of a work tree. If that has lost its {@code .git}, none above is used. */
  Git at(Path top) {
    Git there = new Git(slot, environment, top, more);
    there.more.put("GIT_CEILING_DIRECTORIES", String.valueOf(top.getParent()));
    return there;
  }

  /** The variables that give a name to commit under, if the user has none configured. */
  Map<String, String> missingIdentity() throws IOException {
    Map<String, String> identity = new HashMap<>();
    if (!ask("-c", "user.useConfigOnly=true", "var", "GIT_COMMITTER_IDENT").isOk()) {
      for (String role : List.of("GIT_AUTHOR", "GIT_COMMITTER")) {
        identity.put(role + "_NAME", "Taskboard");
        identity.put(role + "_EMAIL", "taskboard@localhost");
      }
    }
    identity.keySet().removeAll(environment.keySet());
    return identity;
  }

  /** The output of a command that has to succeed, without its last line break. */
  String run(String... words) throws IOException {
    Answer answer = ask(words);
    if (!answer.isOk()) {
      throw answer.failure();
    }
    return answer.output();
  }

  /** The paths that a command with {@code -z} prints. */
  List<String> paths(String... words) throws IOException {
    return split(run(words));
  }

  /** Makes a commit that no branch has yet. */
  String commit(String tree, List<String> parents, String message) throws IOException {
    List<String> words = new ArrayList<>(List.of("commit-tree", "-F", messageFile(message), tree));
    parents.forEach(parent -> Collections.addAll(words, "-p", parent));
    return run(words.toArray(String[]::new));
  }

  /** A task's text reaches git only in a file. */
  String messageFile(String message) throws IOException {
    Path file = slot.folder().resolve("git.message");
    Files.deleteIfExists(file);
    return Files.writeString(file, message.replace("\0", "").strip() + "\n").toString();
  }

  Answer ask(String... words) throws IOException {
    List<String> command = new ArrayList<>(List.of("git", "-C", folder.toString()));
    OVERRIDES.forEach(setting -> Collections.addAll(command, "-c", setting));
    if (STORING.contains(words[0])) {
      command.addAll(DURABLY);
    }
    Collections.addAll(command, words);
    // A pipe would break if we were killed, and end git in the middle of a change.
    Path out = slot.folder().resolve("git.out");
    Path err = slot.folder().resolve("git.err");
    int status = slot.shell(environment).run(more, command, out, err, LIMIT);
    return new Answer(words[words[0].equals("-c") ? 2 : 0], status, take(out), take(err));
  }

  static List<String> split(String output) {
    return Stream.of(output.split("\0", -1)).filter(part -> !part.isEmpty()).distinct().toList();
  }

  private static String take(Path file) throws IOException {
    String text = new String(Files.readAllBytes(file), UTF_8);
    // Some file systems write a file out at once if it is emptied and filled again.
    Files.delete(file);
    return text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
  }
}
