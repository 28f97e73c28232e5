// What one would write in an afternoon: the four core tools on the TypeScript SDK, for one process.
// Like Taskboard, it replies only once a change is on the disk. It checks no input.
import fs from 'node:fs';
import path from 'node:path';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';

const { TASKS_FILE, STATE_FILE } = process.env;
const LEASE_MS = 1_800_000;
const plan = new Map(JSON.parse(fs.readFileSync(TASKS_FILE)).tasks.map((task) => [task.id, task]));

/** By task id: `{agent, until}` for a lease, `{agent, commit}` for a submission. */
const progress = new Map(fs.existsSync(STATE_FILE) ? JSON.parse(fs.readFileSync(STATE_FILE)) : []);
const stateFolder = fs.openSync(path.dirname(STATE_FILE));

function record(id, entry) {
  progress.set(id, entry);
  const draft = `${STATE_FILE}.draft`;
  fs.writeFileSync(draft, JSON.stringify(Array.from(progress)), { flush: true });
  fs.renameSync(draft, STATE_FILE);
  fs.fsyncSync(stateFolder);
}

function refuseIf(condition, code) {
  if (condition) throw new Error(code);
}

const isLease = (entry) => entry?.until > Date.now();

function describe(id) {
  refuseIf(!plan.has(id), 'TASK_NOT_FOUND');
  const entry = progress.get(id);
  const lease = isLease(entry) ? entry : undefined;
  return {
    ...plan.get(id),
    status: entry?.commit ? 'submitted' : lease ? 'claimed' : 'open',
    blocked_by: plan.get(id).depends_on.filter((other) => !progress.get(other)?.commit),
    claimed_by: lease?.agent ?? null,
    lease_expires_at: lease ? new Date(lease.until) : null,
    submitted_by: entry?.commit ? entry.agent : null,
    commit_hash: entry?.commit ?? null,
  };
}

const tools = {
  list_tasks({ agent_id }) {
    const offered = (task) => (task.status === 'open' ? task.blocked_by.length === 0 : task.claimed_by === agent_id);
    const order = (a, b) => a.priority - b.priority || b.reward_shares - a.reward_shares || (a.id < b.id ? -1 : 1);
    const row = ({ depends_on, blocked_by, submitted_by, commit_hash, ...shown }) => shown;
    return { tasks: Array.from(plan.keys(), describe).filter(offered).sort(order).map(row) };
  },
  claim({ task_id, agent_id }) {
    const task = describe(task_id);
    refuseIf(task.status === 'submitted', 'ALREADY_SUBMITTED');
    refuseIf(task.status === 'claimed' && task.claimed_by !== agent_id, 'ALREADY_CLAIMED');
    refuseIf(task.blocked_by.length > 0, 'NOT_READY');
    progress.forEach((entry, id) => refuseIf(entry.agent === agent_id && entry.until && id !== task_id && isLease(entry), 'LEASE_LIMIT'));
    record(task_id, { agent: agent_id, until: Date.now() + LEASE_MS });
    return { task_id, agent_id, lease_expires_at: describe(task_id).lease_expires_at };
  },
  submit({ task_id, agent_id, commit_hash }) {
    const task = describe(task_id);
    refuseIf(task.status === 'submitted', 'ALREADY_SUBMITTED');
    refuseIf(task.claimed_by !== agent_id, 'NOT_CLAIMED');
    record(task_id, { agent: agent_id, commit: commit_hash });
    return { task_id, status: 'submitted', submitted_by: agent_id, commit_hash };
  },
  status: ({ task_id }) => describe(task_id),
};

const asContent = (json) => [{ type: 'text', text: JSON.stringify(json) }];
const mcp = new Server({ name: 'plain-board', version: '0' }, { capabilities: { tools: {} } });
mcp.setRequestHandler(ListToolsRequestSchema, () => ({ tools: Object.keys(tools).map((name) => ({ name, inputSchema: { type: 'object' } })) }));
mcp.setRequestHandler(CallToolRequestSchema, ({ params }) => {
  try {
    return { content: asContent(tools[params.name](params.arguments ?? {})) };
  } catch ({ message }) {
    return { isError: true, content: asContent({ error: { code: message, message } }) };
  }
});
await mcp.connect(new StdioServerTransport());
