package dev.agentlaunchpad.board.runner.internal.git;

import java.util.List;

/**
 * How one file differs between two trees.
 *
 * @param rawPath its name as git has it: see {@link Git.Answer}
 */
public record FileChange(
    String rawPath, String oldMode, String newMode, String oldBlob, String newBlob) {
  private static final String ABSENT = "000000";
  private static final String SUBMODULE = "160000";

  public static List<String> paths(List<FileChange> changes) {
    return changes.stream().map(FileChange::path).toList();
  }

  public String path() {
    return Git.decode(rawPath);
  }

  public boolean isAdded() {
    return oldMode.equals(ABSENT);
  }

  public boolean isDeleted() {
    return newMode.equals(ABSENT);
  }

  public boolean isSubmodule() {
    return newMode.equals(SUBMODULE);
  }

  public FileChange reversed() {
    return new FileChange(rawPath, newMode, oldMode, newBlob, oldBlob);
  }
}
