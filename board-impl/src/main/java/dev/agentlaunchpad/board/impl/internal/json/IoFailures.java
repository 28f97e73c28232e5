package dev.agentlaunchpad.board.impl.internal.json;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Words for I/O failures. Several of the JDK's exceptions carry only a path. */
public final class IoFailures {
  private IoFailures() {}

  public static String cause(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (e instanceof FileSystemException failure && failure.getReason() != null) {
      return failure.getReason();
    }
    return requireNonNullElse(e.getMessage(), e.toString());
  }
}
