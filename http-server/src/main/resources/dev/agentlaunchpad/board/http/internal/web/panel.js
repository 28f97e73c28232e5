// All of one task: the work handed in, its definition, its neighbours and its history.

import { actionButtons } from "./actions.js";
import { filterHref, href, param, taskHref, unfilteredHref } from "./address.js";
import { attempt } from "./attempt.js";
import { obstacle, parts } from "./cards.js";
import { ago, countdown, heldFor, inLocalTime } from "./clock.js";
import { commentForm } from "./comments.js";
import { h } from "./dom.js";
import { eventList } from "./history.js";
import { markdown } from "./markdown.js";
import { agent, empty, iconButton, section, stateBadge, stateIcon, table } from "./marks.js";
import { criteria, earlierRounds, handedIn } from "./rounds.js";
import { count, number, totalCost } from "./words.js";

export function panel({ panel: detail, viewer, runs }) {
  if (!detail) return null;
  const { id, card, task } = detail;
  return h(
    "aside.panel",
    { "data-key": id, "data-task": id, "aria-label": `Task ${id}` },
    h(
      "header",
      {},
      card && stateBadge(card),
      h("bdi.id", {}, id),
      card && h("a.around", { href: graphHref(id) }, "Show in graph"),
      iconButton("close", "Close the task", { "data-command": "close" }),
    ),
    h(
      "div.content",
      { tabindex: 0 },
      task
        ? content(detail, viewer, runs)
        : empty("No such task", h("p", {}, "It was deleted, or it has left the tasks file.")),
    ),
    card && actionButtons(card),
  );
}

function graphHref(taskId) {
  return unfilteredHref({ view: "graph", around: taskId, task: "", before: "" });
}

function content(detail, viewer, runs) {
  const { id, card, task, reason, work, history, next_cursor: older } = detail;
  const related = (list) => neighbours(list, id);
  return [
    h("h2", { dir: "auto" }, task.title),
    reason && h("div.callout", { "data-state": card.state }, markdown(reason, inLocalTime)),
    card.obstacle && h("p.callout", { "data-state": "stranded" }, obstacle(card)),
    section("Reverted by", related(detail.reverted_by)),
    section("Redone as", related(detail.redone_as)),
    work && handedIn(detail, viewer),
    attempt(detail, viewer, runs),
    work ? earlierRounds(detail, viewer) : facts(detail),
    section("Description", markdown(detail.description)),
    work
      ? section("Definition", facts(detail))
      : [section("Criteria", criteria(task)), earlierRounds(detail, viewer)],
    section("Subtasks", card.parts && [parts(card), related(detail.parts)]),
    section("Depends on", related(detail.needs)),
    section("Needed by", related(detail.frees)),
    section("History", [
      viewer.can_comment && commentForm(task.id),
      history.length > 0 ? eventList(history) : h("p.faint", {}, "Nothing has happened to it yet."),
      h(
        "nav.pager",
        {},
        param("before") && h("a", { href: href({ before: "" }) }, "Newest"),
        older && h("a", { href: href({ before: older }) }, "Older"),
      ),
    ]),
  ];
}

function facts({ task, card, gates, spending }) {
  const list = (values, draw) => values.length > 0 && values.map(draw);
  const code = (text) => text && h("code", {}, text);
  const filter = (name) => (value) => h("a.tag", { href: filterHref(name, value) }, value);
  const link = (id) => id && h("a.id", { href: taskHref(id) }, id);
  const cap = task.max_attempts ? ` of ${task.max_attempts}` : "";
  return table({
    "Held by": task.claimed_by && [
      agent(task.claimed_by),
      heldFor(card.claimed_at),
      "·",
      countdown(task.lease_expires_at),
      "left",
    ],
    "Next attempt": task.retry_at && ["in", countdown(task.retry_at)],
    "Reserved for": task.assignee && agent(task.assignee),
    Priority: `P${task.priority}`,
    Reward: card.shares !== undefined && count(card.shares, "share"),
    Attempts: (task.attempts > 0 || cap) && `${task.attempts}${cap} used`,
    Cost: (spending.cost !== undefined || spending.unpriced > 0) && totalCost(spending),
    Gates: gates.join(", "),
    Target: task.target,
    "Pull request":
      task.pull_request &&
      h("a", { href: task.pull_request, target: "_blank", rel: "noreferrer" }, task.pull_request),
    Parent: link(task.parent),
    Kind: task.kind && filter("kind")(task.kind),
    Labels: list(task.labels, filter("label")),
    Capabilities: list(task.capabilities, (name) => h("bdi.tag", {}, name)),
    Paths: list(task.paths, code),
    Repository: code(task.repository),
    Chain: code(task.chain_id),
    "Reply to": link(task.reply_to),
    Redoes: link(task.redoes),
    Reverts: link(task.reverts),
    Added: [
      ago(task.created_at),
      task.created_by && ["by", agent(task.created_by)],
      task.from_tasks_file && "from the tasks file",
    ],
  });
}

function neighbours({ first, total }, centre) {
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
      rest > 0 && h("li", {}, h("a.faint", { href: graphHref(centre) }, `and ${number(rest)} more`)),
    )
  );
}
