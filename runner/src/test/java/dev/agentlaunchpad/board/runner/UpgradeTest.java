package dev.agentlaunchpad.board.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.internal.Wire;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * What version 1.1.0 left in a repository. Its names and files are spelled out, as they are fixed.
 */
class UpgradeTest extends OnAProject {
  private static final String AGENT = "host.0000/job-1";

  private String branch;
  private Path worktree;

  @BeforeEach
  void leaveABranchWithTheTargetMergedIn() throws Exception {
    add("a");
    branch = "taskboard-task/" + name("a", Wire.time(board.status("a").createdAt()) + "\0main");
    worktree =
        folder.resolve(".local/state/taskboard/" + name("project", project + "/.git") + "/job-1");
    sh("git worktree add -q -b " + branch + " " + worktree);
    inWorktree("touch half; git add .; git commit -qm 'Unfinished: Do a'");
    commit("echo later >shared");
    inWorktree(
        "git merge -q main -m 'Merge main'; touch more; git add .; git commit -qm 'Do a'; git checkout -q --detach");
    commit("echo latest >shared");
    sh("mkdir -p .git/taskboard/slots/job-1; touch .git/taskboard/slots/job-1/lock");
  }

  @Test
  void aTaskBranchIsCarriedOn() throws Exception {
    assertAllLands(runner(WRITE));
    assertThat(landedBy("a")).containsExactly("a", "half", "more");
    assertThat(sh("git rev-list --merges main") + taskBranch()).isEmpty();
  }

  @Test
  void aHandInAtAGateLands() throws Exception {
    claim();
    board.submit("a", AGENT, sh("git rev-parse " + branch));
    assertAllLands(runner("exit 1"));
    assertThat(landedBy("a")).containsExactly("half", "more");
    assertThat(sh("git rev-list --merges main") + taskBranch()).isEmpty();
  }

  @Test
  void theFilesOfAKilledRunAreKeptWithAWarning() throws Exception {
    claim();
    inWorktree("git checkout -q " + branch + "; echo precious >notes");
    Path slot = project.resolve(".git/taskboard/slots/job-1");
    Files.writeString(slot.resolve("holder"), "agent=" + AGENT + "\nworktree=" + worktree + "\n#");
    Files.writeString(
        slot.resolve("attempt"), "task=a\ntitle=Do a\nbranch=" + branch + "\nstarted=true\n#");

    assertAllLands(runner(WRITE));

    assertThat(landedBy("a")).contains("a", "half", "more");
    assertThat(kept("notes")).contains("precious");
    assertThat(said(Notice.Kind.WARNING))
        .singleElement()
        .asString()
        .contains(worktree.resolveSibling("kept").toString(), "a goes on from its last commit");
    assertThat(sh("git worktree list")).hasLineCount(1);
  }

  @Test
  void theOldLogStaysAheadOfTheNew() throws Exception {
    String log = name("a", Wire.time(board.status("a").createdAt()) + "\0log") + ".log";
    sh(
        "mkdir .git/taskboard/logs; cd .git/taskboard/logs; echo oldest >%s.1; echo older >%1$s"
            .formatted(log));

    assertAllLands(runner("echo newest; " + WRITE));

    List<String> lines = new ArrayList<>();
    Project.of(board).log("a").readNew(lines::add);
    assertThat(lines).containsSubsequence("oldest", "older", "newest");
  }

  @Test
  void onlyTheRunnersLinkedWorktreesAreRemoved() throws Exception {
    sh(
        "git worktree add -q --detach "
            + worktree.resolveSibling("land-1")
            + "; git worktree add -q ../mine");
    assertAllLands(runner(WRITE));
    assertThat(sh("git worktree list")).hasLineCount(2).contains("/mine");
  }

  private void claim() throws Exception {
    String root = sh("git rev-list --max-parents=0 main").substring(0, 12);
    board.claim("a", AGENT);
    board.worker(AGENT).addGates("a", Set.of(Gate.LAND), "main (repository " + root + ")");
  }

  private void inWorktree(String script) throws Exception {
    sh("cd " + worktree + "; " + script);
  }

  private static String name(String text, String distinction) throws Exception {
    byte[] digest =
        MessageDigest.getInstance("SHA-256").digest((text + "\0" + distinction).getBytes(UTF_8));
    return text + "-" + HexFormat.of().formatHex(digest, 0, 5);
  }
}
