package dev.agentlaunchpad.board.runner.internal.queue;

import static java.util.stream.Collectors.toSet;

import dev.agentlaunchpad.board.runner.internal.attempt.Change;
import dev.agentlaunchpad.board.runner.internal.git.FileChange;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Globs;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.git.Trees;
import dev.agentlaunchpad.board.runner.internal.process.SecretMask;
import dev.agentlaunchpad.board.runner.internal.workspace.CopiedFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.inject.Inject;

/** Finds what a change should not add: secrets, large files, installed dependencies and markers. */
public final class Screening {
  private static final String MARKERS = "conflict markers";
  private static final long LARGEST_FILE = 10_000_000;

  private static final Globs SECRETS =
      Globs.of(
          ".env",
          ".env.*",
          "id_rsa",
          "id_dsa",
          "id_ecdsa",
          "id_ed25519",
          "*.key",
          "*.p12",
          "*.pfx",
          "*.jks",
          "*.keystore",
          ".netrc",
          ".pgpass",
          ".git-credentials",
          "**/.aws/credentials");
  private static final Globs TEMPLATES =
      Globs.of("*.example", "*.sample", "*.template", "*.dist", "*.defaults", "*.schema");
  private static final Pattern DEPENDENCIES =
      Pattern.compile("(.*?/)??(node_modules|bower_components|\\.venv|site-packages)(?=/|$)");

  /** The header alone, or with a key after it. Code that only names the header has neither. */
  private static final Pattern PRIVATE_KEY =
      Pattern.compile(
          "-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----(\\s*$|(\\\\r)?\\\\n[\\w+/]{16})");

  private static final Pattern MARKER = Pattern.compile("\\+(<{7}|>{7}) ");

  private static final String ENCRYPTED = "\0GITCRYPT";

  private final SecretMask secrets;
  private final CopiedFiles copied;
  private final Repository repository;

  @Inject
  Screening(SecretMask secrets, CopiedFiles copied, Repository repository) {
    this.copied = copied;
    this.repository = repository;
    this.secrets = secrets;
  }

  /** Whether a file's name, or a private key in its text, gives it away. */
  public static boolean isLikelySecret(String path, String text) {
    return (SECRETS.matchesInAnyCase(path) && !TEMPLATES.matches(path))
        || text.lines().anyMatch(PRIVATE_KEY.asPredicate());
  }

  /** Each file or folder that is suspect, with why. */
  List<String> of(Git git, Change change, List<FileChange> files) throws IOException {
    return find(git, change, files).entrySet().stream()
        .map(file -> file.getKey() + " (" + file.getValue() + ")")
        .toList();
  }

  /** Whether the change has something that is not to leave this machine. */
  public boolean findsMoreThanMarkers(Git git, Change change, List<FileChange> files)
      throws IOException {
    return !find(git, change, files).values().stream().allMatch(MARKERS::equals);
  }

  private Map<String, String> find(Git git, Change change, List<FileChange> files)
      throws IOException {
    Map<String, String> found = new TreeMap<>();
    Set<String> moved =
        files.stream().filter(FileChange::isDeleted).map(FileChange::oldBlob).collect(toSet());
    List<FileChange> added =
        files.stream().filter(file -> file.isAdded() && !moved.contains(file.newBlob())).toList();
    Set<String> folders = new HashSet<>();
    for (FileChange file : added) {
      Matcher folder = DEPENDENCIES.matcher(file.path());
      if (folder.lookingAt()) {
        folders.add(folder.group());
      } else if (isLikelySecret(file.path(), "")) {
        found.put(file.path(), "a likely secret");
      }
    }
    for (String folder : folders) {
      if (!Trees.has(git, change.base().tree(), folder)) {
        found.put(folder, "installed dependencies");
      }
    }
    files.stream()
        .filter(file -> copied.blobs().contains(file.newBlob()) && !moved.contains(file.newBlob()))
        .forEach(file -> found.put(file.path(), "the same as a file that was copied in"));
    if (repository.setting("filter.git-crypt.clean") != null) {
      findDecrypted(git, files, found);
    }
    findLarge(git, files, moved, found);
    findInLines(git, change, folders, found);
    return found;
  }

  /** A file is stored in the clear once it is renamed, or its attribute is taken away. */
  private static void findDecrypted(Git git, List<FileChange> files, Map<String, String> found)
      throws IOException {
    int missing = 0;
    List<String> added = new ArrayList<>();
    for (FileChange file : files) {
      boolean was = isEncrypted(git, file.oldBlob());
      boolean is = isEncrypted(git, file.newBlob());
      missing += (was && file.isDeleted() ? 1 : 0) - (is && file.isAdded() ? 1 : 0);
      if (was && !is && !file.isDeleted()) {
        found.put(file.path(), "no longer encrypted");
      } else if (file.isAdded() && !is) {
        added.add(file.path());
      }
    }
    if (missing > 0) {
      added.forEach(path -> found.put(path, "not encrypted, while an encrypted file is gone"));
    }
  }

  private static boolean isEncrypted(Git git, String blob) throws IOException {
    return git.ask("cat-file", "blob", blob).raw().startsWith(ENCRYPTED);
  }

  /** A file that was that large before is the project's choice. */
  private static void findLarge(
      Git git, List<FileChange> files, Set<String> moved, Map<String, String> found)
      throws IOException {
    Map<String, Long> sizes = Trees.sizes(git, files);
    for (FileChange file : files) {
      if (sizes.getOrDefault(file.newBlob(), 0L) > LARGEST_FILE
          && !moved.contains(file.newBlob())
          && Trees.sizes(git, List.of(file.reversed())).getOrDefault(file.oldBlob(), 0L)
              <= LARGEST_FILE) {
        found.put(file.path(), "over 10 MB");
      }
    }
  }

  private void findInLines(Git git, Change change, Set<String> folders, Map<String, String> found)
      throws IOException {
    List<String> words =
        new ArrayList<>(
            List.of("diff-tree", "-r", "-M", "-U0", change.base().tree(), change.tree(), "--"));
    folders.forEach(folder -> words.add(":(exclude,literal)" + folder));
    Consumer<String> reader =
        new Consumer<>() {
          private String path = "";
          private boolean isInHunk;

          @Override
          public void accept(String line) {
            isInHunk = line.startsWith("@@ ") || (isInHunk && !line.startsWith("diff --git "));
            if (!isInHunk && line.startsWith("+++ ")) {
              path = Git.decode(line).strip().replaceFirst("^\\+\\+\\+ (\"?)b/", "$1");
            } else if (isInHunk && line.startsWith("+")) {
              if (PRIVATE_KEY.matcher(line).find() || secrets.appearIn(line)) {
                found.put(path, "a likely secret");
              } else if (MARKER.matcher(line).lookingAt()) {
                found.putIfAbsent(path, MARKERS);
              }
            }
          }
        };
    git.configured("core.bigFileThreshold=" + LARGEST_FILE)
        .lines(reader, words.toArray(String[]::new));
  }
}
