package dev.agentlaunchpad.board.runner.internal.destination;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.Options;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Ref;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.process.SecretMask;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The branch on which work lands. */
public final class Target {

  private final String branch;
  private final @Nullable String remote;
  private final String identity;

  private Target(String branch, @Nullable String remote, String identity) {
    this.branch = branch;
    this.remote = remote;
    this.identity = " (repository " + identity + ")";
  }

  /**
   * The branch named, or with null the current one. Refuses one that has no commit.
   *
   * @param pushes whether the target is the remote's branch of that name, which is then fetched
   */
  public static Target of(
      Repository repository,
      @Nullable String into,
      boolean pushes,
      @Nullable String remote,
      SecretMask secrets)
      throws IOException {
    return repository.inquire(
        git -> {
          String current = git.run("branch", "--show-current");
          String branch = requireNonNullElse(into, current);
          if (branch.isEmpty()) {
            throw Options.refusal(
                "HEAD is detached. Check out a branch, or name one with ",
                Options.named("into"),
                ".");
          }
          Target target =
              new Target(
                  branch, pushes ? RemoteAccess.choose(repository, remote, branch) : null, "");
          Ref local = Ref.find(git, target.localRef());
          if (local == null && branch.equals(current)) {
            throw Checks.invalid(
                "The branch "
                    + branch
                    + " has no commit yet. Make one: git commit --allow-empty -m Start");
          }
          if (pushes) {
            new RemoteAccess(git, target, secrets)
                .prepare(local == null ? null : local.commit().id());
          } else if (local == null) {
            throw noSuchBranch(branch);
          }
          return new Target(branch, target.remote, identity(repository, git, target.tip(git)));
        });
  }

  static BoardException noSuchBranch(String branch) {
    return Options.refusal(
        "There is no branch " + branch + ". Check ",
        Options.named("into"),
        ", or make it: git branch " + Wire.shellWord(branch));
  }

  /** Null unless the run pushes. */
  public @Nullable String remote() {
    return remote;
  }

  public String branch() {
    return branch;
  }

  /** How the board names it: the same in every clone, on any machine. */
  public String label() {
    return branch + identity;
  }

  /** Whether this label names a branch of the same repository. */
  public boolean sharesRepositoryWith(String label) {
    return label.endsWith(identity);
  }

  public Commit tip(Git git) throws IOException {
    return existing(Ref.find(git, ref())).commit();
  }

  /** Where the project's repository has the target's tip: in the branch, or as last fetched. */
  public String ref() {
    return remote == null ? localRef() : "refs/remotes/" + remote + "/" + branch;
  }

  /** The branch's own name, in the project and on the remote. */
  public String localRef() {
    return "refs/heads/" + branch;
  }

  public Ref existing(@Nullable Ref ref) throws IOException {
    if (ref == null) {
      throw new IOException("The branch " + branch + " is gone");
    }
    return ref;
  }

  /**
   * The commit at which others' work left the target; null if the two have no history in common.
   * The reflog knows that even after the target was amended or reset.
   */
  public @Nullable Commit forkPoint(Git git, Commit tip, String commit) throws IOException {
    String past = lastOnTarget(git, commit);
    return past == null ? Commit.mergeBase(git, tip.id(), commit) : Commit.find(git, past);
  }

  /** The latest commit in this one's history at which the target's reflog has it; null if none. */
  public @Nullable String lastOnTarget(Git git, String commit) throws IOException {
    Git.Answer found = git.ask("merge-base", "--fork-point", ref(), commit);
    return found.isOk() ? found.output() : null;
  }

  /** The commit that has landed a hand-in, known by its trailer; looked for since a base if any. */
  public static @Nullable Commit landing(Git git, @Nullable String base, Commit tip, String handIn)
      throws IOException {
    if (tip.id().equals(base)) {
      return null;
    }
    String range = (base == null ? "" : base + "..") + tip.id();
    return Commit.log(git, "--fixed-strings", "--grep=" + handIn, range, "--").stream()
        .filter(commit -> commit.trailers("Hand-in").contains(handIn))
        .findFirst()
        .orElse(null);
  }

  /** The first commit. It is written down, since a shallow clone's moves with each fetch. */
  private static String identity(Repository repository, Git git, Commit tip) throws IOException {
    Path file = repository.runnerFolder().resolve("repository");
    if (Folders.text(file).isEmpty()) {
      Folders.write(
          file,
          git.run("rev-list", "--first-parent", "--max-parents=0", tip.id(), "--")
              .substring(0, 12));
    }
    return Folders.text(file);
  }
}
