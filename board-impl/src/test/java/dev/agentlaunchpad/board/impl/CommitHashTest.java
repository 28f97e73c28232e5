package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Submission;
import java.util.List;
import org.junit.jupiter.api.Test;

class CommitHashTest extends OnEveryStore {
  private static final String SHA_256 = "0123456789abcdef".repeat(4);

  @Test
  void completionKeepsASha256Commit() {
    Board board = boardOf(task("a"));
    board.claim("a", "me");
    List<Evidence> evidence = List.of(Evidence.of(Evidence.Type.COMMIT, null, SHA_256));

    board
        .worker("me")
        .complete(
            "a",
            Completion.builder().summary("Done").commitHash(SHA_256).evidence(evidence).build());

    assertThat(boardOf().status("a").submission())
        .returns(SHA_256, Submission::commitHash)
        .returns(evidence, Submission::evidence);
  }

  @Test
  void coreSubmitRefusesASha256CommitBeforeAnythingElse() {
    assertRefused(
        ErrorCode.INVALID_INPUT, () -> boardOf().submit("ghost", "me", SHA_256), "`complete`");
  }

  @Test
  void otherLengthsAreRefused() {
    for (int digits : List.of(39, 41, 63, 65)) {
      assertRefused(
          ErrorCode.INVALID_INPUT, () -> Completion.builder().commitHash("a".repeat(digits)));
    }
  }
}
