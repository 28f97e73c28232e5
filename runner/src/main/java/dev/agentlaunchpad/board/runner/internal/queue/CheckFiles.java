package dev.agentlaunchpad.board.runner.internal.queue;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.runner.internal.git.FileChange;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The files that a shell line names, and what it calls: shell scripts, the scripts of a {@code
 * package.json} and a {@code Makefile}. Of what those name, only more scripts count, since they
 * also name the code under test.
 */
final class CheckFiles {
  private static final Pattern SEPARATORS = Pattern.compile("[\\s;&|()<>'\"`=@]+");
  private static final Set<String> PACKAGE_MANAGERS = Set.of("npm", "yarn", "pnpm", "bun");
  private static final List<String> MAKEFILES = List.of("GNUmakefile", "makefile", "Makefile");

  private final Git git;
  private final String tree;
  private final Path top;
  private final Set<String> named = new HashSet<>();
  private final Set<String> makefiles = new HashSet<>();
  private final Set<String> followed = new HashSet<>();

  /** The names of the scripts that are called, by their {@code package.json}. */
  private final Map<String, Set<String>> called = new HashMap<>();

  CheckFiles(Git git, String tree, Path top) {
    this.git = git;
    this.tree = tree;
    this.top = top;
  }

  CheckFiles follow(@Nullable String line) throws IOException {
    if (line != null) {
      follow(line, "", /* namesCount= */ true);
    }
    return this;
  }

  boolean isChangedBy(FileChange file, String newTree) throws IOException {
    String path = file.path();
    // A new Makefile can take the place of the old one.
    if (makefiles.contains(path) || (named.contains(path) && !file.isAdded())) {
      return true;
    }
    Set<String> scripts = called.get(path);
    if (scripts == null || file.isAdded()) {
      return false;
    }
    Map<String, ?> before = scripts(tree, path);
    Map<String, ?> after = scripts(newTree, path);
    return scripts.stream().anyMatch(name -> !Objects.equals(before.get(name), after.get(name)));
  }

  private void follow(String text, String folder, boolean namesCount) throws IOException {
    List<String> words = List.of(SEPARATORS.split(text.replaceAll("(?m)^\\s*#.*", ""), -1));
    Set<String> folders = new LinkedHashSet<>(List.of(folder));
    for (int i = 1; i < words.size(); i++) {
      if (words.get(i - 1).matches("cd|-C|--prefix|--cwd|--dir")) {
        folders.add(resolve(folder, words.get(i)));
      }
    }
    for (String here : folders) {
      for (String word : words) {
        String path = resolve(here, word);
        if (word.endsWith(".sh") || (namesCount && word.startsWith("./"))) {
          named.add(path);
          followFile(path, here);
        } else if (word.equals("make")) {
          for (String name : MAKEFILES) {
            makefiles.add(resolve(here, name));
            followFile(resolve(here, name), here);
          }
        } else if (PACKAGE_MANAGERS.contains(word)) {
          followPackage(words, here);
        } else if (namesCount) {
          named.add(path);
        }
      }
    }
  }

  private void followFile(String path, String folder) throws IOException {
    if (followed.add(path)) {
      follow(Trees.read(git, tree, path), folder, /* namesCount= */ false);
    }
  }

  private void followPackage(List<String> words, String folder) throws IOException {
    String path = resolve(folder, "package.json");
    Map<String, ?> scripts = scripts(tree, path);
    List<String> names = new ArrayList<>(words);
    if (!Collections.disjoint(words, Set.of("ci", "install", "i"))) {
      Collections.addAll(names, "install", "prepare");
    }
    if (words.contains("t")) {
      names.add("test");
    }
    for (String name : names) {
      for (String script : List.of("pre" + name, name, "post" + name)) {
        if (called.computeIfAbsent(path, unused -> new HashSet<>()).add(script)
            && scripts.get(script) instanceof String line) {
          follow(line, folder, /* namesCount= */ false);
        }
      }
    }
  }

  private Map<String, ?> scripts(String in, String path) throws IOException {
    try {
      return Fields.parse(path, Trees.read(git, in, path)).object("scripts");
    } catch (BoardException e) {
      // A file that is missing, malformed or without scripts has none.
      return Map.of();
    }
  }

  /** From the top. A script names its neighbours through variables, which stand for its folder. */
  private String resolve(String folder, String word) {
    String plain = word.replaceFirst("^(\\$\\{?\\w+}?)/", "").replaceAll("\\p{Cc}", "");
    return top.relativize(top.resolve(folder).resolve(plain).normalize()).toString();
  }
}
