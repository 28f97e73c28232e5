import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { ageing, dense } from './ageing.mjs';
import { Bench } from './bench.mjs';
import { checklist } from './checklist.mjs';
import { jobs, landing } from './landing.mjs';
import { paint } from './paint.mjs';
import { paths } from './paths.mjs';
import { plumbing } from './plumbing.mjs';
import { backlog, busy, graphs, push, queue } from './queue.mjs';
import { rivals } from './rivals.mjs';
import { million, opening, stores } from './scale.mjs';
import { changes, memory, previous, start, wake } from './speed.mjs';
import { stalls } from './stalls.mjs';

const parts = { start, changes, previous, memory, wake, opening, stores, million, ageing, dense, paint, paths, stalls, plumbing, landing, jobs, queue, busy, push, graphs, backlog, checklist, rivals };
const usage = `Usage: bench/run [--baseline SERVER.mjs] [--previous LAUNCHER] [--rivals FOLDER] [--folder FOLDER] [PART...] [SEED...]

  PART        Any of ${Object.keys(parts).join(', ')}. Default: all.
  SEED        A whole number, from which graphs makes a plan. Default: 1 2 3.
  --baseline  Another Node server of the four core tools, in place of bench/baseline.
  --previous  The bin/taskboard of an earlier release, to compare with.
  --rivals    A folder whose node_modules has backlog.md and task-master-ai.
  --folder    Where the boards are kept, and so which disk is measured. Default: the temporary folder.`;

const options = { baseline: { type: 'string' }, previous: { type: 'string' }, rivals: { type: 'string' }, folder: { type: 'string' }, help: { type: 'boolean' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const seeds = positionals.filter((word) => /^\d+$/.test(word));
const names = positionals.filter((word) => !seeds.includes(word));
if (values.help || (seeds.length > 0 && !names.includes('graphs')) || names.some((name) => !(name in parts))) {
  console.error(usage);
  process.exit(values.help ? 0 : 64);
}

const folder = fs.mkdtempSync(path.join(path.resolve(values.folder ?? os.tmpdir()), 'taskboard-bench-'));
const bench = new Bench(folder, values);
process.on('exit', () => bench.close());
process.on('SIGINT', () => process.exit(130));

const gibibytes = Math.round(os.totalmem() / 2 ** 30);
console.log(`${os.availableParallelism()} cores of ${os.cpus()[0].model}, ${gibibytes} GiB, ${os.type()}, Node ${process.version}`);
console.log(`Load average at the start: ${os.loadavg()[0].toFixed(2)}`);
await bench.warmUp();
for (const name of names.length > 0 ? names : Object.keys(parts)) {
  await parts[name](bench, seeds);
}
