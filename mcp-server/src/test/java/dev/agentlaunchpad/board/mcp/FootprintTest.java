package dev.agentlaunchpad.board.mcp;

import static dev.agentlaunchpad.board.mcp.PipeClient.call;
import static dev.agentlaunchpad.board.mcp.PipeClient.request;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.operations.Payloads;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

/** What gets loaded decides how fast a command or a server starts. */
class FootprintTest {
  /** Runs in a class loader of its own. */
  public static final class PrintPayload extends BoardFixture implements Runnable {
    @Override
    public void run() {
      openBoard();
      addPlan();
      assertThat(Json.text(Payloads.listTasks(board.listTasks()))).contains("parser");
      closeBoard();
    }
  }

  /** Runs in a class loader of its own. */
  public static final class Serve extends BoardFixture implements Runnable {
    @Override
    public void run() {
      board = Boards.builder().inMemory().open();
      byte[] input =
          PipeClient.bytes(
              PipeClient.INITIALIZE,
              request(1, "tools/list", "{}"),
              request(2, "resources/list", "{}"),
              call(3, "list_tasks", "{}"));
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      StdioServer.serve(board, ToolSelection.core(), new ByteArrayInputStream(input), out);
      assertThat(out.toString(UTF_8).lines()).hasSize(4).allMatch(it -> it.contains("\"result\""));
      closeBoard();
    }
  }

  @Test
  void payloadsNeedNothingOfTheSdk() throws Exception {
    assertThat(classesLoadedBy(PrintPayload.class))
        .contains(Payloads.class.getName())
        .noneMatch(name -> name.matches(".*(modelcontextprotocol|reactor|jackson).*"));
  }

  @Test
  void plainServingNeedsNoJacksonNoValidatorAndNoOtherTools() throws Exception {
    assertThat(classesLoadedBy(Serve.class))
        .contains("dev.agentlaunchpad.board.operations.CoreOperations")
        .noneMatch(
            name ->
                name.matches(
                    ".*(jackson|networknt|modern|(Worker|Planner|Steering|Overview|Admin)Operations).*"));
  }

  private static Set<String> classesLoadedBy(Class<? extends Runnable> program) throws Exception {
    List<URL> path = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      path.add(Path.of(entry).toUri().toURL());
    }
    Set<String> loaded = ConcurrentHashMap.newKeySet();
    try (URLClassLoader loader =
        new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            loaded.add(name);
            return super.findClass(name);
          }
        }) {
      ((Runnable) loader.loadClass(program.getName()).getConstructor().newInstance()).run();
    }
    return loaded;
  }
}
