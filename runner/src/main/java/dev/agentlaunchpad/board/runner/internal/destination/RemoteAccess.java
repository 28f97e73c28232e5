package dev.agentlaunchpad.board.runner.internal.destination;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.Options;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.process.SecretMask;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a run that is to push finds out about its remote before any claim. */
record RemoteAccess(Git git, Target target, SecretMask secrets) {

  /** The remote named, or else that of the branch's upstream, or else {@code origin}. */
  static String choose(Repository repository, @Nullable String named, String branch) {
    String upstream = repository.setting("branch." + branch + ".remote");
    String remote =
        requireNonNullElse(named, upstream == null || upstream.equals(".") ? "origin" : upstream);
    if (repository.setting("remote." + remote + ".url") == null || remote.startsWith("-")) {
      throw Options.refusal(
          "There is no remote %s to push to. Add it with `git remote add %s URL`, or name another with "
              .formatted(remote, Wire.shellWord(remote)),
          Options.named("remote"),
          ".");
    }
    return remote;
  }

  /** Fetches the target, and makes its branch on the remote if that lacks it. */
  void prepare(@Nullable String local) throws IOException {
    // A repository is known by its first commit, so no other clone would go on with this one's
    // work.
    if (git.run("rev-parse", "--is-shallow-repository").equals("true")) {
      throw Checks.invalid(
          "A run that pushes needs the whole history, and this clone is shallow. Run `git fetch --unshallow %s`."
              .formatted(Wire.shellWord(remote())));
    }
    String ref = target.localRef();
    Remote.Result fetched = Remote.fetch(git, remote(), secrets, "+" + ref + ":" + target.ref());
    if (fetched.outcome() != Remote.Outcome.STALE) {
      require(fetched, "fetch from");
      refuseUnpushed(local, pastTips(local));
      String tip = target.tip(git).id();
      Remote.Result tried = Remote.push(git, remote(), secrets, "--dry-run", tip + ":" + ref);
      if (tried.outcome() != Remote.Outcome.STALE) {
        require(tried, "push to");
      }
    } else if (local == null) {
      throw Target.noSuchBranch(target.branch());
    } else {
      String all = "+refs/heads/*:refs/remotes/" + remote() + "/*";
      require(Remote.fetch(git, remote(), secrets, all), "fetch from");
      // A branch that was deleted there may have left its ref here.
      git.ask("update-ref", "-d", target.ref());
      refuseUnpushed(local, List.of("--remotes=" + remote()));
      require(
          Remote.push(git, remote(), secrets, "--force-with-lease=" + ref + ":", local + ":" + ref),
          "make " + target.branch() + " on");
      git.run("update-ref", target.ref(), local);
    }
  }

  /** A commit that a forced push has dropped is not the person's to push again. */
  private List<String> pastTips(@Nullable String local) throws IOException {
    List<String> tips = new ArrayList<>(List.of(target.ref()));
    tips.addAll(git.ask("rev-list", "-g", "-n", "1000", target.ref()).output().lines().toList());
    // Only this finds the tip at the time of cloning, which has no entry of its own.
    Optional.ofNullable(local == null ? null : target.lastOnTarget(git, local))
        .ifPresent(tips::add);
    return tips;
  }

  private void refuseUnpushed(@Nullable String local, List<String> published) throws IOException {
    if (local == null) {
      return;
    }
    List<String> words = new ArrayList<>(List.of("rev-list", "--count", local, "--not"));
    words.addAll(published);
    String count = git.ask(words).orThrow().output();
    if (!count.equals("0")) {
      throw Checks.invalid(
          "%s has commits that %s lacks (%s), and a run does not publish those. Push them with `git push %s %s`, or move them to another branch."
              .formatted(
                  target.branch(),
                  remote(),
                  count,
                  Wire.shellWord(remote()),
                  Wire.shellWord(target.branch())));
    }
  }

  private void require(Remote.Result result, String deed) {
    if (!result.isDone()) {
      throw new BoardException(
          ErrorCode.GIT_ERROR,
          "Git cannot %s %s without a prompt. Check the connection, and set up a credential helper or an SSH agent. It says: %s"
              .formatted(deed, remote(), result.words()));
    }
  }

  private String remote() {
    return requireNonNull(target.remote());
  }
}
