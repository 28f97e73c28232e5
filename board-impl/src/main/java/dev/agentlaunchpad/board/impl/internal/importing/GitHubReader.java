package dev.agentlaunchpad.board.impl.internal.importing;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.TaskField;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads the output of {@code gh issue list --json}, with whichever fields were asked for. */
final class GitHubReader {
  private static final String ADVICE =
      "Ask gh for `--json number,title,body,url,state,stateReason,labels`.";

  private GitHubReader() {}

  /** Records with ids of their own, and not GitHub's, are a tasks file. */
  static boolean recognizes(List<?> records, Set<String> keys) {
    Object id = !records.isEmpty() && records.get(0) instanceof Map<?, ?> it ? it.get("id") : null;
    boolean isNamed = keys.contains("title") && (keys.contains("url") || keys.contains("body"));
    return (isNamed || keys.contains("number"))
        && ForeignTask.hasNoOwnField(keys)
        && (keys.contains("html_url") || ForeignTask.textOf(id).matches("|I_.{12,}|MDU6.+"));
  }

  static void read(ImportDraft draft, List<?> records, Set<String> keys) {
    if (!keys.contains("title") && !keys.contains("body")) {
      throw Checks.invalid("its issues have no title. " + ADVICE);
    }
    if (!keys.contains("url") && !keys.contains("repository")) {
      draft.planName = "issues";
      draft.hints.add("Without `url`, these count as issues of this repository when they land.");
    }
    if (!keys.contains("body")) {
      draft.hints.add("Without `body`, an agent gets only the title. " + ADVICE);
    }
    for (int i = 0; i < records.size(); i++) {
      ForeignTask issue = new ForeignTask(draft, Loose.object("entry " + (i + 1), records.get(i)));
      Checks.at("entry " + (i + 1), () -> readIssue(draft, issue));
    }
    draft.keepParentsOfFinishedWorkOpen();
  }

  /** Returns whether it became a task. */
  private static boolean readIssue(ImportDraft draft, ForeignTask issue) {
    String reference = referenceOf(issue);
    String id = idOf(reference);
    if (reference.matches(".*/pulls?/[0-9]+") || draft.tasks.containsKey(id)) {
      draft.omissions.add("Pull requests, and issues that are listed twice", reference);
      return false;
    }
    if (!id.matches("(.+:)?[0-9]+")) {
      throw Checks.invalid("it has neither an issue's number nor its url. " + ADVICE);
    }
    // A link has a URL even if its list has none, and then names an issue of the list by number.
    Function<ForeignTask, String> target =
        link -> id.contains(":") ? idOf(referenceOf(link)) : link.text("number");
    List<String> blockers =
        issue.part(issue.get("blockedBy"), "nodes").list("nodes").stream()
            .map(link -> issue.part(link, "number"))
            .filter(link -> !link.text("state").equalsIgnoreCase("closed"))
            .map(target)
            .toList();
    List<String> labels =
        issue.list("labels").stream().map(it -> issue.part(it, "name").text("name")).toList();
    issue
        .named(id, issue.text("title"))
        .describe(issue.text("body"))
        .dependingOn(blockers)
        .set(TaskField.PARENT, target.apply(issue.part(issue.get("parent"), "number")))
        .set(TaskField.CLOSES, reference)
        .set(TaskField.KIND, issue.part(issue.get("issueType"), "name").get("name"))
        .set(TaskField.LABELS, labels)
        .ignore("id", "url", "state", "closed", "closedAt");
    String reason = issue.text("stateReason");
    String state = issue.text("state", "closed", "stateReason", "closedAt");
    if (state.matches("(?i)not_planned|duplicate|completed|closed|true|[0-9]{4}-.+")) {
      Status end =
          reason.matches("(?i)not_planned|duplicate") ? Status.CANCELLED : Status.SUBMITTED;
      issue.status(end, draft.format.marked(reason.isEmpty() ? "closed" : reason));
    }
    issue.add(issue.comments());
    return true;
  }

  /** The issue as {@code closes} names it. {@code gh search issues} may give a repository. */
  private static String referenceOf(ForeignTask issue) {
    String repository = issue.part(issue.get("repository"), "nameWithOwner").text("nameWithOwner");
    String number = (repository.isEmpty() ? "" : repository + "#") + issue.text("number");
    String url = issue.text("html_url", "url");
    return url.isEmpty() ? number : url;
  }

  /** As in {@code owner/repo:7}, or {@code 7} if the repository is not known. */
  private static String idOf(String reference) {
    return reference.replaceFirst("^(?:.*/)?([\\w.-]+/[\\w.-]+)(?:/issues/|#)([0-9]+)$", "$1:$2");
  }

  /** An issue's id on the board is its number, unless another task has that. */
  static UnaryOperator<String> idsOn(Ledger ledger, ImportDraft draft) {
    Map<String, String> owners = new HashMap<>();
    return id -> {
      String number = id.substring(id.lastIndexOf(':') + 1);
      TaskRecord there = ledger.stored(number);
      ImportedTask issue = draft.tasks.get(id);
      boolean fits =
          ledger.stored(id) == null
              && (there == null ? issue != null : isSame(id, issue, there.spec()));
      return fits && owners.computeIfAbsent(number, unused -> id).equals(id) ? number : id;
    };
  }

  /** An earlier list may have lacked URLs, and then only the title tells. */
  private static boolean isSame(String id, @Nullable ImportedTask issue, TaskSpec there) {
    String earlier = idOf(String.valueOf(there.closes()));
    return earlier.equalsIgnoreCase(id)
        || (!earlier.contains(":") && issue != null && issue.spec().title().equals(there.title()));
  }
}
