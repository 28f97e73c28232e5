package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.squareup.moshi.JsonWriter;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import okio.Buffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFileTest extends OnJsonFile {
  private String text() throws IOException {
    return Files.readString(stateFile());
  }

  private List<Path> setAside() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().contains(".unfinished-")).toList();
    }
  }

  @Test
  void fileIsOneJsonDocumentWithALineForEachChange() throws IOException {
    Board board = boardOf(task("a"));
    finish(board, "a", "me");
    assertRefused(ErrorCode.ALREADY_SUBMITTED, () -> board.claim("a", "me"));

    assertThat(Loose.object("it", JsonTree.parse(text())).get("version")).isEqualTo(3L);
    assertThat(text().lines()).hasSize(5);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(stateFile())))
        .isEqualTo("rw-------");
  }

  @Test
  void callsMadeTogetherShareOneCommit() throws IOException {
    Board board = boardOf(task("a"), task("b"));

    board.together(
        List.<Supplier<Lease>>of(
            () -> board.claim("a", "me"),
            () -> board.claim("b", "me"),
            () -> board.claim("b", "you")));

    assertThat(text().lines()).hasSize(4);
    assertThat(boardOf().listTasks()).isEmpty();
  }

  @Test
  void groupWritableFolderSharesItsBoard() throws IOException {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwx---"));
    boardOf(task("a"));

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(stateFile())))
        .isEqualTo("rw-rw----");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void crashAtAnyByteOfTheLastCommitLosesOnlyThatCommit(boolean overOldBrackets)
      throws IOException {
    Board board = boardOf(task("a"), task("é"));
    board.claim("a", "me");
    byte[] before = Files.readAllBytes(stateFile());
    board.claim("é", "you");
    byte[] after = Files.readAllBytes(stateFile());

    for (int cut = before.length - 3; cut < after.length; cut++) {
      byte[] torn = Arrays.copyOf(before, overOldBrackets ? Math.max(cut, before.length) : cut);
      System.arraycopy(after, 0, torn, 0, cut);
      Files.write(stateFile(), torn);
      Board reopened = boardOf();
      assertThat(reopened.status("é").lease() != null)
          .as("cut at %d", cut)
          .isEqualTo(cut >= after.length - 3);
      assertThat(stateFile()).hasBinaryContent(torn);

      reopened.submit("a", "me", COMMIT);

      assertThat(Loose.object("it", JsonTree.parse(text()))).containsKey("commits");
      assertThat(boardOf().status("a").status()).isEqualTo(Status.SUBMITTED);
    }
  }

  @Test
  void unfinishedCommitIsReportedAndThenSetAside() throws IOException {
    Board running = boardOf(task("a"));
    Files.writeString(stateFile(), text().replaceFirst("]}\n$", ",{\"n\":2,\"tas"));

    assertThat(builder().inspect().damage()).singleElement().asString().contains("unfinished");
    assertThat(running.listTasks()).hasSize(1);
    running.claim("a", "me");

    assertThat(setAside())
        .singleElement()
        .satisfies(file -> assertThat(file).hasContent(",{\"n\":2,\"tas"));
    assertThat(warnings).singleElement().asString().contains(setAside().get(0).toString());
    assertThat(builder().inspect().damage()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"version\":3 | \"version\":99 | upgrade",
        "\"claimed\" | \"clamied\" | commit 2",
        ",\\{\"n\":2, | ,{\"n\":2,, | line 3",
        ",\\{\"n\":3, | ,{\"n\":3,, | line 4",
        "(?m)^,\\{\"n\":2.*$ | ' ' | missing",
        "(?s).* | {\"tasks\":[]} | not a Taskboard state file",
        "(?s).* | hello | not valid JSON",
        "\\z | junk | not valid JSON"
      })
  void otherDamageIsRefusedAndLeftAsItIs(String pattern, String replacement, String message)
      throws IOException {
    finish(boardOf(task("a")), "a", "me");
    String damaged = text().replaceFirst(pattern, replacement);
    Files.writeString(stateFile(), damaged);

    assertNeedsRestart(this::boardOf, "state.json", message);
    assertThat(builder().inspect().isUsable()).isFalse();
    assertThat(text()).isEqualTo(damaged);
  }

  @Test
  void reformattedFileOpensAndTakesChanges() throws IOException {
    Board running = boardOf(task("a"), task("b"));
    running.claim("a", "me");
    String original = text();
    String indented = pretty(new TreeMap<>(Loose.object("it", JsonTree.parse(original))));

    for (String reformatted :
        List.of(
            indented,
            original.replace("\n", ""),
            original.replace("\n", "\r\n"),
            "\uFEFF" + original,
            original.strip(),
            original + "\n")) {
      Files.writeString(stateFile(), reformatted);
      boardOf().submit("a", "me", COMMIT);
      assertThat(running.claim("b", "me").taskId()).isEqualTo("b");
      assertThat(boardOf().queries().lastSequence()).isEqualTo(5);
    }
    assertThat(setAside()).isEmpty();
  }

  @Test
  void emptyFileIsANewBoard() throws IOException {
    Files.createFile(stateFile());

    assertThat(open(builder().createIfMissing(false)).listTasks()).isEmpty();
    assertThat(boardOf(task("a")).listTasks()).hasSize(1);
  }

  @Test
  void supersededRecordsAreCompactedAndOtherBoardsNotice() throws IOException {
    Board board = boardOf(task("a").description("x".repeat(100_000)));
    Board other = boardOf();

    for (int i = 0; i < 30; i++) {
      clock.advance(Duration.ofSeconds(1));
      Lease lease = (i % 4 == 0 ? other : board).claim("a", "me");
      assertThat(other.status("a").lease()).isEqualTo(lease);
    }

    assertThat(Files.size(stateFile())).isLessThan(500_000);
    assertThat(boardOf().queries().lastSequence()).isEqualTo(31);
  }

  @Test
  void compactedFileCutShortIsDamageAndNotACrash() throws IOException {
    Board board = boardOf();
    board.admin().reset();
    Files.writeString(stateFile(), text().substring(0, text().length() - 10));

    assertNeedsRestart(this::boardOf, "ends after commit 0");
  }

  @Test
  void failedWriteLeavesMemoryAsTheDiskIs() throws IOException {
    Board board = boardOf(task("a"));
    Path obstacle = Files.createDirectories(folder.resolve("state.json.tmp/occupied"));

    assertRefused(ErrorCode.STORAGE_ERROR, () -> board.admin().reset(), "state.json");
    assertThat(ids(board.listTasks())).containsExactly("a");
    Files.delete(obstacle);
    assertThat(board.claim("a", "me").taskId()).isEqualTo("a");
  }

  @Test
  void removedFileIsAnErrorAndACopyPutBackIsTheBoard() throws IOException {
    Board board = boardOf(task("a"));
    String backup = text();
    board.claim("a", "me");

    Files.delete(stateFile());
    assertNeedsRestart(() -> board.claim("a", "me"), "removed");
    Files.writeString(stateFile(), backup);

    assertThat(board.claim("a", "you").agentId()).isEqualTo("you");
  }

  @Test
  void linkToTheFileIsTheSameBoard() throws IOException {
    Board board = boardOf(task("a"));
    Path link = Files.createSymbolicLink(folder.resolve("link.json"), stateFile());

    open(builder().stateFile(link)).admin().reset();

    assertThat(link).isSymbolicLink();
    assertThat(board.listTasks()).isEmpty();
  }

  private static String pretty(Object json) throws IOException {
    Buffer text = new Buffer();
    JsonWriter writer = JsonWriter.of(text);
    writer.setIndent("  ");
    writer.jsonValue(json);
    return text.readUtf8();
  }

  @Test
  void memoryFollowsTheFileAfterAFailureThatComesPastTheSync() throws IOException {
    Board board =
        open(
            builder()
                .warnings(
                    warning -> {
                      throw new IllegalStateException(warning);
                    }));
    board.planner().addTasks(List.of(task("a").description("x".repeat(200_000)).build()));
    board.claim("a", "me");
    Files.createDirectories(folder.resolve("state.json.tmp/in-the-way"));

    assertThatThrownBy(() -> board.submit("a", "me", COMMIT)).hasMessageContaining("compact");

    assertThat(board.status("a").status())
        .isEqualTo(Status.SUBMITTED)
        .isEqualTo(boardOf().status("a").status());
  }

  @Test
  void olderCopyInPlaceOfTheFileIsWarnedOf() throws IOException {
    Board board = boardOf(task("a"));
    String older = text();
    board.claim("a", "me");

    Files.writeString(stateFile(), older);

    assertThat(ids(board.listTasks())).containsExactly("a");
    assertThat(warnings).singleElement().asString().contains("older copy");
  }

  @Test
  void interruptedThreadStillMakesItsChangeDurable() {
    Board board = boardOf(task("a"));

    Thread.currentThread().interrupt();
    board.claim("a", "me");

    assertThat(Thread.interrupted()).isTrue();
    assertThat(boardOf().listTasks()).isEmpty();
  }
}
