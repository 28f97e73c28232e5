// The graph view: tasks, what each depends on, and the critical path through them.

import { FILTERS, href, param, taskHref, unfilteredHref } from "./address.js";
import { h, on, s } from "./dom.js";
import { NODE, layOut } from "./graph-layout.js";
import { icon, iconButton } from "./marks.js";
import { STATES, count, number } from "./words.js";

const MARGIN = 24;
const ZOOM = { least: 0.15, legible: 0.7, large: 0.9, most: 1.5, step: 1.25 };

const ruler = document.createElement("canvas").getContext("2d");
let drawn = { shape: "" };
let chosenZoom = null;
let shownSubject = null;
let shownTask = null;
let kept = {};

/** What the graph is asked to show. While that stays the same, the picture holds still. */
const subject = () => JSON.stringify([...FILTERS, "around", "graph_page", "view"].map(param));

/** The parameter by which the server keeps to the tasks that are drawn. */
export function drawnAlready() {
  return kept.subject === subject() ? { drawn: kept.marks } : {};
}

export function drawAfresh() {
  kept = {};
  shownSubject = null;
}

export function graphView({ graph, totals }) {
  const { nodes, edges } = graph;
  kept = { subject: subject(), marks: graph.drawn };
  if (subject() !== shownSubject) chosenZoom = null;
  const open = param("task");
  const near = edges.flatMap(({ from, to }) => (from === open || to === open ? [from, to] : []));
  const draw = (task) => node(task, task.id === open || near.includes(task.id), graph.around);
  // Only a change of structure moves anything; a change of state recolours it where it is.
  const shape = JSON.stringify([
    nodes.map(({ id }) => id),
    edges.map(({ from, to }) => [from, to]),
  ]);
  if (shape !== drawn.shape)
    drawn = {
      shape,
      ...layOut(
        nodes.map(({ id }) => id),
        edges,
      ),
    };
  const lines = edges.map((edge, i) => line(edge, drawn.routes[i]));
  const box = `${-MARGIN} ${-MARGIN} ${drawn.width + 2 * MARGIN} ${drawn.height + 2 * MARGIN}`;
  return h(
    "div.graph",
    {},
    caption(graph, totals),
    h(
      "div.canvas",
      {},
      s(
        "svg",
        { viewBox: box, ...size(), role: "group", "aria-label": "Dependency graph" },
        s("defs", {}, arrow("plain"), arrow("critical")),
        s(
          "g",
          {},
          lines.filter((_, i) => !edges[i].critical),
          lines.filter((_, i) => edges[i].critical),
        ),
        s("g", {}, nodes.toSorted(inReadingOrder).map(draw)),
      ),
    ),
  );
}

function inReadingOrder(a, b) {
  const [first, second] = [a, b].map(({ id }) => drawn.places.get(id));
  return first.x - second.x || first.y - second.y;
}

function caption(graph, totals) {
  const { nodes, around, critical_length: length, edges_left_out: leftOut } = graph;
  const part = `${number(nodes.length)} of ${count(totals.total, "task")}`;
  return h(
    "div.caption",
    {},
    length > 1 && h("span.key", {}, `Critical path: ${count(length, "task")} to go`),
    h(
      "span.faint",
      {},
      around
        ? [
            `${part}, around `,
            h("bdi.id", {}, around.id),
            ". ",
            around.pages > 1 && [
              `Neighbours, page ${around.page} of ${around.pages}. `,
              h("a.next", { href: nextPageHref(around) }, "Next page"),
              ". ",
            ],
            h("a", { href: href({ around: "" }) }, "Back to the overview"),
          ]
        : nodes.length < totals.total && `${part}. Search, or follow a + to see others.`,
      leftOut > 0 && ` ${count(leftOut, "edge")} left out.`,
    ),
    h(
      "span.zoom",
      {},
      graph.is_behind && h("button.quiet", { "data-command": "redraw" }, "Show current work"),
      iconButton("minus", "Zoom out", { "data-zoom": "out" }),
      iconButton("plus", "Zoom in", { "data-zoom": "in" }),
      h("button.quiet", { "data-zoom": "fit" }, "Fit"),
    ),
  );
}

function nextPageHref({ page, pages }) {
  return href({ graph_page: page < pages && page + 1 });
}

function arrow(kind) {
  const size = { markerWidth: 7, markerHeight: 8, markerUnits: "userSpaceOnUse" };
  return s(
    "marker",
    { id: `arrow-${kind}`, refX: 6, refY: 4, ...size },
    s("path", { d: "M0 0 7 4 0 8Z" }),
  );
}

