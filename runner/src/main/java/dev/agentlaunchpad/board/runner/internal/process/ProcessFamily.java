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
 * which finds orphans and daemons. Without {@code /proc}, as on macOS, they are also its process
 * group. A handle knows its start time, so no reused id is signalled.
 */
final class ProcessFamily {
  private static final Duration GRACE = Duration.ofSeconds(3);
  private static final long POLL_MILLIS = 10;

  /** Tests name a missing folder, so that Linux does as macOS does. */
  static final String PROC = System.getProperty("taskboard.proc", "/proc");

  private static final boolean HAS_PROC =
      Launch.HAS_SHELL && Files.exists(Path.of(PROC, "self/environ"));

  private final String mark;
  private final @Nullable ProcessHandle leader;
  private final Set<ProcessHandle> seen = new HashSet<>();

  /** The ids that were in use before the program began, which spares a look at each. */
  private final Set<String> strangers = new HashSet<>();

  private boolean isGroupGone;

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

  /** What the {@link CommandShell} with this mark has under way, now that its owner is gone. */
  static ProcessFamily ofAbandonedShell(String mark) {
    if (HAS_PROC || !Launch.HAS_SHELL) {
      return new ProcessFamily(mark, null);
    }
    return new ProcessFamily(
        mark,
        ProcessHandle.allProcesses()
            .filter(process -> CommandShell.hasMark(process, mark))
            .filter(shell -> !shell.parent().equals(Optional.of(ProcessHandle.current())))
            .findFirst()
            .orElse(null));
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
    boolean hasGroup = signalGroup("TERM");
    // Some programs take a second signal as an order to skip their cleaning up.
    members.stream()
        .filter(member -> !(hasGroup && member.equals(leader)))
        .forEach(ProcessHandle::destroy);
    if ((hasGroup || !members.isEmpty()) && !awaitEnd(GRACE, member -> {})) {
      signalGroup("KILL");
      awaitEnd(GRACE, ProcessHandle::destroyForcibly);
    }
  }

  /** Tells whether all have ended in time. A member may start another until its last moment. */
  boolean awaitEnd(Duration limit, Consumer<ProcessHandle> urge) throws InterruptedException {
    long start = System.nanoTime();
    for (Set<ProcessHandle> left = members();
        !left.isEmpty() || signalGroup("0");
        left = members()) {
      if (System.nanoTime() - start > limit.toNanos()) {
        return false;
      }
      left.forEach(urge);
      Thread.sleep(POLL_MILLIS);
    }
    return true;
  }

  /**
   * Signals the leader's group where its members cannot be listed, and tells whether it has any. No
   * process gets the id of a group that has members. So the group is ours until it is found empty,
   * or a stranger has the leader's id.
   */
  private boolean signalGroup(String signal) throws InterruptedException {
    if (HAS_PROC || !Launch.HAS_SHELL || leader == null || isGroupGone) {
      return false;
    }
    try {
      boolean isSent =
          ProcessHandle.of(leader.pid()).map(leader::equals).orElse(true)
              && new ProcessBuilder(Launch.shell("kill -s " + signal + " -- -" + leader.pid()))
                      .start()
                      .waitFor()
                  == 0;
      // A leader that has only just started has yet to make its group.
      isGroupGone = !isSent && !leader.isAlive();
      return isSent;
    } catch (IOException e) {
      // No shell can start, but the members that were seen are still signalled one by one.
      return false;
    }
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
        HAS_PROC ? new File(PROC).list((folder, name) -> Character.isDigit(name.charAt(0))) : null;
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
    try (InputStream in = new FileInputStream(PROC + "/" + process.pid() + "/" + file)) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }

  private static Optional<String> startOf(ProcessHandle process) {
    return process.info().startInstant().map(start -> Long.toString(start.toEpochMilli()));
  }
}
