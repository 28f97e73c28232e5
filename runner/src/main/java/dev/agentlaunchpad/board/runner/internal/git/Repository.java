package dev.agentlaunchpad.board.runner.internal.git;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.Names;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import dev.agentlaunchpad.board.runner.internal.process.Slot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A git repository, as seen from a folder of one of its work trees. */
public final class Repository {
  /** The first whose merge-tree merges without a checkout. */
  private static final int OLDEST_MINOR = 38;

  private final Path top;
  private final Path common;
  private final Map<String, String> variables;
  private final Map<String, String> identity;
  private final Map<String, String> configuration = new LinkedHashMap<>();

  /** Looks at a repository before any slot is taken. */
  public interface Inquiry<T> {
    T ask(Git git) throws IOException;
  }

  private Repository(Path top, Path common, Map<String, String> variables, Git git)
      throws IOException {
    for (String entry : git.ask("config", "-z", "--list").orThrow().fields()) {
      String[] parts = Git.decode(entry).split("\n", 2);
      // Our own overrides come last, and would hide the project's value.
      if (!Git.isOverride(parts[0], parts[parts.length - 1])) {
        configuration.put(parts[0], parts.length == 1 ? "true" : parts[1]);
      }
    }
    this.identity = git.missingIdentity();
    this.top = top;
    this.common = common;
    this.variables = variables;
  }

  /** Refuses a folder that is in none, and a git that is missing or too old. */
  public static Repository find(Path folder, Map<String, String> environment) throws IOException {
    Map<String, String> variables = Git.neutral(environment);
    Launch.requireShell();
    if (Launch.find("git", folder, variables).isEmpty()) {
      throw Checks.invalid("git is not installed; install git 2." + OLDEST_MINOR + " or later.");
    }
    return inquire(
        folder,
        variables,
        git -> {
          checkVersion(git.run("version"));
          Git.Answer found =
              git.ask("rev-parse", "--path-format=absolute", "--show-toplevel", "--git-common-dir");
          if (!found.isOk()) {
            throw Checks.invalid(
                folder
                    + " is not in a git work tree ("
                    + found.reason()
                    + "). Go to your project, or run `git init`.");
          }
          List<String> paths = found.output().lines().toList();
          return new Repository(
              Path.of(paths.get(0)).toRealPath(),
              Path.of(paths.get(1)).toRealPath(),
              variables,
              git);
        });
  }

  /** The top of the work tree that it was found from. */
  public Path top() {
    return top;
  }

  /** The git folder that all its work trees share. */
  public Path common() {
    return common;
  }

  /** Where every runner of this repository keeps its locks, records and logs. */
  public Path runnerFolder() {
    return common.resolve("taskboard");
  }

  /** Git for the holder of a slot, whose next holder can wait for what it leaves running. */
  public Git git(Slot slot) {
    return new Git(slot, variables, top).with(identity);
  }

  /** A setting, by its name in lower case, as it was at the start. */
  public @Nullable String setting(String name) {
    return configuration.get(name);
  }

  /** The person's variables, which the runner's own git has and programs may not. */
  public Map<String, String> variables() {
    return variables;
  }

  /** All settings as they were at the start. */
  public Map<String, String> configuration() {
    return configuration;
  }

  /** Where git looks for hooks in the person's checkout. */
  public Path hooksFolder() {
    String path = setting("core.hookspath");
    String home = variables.getOrDefault("HOME", "");
    return path == null
        ? common.resolve("hooks")
        : top.resolve(path.startsWith("~/") ? home + path.substring(1) : path).normalize();
  }

  /** That folder's path from the top, if it is among the project's files. */
  public @Nullable String hooksInProject() {
    Path hooks = hooksFolder();
    return hooks.startsWith(top) && !hooks.startsWith(common) && !hooks.equals(top)
        ? top.relativize(hooks).toString()
        : null;
  }

  public boolean signsCommits() {
    return String.valueOf(setting("commit.gpgsign")).matches("(?i)true|yes|on|[1-9]\\d*");
  }

  /** Git lists no work tree for a branch while a rebase has detached its HEAD. */
  public boolean isBeingRebased(String ref) throws IOException {
    List<Path> gitFolders = new ArrayList<>(Folders.list(common.resolve("worktrees")));
    gitFolders.add(common);
    for (Path folder : gitFolders) {
      for (String kind : List.of("rebase-merge", "rebase-apply")) {
        if (Folders.text(folder.resolve(kind).resolve("head-name")).equals(ref)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The same in every name that this repository's runners act under. */
  public String digest() {
    return Names.digest(4, common.toString());
  }

  public <T> T inquire(Inquiry<T> inquiry) throws IOException {
    return inquire(top, variables, inquiry);
  }

  private static <T> T inquire(Path folder, Map<String, String> variables, Inquiry<T> inquiry)
      throws IOException {
    Path scratch = Files.createTempDirectory("taskboard-git");
    try (Slot slot = requireNonNull(Slot.tryTake(scratch))) {
      return inquiry.ask(new Git(slot, variables, folder));
    } finally {
      Folders.delete(scratch);
    }
  }

  private static void checkVersion(String version) {
    Matcher old = Pattern.compile("git version (1\\.|2\\.(\\d+))").matcher(version);
    if (old.lookingAt()
        && (old.group(2) == null || Integer.parseInt(old.group(2)) < OLDEST_MINOR)) {
      throw Checks.invalid(version + " is too old; install git 2." + OLDEST_MINOR + " or later.");
    }
  }
}
