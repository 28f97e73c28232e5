package dev.agentlaunchpad.board.impl.internal.git;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Diff;
import dev.agentlaunchpad.board.impl.internal.git.GitRunner.Answer;
import dev.agentlaunchpad.board.spi.RepositoryChecker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One work tree. {@code gitFolder} is its own, which differs from the common one when linked. */
record GitWorkTree(GitRunner git, Path top, Path gitFolder, Path commonFolder)
    implements RepositoryChecker.WorkTree {
  private static final Pattern HASH = Pattern.compile("[0-9a-f]{40}|[0-9a-f]{64}");

  /** How the status marks a file that is modified and in no way staged. */
  private static final String UNSTAGED = " M ";

  /** The start of a raw difference: one mode twice, and then the hash of the blob in the index. */
  private static final Pattern SAME_MODE = Pattern.compile(":(\\d+) \\1 (\\w+) ");

  /** The keys that {@code git -c} takes as they are: printable ASCII without {@code =}. */
  private static final Pattern SETTABLE_KEY = Pattern.compile("[ -<>-~]+");

  /**
   * With reftable, these two of the {@link #OPERATIONS} are kept as references and not as files.
   */
  private static final Set<String> REFERENCES = Set.of("CHERRY_PICK_HEAD", "REVERT_HEAD");

  /** The file that each operation keeps in the git folder; a rebase may hold a merge, so first. */
  private static final List<Map.Entry<String, String>> OPERATIONS =
      List.of(
          Map.entry("rebase-merge", "rebase"),
          Map.entry("rebase-apply/applying", "am"),
          Map.entry("rebase-apply", "rebase"),
          Map.entry("MERGE_HEAD", "merge"),
          Map.entry("CHERRY_PICK_HEAD", "cherry-pick"),
          Map.entry("REVERT_HEAD", "revert"),
          Map.entry("sequencer", "cherry-pick or revert"),
          Map.entry("BISECT_LOG", "bisect"));

  static Optional<GitWorkTree> find(GitRunner git, Path folder) {
    if (!Files.isDirectory(folder)) {
      return Optional.empty();
    }
    if (folder.endsWith(GitFolders.BOARD_FOLDER)) {
      return find(git, requireNonNull(folder.toAbsolutePath().getParent()));
    }
    Answer answer =
        git.run(
            folder,
            List.of(
                "rev-parse",
                "--is-inside-work-tree",
                "--show-toplevel",
                "--absolute-git-dir",
                "--git-common-dir"));
    if (answer.output().startsWith("false") || answer.errors().contains("not a git repository")) {
      return Optional.empty();
    }
    List<String> lines = answer.text().lines().toList();
    if (lines.size() != 4) {
      throw GitRunner.failure(folder, "its path holds a line break", null);
    }
    try {
      return Optional.of(
          new GitWorkTree(
              git,
              folder.resolve(lines.get(1)).toRealPath(),
              folder.resolve(lines.get(2)).toRealPath(),
              folder.resolve(lines.get(3)).toRealPath()));
    } catch (IOException | InvalidPathException e) {
      throw GitRunner.failure(folder, "cannot open " + e.getMessage(), e);
    }
  }

  @Override
  public Optional<String> head() {
    return commit("HEAD");
  }

  @Override
  public Optional<String> rootCommit() {
    return head()
        .map(head -> run("rev-list", "--first-parent", "--max-parents=0", head, "--"))
        .map(answer -> answer.text().strip())
        .filter(root -> !isCutOff(root));
  }

  @Override
  public boolean hasCommit(String hash) {
    // The hash of a tag leads to a commit too, but to one with another hash.
    return HASH.matcher(hash).matches() && commit(hash).filter(hash::equals).isPresent();
  }

  /** Past the output limit the list stops short, with thousands of paths in it. */
  @Override
  public List<String> changes() {
    // Git would enter a submodule with that one's own filters on, so this class enters it instead.
    Answer answer =
        runUnfiltered(
            "status",
            "--porcelain",
            "-z",
            "--no-renames",
            "--untracked-files=all",
            "--ignore-submodules=dirty");
    Set<String> entries =
        new LinkedHashSet<>(entries(answer.cut() ? answer.output() : answer.text()));
    if (!answer.cut() && entries.stream().anyMatch(entry -> entry.startsWith(UNSTAGED))) {
      unchangedLfsFiles().forEach(path -> entries.remove(UNSTAGED + path));
    }
    Set<String> changes = new LinkedHashSet<>();
    entries.forEach(entry -> changes.add(entry.substring("XY ".length())));
    for (String path : submodules()) {
      Path folder = top.resolve(path).normalize();
      if (folder.startsWith(top) && !folder.equals(top)) {
        find(git, folder)
            .filter(submodule -> submodule.top.equals(folder))
            .ifPresent(submodule -> submodule.changes().forEach(c -> changes.add(path + "/" + c)));
      }
    }
    return List.copyOf(changes);
  }

  @Override
  public Optional<String> operation() {
    return OPERATIONS.stream()
        .filter(operation -> hasMarker(operation.getKey()))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  /** Only hashes reach the diff, and {@code diff-tree} runs none of a repository's programs. */
  @Override
  public Diff diff(String commit, @Nullable String branch, @Nullable String landedCommit) {
    Optional<String> base =
        landedCommit != null
            ? tipBefore(landedCommit, branch).flatMap(before -> mergeBase(before, commit))
            : recordedBase(commit).or(() -> forkPoint(commit, branch));
    String from = base.or(() -> tipBefore(commit, branch)).orElse("--root");
    Function<String, Answer> asked =
        format ->
            run(
                "-c",
                "diff.suppressBlankEmpty=false",
                "diff-tree",
                "-r",
                "-z",
                "--find-renames",
                "--no-commit-id",
                format,
                from,
                commit,
                "--");
    return GitDiff.of(
        asked.apply("--raw"), asked.apply("--numstat"), asked.apply("--patch"), base.isEmpty());
  }

  /** The only parent of a commit whose trailer says that it is a whole change. */
  private Optional<String> recordedBase(String commit) {
    String[] paragraphs = run("cat-file", "commit", commit).output().strip().split("\n\n", -1);
    List<String> parents =
        paragraphs[0]
            .lines()
            .filter(line -> line.startsWith("parent "))
            .map(line -> line.substring("parent ".length()))
            .toList();
    return parents.size() == 1
            && paragraphs[paragraphs.length - 1]
                .lines()
                .anyMatch(("Base: " + parents.get(0))::equals)
        ? commit(parents.get(0))
        : Optional.empty();
  }

  /** The branch's reflog also knows commits that were amended out of it, which are not the work. */
  private Optional<String> forkPoint(String commit, @Nullable String branch) {
    Optional<String> reference = target(branch);
    Optional<String> tip = commit(reference.orElse("HEAD"));
    if (tip.isEmpty()) {
      return Optional.empty();
    }
    return reference
        .flatMap(name -> line("merge-base", "--fork-point", name, commit))
        .filter(fork -> !fork.equals(commit))
        .or(() -> mergeBase(tip.get(), commit));
  }

  /**
   * The parent at which the branch stood. Work that merged its target, as after a conflict, has
   * that as its second parent, which only the branch's reflog tells.
   */
  private Optional<String> tipBefore(String commit, @Nullable String branch) {
    Optional<String> first = commit(commit + "^");
    return commit(commit + "^2")
        .filter(second -> wasTip(second, branch) && !wasTip(first.orElseThrow(), branch))
        .or(() -> first);
  }

  private boolean wasTip(String commit, @Nullable String branch) {
    return target(branch)
        .flatMap(name -> line("merge-base", "--fork-point", name, commit))
        .equals(Optional.of(commit));
  }

  /** HEAD's own reflog would have the commits of the work too, so its branch stands in. */
  private Optional<String> target(@Nullable String branch) {
    return Optional.ofNullable(branch)
        .flatMap(this::referenceOf)
        .or(() -> line("symbolic-ref", "--quiet", "HEAD"));
  }

  /** Empty also if the tip has the commit itself. */
  private Optional<String> mergeBase(String tip, String commit) {
    return line("merge-base", tip, commit).filter(shared -> !shared.equals(commit));
  }

  /** The name is looked for in git's list, so that git never interprets it. */
  private Optional<String> referenceOf(String branch) {
    return run("for-each-ref", "--format=%(refname)", "refs/heads/")
        .text()
        .lines()
        .filter(("refs/heads/" + branch)::equals)
        .findFirst();
  }

  private boolean hasMarker(String name) {
    if (REFERENCES.contains(name) && Files.isDirectory(commonFolder.resolve("reftable"))) {
      return run("show-ref", "--verify", "--quiet", name).textIfAny().isPresent();
    }
    return Files.exists(gitFolder.resolve(name));
  }

  /** Whether a commit only seems to have no parent, because a shallow clone ends there. */
  private boolean isCutOff(String commit) {
    return Files.exists(commonFolder.resolve("shallow"))
        && run("cat-file", "commit", commit)
            .text()
            .lines()
            .skip(1)
            .limit(1)
            .anyMatch(line -> line.startsWith("parent "));
  }

  /** The Git LFS files that git takes for modified only because their filter is off. */
  private List<String> unchangedLfsFiles() {
    Answer answer =
        runUnfiltered(
            "diff-files",
            "--raw",
            "-z",
            "--no-abbrev",
            "--ignore-submodules",
            "--",
            ":(attr:filter=lfs)");
    List<String> entries = entries(answer.cut() ? answer.output() : answer.text());
    List<String> unchanged = new ArrayList<>();
    for (int i = 0; i + 1 < entries.size(); i += 2) {
      Matcher change = SAME_MODE.matcher(entries.get(i));
      String path = entries.get(i + 1);
      if (change.lookingAt() && LfsFiles.isUnchanged(top, path, change.group(2))) {
        unchanged.add(path);
      }
    }
    return unchanged;
  }

  private Optional<String> commit(String name) {
    return line("rev-parse", "--verify", "--quiet", name + "^{commit}");
  }

  private Optional<String> line(String... arguments) {
    return run(arguments).textIfAny().map(String::strip);
  }

  /** Git has no switch for all content filters, so each is emptied by name. */
  private Answer runUnfiltered(String... command) {
    List<String> arguments = new ArrayList<>();
    Answer keys = run("config", "-z", "--name-only", "--get-regexp", "^filter\\.");
    for (String key : entries(keys.textIfAny().orElse(""))) {
      if (!SETTABLE_KEY.matcher(key).matches()) {
        throw GitRunner.failure(top, "the setting " + key + " cannot be switched off", null);
      }
      Collections.addAll(arguments, "-c", key + "=");
    }
    Collections.addAll(arguments, command);
    return run(arguments.toArray(String[]::new));
  }

  private List<String> submodules() {
    if (!Files.isRegularFile(top.resolve(".gitmodules"))) {
      return List.of();
    }
    Answer paths =
        run("config", "-z", "--file", ".gitmodules", "--get-regexp", "^submodule\\..*\\.path$");
    // A file that git cannot parse is in mid-edit or mid-merge, and so a change itself.
    return entries(paths.output()).stream()
        .map(entry -> entry.substring(entry.indexOf('\n') + 1))
        .distinct()
        .toList();
  }

  /** Names both folders, or a repository that has gone would be taken for the one around it. */
  private Answer run(String... arguments) {
    List<String> all = new ArrayList<>(List.of("--git-dir=" + gitFolder, "--work-tree=" + top));
    Collections.addAll(all, arguments);
    return git.run(top, all);
  }

  /** The entries that are whole, each having ended in a zero byte. */
  private static List<String> entries(String output) {
    List<String> pieces = Arrays.asList(output.split("\0", -1));
    return pieces.subList(0, pieces.size() - 1);
  }
}
