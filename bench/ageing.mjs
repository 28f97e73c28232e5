// What finished work costs the reads that people and planners make all day.
import fs from 'node:fs';
import path from 'node:path';
import { using } from './bench.mjs';
import { medians, milliseconds, ratio, table } from './measure.mjs';

const UNFINISHED = 200;

/** A board of tasks finished a minute apart by 20 agents, in chains of ten, and the same work still to do. */
export function agedBoard(bench, store, finished) {
  const snapshot = path.join(bench.folder, `aged-${finished}.json`);
  if (!fs.existsSync(snapshot)) {
    const now = Date.now();
    const tasks = Array.from({ length: finished + UNFINISHED }, (_, i) => {
      const at = new Date(now - 60_000 * Math.max(0, finished - i)).toISOString();
      const definition = { id: `t${i}`, title: `Carry out step ${i} of the plan`, labels: [`part-${i % 7}`], depends_on: i % 10 > 0 ? [`t${i - 1}`] : [] };
      const done = i % 100 === 99 ? { status: 'cancelled' } : { status: 'submitted', agent_id: `agent-${i % 20}`, submitted_at: at };
      const state = i < finished ? done : i % 50 === 0 ? { status: 'blocked', reason: 'Needs a decision' } : { status: 'open' };
      return { definition, state, updated_at: at, origin: { source: 'added', at } };
    });
    fs.writeFileSync(snapshot, JSON.stringify({ format: 'taskboard-snapshot', version: 1, tasks }));
  }
  const board = { STATE_FILE: bench.boardOf([], store).STATE_FILE };
  bench.run(board, 'restore', snapshot);
  return { ...board, TASKBOARD_JAVA_OPTS: '-Xmx128m' };
}

/** The reads to time, on servers that stay up for the work. */
function withReads(bench, board, work) {
  return using(bench.serve(board, '--tools', 'all'), (client) =>
    using(bench.serveHttp(board), ({ get }) =>
      work({
        '`board_summary`': () => client.text('board_summary', {}),
        '`taskboard status`': () => bench.run(board, 'status'),
        '`search_tasks`, blocked': () => client.text('search_tasks', { status: 'blocked' }),
        '`search_tasks`, submitted': () => client.text('search_tasks', { status: 'submitted' }),
        'web board': () => get('/ui/state'),
        'web graph, with a panel': () => get('/ui/state?view=graph&task=t7'),
        'web progress': () => get('/ui/state?view=progress'),
        "A2A's list": () => get('/a2a/tasks'),
      }),
    ),
  );
}

export async function ageing(bench) {
  const rows = [];
  for (const store of bench.stores.slice(1)) {
    const [young, old] = [5000, 500_000].map((finished) => agedBoard(bench, store, finished));
    await withReads(bench, young, (few) =>
      withReads(bench, old, async (many) => {
        for (const name of Object.keys(few)) {
          const turns = { few: () => milliseconds(few[name]), many: () => milliseconds(many[name]) };
          await medians(20, turns);
          const times = await medians(41, turns);
          rows.push([`${store}, ${name}`, times.few, times.many, ratio(times.many, times.few)]);
        }
      }),
    );
  }
  table(['In a 128 MB heap', 'ms on 5,000 finished', 'ms on 500,000', 'Ratio'], rows);
}

/** Each of 2,500 tasks depends on the thousand before it, which makes two million dependencies. */
export async function dense(bench) {
  const ids = Array.from({ length: 2500 }, (_, i) => `t${i}`);
  const tasks = ids.map((id, i) => ({ id, title: `Step ${i}`, depends_on: ids.slice(Math.max(0, i - 1000), i) }));
  const rows = [];
  for (const store of bench.stores.slice(0, 2)) {
    const board = await bench.create(bench.boardOf(tasks, store));
    await withReads(bench, board, async (reads) => {
      for (const [name, read] of Object.entries({ ...reads, '`taskboard graph`': () => bench.run(board, 'graph') })) {
        rows.push([`${store}, ${name}`, (await medians(3, { read: () => milliseconds(read) })).read]);
      }
    });
  }
  table(['Two million dependencies', 'ms'], rows);
}
