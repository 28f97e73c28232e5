// The URL holds all that decides what is shown, so any view can be bookmarked or sent on.

export const FILTERS = ["q", "status", "label", "kind", "agent"];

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
  if (FILTERS.some((name) => name in changes)) {
    for (const name of [...params.keys()]) {
      if (name.endsWith("_page")) params.delete(name);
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

export function unfilteredHref() {
  return href(Object.fromEntries(FILTERS.map((name) => [name, ""])));
}

export function go(address, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address);
  listeners.forEach((listener) => listener());
}

export function onNavigate(listener) {
  listeners.push(listener);
  addEventListener("popstate", listener);
}
