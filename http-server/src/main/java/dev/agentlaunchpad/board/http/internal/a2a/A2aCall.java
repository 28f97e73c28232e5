package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.internal.Fields;

/** One request, whichever way it came. */
record A2aCall(A2aMethod method, Version version, Fields params, Requester requester) {
  A2aShapes shapes() {
    return new A2aShapes(version);
  }
}
