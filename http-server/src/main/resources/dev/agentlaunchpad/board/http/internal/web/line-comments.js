// Comments on the lines of a diff. They are drafts of one hand-in, and go with its rejection.

import { h, on } from "./dom.js";
import { count } from "./words.js";

const QUOTED_CHARACTERS = 200;
const OPEN = "[data-takes-comments]";

const storageKey = (task) => `taskboard.lines.${task}`;
const linesIn = (element) => [...element.querySelectorAll("[data-line]")];
const boxOf = (line) => line.nextSibling?.matches("textarea") && line.nextSibling;

/** The frame of a hand-in's diff. */
export function handInLines(task, handIn, isOpen, diff) {
  const hint = "To comment on a line, click it, or reach it with Tab and the arrows and press Enter.";
  return h(
    "div.hand-in",
    { "data-key": handIn, "data-task": task, "data-takes-comments": isOpen },
    isOpen && h("p.faint", {}, hint),
    diff,
  );
}

function drafts({ task, handIn }) {
  const saved = JSON.parse(sessionStorage.getItem(storageKey(task)));
  return saved && saved.handIn === handIn ? saved.comments : [];
}

export function showDrafts(diff) {
  const { task, key } = diff.closest(".hand-in")?.dataset ?? {};
  const saved = new Map(drafts({ task, handIn: key }).map(({ place, text }) => [place, text]));
  for (const line of linesIn(diff)) {
    if (saved.has(placeOf(line))) addBox(line).value = saved.get(placeOf(line));
  }
}

/** The note of a rejection, followed by each comment with its file, its line and the line's text. */
export function withLineComments(note, seen) {
  const comments = drafts(seen).map(({ place, quote, text }) => `${place}\n> ${quote}\n${text}`);
  return [note, ...comments].filter(Boolean).join("\n\n");
}

/** What a verdict's dialog says of the drafts. */
export function lineCommentsNotice(step, seen) {
  const total = drafts(seen).length;
  const [where, go] = total === 1 ? ["a line", "goes"] : ["lines", "go"];
  const fate = { reject: `${go} with it`, approve: "will not be sent" }[step];
  return total > 0 && fate && h("p.callout", {}, `${count(total, "comment")} on ${where} ${fate}.`);
}

function placeOf(line) {
  const place = `${line.closest(".file").dataset.path}:${line.dataset.line}`;
  return line.matches("del") ? `${place} (removed line)` : place;
}

function addBox(line) {
  const label = `Comment on ${placeOf(line)}`;
  line.after(h("textarea", { rows: 2, "aria-label": label, placeholder: label }));
  return line.nextSibling;
}

function save(frame) {
  const comments = [...frame.querySelectorAll("textarea")]
    .map(({ previousSibling: line, value }) => ({
      place: placeOf(line),
      quote: [...line.textContent.slice(1, -1)].slice(0, QUOTED_CHARACTERS).join(""),
      text: value.trim(),
    }))
    .filter(({ text }) => text);
  const { task, key: handIn } = frame.dataset;
  sessionStorage.setItem(storageKey(task), JSON.stringify({ handIn, comments }));
}

export function watchLineComments() {
  const write = (line) => (boxOf(line) || addBox(line)).focus();
  // Selecting text ends in a click too.
  on("click", `${OPEN} [data-line]`, (line) => getSelection().isCollapsed && write(line));
  on("input", OPEN, save);
  on("keydown", `${OPEN} pre`, (pre, event) => {
    const { key, target } = event;
    const lines = linesIn(pre);
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (target.matches("textarea")) {
      if (key !== "Escape" || event.isComposing) return;
      target.previousSibling.focus();
      if (!target.value.trim()) target.remove();
    } else if (step || key === "Enter") {
      event.preventDefault();
      if (step) lines[lines.indexOf(target) + step]?.focus();
      else write(target === pre ? lines[0] : target);
    }
  });
}
