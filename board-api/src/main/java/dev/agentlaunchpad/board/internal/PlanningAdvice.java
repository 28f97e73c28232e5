package dev.agentlaunchpad.board.internal;

import java.util.List;

/** What a model is told of a good plan, by {@code taskboard plan} and the MCP prompt alike. */
public final class PlanningAdvice {
  public static final List<String> RULES =
      List.of(
          "Read the code first. Plan only what is missing: nothing that is done, or on the board already.",
          "Several agents will work at once, each in a checkout of its own, and each task lands as one commit. So each task has to leave the checks passing by itself, with its own tests. Writing the tests, committing or verifying is never a task of its own.",
          "Make the plan as wide as the work allows, since its longest chain is the time that it takes. Give a task `depends_on` only for what it needs in order to build or pass. Order in a list, a phase or a numbering is no dependency. Where many tasks need one interface, let a small first task add that alone.",
          "Cut the work along files, so that tasks which could run at once change different ones, and name those in `paths`, as globs from the project's top. Tasks whose paths overlap take turns.",
          "Give each task a short `id`, a `title`, a `description` that is enough for an agent who has seen neither the goal nor the other tasks, and `criteria` that can be checked.");

  private PlanningAdvice() {}
}
