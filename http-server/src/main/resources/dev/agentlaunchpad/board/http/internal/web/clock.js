// Times by the board's clock, which decides when a lease ends, whatever this machine's says.

import { h } from "./dom.js";
import { duration } from "./words.js";

const LOW_SHARE = 0.2;

/** Each is given the seconds from now. */
const WORDINGS = {
  ago: (seconds) => since(-seconds),
  held: (seconds) => `held ${duration(-seconds)}`,
  elapsed: (seconds) => remaining(Math.floor(-seconds)),
  countdown: (seconds) => remaining(Math.ceil(seconds)),
};

let boardTimeAtZero = 0;

export function setClock(boardTime) {
  boardTimeAtZero = Date.parse(boardTime) - performance.now();
}

const now = () => boardTimeAtZero + performance.now();

export function countdown(until) {
  return refreshed(h("time.countdown", { datetime: until, title: `Until ${exact(until)}` }));
}

export function ago(time) {
  return refreshed(h("time.ago", { datetime: time, title: exact(time) }));
}

export function elapsed(time) {
  return refreshed(h("time.elapsed", { datetime: time, title: `Since ${exact(time)}` }));
}

export function heldFor(time) {
  return refreshed(h("time.held", { datetime: time, title: `Since ${exact(time)}` }));
}

/** Puts the times of the board's sentences about leases into the reader's time zone. */
export function inLocalTime(text) {
  return text.replace(/(?<=ran out at | until )\d{4}-\d\d-\d\dT[\d:.]{12}Z/g, exact);
}

/** A bar that empties as a lease runs out. */
export function leaseBar(from, until) {
  const span = { "data-from": from, "data-until": until };
  return refreshed(h("progress.lease", { ...span, "aria-label": "Lease left" }));
}

/** Keeps all of them running, and tells when a countdown has ended. */
export function tick(onEnd) {
  setInterval(() => {
    if (document.hidden) return;
    document.querySelectorAll(".countdown, .ago, .held, .elapsed, .lease").forEach(refreshed);
    const countdowns = [...document.querySelectorAll(".countdown")];
    if (countdowns.some((each) => Date.parse(each.dateTime) <= now())) onEnd();
  }, 1000);
}

function refreshed(element) {
  if (element.matches(".lease")) {
    const until = Date.parse(element.dataset.until);
    const left = (until - now()) / Math.max(1, until - Date.parse(element.dataset.from));
    element.value = Math.max(0, left).toFixed(3);
    element.toggleAttribute("data-low", left < LOW_SHARE);
  } else {
    const seconds = (Date.parse(element.dateTime) - now()) / 1000;
    const text = WORDINGS[element.className](seconds);
    if (element.textContent !== text) element.textContent = text;
  }
  return element;
}

function remaining(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (seconds <= 0) return "0:00";
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  if (hours >= 1) return `${hours}h ${minutes % 60}m`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

function since(seconds) {
  if (seconds < 60) return "just now";
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m ago`;
  if (seconds < 86_400) return `${Math.floor(seconds / 3600)}h ago`;
  return `${Math.floor(seconds / 86_400)}d ago`;
}

const EXACT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

function exact(time) {
  return EXACT.format(new Date(time));
}
