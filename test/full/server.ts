import { once } from 'node:events';
import { createServer } from 'node:net';
import { Redis } from 'ioredis';
import { onTestFinished } from 'vitest';
import { program, start, startCli, tempFolder, until } from '../helpers.js';

export const SERVER = program('redis-server', 'valkey-server');
export const PASSWORD = 'open-sesame';

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** The process is ended with the test. */
function owned(started) {
  onTestFinished(async () => {
    started.child.kill('SIGKILL');
    await started.done;
  });
  return started;
}

/** A server of the test's own, on 127.0.0.1, that keeps nothing on disk. */
export async function startServer(port, extra = []) {
  const chosen = port ?? (await freePort());
  const args = [
    '--bind',
    '127.0.0.1',
    '--port',
    String(chosen),
    '--save',
    '',
    '--dir',
    tempFolder(),
    '--requirepass',
    PASSWORD,
    ...extra,
  ];
  const server = owned(start(SERVER, args));
  await until(() => /Ready to accept/i.test(server.output.stdout));
  const url = `redis://:${PASSWORD}@127.0.0.1:${chosen}`;
  const redis = new Redis(url).on('error', () => undefined);
  onTestFinished(() => redis.disconnect());
  return { ...server, port: chosen, url, redis };
}

export async function startWorker(url, args = [], env = {}) {
  const threads = args.includes('--threads') ? [] : ['--threads', '1'];
  const worker = owned(startCli(['worker', ...threads, ...args], { env: { TILEPATH_QUEUE: url, ...env } }));
  await until(() => worker.output.stderr.includes('Working for') || worker.child.exitCode !== null);
  if (worker.child.exitCode !== null) throw new Error((await worker.done).stderr);
  return worker;
}

export function startSolve(url, args, options) {
  return owned(startCli(['solve', '--json', '--queue', url, ...args], options));
}

/** A solve whose clock runs fast once `hurry` is called, so that a test need not wait out its time-outs. */
export function startHurriedSolve(url, args) {
  const env = { NODE_OPTIONS: `--import=${new URL('fast-clock.js', import.meta.url)}` };
  const solver = startSolve(url, args, { env });
  return { ...solver, hurry: () => solver.child.kill('SIGUSR2') };
}
