package dev.agentlaunchpad.board.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.Boards;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A board in memory with a clock that tests move, and ways to call its tools. */
abstract class BoardFixture {
  static final String HASH = "0123456789abcdef0123456789abcdef01234567";

  Board board;
  Catalogue catalogue;
  private volatile Instant now = Instant.parse("2026-03-01T09:00:00Z");

  private final class TestClock extends Clock {
    @Override
    public Instant instant() {
      return now;
    }

    @Override
    public ZoneId getZone() {
      return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
      return this;
    }
  }

  @BeforeEach
  void openBoard() {
    board = Boards.builder().inMemory().clock(new TestClock()).open();
    offer("all");
  }

  @AfterEach
  void closeBoard() {
    board.close();
  }

  void offer(String tools) {
    catalogue = Catalogue.of(board, ToolSelection.parse(tools));
  }

  synchronized void pass(Duration time) {
    now = now.plus(time);
  }

  void add(String... tasks) {
    board
        .planner()
        .addTasks(
            Stream.of(tasks).map(task -> TaskSpec.fromFields(Tree.json(task).map())).toList());
  }

  /** Adds {@code parser}, {@code docs} which depends on it, and {@code lexer}. */
  void addPlan() {
    add(
        "{'id':'parser','title':'Write the parser','priority':1,'reward_shares':80}",
        "{'id':'docs','title':'Document it','priority':2,'depends_on':['parser']}",
        "{'id':'lexer','title':'Write the lexer'}");
  }

  Reply reply(String tool, String arguments) {
    return catalogue.call(tool, Tree.json(arguments.replace("HASH", HASH)).map()).join();
  }

  Tree ok(String tool, String arguments) {
    Reply reply = reply(tool, arguments);
    assertThat(reply.isError()).as(reply.text()).isFalse();
    return Tree.parse(reply.text());
  }

  /** Expects the envelope with this code, and returns its message. */
  String refused(ErrorCode code, String tool, String arguments) {
    Reply reply = reply(tool, arguments);
    assertThat(reply.isError()).as(reply.text()).isTrue();
    Tree envelope = Tree.parse(reply.text());
    assertThat(envelope.map()).containsOnlyKeys("error");
    assertThat(envelope.at("error").map()).containsOnlyKeys("code", "message");
    assertThat(envelope.get("error.code")).as(reply.text()).isEqualTo(code.name());
    return envelope.text("error.message");
  }

  /** The board, with a hook that runs before each call of one method. */
  Board intercepting(String methodName, Consumer<Object[]> hook) {
    return (Board)
        Proxy.newProxyInstance(
            Board.class.getClassLoader(),
            new Class<?>[] {Board.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals(methodName)) {
                hook.accept(arguments);
              }
              try {
                return method.invoke(board, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }
}
