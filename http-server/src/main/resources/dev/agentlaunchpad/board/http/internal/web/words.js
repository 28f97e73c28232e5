// How the board's terms read on the page.

export const STATES = {
  ready: "Ready",
  waiting: "Waiting",
  stranded: "Stranded",
  claimed: "In progress",
  in_review: "In review",
  blocked: "Blocked",
  failed: "Failed",
  expired: "Expired",
  submitted: "Done",
  cancelled: "Cancelled",
};

const EVENTS = {
  renewed: "renewed the lease",
  expired: "let the lease run out",
  failed: "failed an attempt",
  review_requested: "asked for review",
  agent_registered: "registered",
  tasks_file_read: "read the tasks file",
  reset: "reset the board",
};

const NUMBER = new Intl.NumberFormat();

export const number = (value) => NUMBER.format(value);

export function count(value, noun) {
  return `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
}

export function eventWords(type) {
  return EVENTS[type] ?? type.replaceAll("_", " ");
}

/** "a, b and 3 more", from the start of a longer list. */
export function some({ first, total }) {
  const rest = total - first.length;
  return first.join(", ") + (rest > 0 ? ` and ${number(rest)} more` : "");
}

/** A count that may have stopped short. */
export function atLeast(value, mayBeMore) {
  return number(value) + (mayBeMore ? "+" : "");
}

export function sentence(phrase) {
  return phrase[0].toUpperCase() + phrase.slice(1);
}
