package dev.agentlaunchpad.board.cli.terminal;

/** How a stretch of text looks where colour is on. */
public enum Style {
  PLAIN(0),
  BOLD(1),
  DIM(2),
  RED(31),
  GREEN(32),
  YELLOW(33),
  MAGENTA(35),
  CYAN(36);

  private final int code;

  Style(int code) {
    this.code = code;
  }

  String paint(String text) {
    return this == PLAIN || text.isEmpty() ? text : "\033[" + code + "m" + text + "\033[0m";
  }
}
