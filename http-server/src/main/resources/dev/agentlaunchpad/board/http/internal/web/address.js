// The URL holds all that decides what is shown, so any view can be bookmarked or sent on.

export const FILTERS = ["q", "status", "label", "kind", "agent", "parent"];

const NO_FILTERS = Object.fromEntries(FILTERS.map((name) => [name, ""]));

const listeners = [];

export function param(name) {
  return new URLSearchParams(location.search).get(name) ?? "";
}

export function isFiltered() {
  return FILTERS.some(param);
}

/** This address with some parameters changed; an empty value removes one. */
export function href(changes) {
  const params = new URLSearchParams(location.search);
  if ([...FILTERS, "around"].some((name) => name in changes)) {
    for (const name of [...params.keys()]) {
      if (name.endsWith("_page") || name === "around") params.delete(name);
    }
  }
  for (const [name, value] of Object.entries(changes)) {
    if (value) params.set(name, value);
    else params.delete(name);
  }
  return params.size > 0 ? `?${params}` : location.pathname;
}

export function taskHref(taskId) {
  return href({ task: taskId, before: "" });
}

/** As href, without the filters that are set now, which could hide what a link leads to. */
export function unfilteredHref(changes) {
  return href({ ...NO_FILTERS, lane: "", ...changes });
}

/** The board with this filter alone. */
export function filterHref(name, value) {
  return unfilteredHref({ view: param("view") === "graph" && "graph", task: "", [name]: value });
}

export function go(address, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address);
  listeners.forEach((listener) => listener());
}

export function onNavigate(listener) {
  listeners.push(listener);
  addEventListener("popstate", listener);
}
