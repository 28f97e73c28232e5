package dev.agentlaunchpad.board.impl.internal.model;

import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What was handed in.
 *
 * @param recoveredBy the planner who handed it in for the agent, and so cannot approve it either
 */
public record Work(
    @Override String agentId,
    @Override Instant submittedAt,
    @Override @Nullable String commitHash,
    @Override @Nullable String summary,
    @Override List<Evidence> evidence,
    @Override List<Submission.Artifact> artifacts,
    @Nullable String recoveredBy,
    @Override @Nullable String approvedBy)
    implements Submission {

  /** A file as it was when handed in. */
  public record FileReference(@Override String path, @Override long size, @Override String sha256)
      implements Submission.Artifact {}

  public Work approved(String reviewer) {
    return new Work(
        agentId, submittedAt, commitHash, summary, evidence, artifacts, recoveredBy, reviewer);
  }

  Work outline() {
    return new Work(
        agentId, submittedAt, commitHash, null, List.of(), List.of(), recoveredBy, approvedBy);
  }

  void addTo(Map<String, @Nullable Object> json) {
    json.put("agent_id", agentId);
    json.put("submitted_at", Wire.time(submittedAt));
    json.put("commit_hash", commitHash);
    json.put("summary", summary);
    if (!evidence.isEmpty()) {
      json.put("evidence", evidence.stream().map(Evidence::toFields).toList());
    }
    if (!artifacts.isEmpty()) {
      json.put("artifacts", artifacts.stream().map(Work::writeArtifact).toList());
    }
    json.put("recovered_by", recoveredBy);
    json.put("approved_by", approvedBy);
  }

  static Work read(Fields fields) {
    fields.only(
        "status",
        "agent_id",
        "submitted_at",
        "commit_hash",
        "summary",
        "evidence",
        "artifacts",
        "recovered_by",
        "approved_by");
    return new Work(
        fields.id("agent_id"),
        fields.time("submitted_at"),
        fields.has("commit_hash")
            ? Checks.commitHash("commit_hash", fields.string("commit_hash"))
            : null,
        fields.optionalText("summary"),
        fields.has("evidence") ? fields.objects("evidence", Evidence::fromFields) : List.of(),
        fields.has("artifacts") ? fields.objects("artifacts", Work::readArtifact) : List.of(),
        fields.optionalId("recovered_by"),
        fields.optionalId("approved_by"));
  }

  private static Map<String, Object> writeArtifact(Submission.Artifact artifact) {
    return new TreeMap<>(
        Map.of("path", artifact.path(), "size", artifact.size(), "sha256", artifact.sha256()));
  }

  private static Submission.Artifact readArtifact(Map<String, ?> json) {
    Fields fields = Fields.of(json).only("path", "size", "sha256");
    return new FileReference(
        Checks.text("path", fields.string("path")),
        fields.integer("size", 0, Long.MAX_VALUE),
        Checks.sha256("sha256", fields.string("sha256")));
  }
}
