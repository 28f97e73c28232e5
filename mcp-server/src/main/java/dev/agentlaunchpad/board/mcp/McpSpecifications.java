package dev.agentlaunchpad.board.mcp;

import dev.agentlaunchpad.board.mcp.internal.catalogue.PromptDefinition;
import dev.agentlaunchpad.board.mcp.internal.catalogue.ResourceDefinition;
import dev.agentlaunchpad.board.mcp.internal.protocol.Methods;
import dev.agentlaunchpad.board.operations.ToolReply;
import io.modelcontextprotocol.server.McpServerFeatures.AsyncPromptSpecification;
import io.modelcontextprotocol.server.McpServerFeatures.AsyncResourceSpecification;
import io.modelcontextprotocol.server.McpServerFeatures.AsyncResourceTemplateSpecification;
import io.modelcontextprotocol.server.McpServerFeatures.AsyncToolSpecification;
import io.modelcontextprotocol.server.McpServerFeatures.SyncPromptSpecification;
import io.modelcontextprotocol.server.McpServerFeatures.SyncResourceSpecification;
import io.modelcontextprotocol.server.McpServerFeatures.SyncResourceTemplateSpecification;
import io.modelcontextprotocol.server.McpServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.GetPromptRequest;
import io.modelcontextprotocol.spec.McpSchema.GetPromptResult;
import io.modelcontextprotocol.spec.McpSchema.Prompt;
import io.modelcontextprotocol.spec.McpSchema.PromptArgument;
import io.modelcontextprotocol.spec.McpSchema.PromptMessage;
import io.modelcontextprotocol.spec.McpSchema.ReadResourceRequest;
import io.modelcontextprotocol.spec.McpSchema.ReadResourceResult;
import io.modelcontextprotocol.spec.McpSchema.Resource;
import io.modelcontextprotocol.spec.McpSchema.ResourceTemplate;
import io.modelcontextprotocol.spec.McpSchema.Role;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import io.modelcontextprotocol.spec.McpSchema.TextResourceContents;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import io.modelcontextprotocol.spec.McpSchema.ToolAnnotations;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * A {@link Catalogue} in the form that a host's own MCP SDK server registers.
 *
 * <pre>{@code
 * Catalogue catalogue = Catalogue.of(board, ToolSelection.parse("worker"));
 * McpSpecifications taskboard = McpSpecifications.of(catalogue);
 * McpServer.sync(transport)
 *     .validateToolInputs(false)
 *     .instructions(catalogue.instructions())
 *     .tools(taskboard.syncTools())
 *     .resources(taskboard.syncResources())
 *     .resourceTemplates(taskboard.syncResourceTemplates())
 *     .prompts(taskboard.syncPrompts())
 *     .build();
 * }</pre>
 *
 * <p>Turn the SDK's input validation off, as above. The tools check their own input; the SDK would
 * refuse loose arguments, and answer in plain text in place of the error envelope.
 */
public final class McpSpecifications {
  private final Catalogue catalogue;

  private McpSpecifications(Catalogue catalogue) {
    this.catalogue = catalogue;
  }

  /** The specifications of this catalogue. */
  public static McpSpecifications of(Catalogue catalogue) {
    return new McpSpecifications(catalogue);
  }

  /** The tools for a synchronous server. A call that waits for work holds its thread. */
  public List<SyncToolSpecification> syncTools() {
    return catalogue.tools().stream()
        .map(tool -> new SyncToolSpecification(describe(tool), (peer, call) -> await(tool, call)))
        .toList();
  }

  /** The tools for an asynchronous server. A call that waits for work holds no thread. */
  public List<AsyncToolSpecification> asyncTools() {
    return catalogue.tools().stream()
        .map(tool -> new AsyncToolSpecification(describe(tool), (peer, call) -> defer(tool, call)))
        .toList();
  }

  /** The resources for a synchronous server. */
  public List<SyncResourceSpecification> syncResources() {
    return resources().map(it -> new SyncResourceSpecification(it, (peer, r) -> read(r))).toList();
  }

  /** The resources for an asynchronous server. */
  public List<AsyncResourceSpecification> asyncResources() {
    return resources()
        .map(it -> new AsyncResourceSpecification(it, (peer, r) -> deferRead(r)))
        .toList();
  }

