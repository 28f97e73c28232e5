// The progress view: how far the board has come, who earned what, and what happened last.

import { filterHref, href, param } from "./address.js";
import { chart } from "./chart.js";
import { h } from "./dom.js";
import { eventList } from "./history.js";
import { agent, box } from "./marks.js";
import { atLeast, count, duration, number, totalCost } from "./words.js";

const RANGES = [
  ["hour", "Hour"],
  ["day", "Day"],
  ["week", "Week"],
  ["", "All"],
];

export function progressView({ progress, totals }) {
  const { by_state: counts, planned } = totals;
  const percent = (part, whole) => `${whole > 0 ? Math.floor((100 * part) / whole) : 0}%`;
  const rangeLink = ([range, label]) =>
    h("a", { href: href({ range }), "aria-current": param("range") === range && "true" }, label);
  return h(
    "div.progress",
    {},
    h(
      "dl.figures",
      {},
      figure(
        "Done",
        percent(counts.submitted, planned),
        `${number(counts.submitted)} of ${count(planned, "task")}`,
      ),
      progress.sets_shares &&
        figure(
          "Shares earned",
          number(progress.earned_shares),
          `of ${number(progress.total_shares)}`,
        ),
      figure("In progress", number(counts.claimed), `and ${number(counts.ready)} ready`),
      figure(
        "Last hour",
        atLeast(progress.done_last_hour, progress.may_be_more),
        progress.done_last_hour === 1 ? "task done" : "tasks done",
      ),
      progress.spending.runs > 0 && spending(progress.spending),
    ),
    box(
      "Tasks over time",
      [
        h("span.key", { "data-line": "done" }, "Done"),
        h("span.key", { "data-line": "planned" }, "Planned"),
        h("nav.tabs", { "aria-label": "Time range" }, RANGES.map(rangeLink)),
      ],
      [
        chart(progress.points),
        progress.is_cut &&
          h("p.faint", {}, `The chart reaches back ${count(totals.recent, "finished task")}.`),
      ],
    ),
    box(progress.sets_shares ? "Shares by agent" : "Tasks by agent", null, earnings(progress)),
    box("Latest activity", null, eventList(progress.events, { namesTasks: true })),
  );
}

function spending({ runs, seconds, ...spent }) {
  return [
    figure("Time", duration(seconds), `in ${count(runs, "run")}`),
    figure("Cost", ...totalCost(spent)),
  ];
}

function figure(name, value, context) {
  return h("div.box", {}, h("dt", {}, name), h("dd", {}, h("b", {}, value), context));
}

function earnings({ earnings: { first, total }, sets_shares: setsShares }) {
  if (total === 0) return h("p.faint", {}, "No agent has finished a task yet.");
  const measure = setsShares ? "shares" : "tasks";
  const max = Math.max(...first.map((entry) => entry[measure]));
  const row = ({ agent_id: name, tasks, [measure]: value }) =>
    h(
      "tr",
      { "data-key": name },
      h("th", { scope: "row" }, h("a", { href: filterHref("agent", name) }, agent(name))),
      h("td.share", {}, h("progress", { value, max, "aria-hidden": "true" })),
      setsShares && h("td", {}, h("b", {}, number(value))),
      h("td.faint", {}, count(tasks, "task")),
    );
  return [
    h("table.shares", {}, h("tbody", {}, first.map(row))),
    total > first.length && h("p.faint", {}, `and ${count(total - first.length, "more agent")}`),
  ];
}
