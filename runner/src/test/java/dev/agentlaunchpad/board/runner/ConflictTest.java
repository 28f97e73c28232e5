package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.EventType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConflictTest extends OnAProject {
  @Test
  void theNextPromptListsTheConflictedFiles() throws Exception {
    assertThat(conflict("echo person >shared", "cp $TASKBOARD_PROMPT $T/prompt; echo both >shared"))
        .isTrue();
    assertThat(texts("a", EventType.REJECTED)).containsExactly("It conflicts with main in: shared");
    assertThat(read("prompt")).contains("- shared (it has conflict markers)");
    assertThat(sh("cat shared")).isEqualTo("both");
  }

  @Test
  void markersThatAreKeptFailEveryLaterAttempt() throws Exception {
    assertThat(conflict("echo person >shared", "echo more >>other")).isFalse();
    assertThat(texts("a", EventType.FAILED))
        .hasSize(3)
        .allMatch(reason -> reason.contains("not resolved: shared"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"rm shared", "head -c 9 /dev/zero >shared"})
  void aConflictWithoutMarkersThatIsPassedOverFails(String person) throws Exception {
    assertThat(conflict(person, "echo more >>other; git add .; git commit -qm Own")).isFalse();
    assertThat(texts("a", EventType.FAILED))
        .hasSize(3)
        .allMatch(reason -> reason.contains("no markers"));
  }

  @Test
  void aConflictWithoutMarkersIsResolvedByAChange() throws Exception {
    assertThat(conflict("rm shared", "mv shared moved")).isTrue();
  }

  @Test
  void aConflictWithoutMarkersIsResolvedByNamingIt() throws Exception {
    assertThat(conflict("rm shared", result("{'summary': 'We still need shared.'}"))).isTrue();
    assertThat(sh("cat shared")).isEqualTo("agent");
  }

  @Test
  void tasksThatAllAddToOneFileLandWithoutASetback() throws Exception {
    List<String> ids = List.of("a", "b", "c", "d", "e", "f", "g", "h");
    commit("echo start >changelog");
    ids.forEach(this::add);
    String agent =
        """
        echo x >>$T/attempts
        lines=$(grep -v -e '^[<=>]' -e "^$TASKBOARD_TASK_ID$" changelog)
        printf '%s\\n' "$lines" $TASKBOARD_TASK_ID >changelog
        until [ $(wc -l <$T/attempts) -ge 3 ]; do sleep 0.02; done
        """;

    assertThat(run(runner(agent).jobs(3).checks(3).attempts(1))).as(said()).isTrue();
    assertThat(sh("git show main:changelog").lines().skip(1))
        .containsExactlyInAnyOrderElementsOf(ids);
    assertThat(read("attempts").lines().count()).as(said()).isBetween(10L, 15L);
    assertThat(ids).allMatch(id -> board.status(id).setbacks() == 0);
  }

  /** The person's change is committed while the first attempt changes the same file. */
  private boolean conflict(String person, String laterAttempts) throws Exception {
    add("a");
    return run(
        "if [ -e $T/once ]; then "
            + laterAttempts
            + "; else touch $T/once; echo agent >shared; cd $P; "
            + person
            + "; git commit -qam Person; fi");
  }
}
