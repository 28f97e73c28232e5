import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';

/** The least MCP client over stdio, so that the figures are the server's. */
export class Client {
  #pending = new Map();
  #lastId = 0;
  #stderr = '';
  #partial = '';

  constructor([program, ...args], options) {
    this.process = spawn(program, args, options);
    this.ended = once(this.process, 'close');
    this.process.stderr.on('data', (text) => (this.#stderr = (this.#stderr + text).slice(-2000)));
    this.process.stdout.setEncoding('utf8').on('data', (text) => {
      const lines = text.split('\n');
      lines[0] = this.#partial + lines[0];
      this.#partial = lines.pop();
      // One of the other boards also logs to stdout.
      for (const line of lines) if (line.startsWith('{')) this.#receive(JSON.parse(line));
    });
    this.process.on('close', () => {
      this.#pending.forEach(({ reject }) => reject(new Error(`${program} ended: ${this.#stderr}`)));
    });
  }

  async initialize() {
    const clientInfo = { name: 'bench', version: '1' };
    await this.#request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
    this.#send({ method: 'notifications/initialized' });
    return this;
  }

  /** The text of a tool's reply. A refusal ends the benchmark, so none is ever timed. */
  async text(name, args) {
    const result = await this.#request('tools/call', { name, arguments: args });
    if (result.isError) throw new Error(`${name} failed: ${result.content[0].text}`);
    return result.content[0].text;
  }

  async call(name, args) {
    return JSON.parse(await this.text(name, args));
  }

  /** Resident memory in MB, now (VmRSS) or at its peak (VmHWM). Linux only. */
  megabytes(field) {
    const status = fs.readFileSync(`/proc/${this.process.pid}/status`, 'utf8');
    return (status.match(new RegExp(`${field}:\\s+(\\d+)`))[1] * 1024) / 1e6;
  }

  /** CPU time so far, from the kernel's hundredths of a second. Linux only. */
  cpuSeconds() {
    const fields = fs.readFileSync(`/proc/${this.process.pid}/stat`, 'utf8').split(') ')[1].split(' ');
    return (Number(fields[11]) + Number(fields[12])) / 100;
  }

  async close() {
    this.process.kill();
    await this.ended;
  }

  #request(method, params) {
    const id = ++this.#lastId;
    this.#send({ id, method, params });
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }));
  }

  #send(message) {
    this.process.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  }

  #receive({ id, method, result, error }) {
    const waiting = method === undefined && this.#pending.get(id);
    if (!waiting) return;
    this.#pending.delete(id);
    if (error) waiting.reject(new Error(error.message));
    else waiting.resolve(result);
  }
}
