package dev.agentlaunchpad.board.runner.internal.attempt;

import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Trees;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The conflicts that a task's work has yet to resolve.
 *
 * @param files each path, with its blob if it has no markers
 */
public record Conflicts(Map<String, String> files) {
  static final Conflicts NONE = new Conflicts(Map.of());

  private static final String MARKED = "marked";

  /** Only the markers of the runner's own merge, since a file may well quote others. */
  private static final String MARKER = "^(<{7,}|>{7,}) [0-9a-f]{40}";

  public boolean isEmpty() {
    return files.isEmpty();
  }

  Conflicts and(Git git, Trees.Merge merge) throws IOException {
    Map<String, String> all = new TreeMap<>(files);
    for (String path : merge.conflicts()) {
      all.put(path, look(git, merge.tree(), path));
    }
    return new Conflicts(all);
  }

  /**
   * Those that stand in this tree. One without markers is resolved by a change, or by a mention.
   */
  Conflicts leftIn(Git git, String tree, String summary) throws IOException {
    Map<String, String> left = new TreeMap<>();
    for (Map.Entry<String, String> file : files.entrySet()) {
      String look = look(git, tree, file.getKey());
      if (look.equals(MARKED) || (look.equals(file.getValue()) && !names(summary, file.getKey()))) {
        left.put(file.getKey(), look);
      }
    }
    return new Conflicts(left);
  }

  /** Each path, with what is wrong. */
  List<String> descriptions() {
    return files.entrySet().stream()
        .map(
            file ->
                file.getKey()
                    + (file.getValue().equals(MARKED)
                        ? " (it has conflict markers)"
                        : " (it is binary, or one side deleted or renamed it, so it has no markers)"))
        .toList();
  }

  /** Why work with these conflicts will not do. */
  String objection() {
    return "Conflicts are not resolved: " + Notices.some(descriptions()) + ".";
  }

  /** One line for each, to be stored. */
  List<String> lines() {
    return files.entrySet().stream().map(file -> file.getValue() + " " + file.getKey()).toList();
  }

  static Conflicts ofLines(List<String> lines) {
    Map<String, String> files = new TreeMap<>();
    lines.forEach(line -> files.put(line.substring(line.indexOf(' ') + 1), line.split(" ", 2)[0]));
    return new Conflicts(files);
  }

  private static String look(Git git, String tree, String path) throws IOException {
    if (git.ask("grep", "--quiet", "-E", MARKER, tree, "--", ":(literal)" + path).isOk()) {
      return MARKED;
    }
    Git.Answer blob = git.ask("rev-parse", "--quiet", "--verify", tree + ":" + path);
    return blob.isOk() ? blob.output() : "absent";
  }

  private static boolean names(String summary, String path) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    return Pattern.compile("(?<![\\w.-])" + Pattern.quote(name) + "(?![\\w-]|\\.\\w)")
        .matcher(summary)
        .find();
  }
}
