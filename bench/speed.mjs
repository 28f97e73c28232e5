// What one agent feels on the default store: starting, changing, memory and waking.
import { setTimeout as sleep } from 'node:timers/promises';
import { changeRate, claim, submit, using } from './bench.mjs';
import { median, medians, milliseconds, ratio, table } from './measure.mjs';

export async function start(bench) {
  const firstReply = (serve) => async () => {
    const begun = performance.now();
    return using(serve(), (client) => client.call('list_tasks', {}).then(() => performance.now() - begun));
  };
  const known = await bench.create(bench.board(100));
  const thousand = await bench.create(bench.board(1000));
  const times = await medians(15, {
    baseline: firstReply(() => bench.serveBaseline(bench.board(100))),
    fresh: firstReply(() => bench.serve(bench.board(100))),
    known: firstReply(() => bench.serve(known)),
    list: () => milliseconds(() => bench.run(thousand, 'list')),
  });
  table(['Start', 'ms', 'Times the baseline'], [
    ['Baseline, spawn to first tool reply, 100 tasks', times.baseline, undefined],
    ['Spawn to first tool reply, 100 tasks, new board', times.fresh, ratio(times.fresh, times.baseline)],
    ['The same on a board that exists', times.known, ratio(times.known, times.baseline)],
    ['`taskboard list`, 1,000 tasks', times.list, ratio(times.list, times.baseline)],
  ]);
}

export async function changes(bench) {
  const rate = (size, options) => () => using(bench.serve(bench.board(size), '--tools', 'worker'), (client) => changeRate(client, 3000, options));
  const rates = await medians(3, {
    disk: () => bench.diskRate(),
    baseline: () => using(bench.serveBaseline(bench.board(3000)), (client) => changeRate(client, 3000)),
    floor: () => using(bench.serveFloor(bench.board(3000)), (client) => changeRate(client, 3000)),
    small: rate(3000),
    large: rate(100_000),
    next: rate(3000, { next: true }),
    largeNext: rate(100_000, { next: true }),
    many: rate(3000, { agents: 64 }),
  });
  const row = (label, value) => [label, value, ratio(value, rates.baseline), ratio(value, rates.disk), ratio(value, rates.small)];
  table(['Changes', 'A second', 'Times the baseline', 'Times the disk', 'Times 3,000 tasks'], [
    ['The disk: append and sync', rates.disk, undefined, undefined, undefined],
    row('The floor: read a call, append and sync, reply', rates.floor),
    ['Baseline, 3,000 tasks', rates.baseline, undefined, undefined, undefined],
    row('`claim` and `submit`, 3,000 tasks', rates.small),
    row('`claim` and `submit`, 100,000 tasks', rates.large),
    row('`claim_next` and `submit`, 3,000 tasks', rates.next),
    row('`claim_next` and `submit`, 100,000 tasks', rates.largeNext),
    row('64 calls at once in one process, 3,000 tasks', rates.many),
  ]);
}

/** The rate of changes beside that of an earlier release. */
export async function previous(bench) {
  if (!bench.previous) return;
  await bench.warmUp(bench.previous);
  const rows = [];
  for (const store of bench.stores.slice(0, 2)) {
    for (const agents of [1, 64]) {
      const rate = (serve) => () => using(serve(bench.board(3000, { store })), (client) => changeRate(client, 3000, { agents }));
      const { before, now } = await medians(9, { before: rate((board) => bench.connect([bench.previous, 'serve'], board)), now: rate((board) => bench.serve(board)) });
      rows.push([`${store}, ${agents} at a time`, before, now, ratio(now, before)]);
    }
  }
  table(['Changes a second', 'Earlier release', 'This one', 'Ratio'], rows);
}

export async function memory(bench) {
  const resident = (starting) =>
    using(starting, async (client) => {
      await client.call('list_tasks', {});
      const first = client.megabytes('VmRSS');
      await changeRate(client, 1000);
      return [first, client.megabytes('VmHWM')];
    });
  table(['Resident memory, 1,000 tasks', 'MB after `list_tasks`', 'Peak MB, every task done'], [
    ['Baseline', ...(await resident(bench.serveBaseline(bench.board(1000))))],
    ['Taskboard', ...(await resident(bench.serve(bench.board(1000))))],
  ]);
}

export async function wake(bench) {
  const rows = [];
  for (const store of bench.stores) {
    const board = bench.board(100, { store, chain: true });
    const servers = [await bench.serve(board, '--tools', 'worker'), await bench.serve(board, '--tools', 'worker')];
    const wait = (turn) => servers[turn % 2].call('claim_next', { agent_id: `agent-${turn % 2}`, wait_seconds: 50 });
    await claim(servers[0], 't0', 'agent-0');
    const delays = [];
    for (let turn = 1; turn <= 40; turn++) {
      const waiting = wait(turn);
      await sleep(100 + 50 * Math.random());
      const holder = (turn - 1) % 2;
      delays.push(await milliseconds(() => Promise.all([submit(servers[holder], `t${turn - 1}`, `agent-${holder}`), waiting])));
    }
    wait(1).catch(() => {});
    await sleep(2000);
    const before = servers[1].cpuSeconds();
    await sleep(10_000);
    rows.push([store, median(delays), Math.max(...delays), (servers[1].cpuSeconds() - before) * 10]);
    await Promise.all(servers.map((server) => server.close()));
  }
  table(["Another process's submission to the waiter's reply", 'Median ms', 'Slowest of 40', '% of a core while waiting'], rows);
}
