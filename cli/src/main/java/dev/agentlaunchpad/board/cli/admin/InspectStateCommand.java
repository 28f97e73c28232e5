package dev.agentlaunchpad.board.cli.admin;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.StateReport;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.settings.Settings;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Table;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.Facts;
import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.Payloads;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

final class InspectStateCommand extends Command {

  InspectStateCommand() {
    super("inspect-state", "Report what the state holds, without writing to it.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of()
        .details("It needs only the state file, and exits 1 if no board would open on it.")
        .example("inspect-state --state tasks.json.state.json");
  }

  @Override
  public int run(Call call) {
    Settings settings = call.settings();
    StateReport report = settings.builder(settings.location()).inspect();
    call.report(() -> payload(report), out -> print(report, out));
    return report.isUsable() ? DONE : FAILED;
  }

  private static void print(StateReport report, Output out) {
    out.line(Text.of(Style.BOLD, report.location()));
    Facts facts = new Facts().add("Format", report.format());
    report.sizeBytes().ifPresent(size -> facts.add("Size", Words.count(size, "byte")));
    if (report.isUsable()) {
      facts
          .add("Tasks", counts(report))
          .add("Events", report.events())
          .add("Hidden", report.hiddenTasks());
    }
    if (report.damage().isEmpty()) {
      facts.add("Damage", "none");
    }
    report.damage().forEach(sentence -> facts.add("Damage", Text.of(Style.RED, sentence)));
    facts.print(out);
    printLeases("Live leases", report.liveLeases(), out);
    printLeases("Expired leases", report.expiredLeases(), out);
    if (!report.submissions().isEmpty()) {
      out.heading("Submissions");
      Table table = new Table().indented().keepWhole(0).keepWhole(2);
      for (Task task : report.submissions()) {
        Submission submission = requireNonNull(task.submission());
        table.row(task.id(), submission.agentId(), submission.commitHash());
      }
      table.print(out);
    }
  }

  private static String counts(StateReport report) {
    StringJoiner counts = new StringJoiner(", ").setEmptyValue("none");
    for (Status status : Status.values()) {
      if (report.count(status) > 0) {
        counts.add(report.count(status) + " " + Wire.word(status));
      }
    }
    return counts.toString();
  }

  private static void printLeases(String heading, List<Lease> leases, Output out) {
    if (!leases.isEmpty()) {
      out.heading(heading);
      Table table = new Table().indented().keepWhole(0);
      leases.forEach(
          lease ->
              table.row(lease.taskId(), lease.agentId(), "until " + Wire.time(lease.expiresAt())));
      table.print(out);
    }
  }

  private static Map<String, @Nullable Object> payload(StateReport report) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    for (Status status : Status.values()) {
      counts.put(Wire.word(status), report.count(status));
    }
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("location", report.location());
    json.put("format", report.format());
    json.put("size_bytes", report.sizeBytes().isPresent() ? report.sizeBytes().getAsLong() : null);
    json.put("usable", report.isUsable());
    json.put("damage", report.damage());
    json.put("counts", counts);
    json.put("events", report.events());
    json.put("live_leases", report.liveLeases().stream().map(Payloads::lease).toList());
    json.put("expired_leases", report.expiredLeases().stream().map(Payloads::lease).toList());
    json.put("submissions", report.submissions().stream().map(Payloads::submit).toList());
    json.put("hidden_tasks", report.hiddenTasks());
    return json;
  }
}
