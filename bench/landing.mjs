// What `taskboard run` adds to the git steps of a landed task, and what more jobs gain.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { median, medians, milliseconds, ratio, table } from './measure.mjs';

const AGENT = 'echo done >"$TASKBOARD_TASK_ID"';
const FILES_IN_A_FOLDER = 100;

/** The check notes when it ran, which times a task in the same way on both sides. */
const check = (file) => `date +%s%N >>"${file}"`;

/**
 * The same steps with no board, no locks, no guards and no recovery, in two repositories that share the project's objects.
 * Before git 2.40, merge-tree cannot be told the base. The script lets git find it, which is the cheaper way.
 */
const script = (times) => `
git clone -q --shared --no-checkout . ../job
git clone -q --shared --no-checkout . ../land
for task in "$@"; do
  base=$(git rev-parse main)
  git -C ../job checkout -q -f -B "$task" "$base"
  git -C ../job clean -q -ffdx
  (cd ../job && TASKBOARD_TASK_ID=$task sh -c '${AGENT}')
  tree=$(export GIT_INDEX_FILE=$PWD/../job/.git/index; git --work-tree=../job add -A; git write-tree)
  git branch "$task" "$(git commit-tree -p "$base" -m Work "$tree")"
  commit=$(git commit-tree -p main -m "Write $task" "$(git merge-tree --write-tree main "$task")")
  git diff-tree -r -p main "$commit" >/dev/null
  git -C ../land checkout -q -f --detach "$commit"
  git -C ../land clean -q -ffdx
  (cd ../land && sh -c '${check(times)}')
  git merge -q --ff-only "$commit"
  git branch -q -D "$task"
done`;

/** Has the script's git sync its objects and branches, as the runner's does. */
const SYNCING = 'git config core.fsync objects,reference; git config core.fsyncMethod batch';

/** A packed repository of so many small files, each unlike the others. */
function repository(bench, files) {
  const folder = fs.mkdtempSync(path.join(bench.folder, 'origin'));
  const file = (i) => `M 644 inline src/${Math.floor(i / FILES_IN_A_FOLDER)}/${i}.txt\ndata <<END\nFile ${i}\nEND\n`;
  const input = `commit refs/heads/main\ncommitter Bench <bench@localhost> 0 +0000\ndata 5\nStart\n${Array.from({ length: files }, (_, i) => file(i)).join('')}`;
  execFileSync('sh', ['-ec', 'git init -q --bare -b main; git fast-import --quiet'], { cwd: folder, env: bench.variables, input });
  return folder;
}

/** Lands so many tasks in a new clone. Gives the whole time, and that from one task's check to the next. */
async function land(bench, origin, count, how) {
  const folder = fs.mkdtempSync(path.join(bench.folder, 'landing'));
  const [project, times] = ['project', 'times'].map((name) => path.join(folder, name));
  const sh = (lines, ...words) => execFileSync('sh', ['-ec', lines, 'sh', ...words], { cwd: project, env: bench.variables, encoding: 'utf8' });
  fs.mkdirSync(project);
  sh('git clone -q -c user.name=Bench -c user.email=bench@localhost "$1" .; sync -f .', origin);
  const ids = Array.from({ length: count }, (_, i) => `t${i}`);
  const tasks = ids.map((id) => ({ id, title: `Write ${id}`, priority: 1, reward_shares: 1, depends_on: [] }));
  const settings = bench.boardOf(tasks, 'JSON file');
  const run = (jobs, agent) => bench.runIn(project, settings, 'run', '--jobs', `${jobs}`, '--check', check(times), '--workspaces', '../workspaces', '--', 'sh', '-c', agent);
  const whole = await milliseconds(() => how({ run, plain: (first = '') => sh(first + script(times), ...ids) }));
  if (sh('git rev-list --count --first-parent origin/main..main; git ls-files "t*" | wc -l') !== `${count}\n${count}\n`) throw new Error('Not every task landed');
  // The runner also checks the target before it starts.
  const checks = fs.readFileSync(times, 'utf8').trim().split('\n').slice(-count).map(Number);
  fs.rmSync(folder, { recursive: true });
  return { whole, each: (checks.at(-1) - checks[0]) / 1e6 / (count - 1) };
}

export async function landing(bench) {
  const rows = [];
  for (const { files, tasks, rounds } of [{ files: 100, tasks: 100, rounds: 5 }, { files: 50_000, tasks: 30, rounds: 3 }]) {
    const origin = repository(bench, files);
    const ways = { plain: ({ plain }) => plain(), syncing: ({ plain }) => plain(SYNCING), runner: ({ run }) => run(1, AGENT) };
    const samples = { plain: [], syncing: [], runner: [] };
    // They take turns, so that a noisy moment hurts them alike.
    for (let round = 0; round < rounds; round++) {
      for (const [name, how] of Object.entries(ways)) samples[name].push(await land(bench, origin, tasks, how));
    }
    const row = (name, figure) => {
      const [plain, syncing, runner] = Object.values(samples).map((runs) => median(runs.map(figure)));
      return [files, name, plain, syncing, runner, ratio(runner, plain), os.loadavg()[0]];
    };
    rows.push(row(`A task of ${tasks}, with its share of the start`, ({ whole }) => whole / tasks), row('Each further task', ({ each }) => each));
  }
  table(['Files', 'Time', 'Script, ms', 'Script that syncs, ms', '`run`, ms', 'Times the script', 'Load average'], rows);
}

export async function jobs(bench) {
  const origin = repository(bench, 100);
  const using = (count) => async () => (await land(bench, origin, 40, ({ run }) => run(count, `sleep 2; ${AGENT}`))).whole / 1000;
  const all = await medians(1, { one: using(1), four: using(4) });
  table(['40 tasks', '1 job, s', '4 jobs, s', 'Gain', 'Load average'], [['2 s each', all.one, all.four, ratio(all.one, all.four), os.loadavg()[0]]]);
}
