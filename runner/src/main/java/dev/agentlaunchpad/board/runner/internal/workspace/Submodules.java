package dev.agentlaunchpad.board.runner.internal.workspace;

import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** Of a submodule git commits only a hash, so work that is done inside one would not land. */
public final class Submodules {
  private Submodules() {}

  /** The commit of each submodule of this tree, by path. */
  static Map<String, String> in(Workspace workspace, String tree) throws IOException {
    Map<String, String> commits = new TreeMap<>();
    if (Files.exists(workspace.folder().resolve(".gitmodules"))) {
      for (String entry : workspace.git().ask("ls-tree", "-rdz", tree).orThrow().fields()) {
        String[] words = Git.decode(entry).split("[ \t]", 4);
        if (words[1].equals("commit")) {
          commits.put(words[3], words[2]);
        }
      }
    }
    return commits;
  }

  /** Throws unless the repository in this folder is one that {@code .gitmodules} names. */
  public static void checkIsDeclared(Workspace workspace, String folder) throws IOException {
    String path = folder.replaceFirst("/$", "");
    if (!workspace
        .files()
        .ask("config", "--file=.gitmodules", "--fixed-value", "--get-regexp", "\\.path$", path)
        .isOk()) {
      throw new IOException(path + " is a git repository of its own; write it without a .git");
    }
  }

  /** Throws if this tree, just written from the workspace, leaves such work out. */
  public static void checkHoldNoWork(Workspace workspace, String tree) throws IOException {
    for (Map.Entry<String, String> submodule : in(workspace, tree).entrySet()) {
      Path folder = workspace.folder().resolve(submodule.getKey());
      if (!Folders.list(folder).isEmpty() && isChanged(workspace, folder, submodule.getValue())) {
        throw new IOException(
            submodule.getKey() + " is a submodule, and changes inside it cannot land here");
      }
    }
  }

  /** The submodule's own configuration is an agent's, so the project's git looks at its files. */
  private static boolean isChanged(Workspace workspace, Path folder, String commit)
      throws IOException {
    Path entry = folder.resolve(".git");
    Path own =
        Files.isDirectory(entry)
            ? entry
            : folder.resolve(Folders.text(entry).replaceFirst("^gitdir: ", ""));
    if (!Files.exists(entry)
        || Folders.text(own.resolve("logs/HEAD")).matches("(?s).*\tcommit[^\n]*")) {
      return true;
    }
    Git git =
        workspace
            .files()
            .at(folder)
            .with(
                Map.of(
                    "GIT_WORK_TREE",
                    folder.toString(),
                    "GIT_OBJECT_DIRECTORY",
                    own.resolve("objects").toString()))
            .withScratchIndex();
    git.run("read-tree", commit);
    return !git.run("ls-files", "--modified", "--others", "--exclude-standard").isEmpty();
  }
}
