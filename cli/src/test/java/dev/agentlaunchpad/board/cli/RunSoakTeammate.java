package dev.agentlaunchpad.board.cli;

import dev.agentlaunchpad.board.Board;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The person in a clone of their own, who pushes each commit and drops a mistake by a forced push.
 * They also take the remote away now and then.
 */
final class RunSoakTeammate extends RunSoakPerson {
  private static final int PAUSES_BETWEEN_ABSENCES = 3;

  private final Path clone;
  private final Path remote;

  /** The clones reach the remote by this link. Moving the remote itself would strand its locks. */
  private final Path link;

  RunSoakTeammate(Path soak, Path clone, RunSoakPlan plan, Board board, Processes processes) {
    super(soak, clone, plan, board, processes);
    this.clone = clone;
    this.remote = soak.resolve("remote");
    this.link = soak.resolve("link");
  }

  /** Makes the bare remote with this update hook, and gives its folder. */
  Path makeRemote(String hook) throws Exception {
    Git.run(clone, "clone", "--quiet", "--bare", ".", remote.toString());
    Git.run(remote, "config", "core.logAllRefUpdates", "true");
    Path hooks = Files.createDirectories(remote.resolve("hooks"));
    Files.copy(Path.of(hook), hooks.resolve("update")).toFile().setExecutable(true);
    Files.createSymbolicLink(link, remote);
    Git.run(clone, "remote", "add", "origin", link.toString());
    return remote;
  }

  /** Makes a clone for a runner. */
  Path cloneAs(String name) throws Exception {
    Path made = link.resolveSibling(name);
    Git.run(clone, "clone", "--quiet", link.toString(), made.toString());
    Git.run(made, "remote", "set-url", "origin", link.toString());
    Git.run(made, "config", "user.name", name);
    Git.run(made, "config", "user.email", name + "@example.com");
    return made;
  }

  @Override
  void makeOwnMoves() throws Exception {
    for (int i = 0; i < PAUSES_BETWEEN_ABSENCES; i++) {
      pause();
    }
    Files.delete(link);
    pause();
    Files.createSymbolicLink(link, remote);
    count("absences of the remote");
  }

  @Override
  String commit(String files) throws Exception {
    super.commit(files);
    return insist(
        "git pull -q --rebase origin main && git push -q origin main && git rev-parse main");
  }

  @Override
  boolean reset(String commit) throws Exception {
    insist("git push -q --force-with-lease=main:%1$s origin %1$s^:main".formatted(commit));
    insist("git reset -q --hard " + commit + "^");
    return true;
  }
}
