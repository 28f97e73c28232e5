// How long `taskboard import` takes over a long checklist, in a project that has no board yet.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { medians, milliseconds, table } from './measure.mjs';

const ITEMS = 10_000;

/** In the manner of Spec Kit: three items of every five run side by side, and each has a line under it. */
function plan(phases) {
  const lines = ['# Tasks'];
  for (let i = 0; i < ITEMS; i++) {
    if (phases > 0 && i % (ITEMS / phases) === 0) lines.push('', `## Phase ${1 + (i * phases) / ITEMS}: A part of the plan`, '');
    lines.push(`- [${i < ITEMS / 10 ? 'x' : ' '}] T${i + 1} ${i % 5 < 3 ? '[P] ' : ''}[US1] Carry out step ${i + 1} in src/step${i + 1}.js`, '  - Keep it small, and test it.');
  }
  return lines.join('\n');
}

async function importing(bench, phases) {
  const project = fs.mkdtempSync(path.join(bench.folder, 'checklist'));
  execFileSync('git', ['init', '-q'], { cwd: project });
  fs.writeFileSync(path.join(project, 'tasks.md'), plan(phases), { flush: true });
  let said;
  const time = await milliseconds(() => (said = bench.runIn(project, {}, 'import', 'tasks.md')));
  if (!said.includes(`Imported ${ITEMS + phases} tasks`)) throw new Error(`Not every item came in: ${said}`);
  return time / 1000;
}

export async function checklist(bench) {
  const { phased, flat } = await medians(5, { phased: () => importing(bench, 100), flat: () => importing(bench, 0) });
  table(['Importing a checklist', 'In 100 phases, s', 'In one list, s', 'Load average'], [['10,000 items', phased, flat, os.loadavg()[0]]]);
}
