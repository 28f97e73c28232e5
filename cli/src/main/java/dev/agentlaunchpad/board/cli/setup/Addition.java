package dev.agentlaunchpad.board.cli.setup;

/** What Taskboard adds to a file that belongs to the user. */
interface Addition {
  /** The addition by itself, for a person to paste. */
  String text();

  /**
   * The file's content with this in it, once, and all else kept. Lines end in a line feed alone.
   *
   * @throws Unsafe if something else might be lost or changed
   */
  String applyTo(String content) throws Unsafe;

  /** Why a file is left alone, as a phrase about it. */
  final class Unsafe extends Exception {
    private static final long serialVersionUID = 1;

    Unsafe(String reason) {
      super(reason);
    }
  }

  /** The content, and after an empty line the text. */
  static String append(String content, String text) {
    if (content.isEmpty() || content.endsWith("\n\n")) {
      return content + text;
    }
    return content + (content.endsWith("\n") ? "\n" : "\n\n") + text;
  }
}
