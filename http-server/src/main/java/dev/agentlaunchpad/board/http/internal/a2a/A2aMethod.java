package dev.agentlaunchpad.board.http.internal.a2a;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What can be asked, with its JSON-RPC method in each version and its REST route. */
enum A2aMethod {
  SEND("SendMessage", "message/send", "POST /message:send"),
  STREAM("SendStreamingMessage", "message/stream", "POST /message:stream"),
  LIST("ListTasks", null, "GET /tasks"),
  CANCEL("CancelTask", "tasks/cancel", "POST /tasks/{id}[:/]cancel"),
  SUBSCRIBE("SubscribeToTask", "tasks/resubscribe", "(?:GET|POST) /tasks/{id}[:/]subscribe"),
  GET("GetTask", "tasks/get", "GET /tasks/{id}"),
  SET_WEBHOOK(
      "CreateTaskPushNotificationConfig",
      "tasks/pushNotificationConfig/set",
      "POST /tasks/{taskId}/pushNotificationConfigs"),
  GET_WEBHOOK(
      "GetTaskPushNotificationConfig",
      "tasks/pushNotificationConfig/get",
      "GET /tasks/{taskId}/pushNotificationConfigs/{id}"),
  LIST_WEBHOOKS(
      "ListTaskPushNotificationConfigs",
      "tasks/pushNotificationConfig/list",
      "GET /tasks/{taskId}/pushNotificationConfigs"),
  DELETE_WEBHOOK(
      "DeleteTaskPushNotificationConfig",
      "tasks/pushNotificationConfig/delete",
      "DELETE /tasks/{taskId}/pushNotificationConfigs/{id}"),
  EXTENDED_CARD(
      "GetExtendedAgentCard", "agent/getAuthenticatedExtendedCard", "GET /extendedAgentCard");

  private final String method;
  private final @Nullable String olderMethod;
  private final String template;
  private final Pattern route;

  A2aMethod(String method, @Nullable String olderMethod, String template) {
    this.method = method;
    this.olderMethod = olderMethod;
    this.template = template;
    this.route = Pattern.compile(template.replaceAll("\\{(\\w+)}", "(?<$1>[^/]+)"));
  }

  static Optional<A2aMethod> named(String name, Version version) {
    return Arrays.stream(values())
        .filter(each -> name.equals(version == Version.V1_0 ? each.method : each.olderMethod))
        .findFirst();
  }

  /** The ids in the path, still percent-encoded, if this is the operation's route. */
  Optional<Map<String, String>> match(String verb, String path) {
    Matcher matcher = route.matcher(verb + " " + path);
    if (!matcher.matches()) {
      return Optional.empty();
    }
    return Optional.of(
        Stream.of("id", "taskId")
            .filter(name -> template.contains("{" + name + "}"))
            .collect(Collectors.toMap(name -> name, matcher::group)));
  }
}
