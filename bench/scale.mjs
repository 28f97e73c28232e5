// How cost grows with the board, and how the stores compare.
import { changeRate, claim, claimNext, submit, using } from './bench.mjs';
import { median, medians, milliseconds, ratio, table } from './measure.mjs';

/** The time to the first reply on a board that exists, and the peak memory by then. */
async function open(bench, board) {
  const samples = [];
  for (let round = 0; round < 5; round++) {
    const begun = performance.now();
    await using(bench.serve(board), async (client) => {
      await client.call('status', { task_id: 't0' });
      samples.push([performance.now() - begun, client.megabytes('VmHWM')]);
    });
  }
  return [median(samples.map(([time]) => time)), median(samples.map(([, memory]) => memory))];
}

export async function opening(bench) {
  const withTasks = async (size) => open(bench, await bench.create(bench.board(size)));
  const withHistory = async (events) => {
    const board = bench.board(1000);
    await using(bench.serve(board), async (client) => {
      for (let done = 0; done < events; done += 100) {
        await Promise.all(Array.from({ length: 100 }, (_, i) => claim(client, `t${i}`, `agent-${i}`)));
      }
    });
    return open(bench, board);
  };
  const rows = [];
  for (const [what, measure] of [['tasks', withTasks], ['events on 1,000 tasks', withHistory]]) {
    const [small, large] = [await measure(10_000), await measure(100_000)];
    rows.push([`10,000 ${what}`, ...small, undefined, undefined]);
    rows.push([`100,000 ${what}`, ...large, ratio(large[0], small[0]), ratio(large[1], small[1])]);
  }
  table(['Opening a JSON file', 'ms', 'Peak MB', 'Times the time', 'Times the memory'], rows);
}

export async function stores(bench) {
  const rows = [];
  for (const store of bench.stores) {
    const rate = (agents) => () => using(bench.serve(bench.board(3000, { store })), (client) => changeRate(client, 3000, { agents }));
    const rates = await medians(3, { disk: () => bench.diskRate(), one: rate(1), many: rate(64) });
    const board = await bench.create(bench.board(100, { store }));
    rows.push([store, rates.one, ratio(rates.one, rates.disk), rates.many, ratio(rates.many, rates.one), ...(await open(bench, board))]);
  }
  table(['Store', 'Changes a second', 'Times the disk', 'With 64 calls at once', 'Times one at a time', 'Start, ms', 'MB'], rows);
}

export async function million(bench) {
  const costs = async (store, size) => {
    const board = await bench.create(bench.board(size, { store }));
    const small = { STATE_FILE: board.STATE_FILE, TASKBOARD_JAVA_OPTS: '-Xmx128m' };
    return using(bench.serve(small, '--tools', 'worker'), async (client) => {
      const samples = [[], [], []];
      for (let cycle = 0; cycle < 1000; cycle++) {
        let id;
        samples[0].push(await milliseconds(async () => (id = await claimNext(client))));
        samples[1].push(await milliseconds(() => submit(client, id)));
        samples[2].push(await milliseconds(() => client.call('status', { task_id: `t${Math.floor(Math.random() * size)}` })));
      }
      return samples.map(median);
    });
  };
  const rows = [];
  for (const store of bench.stores.slice(1)) {
    const [small, large] = [await costs(store, 1000), await costs(store, 1_000_000)];
    ['claim_next', 'submit', 'status'].forEach((tool, i) => rows.push([`${store}, \`${tool}\``, small[i], large[i], ratio(large[i], small[i])]));
  }
  table(['In a 128 MB heap', 'ms on 1,000 tasks', 'ms on 1,000,000', 'Ratio'], rows);
}
