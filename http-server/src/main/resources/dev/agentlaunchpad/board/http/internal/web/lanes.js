// The board view: "Needs you" and the four columns, a page of cards in each.

import { href, isFiltered, param } from "./address.js";
import { card, need } from "./cards.js";
import { h } from "./dom.js";
import { icon } from "./marks.js";
import { atLeast, number } from "./words.js";

const LANES = {
  needs: {
    title: "Needs you",
    mark: "needs",
    idle: "Nothing needs you. Reviews, failures and blocked tasks show up here.",
  },
  backlog: { title: "Backlog", mark: "ready", idle: "Nothing is left to claim." },
  in_progress: { title: "In progress", mark: "claimed", idle: "No agent holds a task." },
  review: { title: "Review", mark: "in_review", idle: "Nothing waits for review." },
  done: { title: "Done", mark: "submitted", idle: "Nothing is done yet." },
};

let lastChosen;
let lastStates = new Map();

export function lanesView({ lanes }) {
  // A phone has room for one lane. Unless the URL names it, it stays for as long as it has cards.
  const filled = lanes.filter((lane) => lane.total > 0);
  const chosen =
    lanes.find((lane) => lane.name === param("lane")) ??
    filled.find((lane) => lane.name === lastChosen) ??
    filled[0];
  if (!param("lane")) lastChosen = chosen.name;
  return [
    h(
      "nav.lane-switch",
      { "aria-label": "Columns" },
      lanes.map((lane) => switchLink(lane, lane === chosen)),
    ),
    h(
      "div.lanes",
      {},
      lanes.map((lane) => laneSection(lane, lane === chosen)),
    ),
  ];
}

function switchLink({ name, total, may_be_more: mayBeMore }, isChosen) {
  const link = { href: href({ lane: name }), "aria-current": isChosen && "true" };
  return h("a", link, h("b", {}, atLeast(total, mayBeMore)), LANES[name].title);
}

function laneSection(lane, isChosen) {
  const { title, mark, idle } = LANES[lane.name];
  const total = atLeast(lane.total, lane.may_be_more);
  const draw = lane.name === "needs" ? need : card;
  return h(
    "section.lane",
    { id: lane.name, "data-key": lane.name, "data-chosen": isChosen, "aria-label": title },
    h("h2", { "data-state": mark }, icon(mark), title, h("span.total", {}, total)),
    lane.total > 0
      ? h("ul.cards", { "data-key": lane.page }, lane.cards.map(draw))
      : h("p.idle", {}, isFiltered() ? "Nothing here matches." : idle),
    lane.total > lane.cards.length && pager(lane),
  );
}

function pager({ name, page, skipped, cards, total }) {
  const end = skipped + cards.length;
  const link = (label, to, exists) =>
    exists
      ? h("a", { "data-key": label, href: href({ [`${name}_page`]: to > 1 && to }) }, label)
      : h("span.absent", { "data-key": label }, label);
  return h(
    "nav.pager",
    { "aria-label": `Pages of ${LANES[name].title}` },
    link("Previous", page - 1, page > 1),
    h("span", {}, `${number(skipped + 1)}–${number(end)}`),
    link("Next", page + 1, end < total),
  );
}

/** Lets the cards whose state has just changed glow for a moment. */
export function highlightChanges() {
  const cards = [...document.querySelectorAll(".card")];
  for (const each of cards) {
    const before = lastStates.get(each.dataset.key);
    if (before && before !== each.dataset.state) {
      each.animate([{ backgroundColor: "var(--accent-wash)", offset: 0 }], 1600);
    }
  }
  lastStates = new Map(cards.map(({ dataset }) => [dataset.key, dataset.state]));
}
