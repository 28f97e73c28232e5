// Keeps parts of the page filled that change with no event to tell of it.

import { h } from "./dom.js";
import { Refusal } from "./server.js";

const LOOK_MS = 100;
const REST_MS = 700;
/** A slow read rests this many times as long as it took. */
const REST_FACTOR = 4;

const fillers = new WeakMap();
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** A place that `fill` is given again and again, for as long as the place can be seen. */
export function polled(selector, key, fill) {
  const place = h(selector, { "data-own": true, "data-key": key, "data-polled": true });
  fillers.set(place, fill);
  return place;
}

export function startPolls() {
  for (const place of document.querySelectorAll("[data-polled]")) {
    if (fillers.has(place)) poll(place, fillers.get(place));
    fillers.delete(place);
  }
}

async function poll(place, fill) {
  const problem = h("p.faint", {});
  while (place.isConnected) {
    if (document.hidden || !place.checkVisibility() || place.closest("[inert]")) {
      await sleep(LOOK_MS);
      continue;
    }
    const started = performance.now();
    try {
      await fill(place);
      problem.remove();
    } catch (error) {
      problem.textContent = error instanceof Refusal ? error.message : "The server did not answer.";
      place.append(problem);
    }
    await sleep(Math.max(REST_MS, REST_FACTOR * (performance.now() - started)));
  }
}
