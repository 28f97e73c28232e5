// The top bar: views, overall progress, the connection and who is acting.

import { href, param } from "./address.js";
import { h, s } from "./dom.js";
import { icon, iconButton } from "./marks.js";
import { canNotify, isNotifying } from "./notifications.js";
import { savedName } from "./preferences.js";
import { runBadge } from "./run.js";
import { STATES, number } from "./words.js";

const VIEWS = [
  ["", "Board"],
  ["graph", "Graph"],
  ["progress", "Progress"],
  ["run", "Run"],
];
const BAR_ORDER = ["submitted", "in_review", "claimed", "blocked", "failed", "expired"];

export function header({ viewer, totals, runs }, isLive) {
  return [
    h(
      "h1",
      {},
      h("img", { src: "ui/assets/icon.svg", alt: "", width: 22, height: 22 }),
      h("span", {}, "Taskboard"),
    ),
    h(
      "nav.tabs",
      { "aria-label": "Views" },
      VIEWS.map((view) => viewLink(view, runs)),
    ),
    overall(totals),
    h("span.connection", { "data-live": isLive }, isLive ? "Live" : "Offline"),
    viewer.read_only ? h("span.badge.read-only", {}, "Read-only") : nameButton(viewer),
    canNotify &&
      iconButton("needs", "Notify me when something needs me", {
        "data-command": "notify",
        "aria-pressed": String(isNotifying()),
      }),
    iconButton("theme", "Switch between light and dark", { "data-command": "theme" }),
    iconButton("help", "Keyboard shortcuts", { "data-command": "help" }),
    viewer.has_token && iconButton("leave", "Sign out", { "data-command": "signOut" }),
    viewer.can_add &&
      h(
        "button.primary.add",
        { "data-action": "add", "aria-label": "Add task" },
        icon("plus"),
        h("span", {}, "Add task"),
      ),
  ];
}

function viewLink([view, label], runs) {
  const current = param("view") === view && "page";
  const badge = view === "run" && runBadge(runs);
  return h("a", { href: href({ view, around: "" }), "aria-current": current }, label, badge);
}

function overall({ planned, by_state: counts }) {
  let start = 0;
  const parts = BAR_ORDER.filter((state) => counts[state] > 0).map((state) => {
    const width = (100 * counts[state]) / planned;
    const place = { x: `${start}%`, width: `${width}%`, height: "100%" };
    start += width;
    const tip = s("title", {}, `${STATES[state]}: ${number(counts[state])}`);
    return s("rect", { ...place, "data-state": state }, tip);
  });
  return h(
    "div.overall",
    {},
    planned > 0 && [
      s("svg.bar", { "aria-hidden": "true" }, parts),
      h("span", {}, h("b", {}, number(counts.submitted)), ` of ${number(planned)} done`),
    ],
  );
}

function nameButton(viewer) {
  const name = viewer.agent ?? savedName();
  const title = viewer.agent ? `Your token acts as ${name}` : "The name in which you act";
  return h(
    "button.quiet.name",
    {
      "data-action": "name",
      disabled: Boolean(viewer.agent),
      title,
      "aria-label": name ? `${title}: ${name}` : "Set your name",
    },
    icon("person"),
    h("bdi", {}, name || "Set your name"),
  );
}
