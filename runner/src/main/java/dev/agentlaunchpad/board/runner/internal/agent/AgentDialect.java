package dev.agentlaunchpad.board.runner.internal.agent;

import dev.agentlaunchpad.board.runner.internal.process.Child;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** How one kind of agent is started, told its task and understood. */
public interface AgentDialect {
  /**
   * One run, ready to start.
   *
   * @param launch the whole command line
   * @param in writes its stdin, on a thread of its own
   * @param out takes its stdout, with secrets masked, and is closed when the program has ended
   * @param err takes its stderr
   */
  record Conversation(Launch launch, Child.Input in, OutputStream out, OutputStream err) {
    public Conversation(Launch launch, Child.Input in, OutputStream out) {
      this(launch, in, out, OutputStream.nullOutputStream());
    }
  }

  /** What the agent may run, as the end of a sentence. */
  String mayRun();

  /** What the operator should know at the start, in whole sentences. */
  default String advice() {
    return "";
  }

  /** The provider's HTTP status that this exit status stands for; 0 for none. */
  default long httpStatus(int exitStatus) {
    return 0;
  }

  /**
   * Prepares a run, which notes what it hears in the transcript.
   *
   * @param launch the program with no arguments of ours
   * @param exchange the folder of the prompt and the result
   */
  Conversation open(Launch launch, String prompt, Path exchange, Transcript said)
      throws IOException;
}
