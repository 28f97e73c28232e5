package dev.agentlaunchpad.board.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.CheckResult;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.Worker;
import dev.agentlaunchpad.board.impl.Boards;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * A real repository and a board in memory. Scripts find the project in $P and a scratch folder in
 * $T.
 */
abstract class OnAProject {
  /** An agent that does its task by writing a file of that name. */
  static final String WRITE = "echo \"$TASKBOARD_TASK_ID\" >\"$TASKBOARD_TASK_ID\"";

  /** A line of an agent's that commits all that git does not ignore. */
  static final String COMMIT = "git add -A; git commit -qm Own";

  /** A reviewer that approves everything. */
  static final String APPROVE = result("{'verdict': 'approve'}");

  @TempDir Path folder;
  Path project;
  Board board;
  final Map<String, String> variables = new HashMap<>();
  final List<Notice> notices = new CopyOnWriteArrayList<>();

  /** While it is set, the runner's calls fail as they do when the store is away. */
  volatile boolean isStoreAway;

  private final List<Running> started = new ArrayList<>();

  record Running(Runner runner, FutureTask<Boolean> result, Thread thread) {
    boolean finish() throws Exception {
      return result.get();
    }

    void stop() throws Exception {
      runner.stop();
      result.get();
    }
  }

  @BeforeEach
  void makeProject() throws Exception {
    folder = folder.toRealPath();
    project = Files.createDirectory(folder.resolve("project"));
    variables.putAll(
        Map.of(
            "PATH",
            folder.resolve("bin") + ":" + System.getenv("PATH"),
            "HOME",
            folder.toString(),
            "GIT_CONFIG_NOSYSTEM",
            "1",
            "P",
            project.toString(),
            "T",
            folder.toString()));
    sh(
        "git init -q -b main; git config user.name Person; git config user.email person@example.com; echo start >shared; git add .; git commit -qm Start");
    board = Boards.builder().inMemory().projectFolder(project).open();
  }

  @AfterEach
  void endRunners() throws InterruptedException {
    for (Running running : started) {
      running.runner().stop();
      running.thread().join();
    }
    board.close();
  }

  Runner.Builder runner() {
    return runnerIn(project);
  }

  Runner.Builder runnerIn(Path start) {
    return Runner.builder(unreliable(Board.class, board), start)
        .environment(variables)
        .check("test ! -e broken")
        .listener(notices::add);
  }

  Runner.Builder runner(String agent) {
    return runner().command(List.of("sh", "-c", agent));
  }

  boolean run(String agent) throws Exception {
    return run(runner(agent));
  }

  boolean run(Runner.Builder runner) throws Exception {
    return start(runner).finish();
  }

  Running start(Runner.Builder builder) {
    Runner runner = builder.build();
    FutureTask<Boolean> result = new FutureTask<>(runner::run);
    Running running = new Running(runner, result, new Thread(result));
    started.add(running);
    running.thread().start();
    return running;
  }

  /** Starts a run, and returns once it has ended or waits for someone. */
  Running runUntilIdle(Runner.Builder builder) throws Exception {
    int earlier = notices.size();
    Running running = start(builder);
    await(
        () ->
            running.result().isDone()
                || List.copyOf(notices).stream()
                    .skip(earlier)
                    .anyMatch(notice -> notice.kind() == Notice.Kind.WAITING));
    if (running.result().isDone()) {
      // A run that was refused throws its reason here.
      running.finish();
    }
    return running;
  }

  /** Fails at once, and not at the time limit, if the run waits for someone. */
  void assertAllLands(Runner.Builder builder) throws Exception {
    runUntilIdle(builder).stop();
    assertThat(board.queries().summary().unfinished()).as(said()).isEmpty();
  }

  void add(String... ids) {
    for (String id : ids) {
      add(id, spec -> {});
    }
  }

  void add(String id, Consumer<TaskSpec.Builder> more) {
    TaskSpec.Builder spec = TaskSpec.builder("Do " + id).id(id);
    more.accept(spec);
    board.planner("lead").addTasks(List.of(spec.build()));
  }

  /** Has another agent do a task on a branch of its own, and hand it in to be landed. */
  String handIn(String id, String script) throws Exception {
    String commit =
        sh(
            "git worktree add -q -b "
                + id
                + " ../"
                + id
                + " && cd ../"
                + id
                + " && "
                + script
                + " && git add . && git commit -qm Work --allow-empty && git rev-parse HEAD");
    handInCommit(id, commit);
    return commit;
  }

  void handInCommit(String id, String commit) {
    board.planner().setGates(Set.of(Gate.LAND));
    add(id);
    board.claim(id, "other");
    board.submit(id, "other", commit);
  }

