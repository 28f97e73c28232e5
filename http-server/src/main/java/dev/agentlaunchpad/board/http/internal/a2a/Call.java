package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.internal.Fields;

/** One request, whichever way it came. */
record Call(Operation operation, Version version, Fields params, Requester requester) {
  Shapes shapes() {
    return new Shapes(version);
  }
}
