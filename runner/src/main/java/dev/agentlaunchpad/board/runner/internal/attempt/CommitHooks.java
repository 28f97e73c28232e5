package dev.agentlaunchpad.board.runner.internal.attempt;

import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.CommitMessage;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.git.Trees;
import dev.agentlaunchpad.board.runner.internal.log.Logs;
import dev.agentlaunchpad.board.runner.internal.workspace.OwnRepository;
import dev.agentlaunchpad.board.runner.internal.workspace.ProjectCommands;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** Runs the project's {@code pre-commit} and {@code commit-msg} hooks on an attempt's work. */
final class CommitHooks {
  private static final List<String> NAMES = List.of("pre-commit", "commit-msg");

  /**
   * The work as the hooks have left it.
   *
   * @param refusal null if they have passed it
   */
  record Result(String tree, String message, @Nullable String refusal) {}

  private final RunSettings settings;
  private final Repository repository;
  private final Target target;
  private final ProjectCommands commands;

  @Inject
  CommitHooks(
      RunSettings settings, Repository repository, Target target, ProjectCommands commands) {
    this.settings = settings;
    this.repository = repository;
    this.target = target;
    this.commands = commands;
  }

  /** Null if there is no hook to run. */
  @Nullable Result run(
      Workspace workspace,
      WorkReader reader,
      Change work,
      String branch,
      String message,
      Logs.Log log)
      throws IOException, InterruptedException {
    Path hooks = settings.runsHooks() ? folder(workspace, work) : null;
    if (hooks == null) {
      return null;
    }
    String base = work.base().id();
    OwnRepository.Head head = new OwnRepository.Head(branch, base, target.branch(), base);
    log.heading("hooks");
    String tree = work.tree();
    String refusal = null;
    // A formatter refuses what it has had to change, and passes it the second time.
    for (int round = 0; round < 2; round++) {
      String before = tree;
      workspace.stage(tree, head);
      refusal = run(workspace, hooks, List.of("pre-commit"), log);
      tree = reader.afterHook();
      if (refusal == null || tree.equals(before)) {
        break;
      }
    }
    if (refusal != null) {
      return new Result(tree, message, refusal);
    }
    Path file =
        Files.writeString(workspace.newExchange().resolve("COMMIT_EDITMSG"), message + "\n");
    refusal = run(workspace, hooks, List.of("commit-msg", "--", file.toString()), log);
    return refusal == null
        ? new Result(tree, CommitMessage.plain(Folders.text(file)), null)
        : new Result(
            tree, message, refusal + "\nGive a commit_message in the result that it takes.");
  }

  private @Nullable String run(Workspace workspace, Path hooks, List<String> call, Logs.Log log)
      throws IOException, InterruptedException {
    List<String> words =
        new ArrayList<>(
            List.of("git", "-c", "core.hooksPath=" + hooks, "hook", "run", "--ignore-missing"));
    words.addAll(call);
    return commands.run("hook " + call.get(0), words, workspace, () -> true, log);
  }

  /** Where the hooks lie as the target has them; null if there are none. */
  private @Nullable Path folder(Workspace workspace, Change work) throws IOException {
    Git git = workspace.git();
    String inProject = repository.hooksInProject();
    String tree = work.base().tree();
    if (inProject != null && Trees.has(git, tree, inProject)) {
      boolean isChanged =
          Trees.diff(git, tree, work.tree()).stream()
              .anyMatch(file -> file.path().startsWith(inProject + "/"));
      return ifAny(
          isChanged ? extract(workspace, tree, inProject) : workspace.folder().resolve(inProject));
    }
    Path installed = ifAny(repository.hooksFolder());
    Path above = inProject == null ? null : Path.of(inProject).getParent();
    if (installed == null || above == null || !Trees.has(git, tree, above.toString())) {
      return installed;
    }
    // Husky installs untracked stubs, which call the tracked scripts in the folder above them.
    Path stubs = extract(workspace, tree, above.toString()).resolve(installed.getFileName());
    Files.createDirectories(stubs);
    for (Path stub : Folders.list(installed)) {
      Files.copy(stub, stubs.resolve(stub.getFileName()), StandardCopyOption.COPY_ATTRIBUTES);
    }
    return stubs;
  }

  private static Path extract(Workspace workspace, String tree, String folder) throws IOException {
    Path copy = workspace.slot().folder().resolve("hooks");
    Folders.delete(copy);
    Git scratch = workspace.files().withScratchIndex();
    scratch.run("read-tree", tree + ":" + folder);
    scratch.run("checkout-index", "--all", "--prefix=" + copy + "/");
    return copy;
  }

  private static @Nullable Path ifAny(Path folder) {
    return NAMES.stream().anyMatch(name -> Files.isExecutable(folder.resolve(name)))
        ? folder
        : null;
  }
}
