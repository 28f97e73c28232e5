// The least that any durable stdio server does for a call: read it, append and sync, reply. It keeps no board.
import fs from 'node:fs';

const state = fs.openSync(process.env.STATE_FILE, 'a');
const commit = Buffer.alloc(600, 'x');
const input = Buffer.alloc(65536);
for (let length; (length = fs.readSync(0, input)) > 0; ) {
  for (const line of input.toString('utf8', 0, length).trim().split('\n')) {
    const { id, params } = JSON.parse(line);
    if (id === undefined) continue;
    fs.writeSync(state, commit);
    fs.fdatasyncSync(state);
    const content = [{ type: 'text', text: JSON.stringify(params.arguments ?? {}) }];
    fs.writeSync(1, `${JSON.stringify({ jsonrpc: '2.0', id, result: { content } })}\n`);
  }
}
