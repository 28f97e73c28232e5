package dev.agentlaunchpad.board.http.internal.a2a;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.http.HttpServer;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CardTest extends A2aFixture {
  private static final String CARD = "/.well-known/agent-card.json";

  @Test
  void cardNamesEachInterfaceThatIsServed() {
    Peer peer = serve();

    Reply card = peer.with("A2A-Version", "1.0").get(CARD);

    assertThat(card.each("supportedInterfaces", "url")).containsOnly(peer.server() + "a2a");
    assertThat(card.each("supportedInterfaces", "protocolBinding"))
        .containsExactly("JSONRPC", "HTTP+JSON", "JSONRPC");
    assertThat(card.each("supportedInterfaces", "protocolVersion"))
        .containsExactly("1.0", "1.0", "0.3");
    assertThat(card.at("capabilities"))
        .isEqualTo(Map.of("streaming", true, "pushNotifications", false));
    assertThat(card.body()).doesNotContain("preferredTransport", "security");
  }

  @Test
  void cardWithoutAVersionServesBothAndNeedsNoToken() {
    Peer peer =
        serve(
            server()
                .token("secret")
                .webhookHosts(List.of("127.0.0.1"))
                .publicUrl(URI.create("https://board.example.com/team")));

    Reply card = peer.get(CARD);

    assertThat(card.at("url")).isEqualTo("https://board.example.com/team/a2a");
    assertThat(card.at("supportedInterfaces.0.url")).isEqualTo(card.at("url"));
    assertThat(card.at("preferredTransport")).isEqualTo("JSONRPC");
    assertThat(card.at("capabilities.pushNotifications")).isEqualTo(true);
    assertThat(card.at("securitySchemes.bearer.type")).isEqualTo("http");
    assertThat(card.at("security.0.bearer")).isEqualTo(List.of());
    assertThat(peer.get(CARD + "?A2A-Version=1.0").at("securitySchemes.bearer"))
        .isEqualTo(Map.of("httpAuthSecurityScheme", Map.of("scheme", "Bearer")));
  }

  @Test
  void readOnlyServerOffersOnlyToFollow() {
    String id = serve().delegate("m1");
    Peer peer = serve(HttpServer.builder(open(true)).webhookHosts(List.of("127.0.0.1")));

    assertThat(peer.get(CARD).each("skills", "id")).containsExactly("follow-tasks");
    assertThat(peer.get(CARD).at("capabilities.pushNotifications")).isEqualTo(false);
    assertThat(peer.send("m2", "").errorCode()).isEqualTo(-32004);
    assertThat(peer.get("/a2a/tasks/" + id).at("id")).isEqualTo(id);
  }
}
