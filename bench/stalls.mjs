import { setTimeout as sleep } from 'node:timers/promises';
import { claim, submit, using } from './bench.mjs';
import { median, milliseconds, table } from './measure.mjs';

/** What looping readers cost a writer, and what waiters cost a server. */
export async function stalls(bench) {
  const rows = [];
  for (const store of bench.stores) rows.push([store, ...(await besideReaders(bench, store)), await withWaiters(bench, store)]);
  table(['Store', 'Write beside four readers, median ms', 'Slowest ms', 'CPU ms for a comment, 100 waiters'], rows);
}

async function besideReaders(bench, store) {
  const finished = 5000;
  const settings = bench.board(finished + 2000, { store });
  return using(bench.serve(settings), async (client) => {
    for (let i = 0; i < finished; i++) await submit(client, (await claim(client, `t${i}`)).task_id);
    const end = performance.now() + 20_000;
    const readers = Array.from({ length: 4 }, async () => {
      while (performance.now() < end) await bench.runInBackground(settings, 'list');
    });
    const times = [];
    for (let i = finished; i < finished + 2000 && performance.now() < end; i++) {
      times.push(await milliseconds(() => claim(client, `t${i}`)));
      times.push(await milliseconds(() => submit(client, `t${i}`)));
      await sleep(10);
    }
    await Promise.all(readers);
    return [median(times), Math.max(...times)];
  });
}

/** 500 tasks, each with a capability of its own, that none of the waiters has. */
async function withWaiters(bench, store) {
  const tasks = Array.from({ length: 500 }, (_, i) => ({ id: `t${i}`, title: 'Special', capabilities: [`skill-${i}`] }));
  return using(bench.serve(bench.boardOf([...tasks, { id: 'held', title: 'Held' }], store), '--tools', 'worker'), async (client) => {
    await claim(client, 'held');
    for (let i = 0; i < 100; i++) client.call('claim_next', { agent_id: `waiter-${i}`, wait_seconds: 50 }).catch(() => {});
    const comment = async () => {
      await client.call('comment', { task_id: 'held', agent_id: 'agent', text: 'Still here' });
      await sleep(1000);
    };
    for (let i = 0; i < 3; i++) await comment();
    const before = client.cpuSeconds();
    for (let i = 0; i < 10; i++) await comment();
    return (client.cpuSeconds() - before) * 100;
  });
}
