package dev.agentlaunchpad.board.cli;

import dev.agentlaunchpad.board.TaskSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** The soak's tasks with their vices, and the files through which agent.sh learns and reports. */
final class RunSoakPlan {
  /** These cost an attempt, so another vice can follow. */
  private static final List<String> SETBACKS =
      List.of("lie", "hang", "break", "crash", "leak", "detach", "rebase-crash");

  /** Work can land in spite of these. A conflict takes two. */
  private static final List<String> HABITS =
      List.of(
          "conflict",
          "daemon",
          "stash",
          "reset-hard",
          "rebase",
          "checkout",
          "delete-branches",
          "conflict",
          "reset-soft",
          "stash-pop",
          "rebase-stop",
          "add-all",
          "unignore");

  /** Every vice comes up in a plan of this size. */
  static final int SMALLEST = HABITS.size();

  private static final int WITHOUT_DEPENDENCIES = 9;

  private final Path folder;
  private final Random random;
  private final Map<String, List<String>> dependencies = new LinkedHashMap<>();

  RunSoakPlan(Path soak, Random random) {
    folder = soak.resolve("tasks");
    this.random = random;
  }

  /** Adds so many tasks, and gives them. */
  List<TaskSpec> grow(int count) throws IOException {
    List<TaskSpec> added = new ArrayList<>();
    for (int i = size(); added.size() < count; i++) {
      String id = "t" + i;
      dependencies.put(
          id,
          i < WITHOUT_DEPENDENCIES
              ? List.of()
              : random
                  .ints(1 + random.nextInt(2), 0, i)
                  .distinct()
                  .mapToObj(n -> "t" + n)
                  .toList());
      Files.createDirectories(folder.resolve(id));
      Files.write(file(id, "dependencies"), dependencies.get(id));
      Files.write(file(id, "vices"), i < SMALLEST ? fixedVices(i) : randomVices(random));
      Files.createFile(file(id, "struck"));
      Files.createFile(file(id, "change"));
      added.add(TaskSpec.builder("Task " + id).id(id).dependsOn(dependencies.get(id)).build());
    }
    return added;
  }

  int size() {
    return dependencies.size();
  }

  static List<String> vices() {
    return Stream.concat(SETBACKS.stream(), HABITS.stream()).distinct().toList();
  }

  Map<String, List<String>> dependencies() {
    return dependencies;
  }

  /** One of the files that agent.sh lists at its top. */
  Path file(String id, String name) {
    return folder.resolve(id).resolve(name);
  }

  /** The lines of that file, for each task. */
  Map<String, List<String>> read(String name) throws IOException {
    Map<String, List<String>> lines = new LinkedHashMap<>();
    for (String id : dependencies.keySet()) {
      lines.put(id, Files.readAllLines(file(id, name)));
    }
    return lines;
  }

  private static List<String> fixedVices(int index) {
    return index < SETBACKS.size()
        ? List.of(SETBACKS.get(index), HABITS.get(index))
        : List.of(HABITS.get(index));
  }

  private static List<String> randomVices(Random random) {
    List<String> vices = new ArrayList<>();
    // The order puts a lie first. Later, it would hand in again what was sent back, and that waits
    // for a person. So would a second leak.
    random
        .ints(random.nextInt(3), 0, SETBACKS.size())
        .distinct()
        .sorted()
        .forEach(index -> vices.add(SETBACKS.get(index)));
    if (random.nextInt(4) > 0) {
      vices.add(HABITS.get(random.nextInt(HABITS.size())));
    }
    return vices;
  }
}
