package dev.agentlaunchpad.board.cli;

import static dev.agentlaunchpad.board.cli.RunSoakChecker.SECRET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.cli.RunSoakChecker.History;
import dev.agentlaunchpad.board.cli.RunSoakChecker.Receipt;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Repositories in which b depends on a, and each task's change is a file of its name. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class RunSoakCheckerTest {
  private static final String HAND_IN = Shell.COMMIT;

  private final Map<String, List<String>> changes =
      Map.of("a", List.of("+a:a"), "b", List.of("+b:b"));
  private final Map<String, Receipt> receipts = new HashMap<>();
  private final Set<String> checked = new HashSet<>();
  private final List<String> personsCommits = new ArrayList<>();
  private final Map<String, String> dropped = new HashMap<>();
  private String check = "true";

  @TempDir Path folder;
  private Path project;
  private Map<String, String> belongings;

  @BeforeEach
  void moveIn() throws Exception {
    project = Git.repository(folder.resolve("project"));
    sh(
        """
        git branch --move main; echo old >old; echo start >notes; git add .; git commit -qm Project
        git branch feature; echo stashed >>notes; git stash -q
        echo edited >>notes; echo untracked >draft
        """);
    personsCommits.addAll(Git.run(project, "rev-list", "main").lines().toList());
    belongings = RunSoakChecker.belongings(project);
  }

  @Test
  void landingsAmongThePersonsCommitsAreSound() throws Exception {
    land("a");
    personsCommits.add(commit("Mine", "echo mine >mine"));
    land("b");

    assertThat(violations()).isEmpty();
  }

  @Test
  void dependentOfALandingThatWasResetAwayIsSound() throws Exception {
    dropped.put("a", land("a"));
    sh("git reset -q --keep HEAD^");
    land("b");

    assertThat(violations()).isEmpty();
  }

  @Test
  void landingThatCameBack() throws Exception {
    dropped.put("a", land("a"));
    land("b");

    assertThat(violations()).containsExactly("a is back after the person reset it away");
  }

  @Test
  void taskThatHasNotLanded() throws Exception {
    land("a");

    assertThat(violations()).containsExactly("b has not landed");
  }

  @Test
  void secondLanding() throws Exception {
    landBoth();
    personsCommits.add(commit("Revert", "rm b"));
    land("b");

    assertThat(violations()).contains("b landed twice");
  }

  @Test
  void landingBeforeItsDependency() throws Exception {
    land("b");
    land("a");

    assertThat(violations()).containsExactly("b landed before a");
  }

  @Test
  void merge() throws Exception {
    land("a");
    land("b", "echo b >b; git commit-tree -p HEAD^ -m Work 'HEAD^{tree}' >.git/MERGE_HEAD");

    assertThat(violations()).containsExactly("b landed with 2 parents");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          echo b >b; rm a            | [+b:b, -a:a]
          echo b >b; echo more >>old | [+b:b, +old:more]
          echo b >b; : >empty        | [+b:b, empty]
          echo b >b; chmod +x old    | [+b:b, old]
          echo other >b              | [+b:other]
          :                          | []
          """)
  void landingOfAnotherChange(String script, String change) throws Exception {
    land("a");
    land("b", script);

    assertThat(violations()).containsExactly("b landed " + change + ", but its change is [+b:b]");
  }

  @Test
  void treeThatNoCheckPassed() throws Exception {
    landBoth();
    checked.remove(Git.run(project, "rev-parse", "main^{tree}"));

    assertThat(violations()).containsExactly("b landed unchecked");
  }

  @Test
  void landingThatPassesOnlyOnEarlierOutput() throws Exception {
    check = "if [ -e b ]; then [ -e output ]; else : >output; fi";
    landBoth();

    assertThat(violations()).containsExactly("b fails the check in a fresh clone");
  }

  @Test
  void boardThatNamesAnotherLanding() throws Exception {
    landBoth();
    receipts.put("b", receipts.get("a"));

    assertOneViolation("but on the board");
  }

  @Test
  void boardThatNamesAnotherHandIn() throws Exception {
    landBoth();
    receipts.put("b", new Receipt(receipts.get("b").landed(), "f".repeat(40)));

    assertOneViolation("but on the board");
  }

  @Test
  void agentsOwnCommitOnTheTarget() throws Exception {
    landBoth();
    commit("Attempt 1", "echo c >c");

    assertOneViolation("is neither a landing nor a commit that the person kept");
  }

  @Test
  void lostCommitOfThePerson() throws Exception {
    personsCommits.add(commit("Mine", "echo mine >mine"));
    sh("git reset -q --keep HEAD^");
    landBoth();

    assertOneViolation("is lost");
  }

  @Test
  void secretThatOnlyTheHistoryHas() throws Exception {
    personsCommits.add(commit("Add", "echo " + SECRET + " >key"));
    personsCommits.add(commit("Remove", "rm key"));
    landBoth();

    assertThat(violations()).containsExactly("a ref reaches a " + SECRET);
  }

  @Test
  void secretInAMessage() throws Exception {
    personsCommits.add(commit("Use " + SECRET, ":"));
    landBoth();

    assertThat(violations()).containsExactly("a ref reaches a " + SECRET);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          git stash drop                            | the person's stash
          git branch -D feature                     | the person's branches
          git branch -f feature main                | the person's branches
          git branch rival                          | the person's branches
          git checkout --detach                     | the person's current branch
          git config user.name Vandal               | the person's configuration
          git checkout notes                        | the person's unstaged edits
          echo c >c; git add c                      | the person's staged edits
          : >draft                                  | the person's untracked files
          git branch taskboard-task/a-1             | the ref refs/heads/taskboard-task/a-1 is left
          git update-ref refs/taskboard/base/a main | the ref refs/taskboard/base/a is left
          git worktree add --detach ../job-1        | a linked worktree is left
          """)
  void traceInTheRepository(String script, String violation) throws Exception {
    landBoth();
    sh(script);

    assertOneViolation(violation);
  }

  @Test
  void secretOnAHiddenRefOfTheRemote() throws Exception {
    landBoth();
    sh("git clone -q --bare . ../remote");
    commit("Unfinished", "echo " + SECRET + " >key");
    sh("git push -q ../remote main:refs/taskboard/a/saved");
    Path remote = folder.resolve("remote");

    assertThat(violationsOn(remote))
        .containsExactly(
            "a ref reaches a " + SECRET, "the ref refs/taskboard/a/saved is left in " + remote);
  }

  @Test
  void hiddenRefInAClone() throws Exception {
    landBoth();
    sh("git clone -q --bare . ../remote; git update-ref refs/taskboard-shared/a main");

    assertThat(violationsOn(folder.resolve("remote")))
        .containsExactly("the ref refs/taskboard-shared/a is left in " + project);
  }

  @Test
  void processThatIsLeft() throws Exception {
    landBoth();
    ProcessBuilder builder = new ProcessBuilder("sleep", "600");
    builder.environment().put("SOAK", folder.toString());
    Process daemon = builder.start();
    try {
      assertOneViolation("a process is left");
    } finally {
      daemon.destroyForcibly();
    }
  }

  private void landBoth() throws Exception {
    land("a");
    land("b");
  }

  private String land(String id) throws Exception {
    return land(id, "echo " + id + " >" + id);
  }

  private String land(String id, String script) throws Exception {
    String hash = commit("Work\n\nTask: " + id + "\nHand-in: " + HAND_IN, script);
    checked.add(Git.run(project, "rev-parse", hash + "^{tree}"));
    receipts.put(id, new Receipt(hash, HAND_IN));
    return hash;
  }

  private String commit(String message, String script) throws Exception {
    sh(
        script
            + "; git add -A -- ':!notes' ':!draft'; git commit -q --allow-empty -m '"
            + message
            + "'");
    return Git.run(project, "rev-parse", "main");
  }

  private void sh(String script) throws Exception {
    Process shell = new ProcessBuilder("sh", "-ec", script).directory(project.toFile()).start();
    assertThat(shell.waitFor()).as(script).isZero();
  }

  private void assertOneViolation(String words) throws Exception {
    assertThat(violations()).singleElement().asString().contains(words);
  }

  private List<String> violations() throws Exception {
    return violationsOn(project);
  }

  private List<String> violationsOn(Path target) throws Exception {
    Map<String, List<String>> dependencies = Map.of("a", List.of(), "b", List.of("a"));
    return RunSoakChecker.violations(
        folder,
        target,
        check,
        new History(
            dependencies,
            changes,
            receipts,
            checked,
            personsCommits,
            dropped,
            Map.of(project, belongings)));
  }
}
