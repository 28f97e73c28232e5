// One task, as a card in a column or as an entry of "Needs you".

import { actionButtons } from "./actions.js";
import { param, taskHref } from "./address.js";
import { ago, countdown, leaseBar } from "./clock.js";
import { h } from "./dom.js";
import { agent, stateBadge, stateIcon } from "./marks.js";
import { count, sentence, some } from "./words.js";

export function card(task) {
  return frame(
    task,
    h("div.top", {}, stateIcon(task.state), h("bdi.id", {}, task.id), worth(task)),
    title(task),
    situation(task),
    tags(task),
    task.holder && leaseBar(task.claimed_at, task.expires_at),
  );
}

export function need(task, viewer) {
  return frame(
    task,
    h("div.top", {}, stateBadge(task.state), h("bdi.id", {}, task.id), ago(task.updated_at)),
    title(task),
    task.obstacle && h("p.note", {}, sentence(task.obstacle)),
    task.note && h("p.note", {}, task.submitted_by && [agent(task.submitted_by), " "], task.note),
    task.strands.total > 0 &&
      h(
        "p.line.strands",
        {},
        stateIcon("stranded"),
        h("span", {}, `Stranded behind it: ${some(task.strands)}`),
      ),
    actionButtons(task, viewer),
  );
}

function frame(task, ...content) {
  const isOpen = param("task") === task.id;
  return h(
    "li.card",
    { "data-key": task.id, "data-state": task.state, "data-open": isOpen },
    content,
  );
}

function title(task) {
  return h("a.title", { href: taskHref(task.id), "data-stop": task.id, dir: "auto" }, task.title);
}

function worth({ priority, shares }) {
  return h(
    "span.worth",
    {},
    h(
      "span.priority",
      { "data-urgent": priority <= 1, title: `Priority ${priority}` },
      `P${priority}`,
    ),
    h("span", {}, count(shares, "share")),
  );
}

/** Who has the task, or what it waits for. */
function situation(task) {
  const line = (...content) => h("p.line", {}, content);
  const text = (words) => line(h("span", { title: words }, words));
  if (task.holder) return line(agent(task.holder), countdown(task.expires_at));
  if (task.submitted_by) return line(agent(task.submitted_by), ago(task.updated_at));
  if (task.note) return text(task.note);
  if (task.obstacle && !task.retry_at) return text(sentence(task.obstacle));
  if (task.state !== "waiting") return null;
  return task.waits_for.total > 0
    ? text(`Waits for ${some(task.waits_for)}`)
    : line(h("span", {}, "Next attempt in"), countdown(task.retry_at));
}

function tags(task) {
  if (task.state === "submitted" || task.state === "cancelled") return null;
  const all = [
    attempts(task),
    task.assignee && !task.holder && h("bdi.tag", {}, `for ${task.assignee}`),
    [task.kind, ...task.labels].filter(Boolean).map((label) => h("bdi.tag", {}, label)),
  ];
  return all.flat().some(Boolean) && h("p.tags", {}, all);
}

function attempts({ attempts: used, max_attempts: most }) {
  const words = most
    ? `${used} of ${count(most, "attempt")} used`
    : `${count(used, "attempt")} used`;
  return used > 0 && h("span.tag.attempts", {}, words);
}
