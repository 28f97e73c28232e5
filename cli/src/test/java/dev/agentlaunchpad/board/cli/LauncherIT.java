package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class LauncherIT {
  private static final Path JAR = Processes.ROOT.resolve("cli/target/taskboard.jar");

  @TempDir Path folder;
  private Processes processes;

  @BeforeEach
  void prepare() throws IOException {
    processes = new Processes(folder);
    Files.writeString(folder.resolve("tasks.json"), Shell.TASKS);
  }

  @AfterEach
  void endProcesses() {
    processes.close();
  }

  @Test
  void anUnpackedArchiveRunsThroughSymlinksWithNoHome() throws Exception {
    unpack("with space");
    Shell.Result result =
        processes.script(
            folder,
            "mkdir x && ln -s '../with space/bin/taskboard' x/one && ln -s x/one two && ./two --version");
    assertThat(result.out()).matches("taskboard \\d+\\.\\d+\\.\\d+\\S*\n");
    assertThat(result.err()).isEmpty();
  }

  @Test
  void processTestsStartFromTheSharedArchive() throws Exception {
    processes.variables.put("TASKBOARD_JAVA_OPTS", "-Xlog:class+load:file=loaded.txt");

    processes.script(folder, "\"$0\" --version");

    assertThat(folder.resolve("loaded.txt"))
        .content()
        .contains("cli.Main source: shared objects file");
  }

  /** No archive can hold what a record's equals, hashCode or toString generates when first run. */
  @Test
  void theUsualCommandsLinkNoMethodOfARecord() throws Exception {
    processes.variables.put("TASKS_FILE", "tasks.json");
    processes.variables.put("TASKBOARD_AGENT", "me");
    processes.variables.put("TASKBOARD_JAVA_OPTS", "-Xlog:class+load:file=loaded-%p.txt");
    String submit = "submit parser --commit " + "c".repeat(40);

    for (String command :
        List.of("serve", "list", "claim parser", submit, "status", "show parser")) {
      Shell.Result result =
          processes.script(
              folder,
              "\"$0\" " + command + " </dev/null >/dev/null && cat loaded-* && rm loaded-*");

      assertThat(result.out().lines().filter(line -> line.matches(".*(cli.Main|ObjectMethods) .*")))
          .as(command)
          .singleElement()
          .asString()
          .contains("cli.Main");
    }
  }

  @Test
  void initNamesTheLauncherAsItWasCalled() throws Exception {
    Shell.Result result =
        processes.script(folder, "ln -s \"$0\" current && ./current init --json && rm current");

    assertThat(result.out()).contains("\"command\":\"" + folder.toRealPath() + "/current\"");
  }

  @Test
  void pathsArgumentsAndOutputAreUtf8WithoutALocale() throws Exception {
    Shell.Result result =
        processes.script(
            folder,
            """
        e=$(printf 'caf\\303\\251'); mkdir "$e" && cd "$e" && "$0" init --state "$e.json" >/dev/null && "$0" add "$e" --state "$e.json"
        ls "$e.json"; cd .. && rm -r "$e"
        """);
    assertThat(result).isEqualTo(new Shell.Result(0, "Added T1  café\ncafé.json\n", ""));
  }

  @Test
  void aClosedPipeEndsQuietly() throws Exception {
    Shell.Result result =
        processes.script(
            folder, "{ \"$0\" list --tasks tasks.json; echo \"status $?\" >&2; } | true");
    assertThat(result.err()).isEqualTo("status 0\n");
  }

  @Test
  void listLoadsNothingOfTheMcpSdk() throws Exception {
    processes.variables.put(
        "TASKBOARD_JAVA_OPTS", "-XX:+UseParallelGC -Xlog:class+load:file=loaded.txt");
    assertThat(processes.script(folder, "\"$0\" list --json --tasks tasks.json").status()).isZero();
    assertThat(Files.readString(folder.resolve("loaded.txt")))
        .contains("ListCommand")
        .doesNotContain("io.modelcontextprotocol", "jackson")
        .doesNotContain("java.sql", "javax.sql", "org.sqlite", "org.postgresql");
  }

  @Test
  void jsonLoadsNothingOfTheYamlOrMarkdownLibraries() throws Exception {
    processes.variables.put("TASKBOARD_JAVA_OPTS", "-Xlog:class+load:file=loaded-%p.txt");
    String commands =
        """
        "$0" list --tasks tasks.json && "$0" import tasks.json &&
          echo '{"title": "Dig"}' | "$0" add --file - && cat loaded-*.txt >json.txt &&
          echo '- {id: a, title: A}' >plan.yaml && "$0" check plan.yaml && cat loaded-*.txt >all.txt
        """;
    assertThat(processes.script(folder, commands).status()).isZero();
    assertThat(Files.readString(folder.resolve("json.txt")))
        .contains("TasksParser", "FormatDetector", "NewPlan")
        .doesNotContain("org.snakeyaml", "org.commonmark");
    assertThat(Files.readString(folder.resolve("all.txt"))).contains("org.snakeyaml");
  }

  @Test
  @Tag("slow")
  void concurrentFirstStartsMakeOneArchiveThatLaterStartsUseUntilTheJarChanges() throws Exception {
    Path installed = unpack("installed");
    processes.variables.put("HOME", Files.createDirectory(folder.resolve("home")).toString());
    Path caches = folder.resolve("home/.cache/taskboard");
    Path ofRemovedCopy = archiveIn(caches, folder.resolve("removed"), "/bin/sh");
    Path ofRemovedJvm = archiveIn(caches, installed, folder + "/jdk/bin/java");
    Path ofOtherJvm = archiveIn(caches, installed, "/bin/sh");
    String list = "installed/bin/taskboard list --tasks tasks.json";
    Shell.Result first = processes.script(folder, "for i in 1 2 3; do " + list + " & done; wait");
    assertThat(first.out()).hasLineCount(9);
    assertThat(first.err()).isEmpty();
    Processes.await(() -> inCache("jar.stamp") == 1 && inCache("lock") == 0);
    assertThat(ofRemovedCopy.getParent()).doesNotExist();
    assertThat(ofRemovedJvm).doesNotExist();
    assertThat(ofOtherJvm).isNotEmptyDirectory();
    assertThat(inCache("classes.jsa")).isEqualTo(1);

    processes.variables.put("TASKBOARD_JAVA_OPTS", "-Xlog:class+load:file=loaded.txt");
    processes.script(folder, list);
    assertThat(Files.readString(folder.resolve("loaded.txt")))
        .contains("ListCommand source: shared objects file");

    // With no folder to unpack into, SQLite can only have come from the cache.
    processes.variables.put("TASKBOARD_JAVA_OPTS", "-Dorg.sqlite.tmpdir=nowhere");
    Shell.Result onSqlite = processes.script(folder, list + " --state board.db");
    assertThat(onSqlite.out()).hasLineCount(3);
    assertThat(onSqlite.err()).isEmpty();

    Files.setLastModifiedTime(installed.resolve("lib/taskboard.jar"), FileTime.fromMillis(0));
    Shell.Result stale = processes.script(folder, list);
    assertThat(stale.out()).hasLineCount(3);
    assertThat(stale.err()).isEmpty();
    String renewed =
        "find home -name jar.stamp ! -path '*/new/*' ! -newer installed/lib/taskboard.jar";
    Processes.await(
        () -> !processes.script(folder, renewed).out().isEmpty() && inCache("lock") == 0);
  }

  @Test
  @Tag("slow")
  void anInstallationWithASpaceInItsPathStartsFromAnArchive() throws Exception {
    unpack("with space");
    cacheInHome("my home");

    awaitStartFromArchive("with space");
  }

  @Test
  @Tag("slow")
  void theJvmBehindAStubGetsAnArchiveOfItsOwn() throws Exception {
    Path installed = unpack("installed");
    Path caches = cacheInHome("home");
    Path stub = tool("java", "exec \"$CHOSEN_JVM\" \"$@\"");
    processes.variables.put("CHOSEN_JVM", processes.variables.remove("JAVA_HOME") + "/bin/java");
    // The stub once started another JVM, whose archive is up to date and does not fit this one.
    Path former = tool("former-java", "exit 1");
    Files.writeString(archiveIn(caches, installed, stub.toString()).resolve("jvm"), former + "\n");
    Path unfit = archiveIn(caches, installed, former.toString());
    Files.createFile(unfit.resolve("classes.jsa"));
    Files.setLastModifiedTime(unfit.resolve("java.stamp"), Files.getLastModifiedTime(former));
    Files.setLastModifiedTime(
        Files.createFile(unfit.resolve("jar.stamp")),
        Files.getLastModifiedTime(installed.resolve("lib/taskboard.jar")));

    awaitStartFromArchive("installed");

    assertThat(unfit.resolve("classes.jsa")).as("kept for a change back").exists();
  }

  @Test
  void aCacheThatCannotBeMadeIsDoneWithout() throws Exception {
    processes.variables.put("XDG_CACHE_HOME", folder.resolve("tasks.json").toString());
    Shell.Result result = processes.script(folder, "\"$0\" list --tasks tasks.json");
    assertThat(result.out()).contains("parser");
    assertThat(result.err()).isEmpty();
  }

  @Test
  void aCheckoutBuildsOnceOnStderrAndLeavesStdinAlone() throws Exception {
    Path checkout = installLauncher("checkout");
    Files.writeString(checkout.resolve("pom.xml"), "");
    Files.createSymbolicLink(
        Files.createDirectories(checkout.resolve("cli/target")).resolve("build.lock"),
        Path.of("99999999"));
    Path maven =
        Files.writeString(
            Files.createDirectory(folder.resolve("tools")).resolve("mvn"),
            """
        #!/bin/sh
        cat; echo building; echo built >>builds; sleep 1
        for word; do case $word in -Dtaskboard.jar=*) cp "$REAL_JAR" "${word#*=}" ;; esac; done
        """);
    Files.setPosixFilePermissions(maven, PosixFilePermissions.fromString("rwx------"));
    processes.variables.put("PATH", maven.getParent() + ":" + System.getenv("PATH"));
    processes.variables.put("REAL_JAR", JAR.toString());

    Shell.Result result =
        processes.script(
            folder,
            """
        for i in 1 2 3; do
          echo '{"jsonrpc":"2.0","id":1,"method":"ping"}' | checkout/bin/taskboard serve --tasks tasks.json &
        done; wait
        """);
    assertThat(result.out().lines().map(Shell::parse))
        .hasSize(3)
        .allMatch(reply -> reply.containsKey("result"));
    assertThat(result.err()).contains("building");
    assertThat(checkout.resolve("builds")).hasContent("built");
  }

  /** Gives the folder of the archives, which are made without `nice` so that no test starves it. */
  private Path cacheInHome(String name) throws IOException {
    tool("nice", "shift 2; exec \"$@\"");
    processes.variables.put("PATH", folder.resolve("tools") + ":" + System.getenv("PATH"));
    processes.variables.put("HOME", Files.createDirectory(folder.resolve(name)).toString());
    return folder.resolve(name).resolve(".cache/taskboard");
  }

  private Path tool(String name, String script) throws IOException {
    Path file = Files.createDirectories(folder.resolve("tools")).resolve(name);
    Files.writeString(file, "#!/bin/sh\n" + script + "\n");
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  private void awaitStartFromArchive(String installation) throws Exception {
    String start = "'" + installation + "/bin/taskboard' --version";
    processes.script(folder, start + "; " + start);
    String made = "find . -name classes.jsa -size +0 ! -path '*/new/*'; find . -name lock";
    Processes.await(() -> processes.script(folder, made).out().endsWith("classes.jsa\n"));

    processes.variables.put("TASKBOARD_JAVA_OPTS", "-Xlog:class+load:file=loaded.txt");
    assertThat(processes.script(folder, start).err()).isEmpty();
    assertThat(folder.resolve("loaded.txt"))
        .content()
        .contains("cli.Main source: shared objects file");
  }

  private long inCache(String name) throws Exception {
    return processes
        .script(folder, "find home -name " + name + " ! -path '*/new/*'")
        .out()
        .lines()
        .count();
  }

  private static Path archiveIn(Path caches, Path installation, String java) throws IOException {
    Path archive = Files.createDirectories(Path.of(caches + "" + installation + "/@" + java));
    Files.createFile(archive.resolve("java.stamp"));
    return archive;
  }

  private Path unpack(String name) throws IOException {
    Path root = installLauncher(name);
    Files.copy(JAR, Files.createDirectory(root.resolve("lib")).resolve("taskboard.jar"));
    return root;
  }

  private Path installLauncher(String name) throws IOException {
    // A copy of the launcher would make an archive of its own.
    processes.variables.remove("XDG_CACHE_HOME");
    Path bin = Files.createDirectories(folder.resolve(name).resolve("bin"));
    Files.copy(
        Path.of(Processes.LAUNCHER), bin.resolve("taskboard"), StandardCopyOption.COPY_ATTRIBUTES);
    return bin.getParent();
  }
}
