package dev.agentlaunchpad.board.cli.view;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.terminal.Escapes;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** The graph in a drawing tool's language. Nodes are numbered, so task text is only in labels. */
public enum GraphSource {
  MERMAID,
  DOT;

  private static final int TITLE_CHARACTERS = 60;
  private static final String CRITICAL_COLOUR = "#d9480f";
  private static final String CRITICAL_IN_DOT = "color=\"" + CRITICAL_COLOUR + "\", penwidth=3";
  private static final Pattern NOT_PLAIN = Pattern.compile("[\\p{Punct}&&[^.,/-]]");
  private static final String DOT_OPENING =
"""
digraph tasks {
  rankdir=LR;
  node [shape=box, style="rounded,filled"];
""";

  public void print(Graph graph, Output out) {
    out.verbatim(this == DOT ? DOT_OPENING : "flowchart LR\n");
    Map<String, String> names = new HashMap<>();
    for (Task task : graph.tasks()) {
      String name = "n" + names.size();
      names.put(task.id(), name);
      String stage = TaskText.stage(task);
      String title =
          Wire.clip(task.title(), TITLE_CHARACTERS) + (stage.isEmpty() ? "" : " - " + stage);
      out.line(node(name, task.id(), title, fill(task.status()), graph.isCritical(task.id())));
    }
    for (Task task : graph.tasks()) {
      for (String dependency : graph.dependencies(task)) {
        String from = names.get(dependency);
        if (from == null) {
          from = "n" + names.size();
          names.put(dependency, from);
          out.line(node(from, dependency, "(missing)", fill(Status.FAILED), false));
        }
        String to = requireNonNull(names.get(task.id()));
        out.line(edge(from, to, graph.isCritical(dependency, task.id())));
      }
      String whole = graph.whole(task);
      if (whole != null) {
        out.line(partOf(requireNonNull(names.get(task.id())), requireNonNull(names.get(whole))));
      }
    }
    graph.foldNote().ifPresent(note -> out.line((this == DOT ? "  // " : "  %% ") + note));
    if (this == DOT) {
      out.line("}");
    }
  }

  private static String fill(Status status) {
    return switch (status) {
      case OPEN -> "#ffffff";
      case CLAIMED -> "#c5f6fa";
      case IN_REVIEW -> "#eebefa";
      case SUBMITTED -> "#b2f2bb";
      case BLOCKED -> "#ffec99";
      case FAILED, EXPIRED -> "#ffc9c9";
      case CANCELLED -> "#dee2e6";
    };
  }

  private String node(String name, String id, String title, String fill, boolean critical) {
    if (this == DOT) {
      String stroke = critical ? ", " + CRITICAL_IN_DOT : "";
      return "  %s [label=\"%s\\n%s\", fillcolor=\"%s\"%s];"
          .formatted(name, forDot(id), forDot(title), fill, stroke);
    }
    String stroke = critical ? ",stroke:" + CRITICAL_COLOUR + ",stroke-width:3px" : "";
    return "  %s[\"%s<br>%s\"]; style %s color:#000,fill:%s%s"
        .formatted(name, forMermaid(id), forMermaid(title), name, fill, stroke);
  }

  private String edge(String from, String to, boolean critical) {
    return this == DOT
        ? "  " + from + " -> " + to + (critical ? " [" + CRITICAL_IN_DOT + "];" : ";")
        : "  " + from + (critical ? " ==> " : " --> ") + to;
  }

  private String partOf(String child, String parent) {
    return (this == DOT ? "  %s -> %s [style=dashed];" : "  %s -.-> %s").formatted(child, parent);
  }

  /** Mermaid reads labels as HTML and as Markdown, so nearly all punctuation becomes an entity. */
  private static String forMermaid(String text) {
    return NOT_PLAIN
        .matcher(Escapes.visible(text))
        .replaceAll(hit -> "#" + hit.group().codePointAt(0) + ";");
  }

  private static String forDot(String text) {
    return Escapes.visible(text).replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;");
  }
}
