// How close `taskboard run` comes to the least time that a plan can take, with agents and checks that sleep.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { milliseconds, ratio, table } from './measure.mjs';

/** A first attempt leaves its task's flaw, if it has one, and a later attempt mends it. */
const AGENT = `
id=$TASKBOARD_TASK_ID
read -r attempt check flaw folder <"$PLAN/tasks/$id"
echo "$id" >>"$PLAN/attempts"
if [ "$TALKS" ]; then for step in $(seq $((attempt * 2))); do echo "Edit src/parser/file-$step.js"; sleep 0.5; done; else sleep "$attempt"; fi
mkdir -p "$folder"
echo done >"$folder/$id"
if [ -e "$flaw.$id" ]; then rm "$flaw.$id"; elif [ "$flaw" != none ]; then echo "$id" >"$flaw.$id"; fi`;

/** The subject of a commit is its task's id. One "broken" file fails the check, and so do two "clash" files. */
const CHECK = `
echo started >>"$PLAN/checks"
set -- $(git log -1 --format='%H %s')
commit=$1
read -r attempt check rest <"$PLAN/tasks/$2"
sleep "$check"
set -- broken.*
[ ! -e "$1" ] || { echo "FAILED: $*"; exit 1; }
set -- clash.*
[ $# -lt 2 ] || { echo "FAILED: $*"; exit 1; }
echo "$commit" >>"$PLAN/passed"`;

const FILES_IN_A_FOLDER = 100;
const sum = (values) => values.reduce((a, b) => a + b, 0);

/** A task's times are in seconds. `tries` is the least number of attempts that it takes. */
const task = (id, attempt, check, more) => ({ id, attempt, check, after: [], flaw: 'none', tries: 1, ...more });
const numbered = (i) => `t${`${i}`.padStart(4, '0')}`;
const independent = (count, attempt, check) => Array.from({ length: count }, (_, i) => task(numbered(i), attempt, check));

/** The least time for a plan whose tasks are listed after their dependencies. docs/performance.md defines it. */
function bound({ tasks, jobs, targetCheck }) {
  const ends = new Map();
  for (const { id, attempt, check, after, tries } of tasks) ends.set(id, Math.max(0, ...after.map((other) => ends.get(other))) + tries * (attempt + check));
  const shared = sum(tasks.map(({ attempt, tries }) => tries * attempt)) / jobs + Math.min(...tasks.map(({ check }) => check));
  return targetCheck + Math.max(...ends.values(), shared);
}

/** Runs a plan in a new repository, and throws unless each task has landed as a commit that passed the check. */
async function run(bench, { tasks, jobs, targetCheck, delay, talks }) {
  const folder = fs.mkdtempSync(path.join(bench.folder, 'queue'));
  const [project, times] = ['project', 'tasks'].map((name) => path.join(folder, name));
  [project, times].forEach((made) => fs.mkdirSync(made));
  fs.writeFileSync(path.join(times, 'Start'), `0 ${targetCheck}\n`);
  tasks.forEach(({ id, attempt, check, flaw }, i) => fs.writeFileSync(path.join(times, id), `${attempt} ${check} ${flaw} src/${Math.floor(i / FILES_IN_A_FOLDER)}\n`));
  fs.writeFileSync(path.join(folder, 'check.sh'), CHECK);
  const sh = (script) => execFileSync('sh', ['-ec', script], { cwd: project, env: bench.variables, encoding: 'utf8' }).trim().split('\n');
  sh('git init -q -b main; git config user.name Bench; git config user.email bench@localhost; echo start >README; git add .; git commit -qm Start; sync -f .');
  if (delay) {
    sh(`git clone -q --bare . ../remote; git remote add origin "$PWD/../remote"
        git config remote.origin.uploadpack 'sleep ${delay}; git upload-pack'
        git config remote.origin.receivepack 'sleep ${delay}; git receive-pack'; sync -f .`);
  }

  const board = bench.boardOf(tasks.map(({ id, after }) => ({ id, title: id, priority: 1, reward_shares: 1, depends_on: after })), 'JSON file');
  const options = ['--json', '--jobs', `${jobs}`, '--checks', `${jobs}`, '--check', '. "$PLAN/check.sh"', '--workspaces', '../workspaces', ...(delay ? ['--push'] : [])];
  let output;
  const seconds = (await milliseconds(() => (output = bench.runIn(project, { ...board, PLAN: folder, TALKS: talks ? 'yes' : '' }, 'run', ...options, '--', 'sh', '-c', AGENT)))) / 1000;

  const [attempts, checks, passed] = ['attempts', 'checks', 'passed'].map((name) => fs.readFileSync(path.join(folder, name), 'utf8').trim().split('\n'));
  const commits = sh(`git -C ${delay ? '../remote' : '.'} rev-list main`);
  if (commits.length !== tasks.length + 1) throw new Error(`${commits.length - 1} commits landed for ${tasks.length} tasks`);
  const unchecked = commits.filter((commit) => !passed.includes(commit));
  if (unchecked.length > 0) throw new Error(`No check passed on ${unchecked.join(', ')}`);
  fs.rmSync(folder, { recursive: true });
  return { seconds, attempts: attempts.length, checks: checks.length, events: output.trim().split('\n').map((line) => JSON.parse(line)) };
}

