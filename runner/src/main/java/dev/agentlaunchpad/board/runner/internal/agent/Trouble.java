package dev.agentlaunchpad.board.runner.internal.agent;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What stops an agent whatever its task is. The first whose words fit is the one. */
enum Trouble {
  CREDIT(
      AgentRun.Ending.UNUSABLE,
      "has no credit left",
      "status:? 402|credit balance|billing_error|insufficient.?(quota|credit|funds|balance)|quota exceeded\\. check"),
  FLAG(
      AgentRun.Ending.UNUSABLE,
      "refused its arguments",
      "unknown (option|argument)|unexpected argument|unrecognized flag|error: (option '|invalid value|the argument)|\\[boolean]"),
  LIMIT(
      AgentRun.Ending.UNAVAILABLE,
      "met a rate limit or a quota",
      "status:? 429|too many requests|rate.?limit|usage limit|hit your .{0,20}limit|quota|exhausted"),
  MODEL(
      AgentRun.Ending.UNUSABLE,
      "does not know its model",
      "status:? 404|model.?not.?found|model unavailable|model .{0,80}(not exist|not found)|model is not supported"),
  LOGIN(
      AgentRun.Ending.UNUSABLE,
      "is not logged in",
      "status:? 40[13]|unauthorized|not logged in|/login|api.?key|auth(entication)?.?(error|failed|required)|auth method|provider\\.auth"),
  OUTAGE(
      AgentRun.Ending.UNAVAILABLE,
      "met an outage",
      "status:? 5\\d\\d|server.error|overloaded|high demand|at capacity|stream disconnected|waiting for network|connection (error|failed|refused|reset)|(unable to|cannot) connect|fetch failed|request timed out|\\bE(CONN[A-Z]+|NOTFOUND|TIMEDOUT|AI_AGAIN)\\b");

  private static final Pattern AT =
      Pattern.compile("try again at (?:(\\w{3} \\d\\d?)\\w\\w, (\\d{4}) )?(\\d\\d?:\\d\\d [AP]M)");
  private static final Pattern AFTER =
      Pattern.compile("(?i)(?:resets?|retry|try again) (?:after|in) ((?:[\\d.]+ ?[a-z]+,? ?)+)");
  private static final Pattern AMOUNT = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?) ?(ms|[dhms])");
  private static final Map<String, Long> MILLIS =
      Map.of("d", 86_400_000L, "h", 3_600_000L, "m", 60_000L, "s", 1000L, "ms", 1L);

  final AgentRun.Ending ending;
  final String how;
  private final String words;

  Trouble(AgentRun.Ending ending, String how, String words) {
    this.ending = ending;
    this.how = how;
    this.words = words;
  }

  /** Takes a program's own error alone, since any other output may quote the project's. */
  static Optional<Trouble> in(String error, long httpStatus) {
    String text = "status " + httpStatus + " " + error;
    return Stream.of(values())
        .filter(
            trouble ->
                Pattern.compile(trouble.words, Pattern.CASE_INSENSITIVE).matcher(text).find())
        .findFirst();
  }

  /** When this error says that a limit ends; null if it does not say. */
  static @Nullable Instant resetIn(String error, ZonedDateTime now) {
    Matcher after = AFTER.matcher(error);
    if (after.find()) {
      double millis =
          AMOUNT
              .matcher(after.group(1))
              .results()
              .mapToDouble(
                  amount ->
                      Double.parseDouble(amount.group(1))
                          * MILLIS.getOrDefault(amount.group(2), 0L))
              .sum();
      return millis == 0 ? null : now.toInstant().plusMillis((long) millis);
    }
    Matcher at = AT.matcher(error);
    if (!at.find()) {
      return null;
    }
    try {
      // Codex gives local time, cut to the minute, and a date only if that is not today's.
      LocalDate day =
          at.group(1) == null
              ? now.toLocalDate()
              : LocalDate.parse(
                  at.group(1) + " " + at.group(2),
                  DateTimeFormatter.ofPattern("MMM d yyyy", Locale.US));
      LocalTime time =
          LocalTime.parse(at.group(3), DateTimeFormatter.ofPattern("h:mm a", Locale.US));
      return ZonedDateTime.of(day, time, now.getZone()).plusMinutes(1).toInstant();
    } catch (DateTimeException e) {
      return null;
    }
  }
}
