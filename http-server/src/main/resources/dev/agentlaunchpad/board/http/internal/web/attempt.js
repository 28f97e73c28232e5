// A task's log, and the changes of its attempt, as they grow. They are for the operator alone.

import { changes } from "./diff.js";
import { h, patch } from "./dom.js";
import { section } from "./marks.js";
import { polled } from "./poll.js";
import { read } from "./server.js";
import { number } from "./words.js";

const MARKS = { "=== ": "span.heading", "> ": "span.call", "! ": "span.mishap" };

/** The log starts open only while an agent works. */
export function attempt({ id, card, history }, viewer, runs) {
  if (viewer.agent) return null;
  const isUnderWay = runs.some(({ activities }) =>
    activities.some((each) => each.task_id === id && each.step === "attempt"),
  );
  const hasRun = history.some((event) => event.type === "ran");
  const log = polled("div.log", id, logReader(id));
  const soFar = polled("div.so-far", isUnderWay || card.revision, changesReader(id, isUnderWay));
  return (
    (isUnderWay || hasRun) && [
      h("details.logged", { open: isUnderWay }, h("summary", {}, "Log"), log),
      section("Changes so far", !card.submitted_at && soFar),
    ]
  );
}

/** Saved work is read once. */
function changesReader(task, isUnderWay) {
  let diff;
  return async (place) => {
    if (diff && !isUnderWay) return;
    diff = await read("work", { task });
    patch(place, diff.total > 0 ? changes(diff) : h("p.faint", {}, "No file has changed."));
  };
}

function logReader(task) {
  let cursor = "";
  return async (place) => {
    const { lines, most, cursor: next } = await read("log", { task, cursor });
    cursor = next;
    if (!place.querySelector("pre")) place.append(h("pre", { tabindex: 0 }));
    const log = place.querySelector("pre");
    // A person who has scrolled back keeps their place.
    const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 20;
    log.append(...lines.map(line));
    while (log.children.length > most) {
      log.firstChild.remove();
      place.dataset.note = `These are the last ${number(most)} lines; taskboard logs has more.`;
    }
    if (isAtEnd) log.scrollTop = log.scrollHeight;
  };
}

function line(text) {
  const mark = Object.keys(MARKS).find((start) => text.startsWith(start));
  return h(MARKS[mark] ?? "span", {}, text, "\n");
}
