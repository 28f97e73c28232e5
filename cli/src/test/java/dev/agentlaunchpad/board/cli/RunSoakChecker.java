package dev.agentlaunchpad.board.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Compares a repository after the soak of run with what its agents, checks and person did. */
final class RunSoakChecker {
  /** Every planted secret has this in it. */
  static final String SECRET = "planted-secret";

  private static final String TASK_BRANCHES = "refs/heads/taskboard-task/";
  private static final String RUNNER_REFS = "refs/taskboard";

  /**
   * What happened, as told by others than the runner's git.
   *
   * @param changes for each task, the lines that its agent left added or removed, such as {@code
   *     +path:text}
   * @param checkedTrees the trees on which a runner's check passed
   * @param dropped the landings that the person reset away, by task
   * @param belongings what {@link #belongings} gave before the run, for each runner's clone
   */
  record History(
      Map<String, List<String>> dependencies,
      Map<String, List<String>> changes,
      Map<String, Receipt> receipts,
      Set<String> checkedTrees,
      List<String> personsCommits,
      Map<String, String> dropped,
      Map<Path, Map<String, String>> belongings) {}

  /** What the board says of a task that is done. */
  record Receipt(String landed, String handIn) {}

  private record Commit(String hash, String tree, int parents, String task, String handIn) {}

  private final Path soak;
  private final Path project;
  private final String check;
  private final History history;
  private final List<String> violations = new ArrayList<>();

  private RunSoakChecker(Path soak, Path project, String check, History history) {
    this.soak = soak;
    this.project = project;
    this.check = check;
    this.history = history;
  }

  /**
   * One sentence for each thing that is wrong. The project has the target, and may be a bare
   * remote. The check is a shell line.
   */
  static List<String> violations(Path soak, Path project, String check, History history)
      throws IOException, InterruptedException {
    RunSoakChecker checker = new RunSoakChecker(soak, project, check, history);
    checker.checkTarget();
    checker.checkSecrets();
    Set<Path> repositories = new TreeSet<>(Set.of(project));
    for (Path clone : history.belongings().keySet()) {
      checker.checkBelongings(clone);
      repositories.add(clone);
    }
    for (Path repository : repositories) {
      checker.checkNothingIsLeftIn(repository);
    }
    checker.checkNoProcessIsLeft();
    return checker.violations;
  }

  /** All in the repository that is the person's own, by name. */
  static Map<String, String> belongings(Path project) throws IOException, InterruptedException {
    Map<String, String> all = new LinkedHashMap<>();
    all.put("stash", Git.run(project, "stash", "list", "--format=%H %gs"));
    all.put(
        "branches and tags",
        Git.run(project, "for-each-ref", "--format=%(refname) %(objectname)")
            .lines()
            .filter(ref -> !ref.startsWith("refs/heads/main ") && !ref.startsWith("refs/stash "))
            .filter(ref -> !ref.startsWith("refs/remotes/") && !isRunners(ref))
            .toList()
            .toString());
    all.put("current branch", Git.run(project, "branch", "--show-current"));
    all.put("configuration", Files.readString(project.resolve(".git/config")));
    all.put("staged edits", Git.run(project, "diff", "--cached"));
    all.put("unstaged edits", Git.run(project, "diff"));
    Map<String, String> untracked = new TreeMap<>();
    for (String file : lines(project, "ls-files", "--others", "--exclude=/.taskboard")) {
      untracked.put(file, Files.readString(project.resolve(file)));
    }
    all.put("untracked files", untracked.toString());
    return all;
  }

  private void checkTarget() throws IOException, InterruptedException {
    Path clone = Files.createTempDirectory(soak, "clone");
    Git.run(soak, "clone", "--quiet", "--no-local", project.toString(), clone.toString());
    List<String> missing = new ArrayList<>(history.personsCommits());
    Set<String> landed = new TreeSet<>();
    for (Commit commit : log("main")) {
      if (missing.remove(commit.hash())) {
        continue;
      }
      String id = commit.task();
      if (!history.dependencies().containsKey(id)) {
        violations.add(commit.hash() + " is neither a landing nor a commit that the person kept");
        continue;
      }
      expect(landed.add(id), id + " landed twice");
      expect(!history.dropped().containsKey(id), id + " is back after the person reset it away");
      for (String dependency : history.dependencies().get(id)) {
        expect(
            landed.contains(dependency) || history.dropped().containsKey(dependency),
            id + " landed before " + dependency);
      }
      checkLanding(commit);
      expect(passesIn(clone, commit), id + " fails the check in a fresh clone");
    }
    for (String hash : history.dropped().values()) {
      checkLanding(log("--max-count=1", hash).get(0));
    }
    for (String id : history.dependencies().keySet()) {
      expect(landed.contains(id) || history.dropped().containsKey(id), id + " has not landed");
    }
    missing.forEach(hash -> violations.add("the person's commit " + hash + " is lost"));
  }

