package dev.agentlaunchpad.board.impl.internal.model;

import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The gates that a task has beside a review that its definition asks for.
 *
 * @param agreed those that the attempt under way is held to, such as the board's at its claim
 * @param added those that workers have added, which stay until a planner clears them
 * @param target where the work is to land
 * @param pullRequest the address of its latest pull request
 * @param head the last commit of that one's branch that the work takes account of
 */
public record GateTerms(
    Set<Gate> agreed,
    Set<Gate> added,
    @Nullable String target,
    @Nullable String pullRequest,
    @Nullable String head) {
  public static final GateTerms NONE = new GateTerms(Set.of(), Set.of(), null, null, null);

  public GateTerms agreeingTo(Collection<Gate> gates) {
    return agreed.containsAll(gates)
        ? this
        : new GateTerms(union(agreed, gates), added, target, pullRequest, head);
  }

  public GateTerms adding(Collection<Gate> gates, @Nullable String target) {
    return new GateTerms(
        agreed, union(added, gates), target != null ? target : this.target, pullRequest, head);
  }

  public GateTerms withPullRequest(@Nullable String url, @Nullable String head) {
    return new GateTerms(agreed, added, target, url, head);
  }

  /** What outlasts an attempt. */
  public GateTerms lasting() {
    return agreed.isEmpty() ? this : new GateTerms(Set.of(), added, target, pullRequest, head);
  }

  /** What children and follow-ups get. */
  public GateTerms inherited() {
    return lasting().withPullRequest(null, null);
  }

  public GateTerms cleared() {
    return new GateTerms(agreed, Set.of(), null, pullRequest, head);
  }

  /** A set that is in the order of the gates. */
  public static Set<Gate> union(Collection<Gate> some, Collection<Gate> others) {
    Set<Gate> all = EnumSet.noneOf(Gate.class);
    all.addAll(some);
    all.addAll(others);
    return all;
  }

  static GateTerms fromFields(Map<String, ?> json) {
    Fields fields = Fields.of(json).only("agreed", "added", "target", "pull_request", "head");
    return new GateTerms(
        fields.words("agreed", Gate.class),
        fields.words("added", Gate.class),
        fields.optionalText("target"),
        Checks.optionalLink("pull_request", fields.optionalString("pull_request")),
        fields.has("head") ? Checks.commitHash("head", fields.string("head")) : null);
  }

  /** Null if there are none. */
  public @Nullable Map<String, @Nullable Object> toFields() {
    // A record's own equals is linked at its first call, which costs each start some 20 ms.
    if (agreed.isEmpty()
        && added.isEmpty()
        && target == null
        && pullRequest == null
        && head == null) {
      return null;
    }
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("agreed", agreed.isEmpty() ? null : Wire.words(agreed));
    json.put("added", added.isEmpty() ? null : Wire.words(added));
    json.put("target", target);
    if (pullRequest != null || head != null) {
      json.put("pull_request", pullRequest);
      json.put("head", head);
    }
    return json;
  }
}
