// Keeps the page current. The stream only says that something changed; the page then reads what
// it shows. One read is under way at a time, so a busy fleet costs no more than a few a second.

const SHORTEST_PAUSE_MS = 250;
const RETRY_MS = 2_000;
const HEARTBEAT_MS = 30_000;
const WATCHFUL_MS = 3_000;
const RUN_VIEW_MS = 500;

let readState;
let show;
let complain;
let stream;
let reading;
let timer;
let isStale = false;
let restUntil = 0;

export function follow(reader, onState, onTrouble) {
  readState = reader;
  show = onState;
  complain = onTrouble;
  document.addEventListener("visibilitychange", refreshNow);
  refreshNow();
}

/** For what the person did: drops any read that is under way. */
export async function refreshNow() {
  clearTimeout(timer);
  reading?.abort();
  const mine = (reading = new AbortController());
  const started = performance.now();
  isStale = false;
  let state;
  try {
    state = await readState(mine.signal);
  } catch (error) {
    if (mine.signal.aborted) return;
    reading = null;
    complain(error);
    readIn(RETRY_MS);
    return;
  }
  if (mine.signal.aborted) return;
  reading = null;
  // Resting as long as the read took keeps a slow board from being read without a break.
  restUntil = performance.now() + Math.max(SHORTEST_PAUSE_MS, performance.now() - started);
  readIn(Math.max(isStale ? 0 : quietTime(state), restUntil - performance.now()));
  listen();
  show(state);
}

/** For what happened on the board: reads that come close together are merged. */
export function refreshSoon() {
  isStale = true;
  if (!reading) readIn(restUntil - performance.now());
}

/** A run's state changes with no event, and so does its end. */
function quietTime({ run, runs, may_need_you_soon: mayNeedYou }) {
  const isLive = runs.length > 0;
  if (!document.hidden && (run || isLive)) return run && isLive ? RUN_VIEW_MS : WATCHFUL_MS;
  return mayNeedYou ? WATCHFUL_MS : HEARTBEAT_MS;
}

function readIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(refreshNow, milliseconds);
}

// A browser has six connections for a host, so a hidden tab gives up its stream.
function listen() {
  if (document.hidden) {
    hangUp();
  } else if (!stream) {
    stream = new EventSource("ui/changes");
    stream.onmessage = refreshSoon;
    stream.onerror = () => {
      // If the server is there but has no stream to spare, this goes on as polling.
      hangUp();
      restUntil = performance.now() + RETRY_MS / 4;
      refreshSoon();
    };
  }
}

function hangUp() {
  stream?.close();
  stream = null;
}
