package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.http.internal.JsonObject;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.operations.BoardReads;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** One page of the tasks that a caller asked for, most recently changed first. */
final class Listing {
  private static final Pattern TOKEN = Pattern.compile("([0-9]{1,15}) (.+)", Pattern.DOTALL);
  private static final Comparator<Place> ORDER =
      Comparator.comparingLong(Place::updatedAt).reversed().thenComparing(Place::id);

  private final @Nullable String contextId;
  private final @Nullable TaskState state;
  private final @Nullable Instant changedSince;
  private final @Nullable Place after;
  private final int size;
  private final NavigableMap<Place, Task> page = new TreeMap<>(ORDER);
  private int total;
  private boolean hasMore;

  private record Place(long updatedAt, String id) {
    static Place ofToken(String token) {
      ByteString bytes = ByteString.decodeBase64(token);
      Matcher parts = TOKEN.matcher(bytes == null ? "" : bytes.utf8());
      if (!parts.matches()) {
        throw Checks.invalid("pageToken is not a nextPageToken of this server; leave it out.");
      }
      return new Place(Long.parseLong(parts.group(1)), parts.group(2));
    }

    String token() {
      return ByteString.encodeUtf8(updatedAt + " " + id).base64Url();
    }
  }

  private Listing(Fields request) {
    contextId = request.optionalId("contextId");
    state = stateOf(request.optionalString("status"));
    changedSince = request.optionalTime("statusTimestampAfter");
    after = request.has("pageToken") ? Place.ofToken(request.string("pageToken")) : null;
    size = (int) request.integer("pageSize", 1, 100, 50);
  }

  /**
   * Keeps no more than the page.
   *
   * @param owner whose tasks to list; null for everyone's
   */
  static Listing read(Queries queries, @Nullable String owner, Fields request) {
    Listing listing = new Listing(request);
    TaskState state = listing.state;
    boolean wantsSubmitted = state == null || state == TaskState.COMPLETED;
    if (owner == null && wantsSubmitted) {
      listing.readLatest(queries);
    } else {
      TaskFilter indexed =
          TaskFilter.builder()
              .createdBy(owner)
              .status(state == TaskState.CANCELED ? Status.CANCELLED : null)
              .unfinished(!wantsSubmitted && state != TaskState.CANCELED)
              .build();
      BoardReads.search(queries, indexed).forEach(listing::offer);
    }
    return listing;
  }

  /** Where the counters give the total, finished tasks are read only as far as the page goes. */
  private void readLatest(Queries queries) {
    if (state == null) {
      BoardReads.search(queries, TaskFilter.builder().unfinished(true).build())
          .forEach(this::offer);
    }
    boolean isCounted = contextId == null && changedSince == null;
    BoardReads.finished(queries, TaskFilter.builder().build())
        .takeWhile(task -> isRecent(task) && !(isCounted && isPastPage(task)))
        .forEach(this::offer);
    if (isCounted) {
      Summary summary = queries.summary();
      total = state == null ? summary.total() : summary.count(Status.SUBMITTED);
    }
  }

  Map<String, Object> toJson(Function<Task, Map<String, Object>> shape) {
    return JsonObject.of("tasks", page.values().stream().map(shape).toList())
        .with("nextPageToken", hasMore ? page.lastKey().token() : "")
        .with("pageSize", size)
        .with("totalSize", total);
  }

  private static @Nullable TaskState stateOf(@Nullable String word) {
    // The JavaScript SDK sends UNRECOGNIZED for a status that its caller left out.
    if (word == null || word.equals("TASK_STATE_UNSPECIFIED") || word.equals("UNRECOGNIZED")) {
      return null;
    }
    return Loose.word("status", word.replaceFirst("^TASK_STATE_", ""), TaskState.class);
  }

  private boolean matches(Task task) {
    return (contextId == null || contextId.equals(A2aTasks.contextId(task)))
        && (state == null || state == TaskState.of(task))
        && isRecent(task);
  }

  private boolean isRecent(Task task) {
    return changedSince == null || !task.updatedAt().isBefore(changedSince);
  }

  private boolean isPastPage(Task task) {
    return hasMore && task.updatedAt().toEpochMilli() < page.lastKey().updatedAt();
  }

  private void offer(Task task) {
    if (!matches(task)) {
      return;
    }
    total++;
    Place place = new Place(task.updatedAt().toEpochMilli(), task.id());
    if (after == null || ORDER.compare(place, after) > 0) {
      // A task that finishes between the two reads comes in both.
      page.keySet().removeIf(other -> other.id().equals(task.id()));
      page.put(place, task);
      if (page.size() > size) {
        page.pollLastEntry();
        hasMore = true;
      }
    }
  }
}
