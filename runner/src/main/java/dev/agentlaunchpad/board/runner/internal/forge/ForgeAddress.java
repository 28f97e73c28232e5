package dev.agentlaunchpad.board.runner.internal.forge;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a remote's repository is on the web. It holds none of the URL's credentials.
 *
 * @param site the forge's front page, such as {@code https://example.com:3000/git}
 */
public record ForgeAddress(String site, String host, String owner, String name) {
  private static final Pattern URL =
      Pattern.compile(
          "(?:(?<scheme>[a-z+]+)://)?(?:[^/]*@)?(?<host>\\[[0-9a-fA-F:]+]|[\\w.-]+)"
              + "(?:(?<port>:\\d+)?/|:/?)(?<folder>(?:[^/]+/)*)"
              + "(?<owner>[\\w.-]+)/(?<name>[\\w.-]+?)(?:\\.git)?/?");

  /** Null for a URL that names no host, owner and repository, such as a folder's. */
  public static @Nullable ForgeAddress of(String remoteUrl) {
    Matcher url = URL.matcher(remoteUrl);
    if (!url.matches() || !remoteUrl.contains(":")) {
      return null;
    }
    String scheme = url.group("scheme");
    String host = url.group("host").toLowerCase(Locale.ROOT);
    String port = url.group("port") == null ? "" : url.group("port");
    String site =
        "http".equals(scheme) || "https".equals(scheme)
            ? (scheme + "://" + host + port + "/" + url.group("folder")).replaceFirst("/$", "")
            : "https://" + host;
    return new ForgeAddress(site, host, url.group("owner"), url.group("name"));
  }

  /** A host that is not known as GitHub's is a Gitea or Forgejo if there is a token for one. */
  boolean isGitHub(Map<String, String> environment) {
    return ("." + host).endsWith(".github.com")
        || host.endsWith(".ghe.com")
        || host.equalsIgnoreCase(environment.get("GH_HOST"))
        || environment.getOrDefault("GITEA_TOKEN", "").isBlank();
  }
}
