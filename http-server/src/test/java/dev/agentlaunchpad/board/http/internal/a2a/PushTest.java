package dev.agentlaunchpad.board.http.internal.a2a;

import static dev.agentlaunchpad.board.http.internal.a2a.Peer.message;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PushTest extends A2aFixture {
  private static final String CONFIGS = "/a2a/tasks/T1/pushNotificationConfigs";

  private Receiver receiver;

  @BeforeEach
  void listen() throws IOException {
    receiver = new Receiver();
  }

  @AfterEach
  void stopListening() {
    stopServers();
    receiver.close();
  }

  private Peer serveWithPush() {
    return serve(server().webhookHosts(List.of(receiver.authority())));
  }

  private String config(String keys) {
    return "{'url':'" + receiver.url("/hook") + "'" + keys + "}";
  }

  private static Reply sendWith(Peer peer, String config) {
    return peer.rpc(
        "SendMessage",
        "{%s,'configuration':{'returnImmediately':true,'taskPushNotificationConfig':%s}}"
            .formatted(message("m", ""), config));
  }

  private void awaitNoWebhookLeft() throws InterruptedException {
    await(() -> board.sideTable("a2a.webhooks").entries().isEmpty());
  }

  /** Waits until the server has recorded a failed try, and lets its delay pass. */
  private void passDelayAfter(int tries) throws InterruptedException {
    Instant due = board.queries().now().plusSeconds(1L << (tries - 1));
    await(() -> due.equals(new Deliveries(board).of("T1").get(0).dueAt()));
    assertThat(receiver.received).hasSize(tries);
    pass(Duration.between(board.queries().now(), due));
  }

  @Test
  void pushIsOffUnlessHostsAreListed() {
    Peer peer = serve();

    assertThat(sendWith(peer, config("")).errorCode()).isEqualTo(-32003);
    assertThat(board.queries().tasks()).isEmpty();
    peer.delegate("m");
    assertThat(peer.rpc("tasks/pushNotificationConfig/list", "{'id':'T1'}").errorCode())
        .isEqualTo(-32003);
  }

  @Test
  void eachStateIsSentWithTheCredentials() throws Exception {
    sendWith(
        serveWithPush(),
        config(",'token':'ours','authentication':{'scheme':'Bearer','credentials':'hush'}"));

    board.claim("T1", "worker");
    Receiver.Notification working = receiver.received.take();
    board.submit("T1", "worker", COMMIT);

    assertThat(working.json().at("task.status.state")).isEqualTo("TASK_STATE_WORKING");
    assertThat(working.headers().getFirst("Authorization")).isEqualTo("Bearer hush");
    assertThat(working.headers().getFirst("X-A2A-Notification-Token")).isEqualTo("ours");
    assertThat(receiver.received.take().json().at("task.artifacts.0.parts.0.data.commit_hash"))
        .isEqualTo(COMMIT);
    awaitNoWebhookLeft();
  }

  @Test
  void olderConfigurationIsKeptAndNotifiedInItsShape() throws Exception {
    Peer peer = serveWithPush();
    peer.delegate("m");
    String config = config(",'id':'a','authentication':{'schemes':['Basic'],'credentials':'hush'}");
    peer.rpc(
        "tasks/pushNotificationConfig/set",
        "{'taskId':'T1','pushNotificationConfig':" + config + "}");

    Reply kept = peer.rpc("tasks/pushNotificationConfig/get", "{'id':'T1'}");
    board.worker("worker").block("T1", "Which?");

    assertThat(kept.at("result.pushNotificationConfig.authentication"))
        .isEqualTo(Map.of("schemes", List.of("Basic")));
    assertThat(receiver.received.take().json().at("status.state")).isEqualTo("input-required");
    peer.rpc("tasks/pushNotificationConfig/delete", "{'id':'T1','pushNotificationConfigId':'a'}");
    assertThat(peer.rpc("tasks/pushNotificationConfig/list", "{'id':'T1'}").at("result"))
        .isEqualTo(List.of());
  }

  @Test
  void configurationsAreLimitedAndEachCallersOwn() {
    Peer anonymous = serve(server().token("secret").webhookHosts(List.of(receiver.authority())));
    Peer peer = anonymous.withToken(board.tokens().add("agent-1", "add_tasks"));
    peer.delegate("m");
    anonymous.withToken("secret").call("POST", CONFIGS, config(",'id':'operators'"));
    for (int i = 0; i < 7; i++) {
      peer.call("POST", CONFIGS, config(",'id':'" + i + "'"));
    }

    assertThat(peer.call("POST", CONFIGS, config("")).text("error.message")).contains("limit of 8");
    assertThat(peer.get(CONFIGS + "/3").at("url")).isEqualTo(receiver.url("/hook"));
    assertThat(peer.get(CONFIGS + "/operators").status()).isEqualTo(404);
    peer.call("DELETE", CONFIGS + "/3", "");
    assertThat(peer.call("DELETE", CONFIGS + "/3", "").status()).isEqualTo(200);
    assertThat(peer.get(CONFIGS).each("configs", "id"))
        .containsExactly("0", "1", "2", "4", "5", "6");
  }

  @Test
  void badWebhookIsRefusedAndMakesNoTask() throws IOException {
    Peer peer = serveWithPush();
    try (Receiver unlisted = new Receiver()) {
      for (String config :
          List.of(
              "{'url':'" + unlisted.url("/hook") + "'}",
              config("").replace("127.0.0.1", "localhost"),
              config("").replace("http:", "ftp:"),
              config("").replace("//", "//me:hush@"),
              config(",'token':'hush\\r\\nX: y'"),
              config(",'authentication':{'credentials':'hush'}"))) {
        Reply reply = sendWith(peer, config);
        assertThat(reply.errorCode()).as(config).isEqualTo(-32602);
        assertThat(reply.body()).doesNotContain("hush");
      }
    }
    assertThat(board.queries().tasks()).isEmpty();
  }

  @Test
  void hostsMatchExactly() {
    WebhookHosts hosts = WebhookHosts.of(List.of("Hooks.example", "tls.example:443"));

    assertThat(Stream.of("http://hooks.example:81/a", "https://tls.example/").map(URI::create))
        .allMatch(hosts::allow);
    assertThat(
            Stream.of("http://a.hooks.example", "http://hooks.example.test", "http://tls.example")
                .map(URI::create))
        .noneMatch(hosts::allow);
    for (String entry : List.of("", "*.example", "https://hooks.example", "hooks.example/a")) {
      assertThatThrownBy(() -> server().port(0).webhookHosts(List.of(entry)).start())
          .hasMessageContaining("host:port");
    }
  }

  @Test
  void hostThatIsNoLongerListedIsNotContacted() throws Exception {
    try (Receiver listed = new Receiver()) {
      Peer before = serve(server().webhookHosts(List.of("127.0.0.1")));
      sendWith(before, config(""));
      before.call("POST", CONFIGS, "{'url':'" + listed.url("/hook") + "'}");
      stopServers();
      finish("T1");

      serve(server().webhookHosts(List.of(listed.authority())));

      assertThat(listed.received.take().json().at("task.id")).isEqualTo("T1");
      stopServers();
      assertThat(receiver.received).isEmpty();
    }
  }

  @Test
  void redirectIsNotFollowedAndTriesAreBounded() throws Exception {
    receiver.status = 307;
    sendWith(serveWithPush(), config(",'token':'hush'"));
    board.planner().cancel("T1", null);

    for (int tries = 1; tries < 10; tries++) {
      passDelayAfter(tries);
    }

    awaitNoWebhookLeft();
    assertThat(receiver.received).hasSize(10).allMatch(each -> each.path().equals("/hook"));
    assertThat(warnings).singleElement().asString().contains("307").doesNotContain("hush", "/hook");
  }

  @Test
  void retryOutlivesARestart() throws Exception {
    receiver.status = 503;
    Peer peer = serveWithPush();
    finish(peer.delegate("m"));
    peer.call("POST", CONFIGS, config(""));
    receiver.received.take();
    stopServers();
    receiver.status = 200;

    serveWithPush();
    pass(Duration.ofMinutes(1));

    assertThat(receiver.received.take().json().at("task.status.state"))
        .isEqualTo("TASK_STATE_COMPLETED");
    awaitNoWebhookLeft();
  }

  @Test
  void ofSeveralServersOneDelivers() throws Exception {
    serveWithPush();
    serveWithPush();
    sendWith(serveWithPush(), config(""));

    board.planner().cancel("T1", null);

    awaitNoWebhookLeft();
    stopServers();
    assertThat(receiver.received).hasSize(1);
  }

  @Test
  void webhookEndsWithItsOwnersToken() throws Exception {
    sendWith(serveWithPush().withToken(board.tokens().add("agent-1", "add_tasks")), config(""));
    assertThat(board.sideTable("a2a.webhooks").entries()).hasSize(1);

    board.tokens().revoke("agent-1");
    finish("T1");

    awaitNoWebhookLeft();
    assertThat(receiver.received).isEmpty();
  }
}
