package dev.agentlaunchpad.board.runner.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TailTest {
  @Test
  void outputThatIsCutSaysSo() throws Exception {
    Tail tail = new Tail(3);
    tail.write("abc".getBytes(UTF_8));
    assertThat(tail.text()).isEqualTo("abc");

    tail.write('d');

    assertThat(tail.text()).isEqualTo("…bcd");
  }
}
