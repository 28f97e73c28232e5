// Why the stdio transport and the codecs are Taskboard's own.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { changeRate, using } from './bench.mjs';
import { medians, milliseconds, table } from './measure.mjs';

const here = (file) => fileURLToPath(new URL(file, import.meta.url));
const tool = (name) => (process.env.JAVA_HOME ? path.join(process.env.JAVA_HOME, 'bin', name) : name);

export async function plumbing(bench) {
  const [product, classes, jar] = [here('../cli/target/taskboard.jar'), ...['classes', 'plumbing.jar'].map((name) => path.join(bench.folder, name))];
  execFileSync(tool('javac'), ['-cp', product, '-d', classes, here('Plumbing.java')]);
  execFileSync(tool('jar'), ['--create', '--file', jar, '-C', classes, '.']);

  // Each way gets the launcher's options, and a class-data archive of its own from a first run.
  const java = (way, archive = 'SharedArchiveFile') => [
    tool('java'), `-XX:${archive}=${path.join(bench.folder, way)}.jsa`, '-Xlog:disable', '-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-XX:-UsePerfData', '-Xmn8m', '-Xms32m',
    '-cp', product + path.delimiter + jar, 'Plumbing', way,
  ];
  const start = async (command) => {
    const board = bench.board(100);
    const begun = performance.now();
    return using(bench.connect(command, board), async (client) => {
      await client.call('list_tasks', {});
      return { time: performance.now() - begun, memory: client.megabytes('VmRSS') };
    });
  };
  const decode = ([program, ...args]) => milliseconds(() => execFileSync(program, args));
  for (const way of ['our-server', 'sdk-server']) await start(java(way, 'ArchiveClassesAtExit'));
  for (const way of ['our-codec', 'moshi-codec']) await decode(java(way, 'ArchiveClassesAtExit'));

  const both = async (rounds, ways, measure) => Object.values(await medians(rounds, Object.fromEntries(ways.map((way) => [way, () => measure(java(way))]))));
  const servers = ['our-server', 'sdk-server'];
  const rate = (command) => using(bench.connect(command, bench.board(3000)), (client) => changeRate(client, 3000));
  table(['Plumbing', 'Ours', "The library's"], [
    ['Stdio: spawn to first tool reply, ms', ...(await both(15, servers, async (command) => (await start(command)).time))],
    ['Stdio: resident MB by then', ...(await both(3, servers, async (command) => (await start(command)).memory))],
    ['Stdio: changes a second', ...(await both(5, servers, rate))],
    ['A JVM that decodes one record, ms', ...(await both(31, ['our-codec', 'moshi-codec'], decode))],
  ]);
}
