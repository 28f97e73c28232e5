import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Client } from './client.mjs';
import { milliseconds } from './measure.mjs';
import { Cluster } from './postgres.mjs';

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
const LAUNCHER = beside('../bin/taskboard');
const COMMIT = 'c0ffee'.padEnd(40, '0');

/** The boards and the processes of one run. */
export class Bench {
  #clients = [];
  #boards = 0;
  #cluster;

  constructor(folder, { baseline, previous, rivals }) {
    this.folder = folder;
    this.baseline = baseline ? path.resolve(baseline) : beside('baseline/server.mjs');
    this.previous = previous && path.resolve(previous);
    this.rivals = rivals && path.resolve(rivals);
    this.variables = { PATH: process.env.PATH, JAVA_HOME: process.env.JAVA_HOME, XDG_CACHE_HOME: path.join(folder, 'cache') };
  }

  /** Builds and installs if need be, and waits for the class-data archive that a first start leaves behind. */
  async warmUp(launcher = LAUNCHER) {
    if (!fs.existsSync(beside('baseline/node_modules'))) execFileSync('npm', ['install', '--silent', '--no-package-lock', '--ignore-scripts'], { cwd: beside('baseline') });
    const cache = this.variables.XDG_CACHE_HOME;
    const count = (ending) => (fs.existsSync(cache) ? fs.readdirSync(cache, { recursive: true }).filter((name) => name.endsWith(ending)).length : 0);
    const [stamps, archives] = ['java/java.stamp', 'java/classes.jsa'].map(count);
    const version = execFileSync(launcher, ['--version'], { env: this.variables, encoding: 'utf8' }).trim();
    for (let waited = 0; waited < 120 && count('java/java.stamp') === stamps; waited++) await sleep(1000);
    console.log(`${version}, ${count('java/classes.jsa') > archives ? 'with' : 'without'} its class-data archive`);
  }

  /** The stores that can run here. */
  get stores() {
    return Cluster.isInstalled() ? ['JSON file', 'SQLite', 'PostgreSQL'] : ['JSON file', 'SQLite'];
  }

  /** The settings of a new board of tasks t0, t1…. In a chain, each depends on the one before. */
  board(size, { store = 'JSON file', chain = false } = {}) {
    const tasksFile = path.join(this.folder, `tasks-${size}-${chain}.json`);
    if (!fs.existsSync(tasksFile)) {
      const task = (i) => ({ id: `t${i}`, title: `Carry out step ${i} of the plan`, priority: 1 + (i % 5), reward_shares: 1 + (i % 97), depends_on: chain && i > 0 ? [`t${i - 1}`] : [] });
      fs.writeFileSync(tasksFile, JSON.stringify({ tasks: Array.from({ length: size }, (_, i) => task(i)) }), { flush: true });
    }
    return this.#settings(tasksFile, store);
  }

  /** The settings of a new board of these tasks. */
  boardOf(tasks, store) {
    const tasksFile = path.join(this.folder, `tasks${++this.#boards}.json`);
    fs.writeFileSync(tasksFile, JSON.stringify({ tasks }), { flush: true });
    return this.#settings(tasksFile, store);
  }

  #settings(tasksFile, store) {
    const name = `board${++this.#boards}`;
    if (store === 'PostgreSQL') {
      this.#cluster ??= new Cluster(this.folder);
      return { TASKS_FILE: tasksFile, STATE_FILE: this.#cluster.newDatabase(name) };
    }
    return { TASKS_FILE: tasksFile, STATE_FILE: path.join(this.folder, name + (store === 'SQLite' ? '.db' : '.json')) };
  }

  run(settings, ...args) {
    return this.runIn(undefined, settings, ...args);
  }

  runIn(cwd, settings, ...args) {
    return execFileSync(LAUNCHER, args, { cwd, env: { ...this.variables, ...settings }, encoding: 'utf8', maxBuffer: 2 ** 30 });
  }

  runInBackground(settings, ...args) {
    return promisify(execFile)(LAUNCHER, args, { env: { ...this.variables, ...settings }, maxBuffer: 2 ** 30 });
  }

  serve(settings, ...args) {
    return this.connect([LAUNCHER, 'serve', ...args], settings);
  }

  /** An HTTP server on a free port of loopback. A refusal ends the benchmark, so none is ever timed. */
  async serveHttp(settings) {
    const server = spawn(LAUNCHER, ['serve', '--http', '--port', '0'], { env: { ...this.variables, ...settings } });
    this.#clients.push({ process: server });
    const ended = once(server, 'close');
    let said = '';
    const address = await new Promise((resolve, reject) => {
      ended.then(() => reject(new Error(`The HTTP server ended: ${said}`)));
      server.stderr.on('data', (text) => (said += text).match(/http:\S+(?=\/mcp\n)/)?.forEach(resolve));
    });
    const get = async (route) => {
      const reply = await fetch(address + route, { headers: { 'A2A-Version': '1.0' } });
      const text = await reply.text();
      if (!reply.ok) throw new Error(`${route} failed: ${text}`);
    };
    return { address, get, close: () => server.kill() && ended };
  }

  serveBaseline(settings) {
    return this.connect([process.execPath, this.baseline], settings);
  }

  serveFloor(settings) {
    return this.connect([process.execPath, beside('floor.mjs')], settings);
  }

  /** Makes a board's state, which a command that only looks would not. */
  async create(settings) {
    await using(this.serve(settings), (client) => client.call('status', { task_id: 't0' }));
    if (!settings.STATE_FILE.includes('://') && !fs.existsSync(settings.STATE_FILE)) throw new Error('The server made no state.');
    return settings;
  }

  connect(command, settings, cwd = this.folder) {
    const client = new Client(command, { cwd, env: { ...this.variables, ...settings } });
    this.#clients.push(client);
    return client.initialize();
  }

  /** Appends a second that the disk syncs, one at a time, each about the size of a commit. */
  diskRate() {
    const appends = 3000;
    const file = fs.openSync(path.join(this.folder, `disk${++this.#boards}`), 'a');
    const line = Buffer.alloc(600, 'x');
    const start = performance.now();
    for (let i = 0; i < appends; i++) {
      fs.writeSync(file, line);
      fs.fsyncSync(file);
    }
    fs.closeSync(file);
    return (1000 * appends) / (performance.now() - start);
  }

  close() {
    this.#clients.forEach((client) => client.process.kill('SIGKILL'));
    this.#cluster?.stop();
    fs.rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Uses a server and then ends it. */
export async function using(starting, work) {
  const client = await starting;
  try {
    return await work(client);
  } finally {
    await client.close();
  }
}

export const claim = (client, id, agent = 'agent') => client.call('claim', { task_id: id, agent_id: agent });
export const claimNext = async (client, agent = 'agent') => (await client.call('claim_next', { agent_id: agent })).task.id;
export const submit = (client, id, agent = 'agent') => client.call('submit', { task_id: id, agent_id: agent, commit_hash: COMMIT });

/** Changes a second over so many cycles of claim and submit, with so many agents at once. */
export async function changeRate(client, cycles, { agents = 1, next = false } = {}) {
  let started = 0;
  const work = async (agent) => {
    while (started < cycles) {
      const id = `t${started++}`;
      await submit(client, next ? await claimNext(client, agent) : (await claim(client, id, agent)).task_id, agent);
    }
  };
  return (2000 * cycles) / (await milliseconds(() => Promise.all(Array.from({ length: agents }, (_, i) => work(`agent-${i}`)))));
}
