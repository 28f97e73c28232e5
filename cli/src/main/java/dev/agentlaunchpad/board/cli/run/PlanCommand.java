package dev.agentlaunchpad.board.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.settings.Settings;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Terminal;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.cli.work.NoticeText;
import dev.agentlaunchpad.board.cli.work.Programs;
import dev.agentlaunchpad.board.cli.work.ShutdownHook;
import dev.agentlaunchpad.board.impl.BoardFolder;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.PlanRunner;
import dev.agentlaunchpad.board.runner.Proposal;
import dev.agentlaunchpad.board.runner.RunOptions;
import dev.agentlaunchpad.board.runner.Runner;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.Predicate;

/** Has an agent plan a goal, shows the plan, and adds it or keeps it as a file. */
final class PlanCommand extends Command {
  private static final Parameter GOAL =
      Parameter.argument("GOAL", "What you want, or a file that says so; - is stdin.");
  private static final Parameter YES = Parameter.flag("--yes", "Add the plan without asking.");
  private static final Parameter OUTPUT =
      Parameter.option(
          "--output", "FILE", "Write the plan to this new JSON or YAML file, for `add --file`.");

  PlanCommand() {
    super("plan", "Have an agent turn a goal into tasks.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(GOAL, YES, OUTPUT)
        .and(RunFlags.of(PlanRunner.OPTIONS))
        .details(
            "The agent reads what is committed, in a workspace that is thrown away. Options that are not given come from taskboard.yaml. It makes a board if there is none.")
        .example("plan 'Add CSV export' --with claude")
        .example("plan docs/prd.md --with codex --output plan.yaml");
  }

  @Override
  public int run(Call call) throws IOException, InterruptedException {
    Arguments arguments = call.arguments();
    String goal = goal(call);
    Path output = arguments.optionalPath(OUTPUT);
    if (output != null
        && (Files.exists(output) || !Files.isWritable(requireNonNull(output.getParent())))) {
      throw new UsageException("--output needs a new file in a folder that you can write to.");
    }
    Path folder = call.environment().folder();
    RunOptions given = RunFlags.usage(RunOptions.NONE, () -> RunFlags.given(arguments));
    RunOptions options = RunFlags.usage(given, () -> RunOptions.read(folder).overriddenBy(given));
    Settings settings = call.settings();
    boolean isNew = !settings.namesBoard() && BoardFolder.find(folder).isEmpty();
    Proposal proposal;
    // A board is made only once there is a plan for it.
    try (Board empty = isNew ? Boards.builder().inMemory().projectFolder(folder).open() : null) {
      proposal = propose(call, empty == null ? open(call) : empty, options, goal);
    }
    if (proposal.tasks().isEmpty()) {
      call.report(
          () -> PlanText.json(proposal, null, null), out -> PlanText.printNone(proposal, out));
      return proposal.question() == null ? DONE : FAILED;
    }
    Path file = requireNonNull(proposal.file());
    try {
      if (output != null) {
        Files.writeString(output, PlanText.file(proposal, output), StandardOpenOption.CREATE_NEW);
        file = output;
      }
      if (isNew) {
        BoardFolder.create(folder);
        open(call);
      }
      return offer(call, proposal, file, /* mayAsk= */ output == null);
    } catch (IOException | BoardException e) {
      call.terminal().tell(PlanText.kept(file));
      throw e;
    }
  }

  private static Board open(Call call) {
    return call.open(call.settings().location(), Boards.Builder::createOnFirstWrite);
  }

  private static String goal(Call call) throws IOException {
    String typed = call.arguments().required(GOAL);
    if (!isFile(typed, call.environment().folder())) {
      return typed;
    }
    try (InputStream in = call.input(GOAL)) {
      byte[] bytes = in.readNBytes(Limits.TEXT_BYTES + 1);
      if (bytes.length > Limits.TEXT_BYTES) {
        throw Checks.invalid(typed + " is past the limit of 256 KiB; plan a part at a time.");
      }
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return typed.equals("-") || text.isBlank()
          ? text
          : "The file `" + typed + "` says:\n\n" + text;
    } catch (CharacterCodingException e) {
      throw Checks.invalid(typed + " is not UTF-8 text; save it as that.");
    } catch (NoSuchFileException e) {
      throw Checks.invalid(
          "There is no file "
              + e.getFile()
              + ". If that is the goal itself, write a sentence with a full stop.");
    }
  }

  /** A mistyped file name must not be planned, and paid for, as a wish. */
  private static boolean isFile(String typed, Path folder) {
    Predicate<String> exists =
        name -> new File(folder.toFile(), name).exists() || new File(name).exists();
    String[] words = typed.strip().split("\\s+", -1);
    String last = words[words.length - 1];
    boolean opensWithPath = words[0].matches(".*[/\\\\].*");
    boolean endsInDocument =
        last.matches("(?i).+\\.(mdx?|markdown|txt|csv|json|ya?ml|rst|adoc|html|pdf|docx?)");
    return exists.test(typed)
        || (words.length == 1
            ? last.equals("-") || opensWithPath || endsInDocument
            : endsInDocument && (opensWithPath || (words.length <= 4 && !exists.test(last))));
  }

  private static Proposal propose(Call call, Board board, RunOptions options, String goal)
      throws IOException, InterruptedException {
    Terminal terminal = call.terminal();
    Runner.Builder builder =
        Runner.builder(board, call.environment().folder())
            .options(options)
            .environment(Programs.environment(call))
            .listener(notice -> tell(notice, terminal));
    PlanRunner planner = RunFlags.usage(options, builder::buildPlanRunner);
    String answer = null;
    while (true) {
      Proposal proposal;
      try (ShutdownHook unused = new ShutdownHook(planner::stop)) {
        proposal = answer == null ? planner.plan(goal) : planner.answer(answer);
      } catch (BoardException e) {
        throw RunFlags.respell(e, options);
      }
      String question = proposal.question();
      if (question == null || !terminal.interactive()) {
        return proposal;
      }
      terminal.err().paragraph("", question);
      answer = terminal.ask("Your answer:");
      if (answer.isEmpty()) {
        return proposal;
      }
    }
  }

  private static void tell(Notice notice, Terminal terminal) {
    if (notice.kind() != Notice.Kind.ACTED) {
      terminal.tell(NoticeText.message(notice));
    } else if (terminal.interactive()) {
      terminal.tell(Text.of(Style.DIM, "  " + notice.message()));
    }
  }

  private static int offer(Call call, Proposal proposal, Path file, boolean mayAsk)
      throws IOException {
    Planner.Preview preview = call.planner().previewTasks(proposal.tasks());
    if (!call.wantsJson()) {
      PlanText.print(proposal, preview, call.board(), call.out());
      call.out().flush();
    }
    String count = Words.count(proposal.tasks().size(), "task");
    boolean adds =
        call.arguments().flag(YES)
            || (mayAsk
                && !call.wantsJson()
                && call.terminal().interactive()
                && confirm(call, file, "Add " + count + " to the board?"));
    List<Planner.Added> added = adds ? call.planner().addTasks(proposal.tasks()) : List.of();
    return call.report(
        Json.with(
            PlanText.json(proposal, preview.shape(), file),
            "added",
            added.stream().map(entry -> entry.task().id()).toList()),
        adds ? Text.of("Added " + count + ". Next: taskboard run") : PlanText.kept(file));
  }

  /** Ctrl-C is an answer too, so the file is named first. */
  private static boolean confirm(Call call, Path file, String question) throws IOException {
    call.terminal().tell(Text.of(Style.DIM, "The whole plan is in " + file));
    return call.terminal().confirm(question);
  }
}
