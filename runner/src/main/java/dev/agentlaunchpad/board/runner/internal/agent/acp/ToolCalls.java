package dev.agentlaunchpad.board.runner.internal.agent.acp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.agent.Permissions;
import dev.agentlaunchpad.board.runner.internal.agent.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Follows an agent's tool calls, and answers when it asks whether it may make one. */
final class ToolCalls {
  private static final List<String> DETAILS =
      List.of("kind", "title", "rawInput", "locations", "content");

  /** The names that agents give a file or a folder in a tool's input. */
  private static final List<String> PATH_KEYS =
      List.of("path", "file_path", "filePath", "filepath", "cwd", "workdir");

  /** The calls under way by id. A request need not repeat what the agent has said of its call. */
  private final Map<String, Map<String, Object>> open = new HashMap<>();

  private final Permissions permissions;
  private final Path folder;
  private final Transcript said;

  ToolCalls(Permissions permissions, Path folder, Transcript said) {
    this.permissions = permissions;
    this.folder = folder;
    this.said = said;
  }

  /** Gives all that is known of the call after this update. */
  Fields note(Fields update) {
    String id = update.string("toolCallId");
    Map<String, Object> call = open.computeIfAbsent(id, unused -> new HashMap<>());
    DETAILS.stream().filter(update::has).forEach(key -> call.put(key, update.required(key)));
    Fields known = Fields.of(call);
    Object status = requireNonNullElse(update.optional("status"), "pending");
    List<String> paths = paths(known);
    boolean namesFiles = !paths.isEmpty() && !kind(known).equals("execute");
    // Some agents announce a call before they know its input.
    if (!status.equals("pending") || namesFiles || input(known).has("command")) {
      String subject = namesFiles ? String.join(" ", paths) : command(known);
      said.narrative().calls(id, kind(known), subject);
    }
    if (status.equals("completed") || status.equals("failed")) {
      open.remove(id);
      said.narrative().ends(id, status.equals("failed"), known.optional("content"));
    }
    return known;
  }

  /** Each answer is for this call alone, since an agent that is told "always" stops asking. */
  Map<String, Object> answer(Fields request) {
    Fields call = note(request.at("toolCall"));
    Map<String, String> options = new HashMap<>();
    for (Fields option : request.objects("options", Fields::of)) {
      options.putIfAbsent(option.string("kind"), option.string("optionId"));
    }
    String choice = allows(call) ? options.get("allow_once") : null;
    if (choice == null) {
      said.denied(describe(call));
      choice = options.get("reject_once");
    }
    return Json.object(
        "outcome",
        choice == null
            ? Json.object("outcome", "cancelled")
            : Json.object("outcome", "selected", "optionId", choice));
  }

  private boolean allows(Fields call) {
    List<String> paths = paths(call);
    return switch (kind(call)) {
      case "execute" ->
          permissions.allows(command(call)) && paths.stream().allMatch(this::isWorkFile);
      case "read", "search", "edit", "delete", "move" ->
          !paths.isEmpty() && paths.stream().allMatch(this::isWorkFile);
      case "think" -> true;
      default -> false;
    };
  }

  private static String describe(Fields call) {
    List<String> paths = paths(call);
    return kind(call).equals("execute")
        ? command(call)
        : kind(call)
            + "("
            + (paths.isEmpty() ? call.stringOrEmpty("title") : String.join(" ", paths))
            + ")";
  }

  private static String kind(Fields call) {
    return requireNonNullElse(call.optionalString("kind"), "other");
  }

  /** The protocol has no field for the command. Gemini gives no input, and has it as the title. */
  private static String command(Fields call) {
    Object command = input(call).optional("command");
    if (!(command instanceof List<?> list)) {
      return command == null ? call.stringOrEmpty("title") : command.toString();
    }
    List<String> words = list.stream().map(String::valueOf).toList();
    boolean isShell =
        words.size() == 3
            && words.get(0).matches("((/usr)?/bin/)?(ba|z)?sh")
            && words.get(1).matches("-l?c");
    return isShell ? words.get(2) : words.stream().map(Wire::shellWord).collect(joining(" "));
  }

  private static Fields input(Fields call) {
    return call.optional("rawInput") instanceof Map ? call.at("rawInput") : Fields.of(Map.of());
  }

  private static List<String> paths(Fields call) {
    return Stream.of(
            call.objects("locations", Fields::of),
            call.objects("content", Fields::of),
            List.of(input(call)))
        .flatMap(List::stream)
        .flatMap(
            place ->
                PATH_KEYS.stream().filter(place::has).map(key -> place.required(key).toString()))
        .distinct()
        .toList();
  }

  /** Links are followed. Git's own folder is left out, since its settings can run any command. */
  private boolean isWorkFile(String path) {
    try {
      Path file = folder.resolve(path);
      Path existing = file;
      while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
        existing = requireNonNull(existing.getParent());
      }
      Path real = existing.toRealPath().resolve(existing.relativize(file)).normalize();
      return real.startsWith(folder) && !real.startsWith(folder.resolve(".git"));
    } catch (IOException | InvalidPathException e) {
      return false;
    }
  }
}
