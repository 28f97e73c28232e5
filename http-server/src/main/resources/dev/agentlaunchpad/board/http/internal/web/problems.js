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
  const label = (name) => fieldNamed(name, form)?.closest("[data-label]")?.dataset.label;
  // What stands in quotes is someone's own text.
  return inLocalTime(withoutPlace(error.message)).replace(
    /"[^"]*"|^[a-z_]+|\b[a-z]+(?:_[a-z]+)+/g,
    (word) => label(word) ?? (word === "in_review" ? "in review" : word),
  );
}

/** The field that a refusal is about, if it starts with the name of one. */
export function culprit(error, form) {
  return fieldNamed(withoutPlace(error.message).match(/^[a-z_]*/)[0], form);
}

function withoutPlace(message) {
  return message
    .replace(/^tasks\[0\]: /, "")
    .replace(/^(\w+)\[(\d+)\]/, (_, name, index) => `${name}, entry ${Number(index) + 1}`);
}

function fieldNamed(name, form) {
  return form?.elements.namedItem(name.replace(/^(add|remove)_/, ""));
}
