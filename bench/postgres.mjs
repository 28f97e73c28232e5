import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const DEBIAN = '/usr/lib/postgresql';

function programs() {
  const installed = fs.existsSync(DEBIAN) ? fs.readdirSync(DEBIAN).map((version) => path.join(DEBIAN, version, 'bin')) : [];
  const complete = (folder) => ['initdb', 'pg_ctl', 'createdb'].every((name) => fs.existsSync(path.join(folder, name)));
  return [...process.env.PATH.split(path.delimiter), ...installed].find(complete);
}

/** A throw-away PostgreSQL cluster on loopback, with the default settings, which sync. */
export class Cluster {
  static isInstalled() {
    return programs() !== undefined;
  }

  constructor(folder) {
    this.data = path.join(folder, 'postgres');
    this.port = 20000 + (process.pid % 10000);
    fs.mkdirSync(this.data);
    if (process.getuid() === 0) {
      // The server refuses to run as root.
      const id = (flag) => Number(execFileSync('id', [flag, 'nobody']));
      this.user = { uid: id('-u'), gid: id('-g') };
      fs.chmodSync(folder, 0o711);
      fs.chownSync(this.data, this.user.uid, this.user.gid);
    }
    this.#run('initdb', '--auth=trust', '--username=bench', '--encoding=UTF8', '--no-locale', '--no-sync', this.data);
    this.#run('pg_ctl', 'start', '-D', this.data, '-l', 'log', '-o', `-h 127.0.0.1 -p ${this.port} -k ''`);
  }

  newDatabase(name) {
    this.#run('createdb', '-h', '127.0.0.1', '-p', String(this.port), '-U', 'bench', name);
    return `postgresql://bench@127.0.0.1:${this.port}/${name}`;
  }

  stop() {
    this.#run('pg_ctl', 'stop', '-D', this.data, '-m', 'immediate');
  }

  #run(program, ...args) {
    execFileSync(path.join(programs(), program), args, { cwd: this.data, stdio: ['ignore', 'ignore', 'inherit'], ...this.user });
  }
}
