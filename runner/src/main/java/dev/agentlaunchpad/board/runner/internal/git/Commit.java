package dev.agentlaunchpad.board.runner.internal.git;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A commit, with the parts of it that the runner reads. */
public record Commit(
    String id, String tree, List<String> parents, String author, String email, String message) {
  private static final int FIELDS = 6;

  /** What {@code for-each-ref} has to print for {@link #parse}. */
  static final String REF_FORMAT =
      "%(objectname)%00%(tree)%00%(parent)%00%(authorname)%00%(authoremail:trim)%00%(contents)";

  /** Null if the repository does not have it. */
  public static @Nullable Commit find(Git git, String id) throws IOException {
    List<Commit> found = log(git, "-1", "--ignore-missing", id + "^{commit}");
    return found.isEmpty() ? null : found.get(0);
  }

  /** The commits that {@code git log} lists for these words. */
  public static List<Commit> log(Git git, String... revisions) throws IOException {
    List<String> log =
        List.of("log", "-z", "--encoding=UTF-8", "--format=%H%x00%T%x00%P%x00%an%x00%ae%x00%B");
    List<String> fields = List.of(git.ask(log, revisions).orThrow().output().split("\0", -1));
    List<Commit> commits = new ArrayList<>();
    for (int i = 0; i + FIELDS <= fields.size(); i += FIELDS) {
      commits.add(parse(fields.subList(i, i + FIELDS)));
    }
    return commits;
  }

  /** Makes an unsigned commit that no branch has yet, and gives its id. */
  public static String create(Git git, String tree, String parent, String message)
      throws IOException {
    return create(git, tree, List.of(parent), message, /* signs= */ false);
  }

  public static String create(
      Git git, String tree, List<String> parents, String message, boolean signs)
      throws IOException {
    List<String> words =
        new ArrayList<>(List.of("commit-tree", signs ? "--gpg-sign" : "--no-gpg-sign", tree));
    parents.forEach(parent -> Collections.addAll(words, "-p", parent));
    return git.configured("i18n.commitEncoding=UTF-8")
        .feed(Git.encode(message.strip() + "\n"), words.toArray(String[]::new))
        .output();
  }

  public static boolean isAncestor(Git git, String ancestor, String of) throws IOException {
    return ancestor.equals(of) || git.ask("merge-base", "--is-ancestor", ancestor, of).isOk();
  }

  /** The latest commit that both have; null if they have no history in common. */
  public static @Nullable Commit mergeBase(Git git, String one, String other) throws IOException {
    Git.Answer base = git.ask("merge-base", one, other);
    return base.isOk() ? find(git, base.output()) : null;
  }

  static Commit parse(List<String> fields) {
    List<String> parents =
        Stream.of(fields.get(2).split(" ", -1)).filter(id -> !id.isEmpty()).toList();
    return new Commit(
        fields.get(0), fields.get(1), parents, fields.get(3), fields.get(4), fields.get(5).strip());
  }

  /** The values of a trailer, from the last paragraph of the message. */
  public List<String> trailers(String key) {
    return message
        .substring(message.lastIndexOf("\n\n") + 1)
        .lines()
        .filter(line -> line.startsWith(key + ": "))
        .map(line -> line.substring(key.length() + 2))
        .toList();
  }

  public @Nullable String trailer(String key) {
    return trailers(key).stream().findFirst().orElse(null);
  }

  /** As in "Ann Lee &lt;ann@example.com&gt;". */
  public String authorLine() {
    return author + " <" + email + ">";
  }
}
