// How long a change by another process takes to show on the web board.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { agedBoard } from './ageing.mjs';
import { claim, using } from './bench.mjs';
import { median, table } from './measure.mjs';

const FINISHED = 50_000;
const WARM_UP = 20;
const ROUNDS = 41;

/** Runs in the page. A timer set inside a frame's callback fires once that frame is painted. */
const WATCH = `
  window.painted = new Promise((resolve) => {
    const isShown = () => Boolean(document.querySelector('#in_progress .card')) === arguments[0];
    const observer = new MutationObserver(() => {
      if (!isShown()) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });`;

/** Headless Chromium, through its driver on loopback. */
async function openPage(url) {
  const driver = spawn('chromedriver', ['--port=0']);
  const port = await new Promise((resolve) => driver.stdout.on('data', (text) => String(text).match(/(?<=successfully on port )\d+/)?.forEach(resolve)));
  const call = async (route, body, method = 'POST') => {
    const { value } = await (await fetch(`http://127.0.0.1:${port}/session${route}`, { method, body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(value.message);
    return value;
  };
  const args = ['--headless', '--disable-gpu', '--disable-background-networking', '--window-size=1440,900', ...(process.getuid() === 0 ? ['--no-sandbox'] : [])];
  const { sessionId } = await call('', { capabilities: { alwaysMatch: { 'goog:chromeOptions': { args } } } });
  await call(`/${sessionId}/url`, { url });
  return {
    run: (script, ...args) => call(`/${sessionId}/execute/sync`, { script, args }),
    close: () => call(`/${sessionId}`, undefined, 'DELETE').finally(() => driver.kill() && once(driver, 'close')),
  };
}

/** Milliseconds from sending each call to its paint. The task is claimed and released in turn. */
async function paintTimes(agent, page) {
  const id = `t${FINISHED + 10}`;
  const times = [];
  for (let round = 0; round < WARM_UP + ROUNDS; round++) {
    const isClaim = round % 2 === 0;
    await page.run(WATCH, isClaim);
    await sleep(400);
    const start = Date.now();
    await (isClaim ? claim(agent, id) : agent.call('release', { task_id: id, agent_id: 'agent' }));
    times.push((await page.run('return painted')) - start);
  }
  return times.slice(WARM_UP).toSorted((a, b) => a - b);
}

export async function paint(bench) {
  if (spawnSync('chromedriver', ['--version']).error) return console.log('\npaint needs chromium and chromedriver on PATH.');
  const rows = [];
  for (const store of bench.stores) {
    const { STATE_FILE } = agedBoard(bench, store, FINISHED);
    const times = await using(bench.serve({ STATE_FILE }, '--tools', 'worker'), (agent) =>
      using(bench.serveHttp({ STATE_FILE }), ({ address }) => using(openPage(address), (page) => paintTimes(agent, page))),
    );
    rows.push([store, median(times), times[Math.floor(0.9 * ROUNDS)], times.at(-1)]);
  }
  table(['Change to paint, on 50,000 finished tasks', 'Median ms', '90th percentile', 'Longest'], rows);
}
