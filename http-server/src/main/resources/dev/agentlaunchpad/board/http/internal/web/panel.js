// All of one task: its definition, the work handed in, its neighbours and its history.

import { actionButtons } from "./actions.js";
import { href, param, taskHref } from "./address.js";
import { ago, countdown } from "./clock.js";
import { commentForm } from "./comments.js";
import { h } from "./dom.js";
import { timeline } from "./history.js";
import { agent, empty, icon, iconButton, stateBadge, stateIcon } from "./marks.js";
import { count, number, sentence } from "./words.js";

export function panel({ panel: detail, viewer, totals }) {
  if (!detail) return null;
  const { id, card, task } = detail;
  return h(
    "aside.panel",
    { "data-key": id, "data-task": id, tabindex: -1, "aria-label": `Task ${id}` },
    h(
      "header",
      {},
      card && stateBadge(card.state),
      h("bdi.id", {}, id),
      card &&
        h("a.around", { href: href({ view: "graph", around: id, task: "" }) }, "Show in graph"),
      iconButton("close", "Close the task", { "data-command": "close" }),
    ),
    task
      ? h("div.content", {}, content(detail, viewer, totals))
      : empty("No such task", h("p", {}, "It was deleted, or it has left the tasks file.")),
  );
}

function content(detail, viewer, totals) {
  const { card, task, needs, frees, history, is_old: isOld, next_cursor: older } = detail;
  return [
    h("h2", { dir: "auto" }, task.title),
    task.reason && h("p.callout.prose", { "data-state": card.state }, task.reason),
    card.obstacle && h("p.callout", { "data-state": "stranded" }, sentence(card.obstacle)),
    actionButtons(card, viewer),
    facts(task),
    section("Description", task.description && h("p.prose", { dir: "auto" }, task.description)),
    section("Handed in", task.submission && handedIn(task)),
    section("Criteria", task.criteria.length > 0 && criteria(task)),
    section("Depends on", neighbours(needs)),
    section("Needed by", isOld ? [neighbours(frees), onlyRecent(totals)] : neighbours(frees)),
    section("History", [
      viewer.can_comment && commentForm(task.id),
      history.length > 0 ? timeline(history) : h("p.faint", {}, "Nothing has happened to it yet."),
      h(
        "nav.pager",
        {},
        param("before") && h("a", { href: href({ before: "" }) }, "Newest"),
        older && h("a", { href: href({ before: older }) }, "Older"),
      ),
    ]),
  ];
}

function onlyRecent({ recent }) {
  return h("p.faint", {}, `Of finished tasks, only the latest ${number(recent)} are listed here.`);
}

function section(title, body) {
  return body && h("section", { "data-key": title }, h("h3", {}, title), body);
}

function facts(task) {
  const list = (values, draw) => values.length > 0 && values.map(draw);
  const code = (text) => text && h("code", {}, text);
  const filter = (name) => (value) => h("a.tag", { href: href({ [name]: value }) }, value);
  const cap = task.max_attempts ? ` of ${task.max_attempts}` : "";
  return table({
    "Held by": task.claimed_by && [
      agent(task.claimed_by),
      countdown(task.lease_expires_at),
      "left",
    ],
    "Next attempt": task.retry_at && ["in", countdown(task.retry_at)],
    "Reserved for": task.assignee && agent(task.assignee),
    Priority: `P${task.priority}`,
    Reward: count(task.reward_shares, "share"),
    Attempts: (task.attempts > 0 || cap) && `${task.attempts}${cap} used`,
    Review: task.review && "Required",
    Kind: task.kind && filter("kind")(task.kind),
    Labels: list(task.labels, filter("label")),
    Capabilities: list(task.capabilities, (name) => h("bdi.tag", {}, name)),
    Paths: list(task.paths, code),
    Repository: code(task.repository),
    Chain: code(task.chain_id),
    "Reply to": task.reply_to && h("a.id", { href: taskHref(task.reply_to) }, task.reply_to),
    Added: [
      ago(task.created_at),
      task.created_by && ["by", agent(task.created_by)],
      task.from_tasks_file && "from the tasks file",
    ],
  });
}

function table(rows) {
  const row = ([name, value]) =>
    value && h("div", { "data-key": name }, h("dt", {}, name), h("dd", {}, value));
  return h("dl.facts", {}, Object.entries(rows).map(row));
}

function handedIn({ submission, submitted_by: author, commit_hash: commit }) {
  const general = submission.evidence.filter((entry) => !entry.criterion);
  const file = ({ path, size, sha256 }) =>
    h("span", { title: `SHA-256 ${sha256}` }, h("code", {}, path), ` ${count(size, "byte")}`);
  return [
    submission.summary && h("p.prose", { dir: "auto" }, submission.summary),
    table({
      By: [agent(author), ago(submission.submitted_at)],
      "Approved by": submission.approved_by && agent(submission.approved_by),
      Commit: commit && h("code", {}, commit),
      Evidence: general.length > 0 && general.map(evidence),
      Artifacts: submission.artifacts.length > 0 && submission.artifacts.map(file),
    }),
  ];
}

function criteria(task) {
  const item = ({ id, text }) => {
    const proof = task.submission?.evidence.filter((entry) => entry.criterion === id) ?? [];
    const state = proof.length > 0 ? "submitted" : "waiting";
    return h(
      "li",
      { "data-state": state },
      icon(state),
      h("div", {}, h("p.prose", {}, text), proof.map(evidence)),
    );
  };
  return h("ul.criteria", {}, task.criteria.map(item));
}

function evidence({ type, value }) {
  return h(
    "p.evidence.prose",
    {},
    type === "verification" ? value : [`${type} `, h("code", {}, value)],
  );
}

function neighbours({ first, total }) {
  const item = ({ id, title, state }) =>
    h(
      "li",
      { "data-key": id },
      h(
        "a",
        { href: taskHref(id) },
        stateIcon(state ?? "stranded"),
        h("bdi.id", {}, id),
        h("bdi", {}, title ?? "Not on the board"),
      ),
    );
  const rest = total - first.length;
  return (
    total > 0 &&
    h(
      "ul.neighbours",
      {},
      first.map(item),
      rest > 0 && h("li.faint", {}, `and ${number(rest)} more`),
    )
  );
}
