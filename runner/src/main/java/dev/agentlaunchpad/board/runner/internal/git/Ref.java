package dev.agentlaunchpad.board.runner.internal.git;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a ref stands.
 *
 * @param checkout the work tree that has it checked out
 */
public record Ref(Commit commit, @Nullable Path checkout) {
  private static final int FIELDS = 8;

  /** The refs of these names, and those beneath them, by name. */
  public static Map<String, Ref> list(Git git, String... names) throws IOException {
    String format = "--format=%(refname)%00%(worktreepath)%00" + Commit.REF_FORMAT + "%00";
    String listing = git.ask(List.of("for-each-ref", format), names).orThrow().output();
    List<String> fields = List.of(listing.split("\0", -1));
    Map<String, Ref> refs = new HashMap<>();
    for (int i = 0; i + FIELDS <= fields.size(); i += FIELDS) {
      String top = fields.get(i + 1);
      boolean isCheckedOut = !top.isEmpty() && Files.exists(Path.of(top, ".git"));
      refs.put(
          fields.get(i).strip(),
          new Ref(
              Commit.parse(fields.subList(i + 2, i + FIELDS)), isCheckedOut ? Path.of(top) : null));
    }
    return refs;
  }

  /** Null if there is no such ref. */
  public static @Nullable Ref find(Git git, String name) throws IOException {
    return list(git, name).get(name);
  }

  /** Applies lines of {@code git update-ref --stdin}, all or none. */
  public static void update(Git git, List<String> lines) throws IOException {
    git.feed(
        Git.encode(String.join("\n", lines) + "\n"), "update-ref", "-m", "taskboard", "--stdin");
  }
}
