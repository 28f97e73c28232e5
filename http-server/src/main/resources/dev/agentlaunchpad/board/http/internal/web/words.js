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
  review_requested: "handed in",
  revoked: "took it back",
  redone: "asked for it to be redone",
  reverted: "asked for it to be reverted",
  filed: "filed a task",
  gates_added: "added gates",
  policy_changed: "set the board's gates",
  agent_registered: "registered",
  tasks_file_read: "read the tasks file",
  reset: "reset the board",
};

const GATE_EVENTS = {
  claimed: { check: "took the check", review: "took the review", land: "began to land it" },
  approved: { check: "passed the check", land: "landed it" },
  rejected: { check: "sent it back from the check", land: "could not land it" },
  ran: { check: "ran the check", review: "ran a review", land: "ran the landing" },
};

export const GATES = { check: "Check", review: "Review", land: "Land" };

const USD = { style: "currency", currency: "USD" };
const DOLLARS = new Intl.NumberFormat(undefined, USD);
const CENT_PARTS = new Intl.NumberFormat(undefined, { ...USD, maximumSignificantDigits: 2 });
const NUMBER = new Intl.NumberFormat();

export const number = (value) => NUMBER.format(value);

export function count(value, noun) {
  return `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/** A small cost must not look like none, nor an estimate like a bill. */
export function dollars(amount, isEstimate) {
  const format = amount > 0 && amount < 0.01 ? CENT_PARTS : DOLLARS;
  return (isEstimate ? "about " : "") + format.format(amount);
}

/** The total of some runs, and what it leaves out. */
export function totalCost({ cost, is_estimate: isEstimate, unpriced }) {
  if (cost === undefined) return ["Unknown"];
  const rest = unpriced > 0 && ` and ${count(unpriced, "run")} of unknown cost`;
  return [dollars(cost, isEstimate), rest];
}

export function duration(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes < 1) return `${Math.floor(Math.max(0, seconds))}s`;
  return minutes < 60 ? `${minutes}m` : `${number(Math.floor(minutes / 60))}h ${minutes % 60}m`;
}

export function eventWords({ type, gate, text, check_result: result }) {
  if (result) return `ran the check (${result})`;
  if (type === "wait_reported") return text ? "had to hold it back" : "found the way clear";
  return GATE_EVENTS[type]?.[gate] ?? EVENTS[type] ?? type.replaceAll("_", " ");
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

/** A run's slots have names such as "machine/clone/job-1". */
export const slotName = (agentId) => agentId.split("/").at(-1);

export function sentence(phrase) {
  return phrase[0].toUpperCase() + phrase.slice(1);
}

/** The entries of a typed list. */
export function split(text, separator) {
  return text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);
}
