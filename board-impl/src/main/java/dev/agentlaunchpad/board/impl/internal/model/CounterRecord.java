package dev.agentlaunchpad.board.impl.internal.model;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One value of a {@link Counter}, or a change of it.
 *
 * @param subject whom it is kept for; empty if it is of the whole board
 */
public record CounterRecord(Counter counter, String subject, long count, long sum)
    implements Stored {
  static CounterRecord fromFields(Map<String, ?> json) {
    Fields fields = Fields.of(json).only("counter", "subject", "count", "sum");
    return new CounterRecord(
        fields.word("counter", Counter.class),
        requireNonNullElse(fields.optionalId("subject"), ""),
        fields.integer("count", 1, Long.MAX_VALUE),
        fields.integer("sum", Long.MIN_VALUE, Long.MAX_VALUE));
  }

  public CounterRecord plus(CounterRecord more) {
    return new CounterRecord(counter, subject, count + more.count, sum + more.sum);
  }

  public CounterRecord negated() {
    return new CounterRecord(counter, subject, -count, -sum);
  }

  @Override
  public Kind kind() {
    return Kind.COUNTER;
  }

  @Override
  public String key() {
    return counter.prefix() + Keys.escape(subject);
  }

  @Override
  public Map<String, @Nullable Object> toFields() {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("counter", Wire.word(counter));
    json.put("subject", subject.isEmpty() ? null : subject);
    json.put("count", count);
    json.put("sum", sum);
    return json;
  }
}
