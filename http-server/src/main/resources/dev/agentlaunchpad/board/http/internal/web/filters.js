// Search and filters, which write to the URL and are read back from it.

import { FILTERS, go, href, isFiltered, param, unfilteredHref } from "./address.js";
import { h, on } from "./dom.js";
import { icon } from "./marks.js";
import { atLeast, count, STATES } from "./words.js";

const TYPING_PAUSE_MS = 120;

let typing;

export function filters({ choices, matching, may_be_more: mayBeMore, totals }) {
  const named = (values) => values.map((value) => [value, value]);
  const box = { type: "search", name: "q", placeholder: "Search tasks", autocomplete: "off" };
  return h(
    "search.filters",
    {},
    h(
      "label.search",
      {},
      icon("search"),
      h("input", { ...box, "aria-label": "Search tasks" }),
      h("kbd", {}, "/"),
    ),
    choice("status", "Status", Object.entries(STATES)),
    choice("agent", "Agent", named(choices.agent)),
    choice("label", "Label", named(choices.label)),
    choice("kind", "Kind", named(choices.kind)),
    choice("parent", "Parent", named(choices.parent)),
    isFiltered() && h("a.clear", { href: unfilteredHref() }, "Clear"),
    h(
      "span.matching",
      { role: "status" },
      isFiltered() && `${atLeast(matching, mayBeMore)} of `,
      count(totals.total, "task"),
    ),
  );
}

function choice(name, label, options) {
  const chosen = param(name);
  const isListed = !chosen || options.some(([value]) => value === chosen);
  const all = isListed ? options : [[chosen, chosen], ...options];
  return (
    all.length > 0 &&
    h(
      "select",
      { name, "data-key": name, "aria-label": label, "data-set": Boolean(chosen) },
      h("option", { value: "" }, chosen ? `Any ${name}` : label),
      all.map(([value, text]) => h("option", { value, "data-key": value }, text)),
    )
  );
}

/** Puts the URL's values into the controls, unless newer ones are being typed. */
export function showFilterValues() {
  for (const name of FILTERS) {
    const control = document.querySelector(`.filters [name=${name}]`);
    if (control && !typing && control.value !== param(name)) control.value = param(name);
  }
}

export function watchFilters() {
  on("change", ".filters select", (select) => go(href({ [select.name]: select.value })));
  on("input", ".filters input", (input) => {
    clearTimeout(typing);
    typing = setTimeout(() => {
      typing = null;
      go(href({ q: input.value }), { replace: Boolean(param("q")) });
    }, TYPING_PAUSE_MS);
  });
}
