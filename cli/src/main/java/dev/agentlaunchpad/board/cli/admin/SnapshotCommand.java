package dev.agentlaunchpad.board.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.Admin;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.ProgressBar;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.operations.Payloads;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

final class SnapshotCommand extends Command {
  private static final Parameter DIGEST =
      Parameter.flag("--digest", "Print only the SHA-256 of the logical state.");
  private static final Parameter DIFF =
      Parameter.option(
          "--diff", "FILE", "Say how the board differs from this snapshot, and exit 1 if it does.");

  SnapshotCommand() {
    super("snapshot", "Print the whole board as one JSON document.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(DIGEST, DIFF)
        .example("snapshot > before.json")
        .example("snapshot --digest")
        .example("snapshot --diff target.json");
  }

  @Override
  public int run(Call call) throws IOException {
    call.arguments().exclusive(DIGEST, DIFF);
    if (call.arguments().has(DIFF)) {
      return diff(call);
    }
    Admin admin = call.board().admin();
    if (call.arguments().flag(DIGEST)) {
      String digest = admin.digest();
      return call.report(Payloads.digest(digest), Text.of(digest));
    }
    if (call.out().isTerminal()) {
      ByteArrayOutputStream document = new ByteArrayOutputStream();
      write(call, document);
      call.out().paragraph("", document.toString(UTF_8));
    } else {
      write(call, call.out().bytes());
    }
    return DONE;
  }

  private static void write(Call call, OutputStream out) {
    Admin admin = call.board().admin();
    if (!call.terminal().err().isTerminal()) {
      admin.snapshot(out);
      return;
    }
    try (ProgressBar bar = new ProgressBar(call.terminal().err(), "Taking the snapshot")) {
      admin.snapshot(out, bar);
    }
  }

  private static int diff(Call call) throws IOException {
    try (InputStream snapshot = call.input(DIFF)) {
      List<String> differences = call.board().admin().diff(snapshot);
      call.report(() -> Map.of("differences", differences), out -> differences.forEach(out::line));
      return differences.isEmpty() ? DONE : FAILED;
    }
  }
}
