package dev.agentlaunchpad.board.cli.e2e;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.cli.e2e.SoakHistory.Answer;
import dev.agentlaunchpad.board.cli.e2e.SoakHistory.Call;
import dev.agentlaunchpad.board.cli.e2e.SoakHistory.Change;
import dev.agentlaunchpad.board.internal.Fields;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;

/** A client with a server process of its own, which works, and notes all that it is told. */
final class SoakWorker implements Callable<Void> {
  private static final Set<String> EXPECTED_CODES =
      Set.of(
          "OK",
          "ALREADY_CLAIMED",
          "ALREADY_SUBMITTED",
          "NOT_CLAIMED",
          "NOT_READY",
          "STORAGE_ERROR");

  private final String name;
  private final Fleet fleet;
  private final Random random;
  private final SoakRecord record;
  private final int tasks;
  private volatile Server server;
  private volatile Server killed;
  private volatile boolean leaving;
  private int agents;
  private int lastTask;

  SoakWorker(String name, Fleet fleet, long seed, SoakRecord record, int tasks) {
    this.name = name;
    this.fleet = fleet;
    this.random = new Random(seed);
    this.record = record;
    this.tasks = tasks;
  }

  /** The server's process, unless it is still starting. */
  Optional<ProcessHandle> process() {
    return Optional.ofNullable(server).map(Server::process).filter(ProcessHandle::isAlive);
  }

  void killServer() {
    killed = server;
    killed.kill();
  }

  void leave() {
    leaving = true;
  }

  @Override
  public Void call() throws InterruptedException {
    while (!leaving) {
      try {
        server = fleet.serve(SoakServer.class);
        while (!leaving) {
          workOnOneTask(name + "." + ++agents);
        }
      } catch (IOException e) {
        // A start may fail while the database recovers; a server that has answered may not.
        if (server != null && !server.equals(killed)) {
          record.surprises.add("A server ended by itself: " + e);
        }
        server = null;
      }
    }
    return null;
  }

  private void workOnOneTask(String agent) throws IOException, InterruptedException {
    // Tasks near the last are likely to be held by a rival, done already or not yet ready.
    String wanted =
        random.nextInt(3) == 0 ? "t" + Math.min(tasks - 1, lastTask + random.nextInt(8)) : null;
    Call claim = request(wanted == null ? "claim_next" : "claim", EventType.CLAIMED, wanted, agent);
    Thread.sleep(random.nextInt(10));
    if (!claim.gaveLease()) {
      return;
    }
    String task = claim.change().task();
    lastTask = Integer.parseInt(task.substring(1));
    if (random.nextInt(4) == 0 && !request("renew", EventType.RENEWED, task, agent).gaveLease()) {
      return;
    }
    int luck = random.nextInt(100);
    if (luck == 0) {
      Thread.sleep(SoakServer.LEASE.toMillis() + 100);
    }
    if (luck < 85) {
      request("submit", EventType.SUBMITTED, task, agent, "commit_hash", Fleet.COMMIT);
    } else if (luck < 97) {
      request("release", EventType.RELEASED, task, agent);
    }
  }

  private Call request(String tool, EventType type, String task, String agent, Object... more)
      throws IOException {
    List<Object> arguments = new ArrayList<>(List.of(more));
    arguments.addAll(
        task == null ? List.of("agent_id", agent) : List.of("agent_id", agent, "task_id", task));
    long sent = System.nanoTime();
    Fields reply;
    try {
      reply = server.call(tool, arguments.toArray());
    } catch (IOException e) {
      record.add(
          new Call(new Change(type, task, agent), Answer.UNKNOWN, sent, System.nanoTime(), 0));
      record.count(SoakRecord.Sign.CALLS_CUT_BY_A_KILL);
      throw e;
    }
    long answered = System.nanoTime();
    String given =
        task == null && reply.has("task") ? Fields.of(reply.object("task")).string("id") : task;
    long expiry =
        reply.has("lease_expires_at")
            ? ChronoUnit.NANOS.between(
                Instant.EPOCH, Instant.parse(reply.string("lease_expires_at")))
            : 0;
    Call call =
        new Call(new Change(type, given, agent), answer(reply, given), sent, answered, expiry);
    record.add(call);
    return call;
  }

  private Answer answer(Fields reply, String task) {
    String code = Server.code(reply);
    if (code.equals("OK")) {
      return task == null ? Answer.REFUSED : Answer.DONE;
    }
    String message = Fields.of(reply.object("error")).string("message");
    if (!EXPECTED_CODES.contains(code)) {
      record.surprises.add(code + ": " + message);
    } else if (code.equals("STORAGE_ERROR")) {
      record.count(SoakRecord.Sign.STORAGE_ERRORS);
    } else if (code.equals("NOT_CLAIMED")) {
      record.count(SoakRecord.Sign.LEASES_OUTLIVED);
    }
    return message.contains("may or may not") || message.contains("unknown whether")
        ? Answer.UNKNOWN
        : Answer.REFUSED;
  }
}
