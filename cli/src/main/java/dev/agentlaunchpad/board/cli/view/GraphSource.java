package dev.agentlaunchpad.board.cli.view;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.terminal.Escapes;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The graph in a drawing tool's language. Nodes are numbered, so task text is only in labels. */
public abstract class GraphSource {
  private static final int TITLE_CHARACTERS = 60;
  private static final String CRITICAL_COLOUR = "#d9480f";

  private GraphSource() {}

  public static GraphSource mermaid() {
    return new Mermaid();
  }

  public static GraphSource dot() {
    return new Dot();
  }

  abstract List<String> opening();

  abstract String node(String name, String id, String title, String fill, boolean critical);

  abstract String edge(String from, String to, boolean critical);

  abstract String partOf(String child, String parent);

  abstract String comment(String text);

  abstract List<String> closing();

  public final void print(Graph graph, Output out) {
    opening().forEach(out::line);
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
    graph.foldNote().map(this::comment).ifPresent(out::line);
    closing().forEach(out::line);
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

  private static final class Mermaid extends GraphSource {
    @Override
    List<String> opening() {
      return List.of("flowchart LR");
    }

    @Override
    String node(String name, String id, String title, String fill, boolean critical) {
      String stroke = critical ? ",stroke:" + CRITICAL_COLOUR + ",stroke-width:3px" : "";
      String label = escape(id) + "<br>" + escape(title);
      return "  "
          + name
          + "[\""
          + label
          + "\"]; style "
          + name
          + " color:#000,fill:"
          + fill
          + stroke;
    }

    @Override
    String edge(String from, String to, boolean critical) {
      return "  " + from + (critical ? " ==> " : " --> ") + to;
    }

    @Override
    String partOf(String child, String parent) {
      return "  " + child + " -.-> " + parent;
    }

    @Override
    String comment(String text) {
      return "  %% " + text;
    }

    @Override
    List<String> closing() {
      return List.of();
    }

    /** Labels are read as HTML and as Markdown, so nearly all punctuation becomes an entity. */
    private static String escape(String text) {
      StringBuilder escaped = new StringBuilder();
      for (char c : Escapes.visible(text).toCharArray()) {
        if (c > 127 || Character.isLetterOrDigit(c) || " .,-/".indexOf(c) >= 0) {
          escaped.append(c);
        } else {
          escaped.append('#').append((int) c).append(';');
        }
      }
      return escaped.toString();
    }
  }

  private static final class Dot extends GraphSource {
    private static final String CRITICAL = "color=\"" + CRITICAL_COLOUR + "\", penwidth=3";

    @Override
    List<String> opening() {
      return List.of(
          "digraph tasks {", "  rankdir=LR;", "  node [shape=box, style=\"rounded,filled\"];");
    }

    @Override
    String node(String name, String id, String title, String fill, boolean critical) {
      String label = "label=\"" + escape(id) + "\\n" + escape(title) + "\"";
      String stroke = critical ? ", " + CRITICAL : "";
      return "  " + name + " [" + label + ", fillcolor=\"" + fill + "\"" + stroke + "];";
    }

    @Override
    String edge(String from, String to, boolean critical) {
      return "  " + from + " -> " + to + (critical ? " [" + CRITICAL + "];" : ";");
    }

    @Override
    String partOf(String child, String parent) {
      return "  " + child + " -> " + parent + " [style=dashed];";
    }

    @Override
    String comment(String text) {
      return "  // " + text;
    }

    @Override
    List<String> closing() {
      return List.of("}");
    }

    private static String escape(String text) {
      return Escapes.visible(text)
          .replace("\\", "\\\\")
          .replace("\"", "\\\"")
          .replace("&", "&amp;");
    }
  }
}
