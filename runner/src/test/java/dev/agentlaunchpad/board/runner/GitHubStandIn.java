package dev.agentlaunchpad.board.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs {@code github-stand-in.cjs} as a project's origin, and leads gh and git to it alone. */
final class GitHubStandIn implements AutoCloseable {
  static final String URL = "http://github.localhost/team/project.git";

  private final Process node;

  GitHubStandIn(OnAProject test) throws Exception {
    Map<String, String> variables = test.variables;
    variables.put("NODE_PATH", System.getProperty("taskboard.githubSchema", ""));
    test.require(
        "{ command -v gh && command -v node && test -d \"$NODE_PATH/@octokit\"; }",
        "This test needs gh, node and GitHub's schema; .ci/run installs them.");
    test.sh("git clone -q --bare . $T/origin.git; git remote add origin " + URL);
    Path script = Path.of(GitHubStandIn.class.getResource("/github-stand-in.cjs").toURI());
    ProcessBuilder builder =
        new ProcessBuilder("node", script.toString(), test.folder.resolve("origin.git").toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().clear();
    builder.environment().putAll(variables);
    node = builder.start();
    String proxy = "http://127.0.0.1:" + Integer.parseInt(node.inputReader(UTF_8).readLine());
    variables.putAll(Map.of("http_proxy", proxy, "https_proxy", proxy));
    variables.putAll(Map.of("GH_HOST", "github.localhost", "GH_TOKEN", "dummy"));
    variables.putAll(Map.of("GH_TELEMETRY", "false", "GH_NO_UPDATE_NOTIFIER", "1"));
    variables.put("GH_CONFIG_DIR", test.folder.resolve("gh").toString());
    // Without this, gh would look for a token in the keyring of whoever runs the tests.
    variables.put("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + test.folder.resolve("no-bus"));
  }

  /**
   * Calls one of the script's controls, with JSON in single quotes. The result is under "value".
   */
  synchronized Fields call(String control, String json) throws IOException {
    node.outputWriter(UTF_8)
        .append(("['" + control + "', " + json + "]\n").replace('\'', '"'))
        .flush();
    return Fields.of(Loose.object("reply", JsonTree.parse(node.inputReader(UTF_8).readLine())));
  }

  List<Fields> pulls() throws IOException {
    return call("pulls", "{}").objects("value", Fields::of);
  }

  Fields usage() throws IOException {
    return Fields.of(call("usage", "{}").object("value"));
  }

  @Override
  public void close() throws IOException {
    try {
      assertThat(usage().strings("strays")).as("requests for another address").isEmpty();
    } finally {
      node.destroy();
      node.onExit().join();
    }
  }
}
