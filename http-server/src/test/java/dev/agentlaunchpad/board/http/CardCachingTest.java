package dev.agentlaunchpad.board.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpHeaders;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CardCachingTest extends ServerFixture {
  private static final String CARD = "/.well-known/agent-card.json";

  private HttpHeaders first;
  private String tag;

  @BeforeEach
  void fetchCard() throws Exception {
    start();
    first = send(to(CARD)).headers();
    tag = first.firstValue("ETag").orElseThrow();
  }

  @Test
  void theCardMayBeKeptForAMinute() {
    assertThat(first.firstValue("Cache-Control")).hasValue("max-age=60");
  }

  @ParameterizedTest
  @ValueSource(strings = {"TAG", "W/TAG", "\"other\", TAG", "*"})
  void anUnchangedCardIsNotSentAgain(String known) throws Exception {
    assertThat(status(to(CARD, "If-None-Match", known.replace("TAG", tag)))).isEqualTo(304);
  }

  @Test
  void theFirstTokenOutdatesTheCard() throws Exception {
    board.tokens().add("agent-1", "worker");

    assertThat(send(to(CARD, "If-None-Match", tag)).body()).contains("securitySchemes");
  }
}
