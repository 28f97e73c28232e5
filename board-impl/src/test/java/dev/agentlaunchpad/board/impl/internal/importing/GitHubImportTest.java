package dev.agentlaunchpad.board.impl.internal.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.ImportReport;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.TaskSpec;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GitHubImportTest extends ImportingBoard {
  @Test
  void anIssueKeepsWhatATaskHasAPlaceFor() throws IOException {
    ImportReport report =
        importJson(
            """
            [{'id': 'I_kwDOAbCdEf5gHiJk', 'number': 4, 'title': 'Knead', 'body': 'Ten minutes', 'state': 'OPEN',
              'url': 'https://example.com/ann/bread/issues/4', 'labels': [{'name': 'wet, sticky', 'color': 'ffffff'}],
              'issueType': {'name': 'Bug'}, 'milestone': {'title': 'Sunday'}, 'parent': null,
              'comments': [{'author': {'login': 'bob'}, 'body': 'By hand'}, {'body': 'Buy pills', 'isMinimized': true}]}]
            """);
    assertThat(report.format()).isEqualTo("github");
    assertThat(spec("4"))
        .isEqualTo(
            TaskSpec.builder("Knead")
                .id("4")
                .description("Ten minutes")
                .labels(List.of("wet, sticky"))
                .kind("Bug")
                .closes("https://example.com/ann/bread/issues/4")
                .build());
    assertThat(snapshot()).contains("By hand", "bob").doesNotContain("Buy pills");
    assertThat(notes(report)).isEqualTo("Fields that a task has no place for: milestone.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          'body': null                                   | OPEN
          'state': 'OPEN', 'stateReason': 'REOPENED'     | OPEN
          'closed': false, 'closedAt': null              | OPEN
          'state': 'CLOSED', 'stateReason': ''           | SUBMITTED
          'closed': true                                 | SUBMITTED
          'closedAt': '2026-01-01T00:00:00Z'             | SUBMITTED
          'state': 'CLOSED', 'stateReason': 'DUPLICATE'  | CANCELLED
          'stateReason': 'NOT_PLANNED'                   | CANCELLED
          """)
  void anyOfItsFieldsTellsTheStatus(String fields, Status status) throws IOException {
    importJson("[{'number': 4, 'title': 'Knead', " + fields + "}]");
    assertThat(board.status("4").status()).isEqualTo(status);
  }

  @Test
  void aSecondImportAddsOnlyWhatIsNew() throws IOException {
    importIssues(issue("ann/bread", 1, "Mix"));
    assertThat(
            importIssues(issue("ann/bread", 2, "Bake"), issue("ann/bread", 1, "Mix well")).added())
        .containsExactly("2");
  }

  @Test
  void aListWithUrlsKnowsTheIssuesOfOneWithout() throws IOException {
    importJson("[{'number': 1, 'title': 'Mix'}]");
    assertThat(importIssues(issue("ann/bread", 1, "Mix")).alreadyPresent()).containsExactly("1");
  }

  @Test
  void issuesOfTwoRepositoriesStayApart() throws IOException {
    String[] issues = {issue("ann/bread", 1, "Mix"), issue("bob/bread", 1, "Mix")};
    assertThat(importIssues(issues).added()).containsExactly("1", "bob/bread:1");
    assertThat(importIssues(issues[1], issues[0]).added()).isEmpty();
    assertThat(importIssues(issue("cy/cake", 1, "Mix")).added()).containsExactly("cy/cake:1");
  }

  @Test
  void listsWithoutUrlsAreToldApartByTheirTitles() throws IOException {
    importJson("[{'number': 1, 'title': 'Mix'}]");
    ImportReport report = importJson("[{'number': 1, 'title': 'Sweep'}]");
    assertThat(report.added()).containsExactly("issues:1");
    assertThat(report.hints()).anyMatch(hint -> hint.startsWith("Without `url`"));
  }

  @Test
  void aSearchNamesTheRepository() throws IOException {
    importJson("[{'number': 1, 'title': 'Mix', 'repository': {'nameWithOwner': 'ann/bread'}}]");
    assertThat(spec("1").closes()).isEqualTo("ann/bread#1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"url", "unasked"})
  void blockersAndParentsAreFollowed(String key) throws IOException {
    importJson(
        """
        [{'number': 4, 'title': 'Sell', KEY/4', 'blockedBy': {'nodes': [{'number': 9, 'state': 'OPEN', URL/9'}]}},
         {'number': 3, 'title': 'Bake', KEY/3', 'parent': {'number': 1, URL/1'},
          'blockedBy': {'nodes': [{'number': 2, 'state': 'OPEN', URL/2'}, {'number': 8, 'state': 'CLOSED', URL/8'}]}},
         {'number': 2, 'title': 'Mix', KEY/2', 'blockedBy': {'nodes': [], 'totalCount': 0}},
         {'number': 1, 'title': 'Bread', KEY/1'}]
        """
            .replace("KEY", "'" + key + "': 'https://example.com/ann/bread/issues")
            .replace("URL", "'url': 'https://example.com/ann/bread/issues"));
    assertThat(outline())
        .containsExactlyInAnyOrder("1 OPEN []", "2 OPEN []", "3 OPEN [2] in 1", "4 BLOCKED []");
  }

  @Test
  void pullRequestsAreLeftOut() throws IOException {
    ImportReport report = importIssues(issue("ann/bread", 1, "Mix").replace("/issues/", "/pull/"));
    assertThat(report.added()).isEmpty();
    assertThat(notes(report)).startsWith("Pull requests");
  }

  @Test
  void anEmptyListAddsNothing() throws IOException {
    assertThat(importJson("[]\n").added()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"[{'number': 1}]", "[{'title': 'Mix', 'body': 'Well'}]"})
  void aListWithTooFewFieldsIsToldWhichToAskFor(String list) {
    assertThatThrownBy(() -> importJson(list)).hasMessageContaining("--json number,title");
  }

  @Test
  void aTasksFileWithNumbersIsStillOne() throws IOException {
    assertThat(importJson("[{'id': 'a', 'title': 'Mix', 'number': 1}]").added())
        .containsExactly("a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"#1, closes #2", "#1\n@ann", "https://example.com/ann/bread/pull/1"})
  void aTaskClosesOneIssueAndNothingElse(String text) {
    assertThatThrownBy(() -> TaskSpec.builder("Mix").closes(text).build())
        .hasMessageContaining("closes");
  }

  private ImportReport importIssues(String... issues) throws IOException {
    return importJson("[" + String.join(",", issues) + "]");
  }

  private static String issue(String repository, int number, String title) {
    return "{'title': '%s', 'url': 'https://example.com/%s/issues/%d'}"
        .formatted(title, repository, number);
  }
}
