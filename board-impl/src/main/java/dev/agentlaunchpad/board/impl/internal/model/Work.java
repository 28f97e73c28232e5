package dev.agentlaunchpad.board.impl.internal.model;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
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
    @Override boolean isAlreadyDone,
    @Override List<Submission.Pass> receipt,
    @Override @Nullable String landedCommit)
    implements Submission {

  private static final List<String> KEYS =
      List.of(
          "agent_id",
          "submitted_at",
          "commit_hash",
          "summary",
          "evidence",
          "artifacts",
          "recovered_by",
          "approved_by",
          "already_done",
          "receipt",
          "landed_commit");

  /** A file as it was when handed in. */
  public record FileReference(@Override String path, @Override long size, @Override String sha256)
      implements Submission.Artifact {}

  /** One line of the receipt. */
  public record Passed(
      @Override Gate gate,
      @Override String agentId,
      @Override Instant time,
      @Override @Nullable String note)
      implements Submission.Pass {}

  /** Work that passed through no agent's hands here. */
  public static Work without(String submitter, Instant now, @Nullable String summary) {
    return new Work(
        submitter, now, null, summary, List.of(), List.of(), null, false, List.of(), null);
  }

  @Override
  public @Nullable String approvedBy() {
    return receipt.stream()
        .filter(pass -> pass.gate() == Gate.REVIEW)
        .map(Submission.Pass::agentId)
        .findFirst()
        .orElse(null);
  }

  /** Those of these gates that are still ahead. Without a commit, that can only be a review. */
  public Set<Gate> yetToPass(Set<Gate> gates) {
    Set<Gate> ahead = GateTerms.union(gates, Set.of());
    receipt.forEach(pass -> ahead.remove(pass.gate()));
    if (commitHash == null) {
      ahead.retainAll(Set.of(Gate.REVIEW));
    }
    return ahead;
  }

  public Work passing(Submission.Pass pass, @Nullable String landedAs) {
    List<Submission.Pass> longer = Stream.concat(receipt.stream(), Stream.of(pass)).toList();
    return with(summary, evidence, artifacts, longer, landedAs != null ? landedAs : landedCommit);
  }

  /** The work with its texts cut or left out. Never to be stored. */
  public Work abridged(
      @Nullable String summary, List<Evidence> evidence, UnaryOperator<@Nullable String> notes) {
    List<Submission.Pass> passes =
        receipt.stream()
            .<Submission.Pass>map(
                pass ->
                    new Passed(pass.gate(), pass.agentId(), pass.time(), notes.apply(pass.note())))
            .toList();
    return with(summary, evidence, List.of(), passes, landedCommit);
  }

  private Work with(
      @Nullable String summary,
      List<Evidence> evidence,
      List<Submission.Artifact> artifacts,
      List<Submission.Pass> receipt,
      @Nullable String landedCommit) {
    return new Work(
        agentId,
        submittedAt,
        commitHash,
        summary,
        evidence,
        artifacts,
        recoveredBy,
        isAlreadyDone,
        receipt,
        landedCommit);
  }

  int weight() {
    int weight = requireNonNullElse(summary, "").length();
    for (Evidence entry : evidence) {
      weight += entry.value().length();
    }
    for (Submission.Pass pass : receipt) {
      weight += requireNonNullElse(pass.note(), "").length();
    }
    return weight;
  }

  Work outline() {
    return abridged(null, List.of(), note -> null);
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
    json.put("approved_by", approvedBy());
    json.put("already_done", isAlreadyDone ? true : null);
    json.put(
        "receipt",
        receipt.isEmpty() || receipt.equals(approvalOnly(approvedBy(), submittedAt))
            ? null
            : receipt.stream().map(Work::writePass).toList());
    json.put("landed_commit", landedCommit);
  }

  /** Reads work from an object that may have these other keys too. */
  static Work read(Fields fields, String... otherKeys) {
    fields.only(Stream.concat(Stream.of(otherKeys), KEYS.stream()).toArray(String[]::new));
    return new Work(
        fields.id("agent_id"),
        fields.time("submitted_at"),
        commit(fields, "commit_hash"),
        fields.optionalText("summary"),
        fields.objects("evidence", Evidence::fromFields),
        fields.objects("artifacts", Work::readArtifact),
        fields.optionalId("recovered_by"),
        fields.flag("already_done"),
        readReceipt(fields),
        commit(fields, "landed_commit"));
  }

  private static @Nullable String commit(Fields fields, String key) {
    return fields.has(key) ? Checks.commitHash(key, fields.string(key)) : null;
  }

  private static List<Submission.Pass> readReceipt(Fields fields) {
    return fields.has("receipt")
        ? fields.objects("receipt", Work::readPass)
        : approvalOnly(fields.optionalId("approved_by"), fields.time("submitted_at"));
  }

  /**
   * Format 1 knew only who approved, so the time of the hand-in stands in for that of the approval.
   */
  private static List<Submission.Pass> approvalOnly(
      @Nullable String reviewer, Instant submittedAt) {
    return reviewer == null
        ? List.of()
        : List.of(new Passed(Gate.REVIEW, reviewer, submittedAt, null));
  }

  private static Submission.Pass readPass(Map<String, ?> json) {
    Fields fields = Fields.of(json).only("gate", "by", "at", "note");
    return new Passed(
        fields.word("gate", Gate.class),
        fields.id("by"),
        fields.time("at"),
        fields.optionalText("note"));
  }

  private static Map<String, @Nullable Object> writePass(Submission.Pass pass) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("gate", Wire.word(pass.gate()));
    json.put("by", pass.agentId());
    json.put("at", Wire.time(pass.time()));
    json.put("note", pass.note());
    return json;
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
