package dev.agentlaunchpad.board;

/** A listener's registration. */
public interface Subscription extends AutoCloseable {
  /** Stops further calls. One that is under way may still finish. */
  @Override
  void close();
}
