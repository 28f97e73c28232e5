// What .ci/wine runs. Every command goes through cmd.exe and the Windows launcher.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '../bench/client.mjs';

const onWindows = (file) => `Z:${path.resolve(file).replaceAll('/', '\\')}`;
const TASKBOARD = ['cmd', '/c', onWindows('bin/taskboard.cmd')];
const PIPE = [`${process.env.JAVA_HOME}\\bin\\java.exe`, '-cp', onWindows(process.env.SCRATCH), 'WindowsPipe'];
const HASH = 'a'.repeat(40);
const task = (id, more) => ({ id, title: id, priority: 1, reward_shares: 1, depends_on: [], ...more });

/** A folder with a board of these tasks. */
function project(tasks, state = 'state.json') {
  const cwd = fs.mkdtempSync(`${process.env.SCRATCH}/project`);
  const env = { ...process.env, TASKS_FILE: 'tasks.json', STATE_FILE: state };
  const write = (name, text) => {
    fs.mkdirSync(path.dirname(`${cwd}/${name}`), { recursive: true });
    fs.writeFileSync(`${cwd}/${name}`, text);
  };
  const run = (...words) => spawnSync('wine', [...TASKBOARD, ...words], { cwd, env, encoding: 'utf8' });
  const ok = (...words) => {
    const { status, stdout, stderr } = run(...words);
    assert.equal(status, 0, stderr);
    return stdout;
  };
  const serve = async (context, ...words) => {
    const client = new Client(['wine', ...PIPE, ...TASKBOARD, 'serve', ...words], { cwd, env });
    context.after(() => stop(client));
    return client.initialize();
  };
  write('tasks.json', JSON.stringify({ tasks }));
  return { cwd, env, write, run, ok, serve };
}

async function stop(client) {
  client.process.stdin.end();
  await client.ended;
}

for (const state of ['state.json', 'state.db']) {
  test(`the core contract holds on ${state}`, async (context) => {
    const tasks = [task('a'), task('b', { depends_on: ['a'] }), task('c', { priority: 2 })];
    const board = project(tasks, state);
    let server = await board.serve(context);
    const refused = (code, tool, args) => assert.rejects(server.call(tool, args), new RegExp(code));
    const [x, y] = [{ agent_id: 'x' }, { agent_id: 'y' }];

    assert.deepEqual((await server.call('list_tasks', {})).tasks.map(({ id }) => id), ['a', 'c']);
    await refused('INVALID_INPUT', 'claim', x);
    await refused('TASK_NOT_FOUND', 'claim', { ...x, task_id: 'z' });
    await refused('NOT_READY', 'claim', { ...x, task_id: 'b' });
    await server.call('claim', { ...x, task_id: 'a' });
    await refused('ALREADY_CLAIMED', 'claim', { ...y, task_id: 'a' });
    await refused('LEASE_LIMIT', 'claim', { ...x, task_id: 'c' });
    await refused('NOT_CLAIMED', 'submit', { ...y, task_id: 'a', commit_hash: HASH });
    await stop(server);

    server = await board.serve(context, '--lease-seconds', '0.2');
    await server.call('submit', { ...x, task_id: 'a', commit_hash: HASH });
    await refused('ALREADY_SUBMITTED', 'claim', { ...y, task_id: 'a' });
    const { lease_expires_at } = await server.call('claim', { ...y, task_id: 'b' });
    await sleep(Date.parse(lease_expires_at) - Date.now() + 50);
    const { status, claimed_by, blocked_by } = await server.call('status', { task_id: 'b' });
    assert.deepEqual([status, claimed_by, blocked_by], ['open', null, []]);
  });

  test(`three servers race on ${state}, and each task has one winner`, async (context) => {
    // Large records make the JSON file due for a rewrite again and again.
    const description = 'x'.repeat(4000);
    const ids = Array.from({ length: 40 }, (_, i) => `t${i}`);
    const board = project(ids.map((id) => task(id, { description })), state);
    const servers = await Promise.all([1, 2, 3].map(() => board.serve(context)));
    const won = [];
    const faults = [];
    let calls = 0;
    const racers = servers.map(async (server, number) => {
      server.process.stderr.on('data', (text) => /state file/.test(text) && faults.push(`${text}`));
      const call = (tool, task_id, more) => {
        calls++;
        return server.call(tool, { task_id, agent_id: `agent-${number}`, ...more }).catch(({ message }) => {
          if (!/ALREADY_(CLAIMED|SUBMITTED)/.test(message)) faults.push(message);
        });
      };
      for (const id of ids) {
        for (let renewals = 0; renewals < 20; renewals++) {
          await call('claim', id);
          await call('status', id);
        }
        if ((await call('claim', id)) && (await call('submit', id, { commit_hash: HASH }))) won.push(id);
      }
    });
    await Promise.all(racers);

    context.diagnostic(`${faults.length} faults in ${calls} calls`);
    assert.deepEqual(faults, []);
    assert.deepEqual(won.sort(), ids.sort());
  });
}

