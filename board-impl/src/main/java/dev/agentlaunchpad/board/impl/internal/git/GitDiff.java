package dev.agentlaunchpad.board.impl.internal.git;

import dev.agentlaunchpad.board.Diff;
import dev.agentlaunchpad.board.impl.internal.git.GitRunner.Answer;
import dev.agentlaunchpad.board.internal.ChangedFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a diff from git's modes, counts and patches, which name the same files in the same order.
 */
final class GitDiff {
  private static final int MOST_FILES = 300;
  private static final int FILE_CHARACTERS = 60_000;
  private static final int ALL_CHARACTERS = 400_000;

  /** Lines added and removed, and a path or the two paths of a rename. */
  private static final Pattern COUNTS =
      Pattern.compile("(\\d+|-)\t(\\d+|-)\t(?:\0([^\0]+)\0)?([^\0]+)\0");

  /** The two modes of a file, its hashes, its status and its paths. */
  private static final Pattern MODES =
      Pattern.compile(":(\\d+) (\\d+) \\w+ \\w+ (?:R\\d+\0[^\0]+|\\w+)\0[^\0]+\0");

  private GitDiff() {}

  /** Builds a diff from git's answers to {@code --raw}, {@code --numstat} and {@code --patch}. */
  static Diff of(Answer raw, Answer counts, Answer patches, boolean isLastCommitOnly) {
    List<StringBuilder> hunks = hunksByFile(patches.cut() ? patches.output() : patches.text());
    int whole = patches.cut() ? hunks.size() - 1 : hunks.size();
    List<Diff.ChangedFile> files = new ArrayList<>();
    Matcher modes = MODES.matcher(raw.cut() ? raw.output() : raw.text());
    int room = ALL_CHARACTERS;
    int total = 0;
    for (Matcher file = COUNTS.matcher(counts.text()); file.find(); total++) {
      if (total < MOST_FILES && modes.find()) {
        String patch = total < hunks.size() ? hunks.get(total).toString() : "";
        String shown =
            patch.substring(0, patch.lastIndexOf('\n', Math.min(room, FILE_CHARACTERS) - 1) + 1);
        room -= shown.length();
        boolean isBinary = file.group(1).equals("-");
        files.add(
            new ChangedFiles.Entry(
                file.group(4),
                file.group(3),
                modes.group(1),
                modes.group(2),
                isBinary,
                isBinary ? 0 : Integer.parseInt(file.group(1)),
                isBinary ? 0 : Integer.parseInt(file.group(2)),
                shown,
                !isBinary && (total >= whole || shown.length() < patch.length())));
      }
    }
    return new ChangedFiles(List.copyOf(files), total, isLastCommitOnly);
  }

  /** A line of a file always has a mark in front, so it cannot pass for a header. */
  private static List<StringBuilder> hunksByFile(String patches) {
    List<StringBuilder> hunks = new ArrayList<>();
    String header = "";
    boolean isInHunk = false;
    for (String line : patches.split("\n", -1)) {
      if (line.startsWith("diff --git ")) {
        // A file that becomes a link has two patches under one header.
        if (!line.equals(header)) {
          hunks.add(new StringBuilder());
        }
        header = line;
        isInHunk = false;
      }
      isInHunk |= line.startsWith("@@ ");
      if (isInHunk && !line.isEmpty()) {
        hunks.get(hunks.size() - 1).append(line).append('\n');
      }
    }
    return hunks;
  }
}
