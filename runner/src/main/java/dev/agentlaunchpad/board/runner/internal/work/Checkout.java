package dev.agentlaunchpad.board.runner.internal.work;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import dev.agentlaunchpad.board.runner.internal.process.Slot;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A work tree of the user's, in which {@code work} runs its program. Any git will do here. */
public record Checkout(Path top, Map<String, String> variables, Slot slot) {
  private static final long HEAD_SECONDS = 30;

  /** The commit that is checked out; empty before the first, or without git. Needs no shell. */
  public Optional<String> head() throws IOException, InterruptedException {
    Process git;
    try {
      git =
          new Launch(List.of("git", "rev-parse", "--quiet", "--verify", "HEAD"), top, variables)
              .builder()
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
    } catch (IOException notInstalled) {
      return Optional.empty();
    }
    if (!git.waitFor(HEAD_SECONDS, TimeUnit.SECONDS)) {
      git.destroyForcibly();
      throw new IOException("git did not name the HEAD of " + top + " in time");
    }
    try (InputStream answer = git.getInputStream()) {
      return Optional.of(new String(answer.readAllBytes(), UTF_8).strip())
          .filter(hash -> !hash.isEmpty());
    }
  }

  /** Commits all that has changed, but the board's state file and those named after it. */
  public void commitAll(String message, @Nullable Path stateFile) throws IOException {
    Git git = stageAll(stateFile);
    git.feed(Git.encode(message), "commit", "--quiet", "--no-gpg-sign", "--file=-");
  }

  /** Moves the same changes into a stash of this name. */
  public void stashAll(String name, @Nullable Path stateFile) throws IOException {
    Git git = stageAll(stateFile);
    // Unlike `stash push`, these steps leave a tracked state file as it is.
    String stash = git.run("stash", "create");
    git.run("stash", "store", "--message=" + name, stash);
    git.run("read-tree", "-m", "-u", git.run("write-tree"), "HEAD");
  }

  private Git stageAll(@Nullable Path stateFile) throws IOException {
    Git plain = new Git(slot, variables, top);
    Git git = plain.with(plain.missingIdentity());
    git.run("add", "--all");
    Path realTop = top.toRealPath();
    if (stateFile != null && stateFile.startsWith(realTop)) {
      git.run("reset", "--quiet", "--", realTop.relativize(stateFile) + "*");
    }
    return git;
  }
}