function line({ critical, met, part }, [start, ...rest]) {
  let at = start;
  const curves = rest.map((to) => {
    const bend = Math.max(24, Math.abs(to.x - at.x) / 2);
    const curve = `C${at.x + bend} ${at.y} ${to.x - bend} ${to.y} ${to.x} ${to.y}`;
    at = to;
    return curve;
  });
  return s("path.edge", {
    d: `M${start.x} ${start.y}${curves.join("")}`,
    "data-critical": critical,
    "data-met": met,
    "data-part": part,
    "marker-end": `url(#arrow-${critical ? "critical" : "plain"})`,
  });
}

function node({ id, title, state, critical, matches, hidden }, isNearOpenTask, around) {
  const { x, y } = drawn.places.get(id);
  const label = `${id}: ${title} (${STATES[state]}${critical ? ", on the critical path" : ""})`;
  const isDim = !matches && !isNearOpenTask;
  const marks = { "data-state": state, "data-critical": critical, "data-dim": isDim };
  const more = id === around?.id ? nextPageHref(around) : unfilteredHref({ around: id });
  const isOpen = id === (param("task") || param("around"));
  return s(
    "g.node",
    { "data-key": id, transform: `translate(${x} ${y})`, "data-open": isOpen, ...marks },
    s(
      "a",
      { href: taskHref(id), "data-stop": id },
      s("title", {}, label),
      s("rect", { ...NODE, rx: 8 }),
      icon(state, { x: 10, y: 8, width: 14, height: 14 }),
      s("text.id", { x: 29, y: 19 }, shorten(id, 120, "11px monospace")),
      s(
        "text",
        { x: 11, y: 38 },
        shorten(title, NODE.width - 20, `12.5px ${getComputedStyle(document.body).fontFamily}`),
      ),
    ),
    hidden > 0 &&
      s(
        "a.more",
        { href: more, "aria-label": `${count(hidden, "more task")} around ${id}` },
        s("title", {}, `${count(hidden, "neighbour")} not shown`),
        s("text", { x: NODE.width - 9, y: 19 }, `+${number(hidden)}`),
      ),
  );
}

/** SVG text has no ellipsis of its own. */
function shorten(text, room, font) {
  ruler.font = font;
  if (ruler.measureText(text).width <= room) return text;
  const letters = [...text].slice(0, 48);
  while (ruler.measureText(`${letters.join("")}…`).width > room) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}

function fittingZoom() {
  const room = document.querySelector(".canvas") ?? document.querySelector("main");
  const [width, height] = [drawn.width + 2 * MARGIN, drawn.height + 2 * MARGIN];
  return Math.min(1, (room.offsetWidth - 4) / width, (room.offsetHeight - 4) / height);
}

/** A graph that cannot be read when it fits the window is drawn large, and scrolls. */
function zoom() {
  const fitting = fittingZoom();
  return chosenZoom ?? (fitting >= ZOOM.legible ? fitting : ZOOM.large);
}

function size() {
  const scaled = (length) => Math.floor((length + 2 * MARGIN) * zoom());
  return { width: scaled(drawn.width), height: scaled(drawn.height) };
}

function resize() {
  const picture = document.querySelector(".canvas svg");
  for (const [name, value] of Object.entries(size())) picture.setAttribute(name, value);
}

/** Sizes the picture, and brings a new subject or a newly opened task into view. */
export function revealSubject({ panel }) {
  const canvas = document.querySelector(".canvas");
  const task = canvas && panel?.card ? panel.id : null;
  const [isNewSubject, isNewTask] = [subject() !== shownSubject, task && task !== shownTask];
  shownSubject = canvas && subject();
  shownTask = task;
  if (!canvas) return;
  resize();
  if (isNewSubject) {
    const centre = `[data-key="${CSS.escape(param("around"))}"]`;
    const marks = [centre, "[data-open]", "[data-critical]:not([data-dim])", ":not([data-dim])"];
    const start = marks.map((mark) => canvas.querySelector(`.node${mark}`)).find(Boolean);
    start?.scrollIntoView({ block: "center", inline: "center" });
  } else if (isNewTask) {
    canvas.querySelector("[data-open]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

export function watchGraph() {
  on("click", "[data-zoom]", ({ dataset }) => {
    const canvas = document.querySelector(".canvas");
    const before = zoom();
    const wanted = { in: before * ZOOM.step, out: before / ZOOM.step, fit: fittingZoom() };
    chosenZoom = Math.min(ZOOM.most, Math.max(ZOOM.least, wanted[dataset.zoom]));
    const centred = (scroll, room) => ((scroll + room / 2) * chosenZoom) / before - room / 2;
    const left = centred(canvas.scrollLeft, canvas.clientWidth);
    const top = centred(canvas.scrollTop, canvas.clientHeight);
    resize();
    canvas.scrollTo(left, top);
  });
  on("pointermove", ".canvas", (canvas, event) => {
    if (event.pointerType === "mouse" && event.buttons === 1 && event.target !== canvas) {
      canvas.scrollBy(-event.movementX, -event.movementY);
    }
  });
}
