package dev.agentlaunchpad.board.runner.internal.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.runner.internal.FilePatterns;
import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.Names;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.Options;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.attempt.SlotRecovery;
import dev.agentlaunchpad.board.runner.internal.git.Globs;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import dev.agentlaunchpad.board.runner.internal.process.Slot;
import dev.agentlaunchpad.board.runner.internal.process.SlotNumber;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** The slots of a repository, which all its runners on this machine share. */
@Singleton
public final class Workspaces implements AutoCloseable {
  /** Names a slot's holder and its folder. It outlives the lock only if the holder was killed. */
  private static final String HOLDER = "holder";

  private static final String SLOTS = "slots";
  private static final Duration SWEEP_EVERY = Duration.ofMillis(500);

  private final RunSettings settings;
  private final FilePatterns patterns;
  private final Repository repository;
  private final RepositoryTemplate template;
  private final SlotRecovery recovery;
  private final Notices notices;
  private final Path slots;
  private final List<SlotNumber> numbers = new ArrayList<>();
  private @Nullable String machine;
  private long sweptAtNanos = System.nanoTime() - SWEEP_EVERY.toNanos();

  @Inject
  Workspaces(
      RunSettings settings,
      FilePatterns patterns,
      Repository repository,
      RepositoryTemplate template,
      SlotRecovery recovery,
      Notices notices) {
    this.settings = settings;
    this.patterns = patterns;
    this.repository = repository;
    this.template = template;
    this.recovery = recovery;
    this.notices = notices;
    this.slots = repository.runnerFolder().resolve(SLOTS);
    this.machine = settings.machine();
  }

  /** Takes the first free slot of a kind, such as {@code job}. */
  public synchronized Workspace open(String kind) throws IOException, InterruptedException {
    Slot slot = Slot.takeFree(slots, kind);
    try {
      recoverIfAbandoned(slot);
      String name = String.valueOf(slot.folder().getFileName());
      // Two repositories on one machine may serve one board, and so need different names.
      String agentId = machine() + "." + repository.digest() + "/" + name;
      Path folder = parentFolder().resolve(name);
      Properties holder = new Properties();
      holder.putAll(Map.of("agent", agentId, "worktree", folder.toString()));
      Folders.write(slot.folder().resolve(HOLDER), holder);
      Folders.write(slot.folder().resolve("gitdir"), folder.resolve(".git") + "\n");
      return workspace(slot, agentId, folder, variables());
    } catch (IOException | InterruptedException | RuntimeException e) {
      slot.close();
      throw e;
    }
  }

  /** Gives a slot up. One that is not tidy is left for the next runner to recover. */
  public void release(Workspace workspace, boolean isTidy) throws IOException {
    try (Slot slot = workspace.slot()) {
      if (isTidy) {
        Files.delete(slot.folder().resolve(HOLDER));
      }
    }
  }

  /** Recovers every slot whose holder was killed, or was release 1.1, unless that was just done. */
  public synchronized void sweep() throws IOException, InterruptedException {
    if (System.nanoTime() - sweptAtNanos < SWEEP_EVERY.toNanos()) {
      return;
    }
    for (Path folder : slotFolders()) {
      if (Files.exists(folder.resolve(HOLDER)) || !Files.exists(folder.resolve("gitdir"))) {
        try (Slot slot = Slot.tryTake(folder)) {
          if (slot != null) {
            recoverIfAbandoned(slot);
          }
        }
      }
    }
    sweptAtNanos = System.nanoTime();
  }

  public List<Path> slotFolders() {
    return Folders.list(slots);
  }

  public static List<Path> slotFolders(Repository repository) {
    return Folders.list(repository.runnerFolder().resolve(SLOTS));
  }

  /** The folder of a slot's workspace, as its last holder had it; null if it has had none. */
  public static @Nullable Path folderOf(Path slot) throws IOException {
    return Path.of(Folders.text(slot.resolve("gitdir"))).getParent();
  }

  /** Whether the last holder of this slot, which the caller has taken, was killed. */
  public static boolean awaitsRecovery(Slot slot) {
    return Files.exists(slot.folder().resolve(HOLDER));
  }

  /**
   * Another holder's workspace, to be read with a copy of its index in a scratch slot. The slot
   * becomes a repository for the new objects, since every look at a growing file makes one more.
   * They are thrown away, so they are not synced.
   */
  public static Workspace view(Repository repository, Path slot, Slot scratch) throws IOException {
    Path own = scratch.folder().resolve(".git");
    Files.createDirectories(own.resolve("refs"));
    Files.writeString(own.resolve("HEAD"), "ref: refs/heads/main\n");
    RepositoryTemplate template = new RepositoryTemplate(repository);
    template.configure(own);
    Workspace view =
        new Workspace(
            repository
                .git(scratch)
                .with(Map.of("GIT_OBJECT_DIRECTORY", own + "/objects"))
                .configured("core.fsync=none"),
            "",
            requireNonNull(folderOf(slot)),
            Map.of(),
            Globs.of(),
            repository,
            template);
    // The index's time tells git which files may have changed in the moment that it was written.
    Files.copy(
        slot.resolve("index"),
        scratch.folder().resolve("index"),
        StandardCopyOption.COPY_ATTRIBUTES,
        StandardCopyOption.REPLACE_EXISTING);
    return view;
  }

  @Override
  public void close() throws IOException {
    for (SlotNumber number : numbers) {
      number.close();
    }
    numbers.clear();
  }

  private void recoverIfAbandoned(Slot slot) throws IOException, InterruptedException {
    Path file = slot.folder().resolve(HOLDER);
    Properties holder = Folders.properties(file);
    Path folder =
        holder.isEmpty()
            ? parentFolder().resolve(slot.folder().getFileName())
            : Path.of(holder.getProperty("worktree"));
    Workspace left = workspace(slot, holder.getProperty("agent", ""), folder, Map.of());
    if (!Files.exists(slot.folder().resolve("gitdir"))) {
      LinkedWorktreeUpgrade.remove(left, notices);
      Folders.write(slot.folder().resolve("gitdir"), folder.resolve(".git") + "\n");
    }
    if (!holder.isEmpty()) {
      recovery.recover(left, "Its runner was killed.");
      Files.delete(file);
    }
  }

  private Workspace workspace(
      Slot slot, String agentId, Path folder, Map<String, String> variables) {
    return new Workspace(
        repository.git(slot), agentId, folder, variables, patterns.keep(), repository, template);
  }

  private Map<String, String> variables() throws IOException {
    SlotNumber number = SlotNumber.take();
    numbers.add(number);
    String slot = Integer.toString(number.value());
    Map<String, String> variables = new HashMap<>(settings.variables());
    variables.replaceAll((name, value) -> value.replace("{slot}", slot));
    variables.putAll(
        Map.of("TASKBOARD_SLOT", slot, "TASKBOARD_PROJECT", repository.top().toString()));
    return variables;
  }

  private Path parentFolder() throws IOException {
    Path common = repository.common();
    Path project = common.endsWith(".git") ? requireNonNull(common.getParent()) : common;
    Path folder =
        settings
            .workspaces()
            .resolve(Names.of(String.valueOf(project.getFileName()), common.toString()));
    if (folder.normalize().startsWith(repository.top()) || folder.normalize().startsWith(common)) {
      throw Options.refusal(
          "The workspaces would lie inside the project, where its tools would find them. Name another folder with ",
          Options.named("workspaces"),
          ".");
    }
    return Folders.createPrivate(folder).toRealPath();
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