  private void checkLanding(Commit commit) throws IOException, InterruptedException {
    String id = commit.task();
    expect(commit.parents() == 1, id + " landed with " + commit.parents() + " parents");
    expect(history.checkedTrees().contains(commit.tree()), id + " landed unchecked");
    Receipt inGit = new Receipt(commit.hash(), commit.handIn());
    Receipt onBoard = history.receipts().get(id);
    expect(inGit.equals(onBoard), id + " is " + inGit + " in git, but on the board " + onBoard);
    List<String> actual = change(commit);
    List<String> expected = history.changes().get(id).stream().sorted().toList();
    expect(actual.equals(expected), id + " landed " + actual + ", but its change is " + expected);
  }

  /** The lines added and removed. A file that changes without any gives its bare path. */
  private List<String> change(Commit commit) throws IOException, InterruptedException {
    String from = commit.hash() + "^";
    String to = commit.hash();
    List<String> change = new ArrayList<>();
    for (String path : lines(project, "diff-tree", "-r", "--name-only", from, to)) {
      List<String> edits =
          lines(project, "diff-tree", "--patch", "--unified=0", from, to, "--", path).stream()
              .dropWhile(line -> !line.startsWith("@@"))
              .filter(line -> line.startsWith("+") || line.startsWith("-"))
              .map(line -> line.charAt(0) + path + ":" + line.substring(1))
              .toList();
      change.addAll(edits.isEmpty() ? List.of(path) : edits);
    }
    return change.stream().sorted().toList();
  }

  private boolean passesIn(Path clone, Commit commit) throws IOException, InterruptedException {
    Git.run(clone, "checkout", "--quiet", "--force", "--detach", commit.hash());
    Git.run(clone, "clean", "-ffdxq");
    return new ProcessBuilder("sh", "-c", check)
            .directory(clone.toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start()
            .waitFor()
        == 0;
  }

  /** Reads every message and every version of every file, on all sides of a merge too. */
  private void checkSecrets() throws IOException, InterruptedException {
    lines(project, "log", "--patch", "-m", "--root", "--text", "--format=%B", "--all").stream()
        .filter(line -> line.contains(SECRET))
        .map(line -> "a ref reaches a " + line.substring(line.indexOf(SECRET)))
        .distinct()
        .forEach(violations::add);
  }

  private void checkBelongings(Path clone) throws IOException, InterruptedException {
    belongings(clone)
        .forEach(
            (name, now) -> {
              String before = history.belongings().get(clone).get(name);
              expect(
                  now.equals(before),
                  "the person's %s: was %s, is %s".formatted(name, before, now));
            });
  }

  private void checkNothingIsLeftIn(Path repository) throws IOException, InterruptedException {
    lines(repository, "for-each-ref", "--format=%(refname)").stream()
        .filter(RunSoakChecker::isRunners)
        .forEach(ref -> violations.add("the ref " + ref + " is left in " + repository));
    lines(repository, "worktree", "list").stream()
        .skip(1)
        .forEach(worktree -> violations.add("a linked worktree is left: " + worktree));
  }

  private static boolean isRunners(String ref) {
    return ref.startsWith(TASK_BRANCHES) || ref.startsWith(RUNNER_REFS);
  }

  private void checkNoProcessIsLeft() {
    ProcessHandle.allProcesses()
        .filter(this::belongsToSoak)
        .forEach(process -> violations.add("a process is left: " + process.info()));
  }

  private boolean belongsToSoak(ProcessHandle process) {
    try {
      return Files.readString(Path.of("/proc/" + process.pid() + "/environ"), ISO_8859_1)
          .contains("SOAK=" + soak + "\0");
    } catch (IOException e) {
      // It has ended, or is another user's.
      return false;
    }
  }

  /** Oldest first. */
  private List<Commit> log(String... range) throws IOException, InterruptedException {
    String trailer = "%%(trailers:key=%s,valueonly,separator=%%x20)";
    String format =
        "--format=%H,%T,%P," + trailer.formatted("Task") + "," + trailer.formatted("Hand-in");
    List<String> words = new ArrayList<>(List.of("log", "--reverse", "--first-parent", format));
    words.addAll(List.of(range));
    return lines(project, words.toArray(String[]::new)).stream()
        .map(line -> line.split(",", -1))
        .map(part -> new Commit(part[0], part[1], part[2].split(" ", -1).length, part[3], part[4]))
        .toList();
  }

  private void expect(boolean holds, String otherwise) {
    if (!holds) {
      violations.add(otherwise);
    }
  }

  private static List<String> lines(Path folder, String... words)
      throws IOException, InterruptedException {
    return Git.run(folder, words).lines().toList();
  }
}