async function compareWithBounds(bench, heading, plans) {
  const rows = [];
  for (const plan of plans) {
    const { seconds, attempts, checks } = await run(bench, plan);
    const leastAttempts = sum(plan.tasks.map(({ tries }) => tries));
    rows.push([plan.name, bound(plan).toFixed(1), seconds.toFixed(1), ratio(seconds, bound(plan)), `${attempts}, ${leastAttempts}`, `${checks}, ${leastAttempts + 1}`, os.loadavg()[0]]);
  }
  table([heading, 'Bound, s', '`run`, s', 'Times the bound', 'Attempts: spent, least', 'Checks: spent, least', 'Load average'], rows);
}

const FIRST_PLAN = { name: '24 independent tasks', tasks: independent(24, 4, 2), jobs: 8, targetCheck: 2 };

export function queue(bench) {
  const chain = Array.from({ length: 6 }, (_, i) => task(`z${i}`, 2, 1, { after: i > 0 ? [`z${i - 1}`] : [] }));
  const clashing = independent(24, 4, 2);
  Object.assign(clashing[11], { flaw: 'clash' });
  Object.assign(clashing[12], { flaw: 'clash', tries: 2 });
  return compareWithBounds(bench, 'Plan', [
    FIRST_PLAN,
    { name: '18 and a chain of 6', tasks: [...independent(18, 2, 1), ...chain], jobs: 4, targetCheck: 1 },
    { name: '24, of which two fail together', tasks: clashing, jobs: 8, targetCheck: 2 },
  ]);
}

/** A run publishes its state whenever an agent has said something new, and otherwise only every 5 s. */
export function busy(bench) {
  const plan = { tasks: independent(64, 10, 2), jobs: 32, targetCheck: 2 };
  return compareWithBounds(bench, '64 tasks on 32 jobs', [{ ...plan, name: 'Silent agents' }, { ...plan, name: 'Two actions a second each', talks: true }]);
}

/** Each fetch and each push waits for `delay` seconds before the remote answers. */
export function push(bench) {
  return compareWithBounds(bench, 'Plan, with `--push`', [0.1, 1].map((delay) => ({ ...FIRST_PLAN, name: `A remote ${delay} s away`, delay })));
}

function randomGraph(seed) {
  const size = 200;
  let draws = 0;
  const random = () => createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const below = (limit) => Math.floor(random() * limit);
  const between = (least, most) => Number((least + random() * (most - least)).toFixed(2));
  const shuffled = () => Array.from({ length: size }, (_, i) => [random(), i]).sort(([a], [b]) => a - b).map(([, i]) => i);
  // The ids are shuffled, so that their order tells the runner nothing about the graph.
  const ids = shuffled().map(numbered);
  const failing = new Set(shuffled().slice(0, size / 10));
  const tasks = ids.map((id, i) => {
    const after = [...new Set(Array.from({ length: i > 0 ? below(3) : 0 }, () => ids[below(i)]))];
    return task(id, between(0.4, 1.8), between(0.1, 0.5), { after, ...(failing.has(i) && { flaw: 'broken', tries: 2 }) });
  });
  return { name: `${seed}`, tasks, jobs: 8, targetCheck: 0.3 };
}

export function graphs(bench, seeds) {
  return compareWithBounds(bench, 'Seed', (seeds.length > 0 ? seeds : [1, 2, 3]).map(randomGraph));
}

export async function backlog(bench) {
  const { seconds, events } = await run(bench, { tasks: independent(2000, 0, 0), jobs: 4, targetCheck: 0 });
  const landings = [];
  let [waiting, mostWaiting] = [0, 0];
  for (const { event, time } of events) {
    if (event === 'handed_in') mostWaiting = Math.max(mostWaiting, ++waiting);
    if (event === 'landed') {
      waiting--;
      landings.push(Date.parse(time));
    }
  }
  const [early, late] = [100, 1700].map((from) => (landings[from + 199] - landings[from - 1]) / 200);
  table(
    ['2,000 tasks, s', 'Landings 101 to 300, ms each', '1,701 to 1,900', 'Late over early', 'Most hand-ins waiting', 'Load average'],
    [[seconds, early, late, ratio(late, early), mostWaiting, os.loadavg()[0]]],
  );
}
