package dev.agentlaunchpad.board.runner.internal;

import dev.agentlaunchpad.board.runner.internal.git.Globs;

/** The run's options that name files, resolved against the project. */
public record FilePatterns(Globs protect, Globs unprotect, Globs copy, Globs keep) {}
