// What it costs to keep tasks that may touch the same files apart.
import { claim, using } from './bench.mjs';
import { median, milliseconds, table } from './measure.mjs';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const task = (id, paths) => ({ id, title: `Change ${id}`, priority: 1, reward_shares: 1, depends_on: [], paths });

const SHAPES = {
  plain: (name, i) => `src/main/java/shop/part${i % 32}/${name}${i}.java`,
  globs: (name, i) => [`src/${name}${i}/**/*.java`, `docs/${name}${i}-*.md`, `db/**/${name}${i}/*.sql`][i % 3],
};

/** The second claim is granted, so every pair of paths has to be told apart. */
function twoTasks(shape) {
  const tasks = ['a', 'b'].map((name) => task(name, times(1024, (i) => shape(name, i))));
  return { tasks, held: ['a'], call: (client) => claim(client, 'b') };
}

/** The last lease holds what every ready task needs, so the search passes over them all. */
function sharedFile(shape, shared) {
  const leased = times(10, (n) => task(`held${n}`, [...times(20, (i) => shape(`held${n}x`, i)), ...(n === 9 ? [shared] : [])]));
  const ready = times(10_000, (i) => task(`t${i}`, [shape('own', i), 'pom.xml']));
  const call = async (client) => {
    const reply = await client.call('claim_next', { agent_id: 'agent' });
    if (reply.task) throw new Error(`${reply.task.id} was granted`);
  };
  return { tasks: [...leased, ...ready], held: leased.map(({ id }) => id), call };
}

export async function paths(bench) {
  const cases = {
    '`claim` of 1,024 plain paths beside 1,024': twoTasks(SHAPES.plain),
    'The same with globs': twoTasks(SHAPES.globs),
    '`claim_next`, 10,000 tasks that share `pom.xml`, 10 leases': sharedFile(SHAPES.plain, 'pom.xml'),
    'The same with globs, and `./pom.*` held': sharedFile(SHAPES.globs, './pom.*'),
  };
  const stores = ['JSON file', 'SQLite'];
  const rows = [];
  for (const [name, { tasks, held, call }] of Object.entries(cases)) {
    const row = [name];
    for (const store of stores) {
      const samples = [];
      for (let round = 0; round < 5; round++) {
        await using(bench.serve(bench.boardOf(tasks, store), '--tools', 'worker'), async (client) => {
          for (const id of held) await claim(client, id, `holder of ${id}`);
          samples.push(await milliseconds(() => call(client)));
        });
      }
      row.push(median(samples));
    }
    rows.push(row);
  }
  table(['Paths', ...stores.map((store) => `${store}, ms`)], rows);
}
