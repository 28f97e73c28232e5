// The small pieces that every view shares: icons, states, agents, empty places.

import { h, s } from "./dom.js";
import { STATES } from "./words.js";

const RING = "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2Z";

// Each state has a shape of its own, so that none is told by colour alone.
const ICONS = {
  ready: RING,
  waiting: RING,
  stranded: "M8 2.2 14.3 13.3H1.7ZM8 6.5v3M8 11.4v.1",
  claimed: `${RING}M8 5.2a2.8 2.8 0 0 1 0 5.6ZM9.2 6.5v3`,
  in_review:
    "M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8ZM8 6.8a1.2 1.2 0 1 0 0 2.4 1.2 1.2 0 0 0 0-2.4Z",
  blocked: `${RING}M6.5 6v4M9.5 6v4`,
  failed: `${RING}M6 6l4 4M10 6l-4 4`,
  expired: `${RING}M8 5v3l2 1.5`,
  submitted: `${RING}M5.5 8.2l1.8 1.8 3.2-3.6`,
  cancelled: `${RING}M4 12l8-8`,
  needs: "M4 7a4 4 0 0 1 8 0c0 3 1.3 4.5 1.3 4.5H2.7S4 10 4 7ZM6.8 14h2.4",
  stated: `${RING}M5.5 8h5`,
  leave: "M6.5 2.5h-3v11h3M7 8h6.5M11 5.5 13.5 8 11 10.5",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9ZM10.5 10.5l3 3",
  close: "M4 4l8 8M12 4l-8 8",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  person: "M8 2.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5ZM3 13.5a5 3.5 0 0 1 10 0",
  theme: "M13.5 9.5A5.8 5.8 0 1 1 6.5 2.5a5 5 0 0 0 7 7Z",
  help: `${RING}M6.3 6.5A1.7 1.7 0 1 1 8 8.2v.6M8 11v.1`,
};

export function icon(name, attributes) {
  const box = { viewBox: "0 0 16 16", width: 16, height: 16, "aria-hidden": "true" };
  return s("svg.icon", { ...box, "data-icon": name, ...attributes }, s("path", { d: ICONS[name] }));
}

export function iconButton(name, label, attributes) {
  return h("button.quiet.square", { "aria-label": label, title: label, ...attributes }, icon(name));
}

export function stateIcon(state) {
  return h(
    "span.state",
    { "data-state": state, role: "img", "aria-label": STATES[state], title: STATES[state] },
    icon(state),
  );
}

export function stateBadge({ state, gate, holder }) {
  const atGate = holder
    ? { check: "Being checked", land: "Landing" }
    : { check: "To be checked", land: "To land" };
  return h("span.badge", { "data-state": state }, icon(state), atGate[gate] ?? STATES[state]);
}

/** Rows of a name and a value; those without a value are left out. */
export function table(rows) {
  const row = ([name, value]) =>
    value && h("div", { "data-key": name }, h("dt", {}, name), h("dd", {}, value));
  return h("dl.facts", {}, Object.entries(rows).map(row));
}

export function section(title, body) {
  return body && h("section", { "data-key": title }, h("h3", {}, title), body);
}

export function box(title, controls, body) {
  return h(
    "section.box",
    { "data-key": title },
    h("header", {}, h("h2", {}, title), controls),
    body,
  );
}

const HUES = 8;

/** A name with a colour that stays the same wherever it appears. */
export function agent(name) {
  const hue = [...name].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 9973, 0);
  return h("bdi.agent", { "data-hue": hue % HUES, title: name }, name);
}

export function empty(title, ...advice) {
  return h("div.empty", {}, h("h2", {}, title), advice);
}
