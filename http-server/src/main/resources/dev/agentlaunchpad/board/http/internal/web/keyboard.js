// Shortcuts. Each does what a click on something visible does, so none is needed.

import { go, href, param } from "./address.js";
import { ask } from "./dialogs.js";
import { h, linkTo, on } from "./dom.js";

const HELP = [
  [["/"], "Search"],
  [["1", "2", "3", "4"], "Board, graph, progress, run"],
  [["j", "k"], "Next and previous task (or ↓ ↑)"],
  [["h", "l"], "Column to the left and right (or ← →)"],
  [["Enter"], "Open the task"],
  [["Esc"], "Close the task or the dialog; leave a field"],
  [["a", "r"], "Approve; reject or retry"],
  [["u", "x"], "Unblock or accept; cancel"],
  [["e", "c"], "Edit; comment"],
  [["n"], "Add a task"],
  [["Ctrl", "Enter"], "Send a form"],
];

const find = (selector) => document.querySelector(selector);
const visible = (elements) => [...elements].filter((element) => element.checkVisibility());
const stops = (within) => visible(within.querySelectorAll("[data-stop]"));

const KEYS = {
  "/": () => find(".filters input")?.select(),
  "?": showHelp,
  1: () => find(".tabs a:nth-child(1)").click(),
  2: () => find(".tabs a:nth-child(2)").click(),
  3: () => find(".tabs a:nth-child(3)").click(),
  4: () => find(".tabs a:nth-child(4)").click(),
  j: () => moveAlong(1),
  k: () => moveAlong(-1),
  h: () => moveAcross(-1),
  l: () => moveAcross(1),
  a: () => press("approve"),
  r: () => press("reject", "retry"),
  u: () => press("unblock", "accept"),
  e: () => press("edit", "assign"),
  x: () => press("cancel"),
  c: () => find(".comment textarea")?.focus(),
  n: () => find("[data-action=add]")?.click(),
  Escape: closePanel,
};
const ARROWS = { ArrowDown: "j", ArrowUp: "k", ArrowLeft: "h", ArrowRight: "l" };

/** The task of the last action, and the column that it was in then. */
let actedOn;

export function watchKeys() {
  on("click", "[data-action]", (button) => {
    actedOn = { taskId: button.dataset.task, lane: currentStop()?.closest(".lane") };
  });
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Enter" && (event.ctrlKey || event.metaKey)) target.form?.requestSubmit();
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || find("dialog"))
      return;
    if (target.matches("input, textarea, select")) {
      if (key === "Escape") {
        // A search box would empty itself.
        event.preventDefault();
        (target.closest(".content") ?? find("main")).focus();
      }
      if (key === "Enter" && target.matches(".filters input")) {
        event.preventDefault();
        moveAlong(1);
      }
      return;
    }
    const run = KEYS[(target.closest(".card") && ARROWS[key]) || key];
    if (run) {
      event.preventDefault();
      run();
    }
  });
}

export function closePanel() {
  if (param("task")) go(href({ task: "", before: "" }));
}

export function showHelp() {
  const row = ([keys, effect]) =>
    h(
      "div",
      {},
      h(
        "dt",
        {},
        keys.map((key) => h("kbd", {}, key)),
      ),
      h("dd", {}, effect),
    );
  ask({ title: "Keyboard shortcuts", body: h("dl.facts.shortcuts", {}, HELP.map(row)) });
}

/** The focused task, or else the one that the panel shows. */
function currentStop() {
  const focused = document.activeElement;
  return (
    focused.closest(".card") ??
    focused.closest("[data-stop]") ??
    visible(document.querySelectorAll("[data-open]"))[0]
  );
}

function moveAlong(step) {
  const current = currentStop();
  const all = stops(laneLeftBy(current) ?? current?.closest(".lane") ?? find("main"));
  const index = all.findIndex((stop) => current?.contains(stop));
  // After a step on the open task the focus has moved on already, and the panel catches up.
  const isAhead = step > 0 && param("task") && all[index]?.dataset.stop !== param("task");
  visit(all[index < 0 ? 0 : index + (isAhead ? 0 : step)]);
}

/** An action takes a task out of its column, but the person is still working through that. */
function laneLeftBy(current) {
  const { taskId, lane } = actedOn ?? {};
  const isCurrent = taskId && taskId === (param("task") || current?.dataset.key);
  return isCurrent && lane && !linkTo(taskId, lane) && stops(lane).length > 0 ? lane : null;
}

function moveAcross(step) {
  const current = currentStop();
  const lanes = [...document.querySelectorAll(".lane")].filter((lane) => stops(lane).length > 0);
  const index = lanes.findIndex((lane) => lane.contains(current));
  if (index < 0) return moveAlong(step);
  const distance = (stop) =>
    Math.abs(stop.getBoundingClientRect().y - current.getBoundingClientRect().y);
  const next = lanes[index + step];
  if (next) visit(stops(next).sort((a, b) => distance(a) - distance(b))[0]);
}

function visit(stop) {
  if (!stop) return;
  actedOn = null;
  stop.focus();
  (stop.closest(".card") ?? stop).scrollIntoView({ block: "nearest", inline: "nearest" });
  if (param("task")) go(stop.getAttribute("href"), { replace: true });
}

/** While a task is open, it is the one that is meant, wherever the focus has gone. */
function press(...actions) {
  const taskId = param("task") || (document.activeElement.closest(".card")?.dataset.key ?? "");
  const selectors = actions.map(
    (action) => `[data-action=${action}][data-task="${CSS.escape(taskId)}"]`,
  );
  find(selectors.join())?.click();
}
