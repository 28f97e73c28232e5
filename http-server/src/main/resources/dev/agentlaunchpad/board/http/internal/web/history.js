// Events as a timeline, for a task's panel and for the whole board.

import { taskHref } from "./address.js";
import { ago } from "./clock.js";
import { h } from "./dom.js";
import { agent } from "./marks.js";
import { eventWords } from "./words.js";

export function timeline(events, { namesTasks = false } = {}) {
  const entries = [];
  for (const event of events) {
    const last = entries.at(-1);
    if (last && isAnotherRenewal(last, event)) last.times++;
    else entries.push({ ...event, times: 1 });
  }
  return h(
    "ol.timeline",
    {},
    entries.map((event) => entry(event, namesTasks)),
  );
}

function isAnotherRenewal(last, event) {
  return (
    event.type === "renewed" &&
    ["type", "actor", "task_id"].every((key) => last[key] === event[key])
  );
}

function entry(event, namesTasks) {
  return h(
    "li",
    { "data-key": event.sequence, "data-type": event.type },
    h(
      "p.line",
      {},
      event.actor && agent(event.actor),
      h("span.verb", {}, eventWords(event.type), event.times > 1 && ` ${event.times} times`),
      namesTasks && event.task_id && h("a.id", { href: taskHref(event.task_id) }, event.task_id),
      ago(event.time),
    ),
    event.text && h("p.prose", { dir: "auto" }, event.text),
  );
}
