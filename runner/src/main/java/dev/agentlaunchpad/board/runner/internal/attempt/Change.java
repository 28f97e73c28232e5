package dev.agentlaunchpad.board.runner.internal.attempt;

import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Trees;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A task's work: the difference between a base and a tree.
 *
 * @param commit one that has the tree and was made on the base, if there is one
 * @param conflicts the files that an earlier merge has left in conflict
 * @param editors the people whose commits on the task's branch are part of it
 */
public record Change(
    Commit base, String tree, @Nullable String commit, Conflicts conflicts, List<String> editors) {
  Change(Commit base, String tree, Conflicts conflicts, List<String> editors) {
    this(base, tree, null, conflicts, editors);
  }

  public static Change of(Commit base, String tree) {
    return new Change(base, tree, Conflicts.NONE, List.of());
  }

  public boolean isEmpty() {
    return tree.equals(base.tree());
  }

  /** The same change made to another commit. */
  public Change onto(Git git, Commit tip) throws IOException {
    return after(git, Trees.merge(git, base, tip.tree(), tree, commit), tip);
  }

  public Change after(Git git, Trees.Merge merge, Commit newBase) throws IOException {
    return new Change(newBase, merge.tree(), conflicts.and(git, merge), editors);
  }

  Change withTree(String other) {
    return new Change(base, other, conflicts, editors);
  }

  public Change editedBy(List<String> more) {
    return new Change(
        base, tree, conflicts, Stream.concat(editors.stream(), more.stream()).distinct().toList());
  }
}
