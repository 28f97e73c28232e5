// Claim-and-finish cycles on other boards, each through its own MCP server. Neither syncs.
import fs from 'node:fs';
import path from 'node:path';
import { changeRate, using } from './bench.mjs';
import { milliseconds, ratio, table } from './measure.mjs';

const TASKS = Array.from({ length: 1000 }, (_, i) => i + 1);

function write(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

const backlog = {
  name: 'backlog.md',
  prepare(project) {
    const settings = ['project_name: bench', 'statuses: ["To Do", "In Progress", "Done"]', 'auto_commit: false', 'remote_operations: false', 'check_active_branches: false'];
    write(path.join(project, 'backlog/config.yml'), settings.join('\n'));
    for (const id of TASKS) {
      const fields = [`id: TASK-${id}`, `title: Step ${id}`, 'status: To Do', 'assignee: []', "created_date: '2026-01-01'", 'labels: []', 'dependencies: []'];
      write(path.join(project, `backlog/tasks/task-${id} - Step-${id}.md`), `---\n${fields.join('\n')}\n---\n`);
    }
  },
  command: (modules) => [path.join(modules, `backlog.md-${process.platform}-${process.arch}/backlog`), 'mcp', 'start'],
  async cycle(client, id) {
    await client.text('task_edit', { id: `TASK-${id}`, status: 'In Progress', assignee: ['agent'] });
    await client.text('task_edit', { id: `TASK-${id}`, status: 'Done' });
  },
};

const taskMaster = {
  name: 'task-master-ai',
  prepare(project) {
    const task = (id) => ({ id, title: `Step ${id}`, description: 'A step', details: '', testStrategy: '', status: 'pending', dependencies: [], priority: 'medium', subtasks: [] });
    write(path.join(project, '.taskmaster/config.json'), JSON.stringify({ global: { anonymousTelemetry: false } }));
    write(path.join(project, '.taskmaster/tasks/tasks.json'), JSON.stringify({ master: { tasks: TASKS.map(task), metadata: {} } }));
  },
  command: (modules) => [process.execPath, path.join(modules, 'task-master-ai/dist/mcp-server.js')],
  async cycle(client, id, projectRoot) {
    for (const status of ['in-progress', 'done']) await client.text('set_task_status', { id: String(id), status, projectRoot });
  },
};

async function cycleRate(bench, rival, modules) {
  const project = path.join(bench.folder, rival.name);
  rival.prepare(project);
  const offline = { HOME: project, TASK_MASTER_PROJECT_ROOT: project, TASKMASTER_SKIP_AUTO_UPDATE: '1', DO_NOT_TRACK: '1' };
  return using(bench.connect(rival.command(modules), offline, project), async (client) => {
    await rival.cycle(client, 1, project);
    let cycles = 0;
    let elapsed = 0;
    while (elapsed < 10_000 && cycles < TASKS.length - 1) elapsed += await milliseconds(() => rival.cycle(client, 1 + ++cycles, project));
    return (1000 * cycles) / elapsed;
  });
}

export async function rivals(bench) {
  if (!bench.rivals) {
    console.log('\nOther boards are left out, as --rivals was not given.');
    return;
  }
  const ours = (await using(bench.serve(bench.board(1000)), (client) => changeRate(client, 1000))) / 2;
  const rows = [['Taskboard', ours, undefined]];
  const modules = path.join(bench.rivals, 'node_modules');
  for (const rival of [backlog, taskMaster]) {
    const manifest = path.join(modules, rival.name, 'package.json');
    if (fs.existsSync(manifest)) {
      const rate = await cycleRate(bench, rival, modules);
      rows.push([`${rival.name} ${JSON.parse(fs.readFileSync(manifest)).version}`, rate, ratio(ours, rate)]);
    }
  }
  table(['1,000 tasks', 'Claim-and-finish cycles a second', 'Taskboard is faster by'], rows);
}
