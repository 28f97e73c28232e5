package dev.agentlaunchpad.board.runner.internal.forge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.process.Child;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import dev.agentlaunchpad.board.runner.internal.process.Slot;
import dev.agentlaunchpad.board.runner.internal.process.Tail;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sends GraphQL to GitHub through the {@code gh} program, which keeps the credentials. */
final class Gh {
  /** GitHub itself gives up on a query after ten seconds. */
  private static final Duration LIMIT = Duration.ofSeconds(60);

  /** These would colour the output, or add the whole exchange to an error. */
  private static final Set<String> UNSET =
      Set.of("GH_DEBUG", "DEBUG", "GH_FORCE_TTY", "CLICOLOR_FORCE");

  /** GitHub tells a secondary limit only by its words. */
  private static final Pattern RATE_LIMIT = Pattern.compile("(?i)rate limit|submitted too quickly");

  private static final Fields NOTHING = Fields.of(Map.of());

  private static final Set<String> REFUSALS =
      Set.of("NOT_FOUND", "FORBIDDEN", "UNPROCESSABLE", "INSUFFICIENT_SCOPES");

  /** A paged list in a field of an object of this type. */
  record Connection(String type, String field, String arguments, String selection) {
    /** The selection of its object's id and of the page after this cursor. */
    String page(@Nullable String cursor) {
      return "id %s(first: 100, after: %s %s) { pageInfo { hasNextPage endCursor } nodes { %s } }"
          .formatted(field, Json.text(cursor), arguments, selection);
    }
  }

  private record Output(boolean isOk, String out, String err) {}

  private final String host;
  private final Slot slot;
  private final Map<String, String> variables;

  Gh(String host, Slot slot, Map<String, String> environment) {
    // A remote may name ssh.github.com or www.github.com.
    this.host = host.endsWith(".github.com") ? "github.com" : host;
    this.slot = slot;
    variables = new HashMap<>(environment);
    variables.keySet().removeAll(UNSET);
    variables.putAll(Map.of("GH_PROMPT_DISABLED", "1", "GH_NO_UPDATE_NOTIFIER", "1"));
  }

  /** Asks no server: GitHub answers a call without a token with a rate limit, not a refusal. */
  void checkLogin() throws IOException, InterruptedException {
    if (Launch.find("gh", slot.folder(), variables).isEmpty()) {
      throw ForgeException.refusal(
          "The program gh is not on the PATH. Install it from https://cli.github.com. " + logIn());
    }
    if (!run("", "auth", "token").isOk()) {
      throw ForgeException.refusal(
          "gh is not logged in. " + logIn() + " For a Gitea or Forgejo, set GITEA_TOKEN instead.");
    }
  }

  /** The data of a query or a mutation. A pull request that does not exist is absent from it. */
  Fields ask(String query, Map<String, ?> values) throws IOException, InterruptedException {
    String request = Json.text(Json.object("query", query, "variables", values));
    Output output = run(request, "api", "graphql", "--include", "--input", "-");
    String[] reply = output.out().split("\r?\n\r?\n", 2);
    long status = number(reply[0], "HTTP/\\S+", 0);
    Fields body = reply.length == 2 ? json(reply[1]) : NOTHING;
    List<Fields> errors =
        body.objects("errors", Fields::of).stream()
            .filter(error -> !isType(error, Set.of("NOT_FOUND")) || !isInRepository(error))
            .toList();
    if (status == 200 && errors.isEmpty() && body.has("data")) {
      return body.at("data");
    }
    String words =
        errors.isEmpty()
            ? requireNonNullElse(body.optionalString("message"), output.err())
            : String.join(
                " ", errors.stream().map(error -> error.stringOrEmpty("message")).toList());
    String reason = words.isBlank() ? "gh gave no answer." : Wire.clip(words, 600);
    if (status == 429 || RATE_LIMIT.matcher(reason).find()) {
      throw ForgeException.unavailable(reason, retryAfter(reply[0]));
    }
    if (status == 401) {
      throw ForgeException.refusal("GitHub refuses gh's token (" + reason + "). " + logIn());
    }
    if (reason.startsWith("Base branch was modified")) {
      // This merge met another, and can succeed in a moment.
      throw ForgeException.unavailable(reason, Duration.ZERO);
    }
    // An error with extensions is a query that the schema of an older server does not allow.
    boolean isRefused =
        errors.isEmpty()
            ? status / 100 == 4 && status != 408
            : errors.stream().allMatch(error -> isType(error, REFUSALS) || error.has("extensions"));
    throw isRefused
        ? ForgeException.refusal(reason)
        : ForgeException.unavailable(reason, Duration.ZERO);
  }

  /** The whole of a list, given its object's id and perhaps its first page. */
  List<Fields> all(Fields object, Connection list) throws IOException, InterruptedException {
    List<Fields> nodes = new ArrayList<>();
    Fields page = object.at(list.field());
    boolean hasMore = object.has("id") && !object.has(list.field());
    while (true) {
      nodes.addAll(page.objects("nodes", Fields::of));
      Fields end = page.at("pageInfo");
      if (!hasMore && !end.flag("hasNextPage")) {
        return nodes;
      }
      String query =
          "query($id: ID!) { node(id: $id) { ... on %s { %s } } }"
              .formatted(list.type(), list.page(end.optionalString("endCursor")));
      page = ask(query, Map.of("id", object.string("id"))).at("node", list.field());
      hasMore = false;
    }
  }

  private Output run(String input, String... words) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("gh"));
    command.addAll(List.of(words));
    command.add("--hostname=" + host);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Tail err = new Tail(600);
    Launch launch = new Launch(command, slot.folder(), variables);
    Child.Exit exit =
        new Child(slot, launch, new Child.Streams(input, out, err)).run(LIMIT, () -> true);
    if (exit.end() != Child.End.EXITED) {
      throw new IOException("gh gave no answer in " + LIMIT.toSeconds() + " s.");
    }
    return new Output(exit.status() == 0, out.toString(UTF_8), err.text());
  }

  private String logIn() {
    return "Run: gh auth login --hostname " + host + ".";
  }

  private static Fields json(String body) {
    try {
      return Fields.parse("The reply", body);
    } catch (BoardException e) {
      // A gateway answers in HTML; the status and gh's own words say enough.
      return NOTHING;
    }
  }

  private static boolean isType(Fields error, Set<String> types) {
    return types.contains(error.stringOrEmpty("type"));
  }

  private static boolean isInRepository(Fields error) {
    List<String> path = error.strings("path");
    return path.size() == 2 && path.get(0).equals("repository");
  }

  /** GitHub asks for the time in Retry-After, else until a spent limit is reset, else a minute. */
  private static Duration retryAfter(String headers) {
    long untilReset =
        number(headers, "X-RateLimit-Remaining:", 1) == 0
            ? number(headers, "X-RateLimit-Reset:", 0) - Instant.now().getEpochSecond()
            : 0;
    return Duration.ofSeconds(number(headers, "Retry-After:", Math.max(60, untilReset)));
  }

  private static long number(String headers, String start, long absent) {
    Matcher line = Pattern.compile("(?im)^" + start + " (\\d{1,12})").matcher(headers);
    return line.find() ? Long.parseLong(line.group(1)) : absent;
  }
}
