// What `taskboard run` adds to the git steps of a landed task, and what more jobs gain.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { medians, milliseconds, ratio, table } from './measure.mjs';

const AGENT = 'echo done >"$TASKBOARD_TASK_ID"';

/** The same steps with no board, no locks and no recovery, in two worktrees as the runner has them. */
const SCRIPT = `
git worktree add -q --detach ../job
git worktree add -q --detach ../land
for TASKBOARD_TASK_ID in "$@"; do
  export TASKBOARD_TASK_ID
  cd ../job
  git checkout -q -b "$TASKBOARD_TASK_ID" main
  sh -c '${AGENT}'
  git add -A
  git commit -q -m Work
  git checkout -q --detach
  cd ../land
  merge=$(git commit-tree "$(git merge-tree --write-tree main "$TASKBOARD_TASK_ID")" -p main -p "$TASKBOARD_TASK_ID" -m Land)
  git checkout -q -f --detach "$merge"
  git clean -q -fd
  sh -c true
  cd ../project
  git merge -q --ff-only "$merge"
  git branch -q -D "$TASKBOARD_TASK_ID"
done`;

/** Has the script's git sync its objects and branches, as the runner's does. */
const SYNCING = 'git config core.fsync objects,reference; git config core.fsyncMethod batch';

/** The time that it takes to land so many tasks in a new repository. */
async function timeToLand(bench, count, land) {
  const project = path.join(fs.mkdtempSync(path.join(bench.folder, 'landing')), 'project');
  const sh = (script, ...words) => execFileSync('sh', ['-ec', script, 'sh', ...words], { cwd: project, env: bench.variables, encoding: 'utf8' });
  fs.mkdirSync(project);
  sh('git init -q -b main; git config user.name Bench; git config user.email bench@localhost; git commit -q --allow-empty -m Start');
  const ids = Array.from({ length: count }, (_, i) => `t${i}`);
  const tasks = ids.map((id) => ({ id, title: `Write ${id}`, priority: 1, reward_shares: 1, depends_on: [] }));
  const settings = bench.boardOf(tasks, 'JSON file');
  const run = (jobs, agent) => bench.runIn(project, settings, 'run', '--jobs', `${jobs}`, '--check', 'true', '--workspaces', '../worktrees', '--', 'sh', '-c', agent);
  const time = await milliseconds(() => land({ run, script: (first = '') => sh(first + SCRIPT, ...ids) }));
  if (Number(sh('git rev-list --count --merges --first-parent main')) !== count) throw new Error('Not every task landed');
  return time;
}

export async function landing(bench) {
  const tasks = 100;
  const each = await medians(5, {
    script: async () => (await timeToLand(bench, tasks, ({ script }) => script())) / tasks,
    syncing: async () => (await timeToLand(bench, tasks, ({ script }) => script(SYNCING))) / tasks,
    runner: async () => (await timeToLand(bench, tasks, ({ run }) => run(1, AGENT))) / tasks,
  });
  const row = (name, script) => [name, script, each.runner, ratio(each.runner, script), os.loadavg()[0]];
  table(['A landed task, of 100', 'Script, ms', '`run`, ms', 'Ratio', 'Load average'], [row('Plain git', each.script), row('Git that syncs', each.syncing)]);
}

export async function jobs(bench) {
  const using = (count) => async () => (await timeToLand(bench, 40, ({ run }) => run(count, `sleep 2; ${AGENT}`))) / 1000;
  const all = await medians(1, { one: using(1), four: using(4) });
  table(['40 tasks', '1 job, s', '4 jobs, s', 'Gain', 'Load average'], [['2 s each', all.one, all.four, ratio(all.one, all.four), os.loadavg()[0]]]);
}
