package dev.agentlaunchpad.board.runner.internal.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/**
 * What a workspace's repository takes over from the project's: no remote, hook, branch or stash.
 */
@Singleton
final class RepositoryTemplate {
  /** The settings that decide who commits and what a file's content is. */
  private static final Pattern SHARED =
      Pattern.compile(
          "user\\.(name|email)|(filter|diff|merge)\\..+\\..+|submodule\\..+\\.url|extensions\\.objectformat|core\\.(autocrlf|eol|filemode|ignorecase|symlinks|precomposeunicode|attributesfile|excludesfile)");

  private final Repository project;
  private final String configuration;
  private @Nullable String tags;

  @Inject
  RepositoryTemplate(Repository project) {
    this.project = project;
    Map<String, String> settings = new LinkedHashMap<>();
    settings.putAll(Map.of("user.name", "Taskboard", "user.email", "taskboard@localhost"));
    project
        .configuration()
        .forEach(
            (name, value) -> {
              if (SHARED.matcher(name).matches()) {
                settings.put(name, value.replaceFirst("(?<=^https?://)[^/@]*@", ""));
              }
            });
    settings.putAll(
        Map.of(
            "core.repositoryformatversion",
            settings.containsKey("extensions.objectformat") ? "1" : "0",
            "core.bare",
            "false",
            "core.logallrefupdates",
            "true",
            "core.fsmonitor",
            "",
            "commit.gpgsign",
            "false",
            "gc.auto",
            "0",
            "maintenance.auto",
            "false",
            "lfs.storage",
            project
                .common()
                .resolve(requireNonNullElse(project.setting("lfs.storage"), "lfs"))
                .toString()));
    configuration =
        settings.entrySet().stream()
            .map(setting -> section(setting.getKey(), setting.getValue()))
            .collect(joining());
  }

  /** Replaces the files that make git run a program or look elsewhere. */
  void configure(Path gitFolder) throws IOException {
    for (String name : List.of("config", "commondir", "shallow", "objects/info")) {
      Folders.delete(gitFolder.resolve(name));
    }
    Files.writeString(gitFolder.resolve("config"), configuration);
    Files.writeString(
        Files.createDirectories(gitFolder.resolve("objects/info")).resolve("alternates"),
        project.common().resolve("objects") + "\n");
    copy("shallow", gitFolder);
  }

  /** Adds the rest to a new repository. */
  void fill(Path gitFolder, Git git) throws IOException {
    Files.writeString(gitFolder.resolve("packed-refs"), tags(git), ISO_8859_1);
    Files.createDirectory(gitFolder.resolve("info"));
    Files.writeString(
        gitFolder.resolve("info/exclude"),
        Folders.text(project.common().resolve("info/exclude"))
            + "\n/"
            + Workspace.EXCHANGE
            + "/\n");
    copy("info/attributes", gitFolder);
    Path keys = project.common().resolve("git-crypt");
    if (Files.exists(keys)) {
      Files.createSymbolicLink(gitFolder.resolve("git-crypt"), keys);
    }
  }

  /** Builds take their version from {@code git describe}. */
  private synchronized String tags(Git git) throws IOException {
    if (tags == null) {
      tags =
          git.ask("for-each-ref", "--format=%(objectname) %(refname)", "refs/tags").orThrow().raw();
    }
    return tags;
  }

  private void copy(String name, Path gitFolder) throws IOException {
    if (Files.exists(project.common().resolve(name))) {
      Files.copy(project.common().resolve(name), gitFolder.resolve(name));
    }
  }

  private static String section(String name, String value) {
    int first = name.indexOf('.');
    int last = name.lastIndexOf('.');
    String subsection = first == last ? "" : " " + quoted(name.substring(first + 1, last));
    return "[%s%s]\n\t%s = %s\n"
        .formatted(name.substring(0, first), subsection, name.substring(last + 1), quoted(value));
  }

  private static String quoted(String text) {
    return '"' + text.replaceAll("[\\\\\"]", "\\\\$0").replace("\n", "\\n") + '"';
  }
}
