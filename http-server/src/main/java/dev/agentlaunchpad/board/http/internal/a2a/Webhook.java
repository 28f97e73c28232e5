package dev.agentlaunchpad.board.http.internal.a2a;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.http.internal.JsonObject;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where to send notifications about a task, as a caller set it.
 *
 * @param owner the agent that set it; null for the operator
 * @param version the version that it was set in, and so that of its notifications
 */
record Webhook(
    String id,
    @Nullable String owner,
    Version version,
    URI url,
    @Nullable String token,
    @Nullable String scheme,
    @Nullable String credentials) {
  private static final Pattern HEADER_VALUE = Pattern.compile("[ -~]{1,4096}");

  /** Reads a configuration of either version. */
  static Webhook read(Fields config, @Nullable String owner, Version version) {
    Fields authentication = Params.optionalObject(config, "authentication");
    String scheme =
        authentication.strings("schemes").stream()
            .findFirst()
            .orElse(authentication.optionalString("scheme"));
    String credentials = authentication.optionalString("credentials");
    if (credentials != null && (scheme == null || scheme.isEmpty())) {
      throw Checks.invalid("authentication has credentials but no scheme; give one, like Bearer.");
    }
    URI url = urlOf(config.string("url"));
    // The id is made from the address, so that a repeated request adds no second webhook.
    String defaultId = UUID.nameUUIDFromBytes(url.toString().getBytes(UTF_8)).toString();
    return new Webhook(
        requireNonNullElse(config.optionalId("id"), defaultId),
        owner,
        version,
        url,
        headerValue("token", config.optionalString("token")),
        headerValue("scheme", scheme),
        headerValue("credentials", credentials));
  }

  /** No message repeats the address, which often holds a secret. */
  private static URI urlOf(String text) {
    try {
      URI url = new URI(text);
      if (text.length() <= 2048
          && String.valueOf(url.getScheme()).matches("(?i)https?")
          && url.getHost() != null
          && url.getPort() <= 65_535
          && url.getRawUserInfo() == null) {
        return url;
      }
    } catch (URISyntaxException e) {
      throw Checks.invalid("url is malformed: " + e.getReason() + ".");
    }
    throw Checks.invalid(
        "url must be http or https, with a host, no user name and at most 2048 characters.");
  }

  private static @Nullable String headerValue(String field, @Nullable String value) {
    if (value != null && !HEADER_VALUE.matcher(value).matches()) {
      throw Checks.invalid(field + " must be 1 to 4096 printable ASCII characters.");
    }
    return value;
  }

  boolean hasKey(@Nullable String owner, String id) {
    return Objects.equals(this.owner, owner) && this.id.equals(id);
  }

  /** The webhook as its owner is shown it, without the credentials. */
  Map<String, Object> toJson(String taskId, Version shape) {
    JsonObject config = address();
    if (scheme != null) {
      config.put(
          "authentication",
          shape == Version.V1_0 ? Map.of("scheme", scheme) : Map.of("schemes", List.of(scheme)));
    }
    return shape == Version.V1_0
        ? config.with("taskId", taskId)
        : JsonObject.of("taskId", taskId).with("pushNotificationConfig", config);
  }

  JsonObject toStored() {
    return address()
        .with("authentication", JsonObject.of("scheme", scheme).with("credentials", credentials))
        .with("owner", owner)
        .with("version", version.number());
  }

  private JsonObject address() {
    return JsonObject.of("id", id).with("url", url.toString()).with("token", token);
  }

  static Webhook fromStored(Fields json) {
    return read(json, json.optionalId("owner"), Version.of(json.string("version")));
  }

  /** Leaves out the secrets, which a record's default text would show. */
  @Override
  public String toString() {
    return "webhook at " + url.getHost();
  }
}
