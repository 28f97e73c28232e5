// Events as a list, for a task's panel and for the whole board.

import { taskHref } from "./address.js";
import { ago, inLocalTime } from "./clock.js";
import { h } from "./dom.js";
import { markdown } from "./markdown.js";
import { agent } from "./marks.js";
import { dollars, duration, eventWords } from "./words.js";

export function eventList(events, { namesTasks = false } = {}) {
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
  const { actor, task_id: taskId, times, seconds, cost } = event;
  return h(
    "li",
    { "data-key": event.sequence, "data-type": event.type },
    h(
      "p.line",
      {},
      actor && agent(actor),
      h(
        "span.verb",
        {},
        eventWords(event),
        times > 1 && ` ${times} times`,
        seconds !== undefined && ` for ${duration(seconds)}`,
        cost !== undefined && `, ${dollars(cost, event.is_estimate)}`,
      ),
      namesTasks && taskId && h("a.id", { href: taskHref(taskId) }, taskId),
      ago(event.time),
    ),
    markdown(event.markdown),
    event.text && text(event),
  );
}

function text({ type, text: words }) {
  if (type === "ran") return h("details", {}, h("summary", {}, "Output"), h("pre", {}, words));
  return h("p.prose", { dir: "auto" }, type === "expired" ? inLocalTime(words) : words);
}
