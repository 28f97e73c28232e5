package dev.agentlaunchpad.board.cli.query;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Subscription;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.Since;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.EventText;
import dev.agentlaunchpad.board.operations.Payloads;
import java.time.Instant;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

final class EventsCommand extends Command {
  private static final Parameter FOLLOW =
      Parameter.flag("--follow", "Keep printing events as they happen.");
  private static final Parameter AFTER =
      Parameter.option("--after", "SEQUENCE", "Start after this event.");
  private static final Parameter TAIL =
      Parameter.option("--tail", "N", "Start N events before the end of the log.");
  private static final Parameter LIMIT =
      Parameter.option("--limit", "N", "Stop after so many events.");
  private static final Parameter ID = Parameter.optionalArgument("ID", "Only this task's events.");
  private static final Parameter TYPE =
      Parameter.option("--type", "TYPE", "Only events of this type, such as claimed.");

  EventsCommand() {
    super("events", "Print the event log, oldest first, or follow it.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(ID, FOLLOW, AFTER, TAIL, Since.OPTION, LIMIT, TYPE)
        .details("The --agent flag keeps only that agent's events. With --json, each is one line.")
        .example("events --follow --tail 10")
        .example("events --since 12h --type failed")
        .example("events parser --json");
  }

  @Override
  public int run(Call call) throws InterruptedException {
    Arguments arguments = call.arguments();
    arguments.exclusive(AFTER, TAIL);
    arguments.exclusive(AFTER, Since.OPTION);
    arguments.exclusive(TAIL, Since.OPTION);
    EventFilter filter =
        EventFilter.builder()
            .taskId(arguments.optional(ID))
            .actor(call.agentFilter())
            .type(arguments.optionalWord(TYPE, EventType.class))
            .build();
    long left = arguments.integer(LIMIT, 1, Long.MAX_VALUE, Long.MAX_VALUE);
    Instant since = Since.read(call);
    long after = since == null ? start(call) : Since.lastEventBefore(since, call.queries());
    Page<Event> page;
    do {
      PageRequest request = PageRequest.first((int) Math.min(left, PageRequest.MAX_LIMIT));
      page = call.queries().events(filter, request.at(Long.toString(after)));
      for (Event event : page.items()) {
        print(event, call);
        after = event.sequence();
        left--;
      }
    } while (page.nextCursor() != null && left > 0 && !call.out().isAbandoned());
    if (arguments.flag(FOLLOW)) {
      follow(filter, after, requireNonNullElse(since, Instant.MIN), left, call);
    }
    return DONE;
  }

  private static long start(Call call) {
    Arguments arguments = call.arguments();
    return arguments.has(TAIL)
        ? Math.max(0, call.queries().lastSequence() - arguments.integer(TAIL, 0, Long.MAX_VALUE, 0))
        : arguments.integer(AFTER, 0, Long.MAX_VALUE, 0);
  }

  private static void follow(EventFilter filter, long after, Instant since, long limit, Call call)
      throws InterruptedException {
    // A listener must not block, and a write to a pipe can.
    BlockingQueue<Event> arrived = new LinkedBlockingQueue<>();
    call.out().flush();
    try (Subscription unused = call.queries().follow(filter, after, arrived::add)) {
      for (long left = limit; left > 0 && !call.out().isAbandoned(); ) {
        Event event = arrived.take();
        if (!event.time().isBefore(since)) {
          print(event, call);
          call.out().flush();
          left--;
        }
      }
    }
  }

  private static void print(Event event, Call call) {
    call.report(
        () -> Payloads.event(event), out -> out.line(EventText.line(event).clip(out.width())));
  }
}
