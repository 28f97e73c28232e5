package dev.agentlaunchpad.board.impl.internal.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.squareup.moshi.JsonWriter;
import dev.agentlaunchpad.board.internal.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import okio.Buffer;
import org.junit.jupiter.api.Test;

class JsonTest {
  @Test
  void everyKindOfValueIsWrittenAsMoshiWritesIt() throws IOException {
    Object tree =
        Arrays.asList(
            IntStream.rangeClosed(0, Character.MAX_VALUE).mapToObj(c -> "a" + (char) c).toList(),
            Map.of("a \"key\"", Map.of(), "empty", List.of(), "text", ""),
            Collections.singletonMap("absent", null),
            List.of(1, Long.MIN_VALUE, 0.5, new BigDecimal("1.10"), true, "🍞"),
            null);
    Buffer expected = new Buffer();
    JsonWriter.of(expected).jsonValue(tree);

    assertThat(Json.compact(tree)).isEqualTo(expected.readUtf8());
  }
}
