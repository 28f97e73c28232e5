package dev.agentlaunchpad.board.impl.internal.importing;

import dev.agentlaunchpad.board.impl.internal.git.GitFolders;
import dev.agentlaunchpad.board.impl.internal.git.GitProgram;
import dev.agentlaunchpad.board.internal.Wire;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/**
 * Where a plan lies, said so that an agent in any worktree finds it and the specification beside
 * it.
 *
 * @param path real and absolute
 * @param shown from the top of the project if it lies there, and otherwise absolute
 * @param isUntracked whether it lies in the project's repository, but other worktrees lack it
 */
record PlanSource(Path path, String shown, boolean isUntracked) {
  static final PlanSource INPUT = new PlanSource(Path.of("input"), "standard input", false);

  private static final int LONGEST_SLUG = 40;
  private static final Pattern NOT_A_WORD = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");

  static PlanSource of(Path file, Path projectFolder) throws IOException {
    Path path = file.toRealPath();
    Path project = Files.exists(projectFolder) ? projectFolder.toRealPath() : projectFolder;
    GitFolders home = GitFolders.holding(project).orElse(null);
    GitFolders tree =
        GitFolders.holding(path)
            .filter(found -> home != null && found.common().equals(home.common()))
            .orElse(null);
    Path top = tree == null ? project : tree.top();
    Path shown = path.startsWith(top) ? top.relativize(path) : path;
    return new PlanSource(
        path,
        shown.toString().replace(File.separatorChar, '/'),
        tree != null && isUntracked(tree, path));
  }

  private static boolean isUntracked(GitFolders tree, Path path) {
    try {
      return !GitProgram.tracks(tree, path);
    } catch (IOException e) {
      // The answer only adds a hint, so an import goes on without git.
      return false;
    }
  }

  /** A file under this folder. */
  PlanSource of(Path file) {
    String rest = path.relativize(file).toString().replace(File.separatorChar, '/');
    return new PlanSource(file, shown.isEmpty() ? rest : shown + "/" + rest, isUntracked);
  }

  /** The end of a task's description. */
  String footer() {
    if (equals(INPUT)) {
      return citation();
    }
    return citation()
        + (isUntracked ? " If your checkout lacks it, read `" + path + "`." : "")
        + " Look there and beside it for the specification. The board keeps track of what is done, so leave that file as it is.";
  }

  /** Lets the draft tell its own tasks from those of another plan with the same ids. */
  void nameIn(ImportDraft draft) {
    String stem = String.valueOf(path.getFileName()).replaceFirst("\\.[^.]*$", "");
    Path folder = path.getParent();
    boolean isGeneric =
        Set.of("tasks", "prd", "plan", "todo").contains(stem.toLowerCase(Locale.ROOT));
    draft.planName =
        slug(
            isGeneric && shown.contains("/") && folder != null
                ? String.valueOf(folder.getFileName())
                : stem);
    draft.citation = equals(INPUT) ? null : citation();
  }

  private String citation() {
    return "From `" + shown + "`.";
  }

  /** The first words of a text, as an id. */
  static String slug(String text) {
    StringJoiner slug = new StringJoiner("-").setEmptyValue("task");
    int length = 0;
    for (String word : NOT_A_WORD.split(text.toLowerCase(Locale.ROOT), -1)) {
      if (length > 0 && length + word.length() > LONGEST_SLUG) {
        break;
      }
      if (!word.isEmpty()) {
        slug.add(Wire.clip(word, LONGEST_SLUG).replace("…", ""));
        length += word.length() + 1;
      }
    }
    return slug.toString();
  }
}
