// One task, as a card in a column or as an entry of "Needs you".

import { actionButtons } from "./actions.js";
import { filterHref, param, taskHref } from "./address.js";
import { ago, countdown, heldFor, inLocalTime, leaseBar } from "./clock.js";
import { h } from "./dom.js";
import { agent, stateBadge, stateIcon } from "./marks.js";
import { count, number, sentence, some } from "./words.js";

const SETBACKS = {
  failed: "failed",
  expired: "ran out of time",
  check: "failed the check",
  land: "could not land",
};

export function card(task) {
  return frame(
    task,
    h("div.top", {}, stateIcon(task.state), h("bdi.id", {}, task.id), worth(task)),
    title(task),
    situation(task),
    setback(task),
    parts(task),
    tags(task),
    task.holder && leaseBar(task.claimed_at, task.expires_at),
  );
}

export function need(task) {
  const isUntaken = task.gate && task.gate !== "review" && !task.holder && !task.note;
  return frame(
    task,
    h("div.top", {}, stateBadge(task), h("bdi.id", {}, task.id), ago(task.updated_at)),
    title(task),
    isUntaken && h("p.note", {}, "Nothing has taken it. Is taskboard run running?"),
    task.obstacle && h("p.note", {}, obstacle(task)),
    task.note && h("p.note.reason", {}, inLocalTime(task.note)),
    task.submitted_by && h("p.note", {}, agent(task.submitted_by), " ", task.summary),
    setback(task),
    task.strands.total > 0 &&
      h(
        "p.line.strands",
        {},
        stateIcon("stranded"),
        h("span", {}, `Stranded behind it: ${some(task.strands)}`),
      ),
    actionButtons(task),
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
    shares !== undefined && h("span", {}, count(shares, "share")),
  );
}

/** Who has the task, or what it waits for. */
function situation(task) {
  const line = (...content) => h("p.line", {}, content);
  const text = (words) => line(h("span", { title: words }, words));
  if (task.holder) return line(agent(task.holder), countdown(task.expires_at));
  if (task.submitted_by) return line(agent(task.submitted_by), ago(task.updated_at));
  if (task.note) return text(inLocalTime(task.note));
  if (task.obstacle && !task.retry_at) return h("p.note", {}, obstacle(task));
  if (task.state !== "waiting") return null;
  if (task.waits_for.total > 0) return text(`Waits for ${some(task.waits_for)}`);
  if (task.retry_at) return line(h("span", {}, "Next attempt in"), countdown(task.retry_at));
  return text("Waits for its subtasks");
}

export function obstacle({ obstacle: words, path_holder: holder }) {
  return [sentence(words), holder && [", held by ", agent(holder)]];
}

function setback({ setback: last }) {
  if (!last) return null;
  const what = SETBACKS[last.type === "rejected" ? last.gate : last.type] ?? "was rejected";
  const why = last.type !== "expired" && last.text && `: ${last.text}`;
  return h("p.note.setback", {}, `An earlier try ${what}`, why);
}

/** How far a parent's children are, as a link to them. */
export function parts({ id, parts: tally }) {
  return (
    tally &&
    h(
      "a.parts",
      { href: filterHref("parent", id) },
      h("progress", { value: tally.done, max: Math.max(1, tally.planned), "aria-hidden": "true" }),
      `${number(tally.done)} of ${number(tally.planned)} subtasks`,
    )
  );
}

function tags(task) {
  if (task.state === "submitted" || task.state === "cancelled") return null;
  const all = [
    task.gate && h("span.tag.gate", {}, `Gate: ${task.gate}`),
    task.holder && h("span.tag", {}, heldFor(task.claimed_at)),
    task.parent && h("bdi.tag", {}, `in ${task.parent}`),
    attempts(task),
    task.assignee && !task.holder && h("bdi.tag.whole", {}, `for ${task.assignee}`),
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