test('arguments arrive as typed', () => {
  const board = project([]);
  board.write('src/a.js', '');
  board.write('src/b.js', '');

  board.ok('add', '--id', 'a', '--path', 'src/*.js', '日本語', '--description', 'R & D, 100?');

  const shown = board.ok('show', 'a', '--json');
  for (const text of ['"日本語"', '["src/*.js"]', '"R & D, 100?"']) assert.ok(shown.includes(text), shown);
});

test('work runs a .cmd program from PATH', () => {
  const board = project([task('a', { max_attempts: 1 })]);
  board.write('my tools/agent.cmd', '@echo %TASKBOARD_TASK_ID% %1\r\n');
  // There is no git for Windows here, and `work` needs none even in a repository.
  spawnSync('git', ['init'], { cwd: board.cwd });
  board.env.WINEPATH = onWindows(`${board.cwd}/my tools`);

  assert.match(board.ok('work', '--agent', 'x', '--drain', '--', 'agent', 'b & c'), /^a "b & c"/);
  assert.match(board.ok('status', 'a'), /submitted/);
});

test('work stops a program and its children at the time limit', () => {
  const board = project([task('a', { max_attempts: 1 })]);
  const marker = path.basename(board.cwd);
  board.write('agent.cmd', `@cmd /c forever.cmd ${marker}\r\n`);
  board.write('forever.cmd', '@echo started\r\n:again\r\n@goto again\r\n');

  assert.match(board.ok('work', '--agent', 'x', '--drain', '--timeout', '3s', '--', '.\\agent'), /started/);

  assert.match(board.ok('status', 'a'), /failed/);
  assert.equal(spawnSync('pgrep', ['-f', `forever.cmd ${marker}`]).status, 1);
});

test('work gives the task back if the program is missing', () => {
  const board = project([task('a')]);

  assert.equal(board.run('work', '--agent', 'x', '--drain', '--', 'absent').status, 1);
  assert.match(board.ok('status', 'a'), /open, ready/);
});

test('what needs a POSIX shell names WSL, and claims nothing', () => {
  const board = project([task('a')]);

  for (const command of ['run -- agent', 'plan Wish --with claude', 'diff a', 'clean']) {
    const { status, stderr } = board.run(...command.split(' '));
    assert.notEqual(status, 0, command);
    assert.match(stderr, /^.*WSL.*\s*$/, command);
  }
  assert.doesNotMatch(board.ok('events'), /claimed/);
});

test('the commands that only look at runs work', () => {
  const board = project([task('a')]);

  assert.match(board.ok('status'), /ready/);
  assert.match(board.ok('show', 'a'), /open/);
  assert.match(board.run('logs', 'a').stderr, /No program has run/);
  assert.match(board.ok('report'), /0 of 1/);
});

test('the web board works, and names WSL for a log', async () => {
  const { cwd, env } = project([task('a')]);
  // The end of Wine's server ends this one.
  const server = spawn('wine', [...TASKBOARD, 'serve', '--http', '--port', '0'], { cwd, env });
  let said = '';
  let address;
  while (!(address = said.match(/http:\/\/127\.0\.0\.1:\d+(?=\D)/))) said += await once(server.stderr, 'data');
  [server, ...server.stdio].forEach((handle) => handle.unref());
  const get = (page) => fetch(`${address[0]}${page}`, { headers: { 'Taskboard-Page': '1' } });

  for (const page of ['/', '/ui/state', '/ui/timeline']) assert.equal((await get(page)).status, 200, page);
  assert.match(await (await get('/ui/log?task=a')).text(), /WSL/);
});
