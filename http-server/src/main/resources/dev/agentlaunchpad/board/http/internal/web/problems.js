// What went wrong with an action, in the words of the page and not those of the tools.

import { inLocalTime } from "./clock.js";
import { Refusal } from "./server.js";

/** With a form, the names of its fields become their labels. */
export function explain(error, form) {
  if (!(error instanceof Refusal)) {
    return "The server did not answer. Look at the task before you try again; your text is kept.";
  }
  if (error.status === 401) {
    return "You are signed out. Sign in again in another tab, then send this; your text is kept.";
  }
  const words = error.parts.map((part, index) => (index % 2 ? label(part, form) : part));
  return inLocalTime(words.join(""));
}

/** The first field that a refusal names. */
export function culprit(error, form) {
  return fieldNamed(error.parts?.[1] ?? "", form);
}

function label(name, form) {
  const text = fieldNamed(name, form)?.closest("[data-label]")?.dataset.label;
  const entry = name.match(/\[(\d+)\]$/)?.[1];
  return text && entry ? `${text}, entry ${Number(entry) + 1}` : (text ?? name);
}

function fieldNamed(name, form) {
  return form?.elements.namedItem(name.replace(/^(add|remove)_|\[\d+\]$/g, ""));
}