  /** A line of an agent's that writes its result file. */
  static String result(String json) {
    return "echo '" + json.replace('\'', '"') + "' >\"$TASKBOARD_RESULT\"";
  }

  /** A script that does one thing when it first runs, and another from then on. */
  static String firstThen(String first, String later) {
    return "if [ -e $T/once ]; then " + later + "; else touch $T/once; " + first + "; fi";
  }

  /** A line of a script's that says where it is, and waits there for {@link #resume}. */
  static String pauseAt(String point) {
    return "touch $T/at-" + point + "; until [ -e $T/past-" + point + " ]; do sleep 0.02; done";
  }

  void awaitPoint(String point) throws Exception {
    await(() -> Files.exists(folder.resolve("at-" + point)));
  }

  void resume(String point) throws IOException {
    Files.createFile(folder.resolve("past-" + point));
  }

  void awaitNotice(String words) throws Exception {
    await(() -> said().contains(words));
  }

  static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(10);
    }
  }

  String said() {
    return notices.stream().map(Notice::message).collect(Collectors.joining("\n"));
  }

  /** The messages of the notices of one kind. */
  List<String> said(Notice.Kind kind) {
    return notices.stream().filter(notice -> notice.kind() == kind).map(Notice::message).toList();
  }

  List<Event> events(String id, EventType type) {
    return board
        .queries()
        .events(EventFilter.builder().taskId(id).type(type).build(), PageRequest.first(1000))
        .items();
  }

  /** The texts of a task's events of one type. */
  List<String> texts(String id, EventType type) {
    return events(id, type).stream().map(Event::text).toList();
  }

  /** How each run of the check on a task's work ended. */
  List<CheckResult> checkResults(String id) {
    return events(id, EventType.RAN).stream()
        .map(Event::checkResult)
        .filter(Objects::nonNull)
        .toList();
  }

  Status status(String id) {
    return board.status(id).status();
  }

  String read(String scratchFile) throws IOException {
    return Files.readString(folder.resolve(scratchFile)).strip();
  }

  List<String> filesOn(String revision) throws Exception {
    return sh("git ls-tree -r --name-only " + revision).lines().toList();
  }

  /** The files that a task's landed commit changes. */
  List<String> landedBy(String id) throws Exception {
    assertThat(status(id)).as(said()).isEqualTo(Status.SUBMITTED);
    String commit = board.status(id).submission().landedCommit();
    return sh("git diff --name-only " + commit + "~ " + commit).lines().toList();
  }

  /** Every message and every change that can be reached from main. */
  String history() throws Exception {
    return sh("git log -p -m main");
  }

  /** What is in the files of this name that the runner has kept. */
  String kept(String name) throws Exception {
    return sh("find $T/.local -path '*/kept/*' -name " + name + " -exec cat {} +");
  }

  String taskBranch() throws Exception {
    return sh("git for-each-ref --format='%(refname:short)' refs/heads/taskboard-task");
  }

  /** Whether the process whose id is in this scratch file still runs. A zombie has no command. */
  boolean isRunning(String pidFile) throws IOException {
    return ProcessHandle.of(Long.parseLong(read(pidFile)))
        .flatMap(process -> process.info().command())
        .isPresent();
  }

  /** Puts a script on the runner's PATH. */
  Path install(String name, String script) throws IOException {
    Path file = Files.createDirectories(folder.resolve("bin")).resolve(name);
    Files.writeString(file, script).toFile().setExecutable(true);
    return file;
  }

  /** Runs a script in the project, and commits what it has changed. */
  void commit(String script) throws Exception {
    sh(script + "; git add -A; git commit -qm Person");
  }

  /** Skips the test if a tool is missing, unless nothing may be skipped. */
  void require(String command, String otherwise) throws Exception {
    boolean works = sh(command + " >/dev/null 2>&1 || echo failed").isEmpty();
    assumeTrue(works || Boolean.getBoolean("taskboard.skipNothing"), otherwise);
    assertThat(works).as(otherwise).isTrue();
  }

  /** Runs a script in the project, as a person would. */
  String sh(String script) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-ec", script)
            .directory(project.toFile())
            .redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().putAll(variables);
    Process shell = builder.start();
    String output = new String(shell.getInputStream().readAllBytes(), UTF_8).strip();
    assertThat(shell.waitFor()).as(output).isZero();
    return output;
  }

  private <T> T unreliable(Class<T> type, Object real) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              Class<?> answer = method.getReturnType();
              boolean isView = Set.of(Worker.class, Planner.class, Queries.class).contains(answer);
              if (isStoreAway && !isView) {
                throw new BoardException(ErrorCode.STORAGE_ERROR, "The store is away.");
              }
              try {
                Object value = method.invoke(real, arguments);
                return isView ? unreliable(answer, value) : value;
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