  /** The resource templates for a synchronous server. */
  public List<SyncResourceTemplateSpecification> syncResourceTemplates() {
    return templates()
        .map(it -> new SyncResourceTemplateSpecification(it, (peer, r) -> read(r)))
        .toList();
  }

  /** The resource templates for an asynchronous server. */
  public List<AsyncResourceTemplateSpecification> asyncResourceTemplates() {
    return templates()
        .map(it -> new AsyncResourceTemplateSpecification(it, (peer, r) -> deferRead(r)))
        .toList();
  }

  /** The prompts that go with these tools, for a synchronous server. */
  public List<SyncPromptSpecification> syncPrompts() {
    return catalogue.toolbox().prompts().stream()
        .map(it -> new SyncPromptSpecification(describe(it), (peer, r) -> fill(it, r)))
        .toList();
  }

  /** The prompts that go with these tools, for an asynchronous server. */
  public List<AsyncPromptSpecification> asyncPrompts() {
    return catalogue.toolbox().prompts().stream()
        .map(it -> new AsyncPromptSpecification(describe(it), (peer, r) -> Mono.just(fill(it, r))))
        .toList();
  }

  private static Prompt describe(PromptDefinition prompt) {
    List<PromptArgument> arguments =
        Stream.ofNullable(prompt.argument())
            .map(name -> PromptArgument.builder(name).required(false).build())
            .toList();
    return Prompt.builder(prompt.name())
        .description(prompt.description())
        .arguments(arguments)
        .build();
  }

  private static GetPromptResult fill(PromptDefinition prompt, GetPromptRequest request) {
    TextContent text = TextContent.builder(prompt.message(request.arguments())).build();
    return GetPromptResult.builder(List.of(new PromptMessage(Role.USER, text)))
        .description(prompt.description())
        .build();
  }

  private static Tool describe(BoardTool tool) {
    return Tool.builder(tool.name(), tool.inputSchema())
        .description(tool.description())
        .annotations(
            ToolAnnotations.builder()
                .readOnlyHint(tool.isReadOnly())
                .destructiveHint(tool.isDestructive())
                .idempotentHint(tool.isIdempotent())
                .openWorldHint(false)
                .build())
        .build();
  }

  private CallToolResult await(BoardTool tool, CallToolRequest request) {
    CompletableFuture<Reply> reply = catalogue.call(tool.name(), request.arguments());
    try {
      return result(reply.get());
    } catch (InterruptedException e) {
      reply.cancel(false);
      Thread.currentThread().interrupt();
      return result(reply.join());
    } catch (ExecutionException e) {
      return result(new Reply(ToolReply.failure(e)));
    }
  }

  private Mono<CallToolResult> defer(BoardTool tool, CallToolRequest request) {
    return Mono.fromFuture(() -> catalogue.call(tool.name(), request.arguments()))
        .subscribeOn(Schedulers.boundedElastic())
        .map(McpSpecifications::result);
  }

  private static CallToolResult result(Reply reply) {
    return CallToolResult.builder().addTextContent(reply.text()).isError(reply.isError()).build();
  }

  private Stream<Resource> resources() {
    return catalogue.resources().stream()
        .filter(resource -> !resource.isTemplate())
        .map(
            resource ->
                Resource.builder(resource.uri(), resource.name())
                    .description(resource.description())
                    .mimeType(resource.mimeType())
                    .build());
  }

  private Stream<ResourceTemplate> templates() {
    return catalogue.resources().stream()
        .filter(BoardResource::isTemplate)
        .map(
            resource ->
                ResourceTemplate.builder(resource.uri(), resource.name())
                    .description(resource.description())
                    .mimeType(resource.mimeType())
                    .build());
  }

  private ReadResourceResult read(ReadResourceRequest request) {
    String text = new Methods(catalogue.toolbox()).contentOf(request.uri());
    return ReadResourceResult.builder(
            List.of(
                TextResourceContents.builder(request.uri(), text)
                    .mimeType(ResourceDefinition.MIME_TYPE)
                    .build()))
        .build();
  }

  private Mono<ReadResourceResult> deferRead(ReadResourceRequest request) {
    return Mono.fromCallable(() -> read(request)).subscribeOn(Schedulers.boundedElastic());
  }
}
