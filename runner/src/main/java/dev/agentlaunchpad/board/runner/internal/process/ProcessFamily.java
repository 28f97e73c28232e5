package dev.agentlaunchpad.board.runner.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A program and all that it has started. Anywhere, those are the descendants that were seen under
 * it. On Linux they are also the processes of its session, and those that have inherited its mark,
 * which finds orphans and daemons. A handle knows its start time, so no reused id is signalled.
 */
final class ProcessFamily {
  private static final Duration GRACE = Duration.ofSeconds(3);
  private static final long POLL_MILLIS = 10;
  private static final boolean HAS_PROC = Files.exists(Path.of("/proc/self/environ"));

  private final String mark;
  private final @Nullable ProcessHandle leader;
  private final Set<ProcessHandle> seen = new HashSet<>();

  /** The ids that were in use before the program began, which spares a look at each. */
  private final Set<String> strangers = new HashSet<>();

  /** The mark is the name of a variable. Without a leader, it is all there is to go by. */
  ProcessFamily(String mark, @Nullable ProcessHandle leader) {
    this.mark = mark;
    this.leader = leader;
    if (leader != null) {
      seen.add(leader);
    }
  }

  /** For a program that is still held back, and so has started nothing. */
  static ProcessFamily starting(String mark, ProcessHandle leader) {
    ProcessFamily family = new ProcessFamily(mark, leader);
    family.strangers.addAll(processIds());
    family.strangers.remove(Long.toString(leader.pid()));
    return family;
  }

  /** The family that {@link #describe} wrote down, perhaps before the last reboot. */
  static Optional<ProcessFamily> described(String line) {
    if (!line.matches("\\d{1,18} \\w+ \\S+")) {
      return Optional.empty();
    }
    String[] words = line.split(" ", -1);
    Optional<ProcessHandle> leader =
        ProcessHandle.of(Long.parseLong(words[0]))
            .filter(process -> startOf(process).filter(words[2]::equals).isPresent());
    return Optional.of(new ProcessFamily(words[1], leader.orElse(null)));
  }

  /** The leader's id, the mark and the leader's start time. */
  String describe() {
    return requireNonNull(leader).pid() + " " + mark + " " + startOf(leader).orElse("unknown");
  }

  /** Remembers who is under it now: once a parent has ended, its children cannot be found. */
  void noteDescendants() {
    seen.removeIf(member -> !member.isAlive());
    if (leader != null && leader.isAlive()) {
      // An id that has come free may go to a member next.
      strangers.retainAll(processIds());
      leader.descendants().forEach(seen::add);
    }
  }

  /** Asks every member to end, and kills those that do not. */
  void stop() throws InterruptedException {
    Set<ProcessHandle> members = members();
    members.forEach(ProcessHandle::destroy);
    if (!members.isEmpty() && !awaitEnd(GRACE, member -> {})) {
      awaitEnd(GRACE, ProcessHandle::destroyForcibly);
    }
  }

  /** Tells whether all have ended in time. A member may start another until its last moment. */
  boolean awaitEnd(Duration limit, Consumer<ProcessHandle> urge) throws InterruptedException {
    long start = System.nanoTime();
    for (Set<ProcessHandle> left = members(); !left.isEmpty(); left = members()) {
      if (System.nanoTime() - start > limit.toNanos()) {
        return false;
      }
      left.forEach(urge);
      Thread.sleep(POLL_MILLIS);
    }
    return true;
  }

  private Set<ProcessHandle> members() {
    noteDescendants();
    if (!HAS_PROC) {
      return Set.copyOf(seen);
    }
    return processIds().stream()
        .filter(id -> !strangers.contains(id))
        .flatMap(id -> ProcessHandle.of(Long.parseLong(id)).stream())
        // A program that is left over may well have started us.
        .filter(process -> !process.equals(ProcessHandle.current()) && isLiveMember(process))
        .collect(Collectors.toSet());
  }

  private static Set<String> processIds() {
    String[] ids =
        HAS_PROC
            ? new File("/proc").list((folder, name) -> Character.isDigit(name.charAt(0)))
            : null;
    return ids == null ? Set.of() : new HashSet<>(Arrays.asList(ids));
  }

  private boolean isLiveMember(ProcessHandle process) {
    String stat = read(process, "stat");
    // After the name come the state, the parent, the group and the session.
    String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", 5);
    boolean hasEnded = fields.length < 5 || fields[0].equals("Z");
    return !hasEnded
        && (seen.contains(process)
            || (leader != null && fields[3].equals(Long.toString(leader.pid())))
            || read(process, "environ").contains(mark + "="));
  }

  /** Empty for a process that has ended or is another user's. */
  private static String read(ProcessHandle process, String file) {
    try (InputStream in = new FileInputStream("/proc/" + process.pid() + "/" + file)) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }

  private static Optional<String> startOf(ProcessHandle process) {
    return process.info().startInstant().map(start -> Long.toString(start.toEpochMilli()));
  }
}
