package dev.agentlaunchpad.board.runner.internal.forge;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.runner.internal.Options;
import dev.agentlaunchpad.board.runner.internal.process.Slot;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses the forge of a remote. It holds the person's variables, which programs do not get. */
public final class Forges {
  private final Map<String, String> environment;
  private final @Nullable Forge given;

  /** A forge that is given serves whatever the remote is. */
  public Forges(Map<String, String> environment, @Nullable Forge given) {
    this.environment = environment;
    this.given = given;
  }

  /** Refuses a remote that is on no forge, and a forge to which the person has no access. */
  public Forge connect(String remoteUrl, Slot slot) throws InterruptedException {
    Forge forge = given != null ? given : choose(remoteUrl, slot);
    try {
      forge.checkAccess();
    } catch (IOException | BoardException e) {
      throw Options.refusal(
          Options.named("pr"), " cannot use the forge. " + ForgeException.of(e).reason());
    }
    return forge;
  }

  private Forge choose(String remoteUrl, Slot slot) {
    ForgeAddress address = ForgeAddress.of(remoteUrl);
    if (address == null) {
      throw Options.refusal(
          "The remote's URL names no repository on GitHub, Gitea or Forgejo. Choose another with ",
          Options.named("remote"),
          ", or leave out ",
          Options.named("pr"),
          ".");
    }
    if (address.isGitHub(environment)) {
      return new GitHub(address, slot, environment);
    }
    // An SSH remote does not tell the port or the folder of the web server.
    String site =
        remoteUrl.startsWith("http")
            ? address.site()
            : environment.getOrDefault("GITEA_URL", address.site());
    return new Gitea(
        new ForgeAddress(
            requireNonNull(Checks.optionalLink("GITEA_URL", site)).replaceFirst("/+$", ""),
            address.host(),
            address.owner(),
            address.name()),
        environment.getOrDefault("GITEA_TOKEN", ""));
  }
}
