package dev.agentlaunchpad.board.impl.internal.importing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.ImportReport;
import dev.agentlaunchpad.board.PageRequest;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BeadsImportTest extends ImportingBoard {
  private static final String CHILD_OF_A =
      "{'id':'b','title':'B','dependencies':[{'depends_on_id':'a','type':'parent-child'}]}";

  @Test
  void onlyBlockingLinksBlock() throws IOException {
    String issues =
        """
        {'id':'p-1','title':'Design','status':'closed','priority':1,'close_reason':'Agreed'}
        {'id':'p-2','title':'Schema','status':'open','priority':0,'issue_type':'bug','labels':['db'],'notes':'Soon.','assignee':'agent-1','comments':[{'author':'reviewer','text':'Mind the index'}],'dependencies':[{'depends_on_id':'p-1','type':'blocks'},{'depends_on_id':'p-3','type':'related'},{'depends_on_id':'p-9','type':'blocks'}]}

        {'id':'p-3','title':'Epic','status':'open','priority':2,'dependencies':[{'depends_on_id':'p-2','type':'blocks'}]}
        {'id':'p-3.1','title':'Part','priority':2,'dependencies':[{'depends_on_id':'p-3','type':'parent-child'}]}
        {'id':'p-4','title':'Gate','priority':2,'dependencies':[{'depends_on_id':'p-3','type':'waits-for'}]}
        {'id':'p-9','title':'Gone','status':'tombstone'}
        {'_type':'memory','key':'style','value':'short'}
        """;
    ImportReport report = importJson("\ufeff" + issues.replace("\n", "\r\n"));
    assertThat(outline())
        .containsExactlyInAnyOrder(
            "p-1 SUBMITTED []",
            "p-2 OPEN [p-1]",
            "p-3 OPEN [p-2]",
            "p-3.1 OPEN [] in p-3",
            "p-4 OPEN [p-3.1]");
    assertThat(board.status("p-1").submission().summary()).isEqualTo("Agreed");
    assertThat(spec("p-2").priority()).isZero();
    assertThat(spec("p-2").labels()).containsExactly("db");
    assertThat(board.queries().history("p-2", PageRequest.first(9)).items())
        .extracting(Event::text)
        .contains("Mind the index");
    assertThat(notes(report)).contains("related", "assignee", "memory", "templates: p-9");
    assertThat(rounds()).containsExactly("p-2", "p-3.1", "p-4");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'issue_type':'message'",
        "'issue_type':'agent'",
        "'issue_type':'gate'",
        "'issue_type':'event'",
        "'issue_type':'task','labels':['gt:message']",
        "'issue_type':'task','ephemeral':true",
        "'issue_type':'task','pinned':true",
        "'issue_type':'task','status':'pinned'"
      })
  void whatIsNoWorkIsNeverReadyAndHoldsUpNoChild(String fields) throws IOException {
    ImportReport report = importJson("{'id':'a','title':'A'," + fields + "}\n" + CHILD_OF_A);
    assertThat(notes(report)).contains("on hold: a");
    assertThat(rounds()).containsExactly("b");
  }

  @ParameterizedTest
  @CsvSource({"2999,0", "2001,1"})
  void childrenAreDeferredWithTheirParentUntilItsDate(int year, int ready) throws IOException {
    ImportReport report =
        importJson(
            "{'id':'a','title':'A','issue_type':'epic','defer_until':'%d-01-01T00:00:00Z'}\n%s"
                .formatted(year, CHILD_OF_A));
    assertThat(ready()).hasSize(ready);
    assertThat(notes(report).contains("b (part of a)")).isEqualTo(ready == 0);
  }

  @Test
  void theNewerOfTwoRecordsCountsWhereverItStands() throws IOException {
    ImportReport report =
        importJson(
            """
            {'id':'a','title':'A','status':'closed','updated_at':'2026-03-01T09:00:00Z'}
            {'id':'a','title':'A','status':'open','updated_at':'2026-03-01T10:00:00+02:00'}
            """);
    assertThat(outline()).containsExactly("a SUBMITTED []");
    assertThat(notes(report)).contains("the newer counts: a");
  }

  @Test
  void aLinkToAnUnknownIssueBlocksNothing() throws IOException {
    importJson("{'id':'a','title':'A','issue_type':'bug','dependencies':[{'depends_on_id':'x'}]}");
    assertThat(ready()).containsExactly("a");
  }

  @Test
  void recordsWrittenByHandAreRead() throws IOException {
    importJson(
        """
        {'id':'a','type':'epic','title':'A','status':'open','priority':1}
        {'id':'b','type':'task','title':'B','status':'open','parent':'a'}
        {'id':'c','type':'task','title':'C','status':'open','parent':'a','dependencies':['b']}
        """);
    assertThat(outline())
        .containsExactlyInAnyOrder("a OPEN []", "b OPEN [] in a", "c OPEN [b] in a");
    assertThat(spec("a").kind()).isEqualTo("epic");
  }

  @Test
  void hookedIsWorkInProgress() throws IOException {
    assertThat(
            notes(
                importJson("{'id': 'a', 'title': 'A', 'status': 'hooked', 'issue_type': 'task'}")))
        .contains("work had begun");
    assertThat(ready()).containsExactly("a");
  }
}
