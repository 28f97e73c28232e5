package dev.agentlaunchpad.board.mcp.internal.protocol;

import static dev.agentlaunchpad.board.internal.Json.object;
import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.mcp.internal.catalogue.PromptDefinition;
import dev.agentlaunchpad.board.mcp.internal.catalogue.ResourceDefinition;
import dev.agentlaunchpad.board.mcp.internal.catalogue.Toolbox;
import dev.agentlaunchpad.board.operations.Invocation;
import dev.agentlaunchpad.board.operations.Operation;
import dev.agentlaunchpad.board.operations.ToolReply;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import io.modelcontextprotocol.spec.McpSchema.Implementation;
import io.modelcontextprotocol.spec.McpSchema.InitializeResult;
import io.modelcontextprotocol.spec.McpSchema.ServerCapabilities;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** The results of MCP's methods, in plain maps and for any transport. A refusal is an McpError. */
public final class Methods {
  /** The revisions that open with a handshake, the newest first. */
  public static final List<String> HANDSHAKE_VERSIONS =
      List.of(
          ProtocolVersions.MCP_2025_11_25,
          ProtocolVersions.MCP_2025_06_18,
          ProtocolVersions.MCP_2025_03_26,
          ProtocolVersions.MCP_2024_11_05);

  static final Implementation SERVER =
      Implementation.builder("taskboard", Toolbox.version()).build();

  private final Toolbox toolbox;

  @Inject
  public Methods(Toolbox toolbox) {
    this.toolbox = toolbox;
  }

  /** Answers any request but a tool call, in a revision that has a handshake. */
  public Map<String, Object> answer(String method, Map<?, ?> params) {
    return switch (method) {
      case McpSchema.METHOD_INITIALIZE ->
          Handshake.write(initialize(requiredString(params, "protocolVersion")));
      case McpSchema.METHOD_PING -> object();
      default -> read(method, params);
    };
  }

  /** Answers any request but a tool call, in the {@link ModernRevision}. */
  public Map<String, Object> answerModern(String method, Map<?, ?> params) {
    try {
      return ModernRevision.uncached(
          method.equals("server/discover") ? discover() : read(method, params));
    } catch (McpError e) {
      throw e.getJsonRpcError().code() == ErrorCodes.RESOURCE_NOT_FOUND
          ? McpError.builder(ErrorCodes.INVALID_PARAMS)
              .message(e.getJsonRpcError().message())
              .data(e.getJsonRpcError().data())
              .build()
          : e;
    }
  }

  /** The call that these parameters of {@code tools/call} ask for. */
  public Invocation prepare(Map<?, ?> params) {
    if (!(params.get("name") instanceof String name)) {
      throw invalid("params.name must be the name of a tool.");
    }
    try {
      return toolbox.prepare(name, params.get("arguments"));
    } catch (BoardException e) {
      throw invalid(requireNonNull(e.getMessage()));
    }
  }

  public static Map<String, Object> toolResult(ToolReply reply, boolean isModern) {
    List<Object> content = List.of(object("type", "text", "text", reply.text()));
    Map<String, Object> result = object("content", content, "isError", reply.refusal() != null);
    return isModern ? ModernRevision.complete(result) : result;
  }

  static McpError invalid(String message) {
    return McpError.builder(ErrorCodes.INVALID_PARAMS).message(message).build();
  }

  static String requiredString(Map<?, ?> params, String key) {
    if (params.get(key) instanceof String text && !text.isBlank()) {
      return text;
    }
    throw invalid("params." + key + " must be a string that is not empty.");
  }

  public InitializeResult initialize(String asked) {
    String version = HANDSHAKE_VERSIONS.contains(asked) ? asked : HANDSHAKE_VERSIONS.get(0);
    return InitializeResult.builder(version, capabilities(), SERVER)
        .instructions(toolbox.instructions())
        .build();
  }

  private ServerCapabilities capabilities() {
    ServerCapabilities.Builder offered =
        ServerCapabilities.builder().tools(null).resources(null, null);
    return (toolbox.prompts().isEmpty() ? offered : offered.prompts(null)).build();
  }

  private Map<String, Object> discover() {
    Map<String, Object> json = object("supportedVersions", List.of(ModernRevision.VERSION));
    return Json.with(
        json,
        "capabilities",
        Handshake.write(capabilities()),
        "instructions",
        toolbox.instructions());
  }

  private Map<String, Object> read(String method, Map<?, ?> params) {
    return switch (method) {
      case McpSchema.METHOD_TOOLS_LIST ->
          object("tools", toolbox.tools().values().stream().map(Operation::listing).toList());
      case McpSchema.METHOD_RESOURCES_LIST -> object("resources", listResources(false));
      case McpSchema.METHOD_RESOURCES_TEMPLATES_LIST ->
          object("resourceTemplates", listResources(true));
      case McpSchema.METHOD_RESOURCES_READ -> readResource(requiredString(params, "uri"));
      case McpSchema.METHOD_PROMPT_LIST ->
          object("prompts", toolbox.prompts().stream().map(PromptDefinition::listing).toList());
      case McpSchema.METHOD_PROMPT_GET ->
          prompt(requiredString(params, "name"), params.get("arguments"));
      default ->
          throw McpError.builder(ErrorCodes.METHOD_NOT_FOUND)
              .message("Method not found: " + Wire.clip(method, 60))
              .build();
    };
  }

  private Map<String, Object> prompt(String name, @Nullable Object arguments) {
    for (PromptDefinition prompt : toolbox.prompts()) {
      if (prompt.name().equals(name)) {
        Object content = object("type", "text", "text", prompt.message(arguments));
        return object(
            "description",
            prompt.description(),
            "messages",
            List.of(object("role", "user", "content", content)));
      }
    }
    throw invalid(
        "No prompt \"" + Wire.clip(name, 60) + "\" is offered with these tools; see prompts/list.");
  }

  private List<Object> listResources(boolean templates) {
    return ResourceDefinition.ALL.stream()
        .filter(resource -> resource.isTemplate() == templates)
        .map(ResourceDefinition::listing)
        .toList();
  }

  private Map<String, Object> readResource(String uri) {
    String text = contentOf(uri);
    return object(
        "contents",
        List.of(object("uri", uri, "mimeType", ResourceDefinition.MIME_TYPE, "text", text)));
  }

  /** The content of a resource. Resources have no envelope, so a failure is a protocol error. */
  public String contentOf(String uri) {
    Optional<String> content;
    try {
      content = toolbox.read(uri);
    } catch (RuntimeException e) {
      BoardException failure = ToolReply.explain(e);
      boolean isCallers = failure.code() == ErrorCode.INVALID_INPUT;
      throw McpError.builder(isCallers ? ErrorCodes.INVALID_PARAMS : ErrorCodes.INTERNAL_ERROR)
          .message(requireNonNull(failure.getMessage()))
          .build();
    }
    return content.orElseThrow(() -> McpError.RESOURCE_NOT_FOUND.apply(uri));
  }
}
