package dev.agentlaunchpad.board.impl.internal.json;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.squareup.moshi.JsonAdapter;
import com.squareup.moshi.JsonReader;
import com.squareup.moshi.JsonWriter;
import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.YamlTree;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Gives one parser a document in either notation, chosen by the file's name. */
public final class JsonOrYaml {
  private JsonOrYaml() {}

  public static <T> T parse(InputStream in, String fileName, JsonFiles.Parser<T> parser)
      throws IOException {
    if (!Checks.isYaml(fileName)) {
      return JsonFiles.parse(in, Limits.FILE_BYTES, parser);
    }
    String text = TextInput.read(in);
    if (text.isBlank()) {
      throw Checks.invalid("it is empty.");
    }
    return parse(requireNonNullElse(yaml(text), ""), parser);
  }

  /** Runs a parser over maps, lists and plain values. */
  public static <T> T parse(Object tree, JsonFiles.Parser<T> parser) {
    JsonAdapter<T> adapter =
        new JsonAdapter<>() {
          @Override
          public T fromJson(JsonReader reader) throws IOException {
            return parser.parse(reader);
          }

          @Override
          public void toJson(JsonWriter writer, @Nullable T value) {
            throw new UnsupportedOperationException();
          }
        };
    return requireNonNull(adapter.fromJsonValue(tree));
  }

  /** Reads YAML as maps, lists and strings. The library loads here and nowhere else. */
  public static @Nullable Object yaml(String text) {
    TextInput.requireLibrary(
        "YAML", "org.snakeyaml.engine.v2.api.LoadSettings", "org.snakeyaml:snakeyaml-engine");
    return YamlTree.read(text);
  }

  /** A document's top value, with an empty string for null. */
  public static Object tree(JsonReader reader) throws IOException {
    return requireNonNullElse(JsonTree.read(reader), "");
  }
}
