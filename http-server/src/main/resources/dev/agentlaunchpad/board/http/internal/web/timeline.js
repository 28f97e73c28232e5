// What ran when: a row for each job and check slot, under a row for the critical path.

import { go, href, param, taskHref } from "./address.js";
import { h, on, patch, s } from "./dom.js";
import { box } from "./marks.js";
import { polled } from "./poll.js";
import { read } from "./server.js";
import { count, duration, number, slotName } from "./words.js";

const KINDS = {
  attempt: "attempt",
  check: "check",
  review: "review",
  waiting_for_job: "waiting for a job",
  waiting_in_queue: "waiting in the queue",
  waiting_for_person: "waiting for a person",
  idle: "nothing ran",
};
const ZOOMS = ["", "4", "16", "64"];
const TICK_SECONDS = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21_600];
const TICK_PIXELS = 70;
const LABEL_PIXELS = 30;
const NAMED_ON_PATH = 40;

let state;

export function timelinePlace(latest) {
  state = latest;
  let past, readAt, drawnAt;
  return polled("div.history", "timeline", async (place) => {
    const { run, runs } = state;
    const version = `${run.sequence} ${runs.map((each) => each.started_at)}`;
    if (readAt !== version) past = await read("timeline", {});
    readAt = version;
    const isBusy = underWay().length > 0;
    const looks = `${version} ${location.search} ${place.clientWidth} ${isBusy && state.now}`;
    if (drawnAt !== looks) patch(place, timeline(past, place.clientWidth));
    drawnAt = looks;
  });
}

on("click", ".span[data-task]", (bar) => go(taskHref(bar.dataset.task)));

function underWay() {
  const end = Date.parse(state.now);
  return state.runs
    .flatMap((run) => run.activities)
    .filter(({ step }) => step !== "idle")
    .map((each) => ({
      ...each,
      kind: each.step,
      start: Date.parse(each.since),
      end,
      result: "under way",
    }));
}

function timeline({ bars: ended, path, done, cost }, width) {
  // A run's state is up to a second old, so it may still name what has ended.
  const ends = new Map(ended.map((bar) => [bar.agent_id, bar.end]));
  const isOpen = (bar) => bar.task_id && bar.start >= (ends.get(bar.agent_id) ?? 0);
  const bars = [...ended, ...underWay().filter(isOpen)];
  if (bars.length === 0) return null;
  const all = [...bars, ...path];
  const from = all.reduce((least, { start }) => Math.min(least, start), Infinity);
  const length = all.reduce((most, { end }) => Math.max(most, end - from), 1000);
  const zoom = ZOOMS.includes(param("zoom")) ? param("zoom") : "";
  const scale = { from, length, pixels: width * (zoom || 1) };
  const row = (name, spans) =>
    h("div.row", { "data-key": name }, h("bdi", {}, name), s("svg", {}, spans));
  const slots = Map.groupBy(bars, (bar) => bar.agent_id);
  // Only slots of several machines or clones need their whole names.
  const isShort = new Set([...slots.keys()].map(slotName)).size === slots.size;
  const name = (id) => (isShort ? slotName(id) : id);
  const zoomLink = (value) =>
    h(
      "a",
      { href: href({ zoom: value }), "aria-current": zoom === value && "true" },
      `${value || 1}×`,
    );
  const summary = [`${count(done, "task")} done in ${duration(length / 1000)}`, cost];
  return box(
    state.runs.length > 0 ? "Timeline" : "Timeline of the latest run",
    [
      h("span.faint", {}, summary.filter(Boolean).join(" · ")),
      ["attempt", "check", "review", "waiting", "failed", "critical"].map((kind) =>
        h("span.swatch", { "data-kind": kind }, kind),
      ),
      h("nav.tabs", { "aria-label": "Zoom" }, ZOOMS.map(zoomLink)),
    ],
    [
      h(
        "div.gantt",
        {
          tabindex: 0,
          role: "img",
          "aria-label": `${count(bars.length, "run")} of programs in ${count(slots.size, "slot")}`,
        },
        h(
          "div",
          { "data-scale": zoom },
          row("", ticks(scale)),
          path.length > 0 &&
            row(
              "Critical path",
              path.map((part) => span({ ...part, is_critical: true }, scale)),
            ),
          [...slots.keys()].sort(byRole).map((id) =>
            row(
              name(id),
              slots.get(id).map((bar) => span(bar, scale)),
            ),
          ),
        ),
      ),
      chain(path),
    ],
  );
}

function byRole(a, b) {
  const isJob = (id) => slotName(id).startsWith("job");
  return isJob(b) - isJob(a) || a.localeCompare(b, "en", { numeric: true });
}

function span({ task_id: taskId, kind, start, end, result, is_critical: isCritical }, scale) {
  const share = (end - start) / scale.length;
  const place = {
    x: `${(100 * (start - scale.from)) / scale.length}%`,
    width: `${Math.max(100 * share, 100 / scale.pixels)}%`,
  };
  const marks = {
    "data-task": taskId,
    "data-kind": kind,
    "data-result": result,
    "data-critical": isCritical,
  };
  const tip = [KINDS[kind], result, duration((end - start) / 1000)].filter(Boolean).join(", ");
  const title = s("title", {}, `${taskId}: ${tip}`);
  // A bar with room for a name is a picture of its own, which cuts the name at its edge.
  return share * scale.pixels < LABEL_PIXELS
    ? s("rect.span", { ...place, ...marks }, title)
    : s(
        "svg.span",
        { ...place, ...marks },
        title,
        s("rect", { width: "100%" }),
        s("text", { x: 5, y: 14 }, taskId),
      );
}

function ticks({ length, pixels }) {
  const least = (length / 1000) * (TICK_PIXELS / pixels);
  const step = TICK_SECONDS.find((each) => each >= least) ?? 86_400 * Math.ceil(least / 86_400);
  return Array.from({ length: Math.floor((length / 1000 - least / 2) / step) + 1 }, (_, i) => {
    const [seconds, x] = [i * step, `${(100_000 * i * step) / length}%`];
    const rest = seconds > 60 && seconds % 60 > 0 && ` ${seconds % 60}s`;
    return [
      s("line", { x1: x, x2: x, y1: 4, y2: 20 }),
      s("text", { x, dx: 4, y: 14 }, duration(seconds), rest),
    ];
  });
}

/** The path in words and links, for those who use no pointer. */
function chain(path) {
  const ids = [...new Set(path.map((part) => part.task_id))];
  const link = (id, i) => [i > 0 && " → ", h("a.id", { href: taskHref(id), "data-stop": id }, id)];
  const rest = ids.length - NAMED_ON_PATH;
  return (
    ids.length > 0 &&
    h(
      "p.chain.faint",
      {},
      "Critical path: ",
      ids.slice(0, NAMED_ON_PATH).map(link),
      rest > 0 && ` and ${number(rest)} more`,
    )
  );
}
