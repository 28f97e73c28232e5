package dev.agentlaunchpad.board.runner;

import org.jspecify.annotations.Nullable;

/**
 * Something of earlier runs that {@link Project#clean} has found.
 *
 * @param name a folder's path, or the name of a branch or of hidden refs
 * @param keptBecause why it stays; null if it was removed
 */
public record Leftover(String name, @Nullable String keptBecause) {}
