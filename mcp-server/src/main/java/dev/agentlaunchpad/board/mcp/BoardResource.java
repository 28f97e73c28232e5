package dev.agentlaunchpad.board.mcp;

import dev.agentlaunchpad.board.mcp.internal.catalogue.ResourceDefinition;
import java.util.List;

/** One resource as a client sees it. {@link Catalogue#read} gives its content. */
public final class BoardResource {
  static final List<BoardResource> ALL =
      ResourceDefinition.ALL.stream().map(BoardResource::new).toList();

  private final ResourceDefinition definition;

  BoardResource(ResourceDefinition definition) {
    this.definition = definition;
  }

  /** Its URI, or its URI template. */
  public String uri() {
    return definition.uri();
  }

  /** Whether {@link #uri} is a template. */
  public boolean isTemplate() {
    return definition.isTemplate();
  }

  /** Its short name. */
  public String name() {
    return definition.name();
  }

  /** What it holds. */
  public String description() {
    return definition.description();
  }

  /** The media type of its content. */
  public String mimeType() {
    return ResourceDefinition.MIME_TYPE;
  }
}
