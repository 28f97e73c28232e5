package dev.agentlaunchpad.board.runner.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.Names;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.git.Target;
import dev.agentlaunchpad.board.runner.internal.git.Worktree;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import dev.agentlaunchpad.board.runner.internal.process.Slot;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** The slots of a repository, which all its runners on this machine share. */
@Singleton
final class Workspaces {
  /** Names a slot's holder and its worktree. It outlives the lock only if the holder was killed. */
  private static final String HOLDER = "holder";

  private final RunSettings settings;
  private final Repository repository;
  private final Target target;
  private final SlotRecovery recovery;
  private final Notices notices;
  private final Path slots;
  private @Nullable String machine;

  @Inject
  Workspaces(
      RunSettings settings,
      Repository repository,
      Target target,
      SlotRecovery recovery,
      Notices notices) {
    this.settings = settings;
    this.repository = repository;
    this.target = target;
    this.recovery = recovery;
    this.notices = notices;
    this.slots = repository.runnerFolder().resolve("slots");
    this.machine = settings.machine();
  }

  /** Takes the first free slot of a kind, such as {@code job}, with its worktree made. */
  Workspace open(String kind) throws IOException, InterruptedException {
    Slot slot = null;
    for (int number = 1; slot == null; number++) {
      slot = Slot.tryTake(slots.resolve(kind + "-" + number));
    }
    try {
      recoverIfAbandoned(slot);
      String name = String.valueOf(slot.folder().getFileName());
      // Two repositories on one machine may serve one board, and so need different names.
      String agentId =
          machine() + "." + Names.digest(4, repository.common().toString()) + "/" + name;
      Path folder = worktrees().resolve(name);
      Properties holder = new Properties();
      holder.putAll(Map.of("agent", agentId, "worktree", folder.toString()));
      Folders.write(slot.folder().resolve(HOLDER), holder);
      Workspace workspace = workspace(slot, agentId, folder);
      workspace.worktree().ensure(target);
      return workspace;
    } catch (IOException | InterruptedException | RuntimeException e) {
      slot.close();
      throw e;
    }
  }

  /** Gives a slot up. One that is not tidy is left for the next runner to recover. */
  void close(Workspace workspace, boolean isTidy) throws IOException {
    try (Slot slot = workspace.slot()) {
      if (isTidy) {
        Files.delete(slot.folder().resolve(HOLDER));
      }
    }
  }

  /** Recovers every slot whose holder was killed. */
  void sweep() throws IOException, InterruptedException {
    for (Path folder : Folders.list(slots)) {
      if (Files.exists(folder.resolve(HOLDER))) {
        try (Slot slot = Slot.tryTake(folder)) {
          if (slot != null) {
            recoverIfAbandoned(slot);
          }
        }
      }
    }
  }

  /** Whether some slot may still have a program on this task, or files that are not saved. */
  boolean isBusyWith(Task task) {
    try {
      for (Path slot : Folders.list(slots)) {
        Attempt attempt = Attempt.in(slot);
        if (attempt != null && attempt.taskId().equals(task.id())) {
          return true;
        }
      }
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void recoverIfAbandoned(Slot slot) throws IOException, InterruptedException {
    Path file = slot.folder().resolve(HOLDER);
    Properties holder = Folders.properties(file);
    if (!holder.isEmpty()) {
      Workspace left =
          workspace(slot, holder.getProperty("agent"), Path.of(holder.getProperty("worktree")));
      recovery.recover(left, "Its runner was killed.");
      Files.delete(file);
    }
  }

  private Workspace workspace(Slot slot, String agentId, Path folder) {
    return new Workspace(slot, agentId, new Worktree(repository, slot, folder, notices::warnOnce));
  }

  private Path worktrees() throws IOException {
    Path common = repository.common();
    Path project = common.endsWith(".git") ? requireNonNull(common.getParent()) : common;
    Path folder =
        settings
            .workspaces()
            .resolve(Names.of(String.valueOf(project.getFileName()), common.toString()));
    if (folder.normalize().startsWith(repository.top()) || folder.normalize().startsWith(common)) {
      throw Checks.invalid(
          "The worktrees would lie inside the project, where its tools would find them. Name another folder with Builder.workspaces.");
    }
    return Files.createDirectories(folder).toRealPath();
  }

  /** Java's own way to the host's name asks DNS, which can take seconds. */
  private String machine() throws IOException {
    if (machine == null) {
      try (InputStream name =
          new ProcessBuilder(Launch.shell("command -p uname -n")).start().getInputStream()) {
        machine = new String(name.readAllBytes(), UTF_8).strip().replaceFirst("\\..*", "");
      }
    }
    return machine;
  }
}
