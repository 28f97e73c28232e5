package dev.agentlaunchpad.board.impl.internal.tasksfile;

import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.json.JsonOrYaml;
import dev.agentlaunchpad.board.internal.Fields;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** A plan to add. Unlike a tasks file, it may leave ids out, and may have no unknown key. */
public final class NewPlan {
  private NewPlan() {}

  public static List<TaskSpec> read(InputStream in, String name) throws IOException {
    Object json = JsonOrYaml.parse(in, name, JsonOrYaml::tree);
    Object tasks =
        json instanceof Map<?, ?> plan && plan.containsKey("tasks") ? plan.get("tasks") : json;
    return Fields.of(Collections.singletonMap("tasks", tasks))
        .objects("tasks", TaskSpec::fromFields);
  }
}
