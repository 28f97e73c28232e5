package dev.agentlaunchpad.board.http.internal.web;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.http.internal.Bodies;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okio.ByteString;

/** The page's files, from the jar. A browser keeps them, and asks each time if they changed. */
final class Assets {
  /** No slash and no second dot, so a name cannot leave this package or reach a class. */
  private static final Pattern NAME = Pattern.compile("[a-z-]+\\.(html|js|css|svg)");

  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html;charset=utf-8",
          "js", "text/javascript;charset=utf-8",
          "css", "text/css;charset=utf-8",
          "svg", "image/svg+xml");

  private Assets() {}

  /** Sends the file of this name, and tells whether there is one. */
  static boolean send(String name, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Matcher parts = NAME.matcher(name);
    try (InputStream file = parts.matches() ? Assets.class.getResourceAsStream(name) : null) {
      if (file == null) {
        return false;
      }
      response.setHeader("Cache-Control", "private, no-cache");
      String type = requireNonNull(TYPES.get(parts.group(1)));
      Bodies.sendTagged(request, response, type, ByteString.of(file.readAllBytes()));
      return true;
    }
  }
}
