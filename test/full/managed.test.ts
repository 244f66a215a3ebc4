import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { cli, EXAMPLE, expectOptimal, jsonLines, until } from '../helpers.js';
import { freePort, PASSWORD, SERVER, startServer, startSolve, startWorker } from './server.js';

/* Servers as they are rented: with fewer rights, and replaced while in use. */

const HARD = '0 15 8 3/12 11 7 4/14 10 6 5/9 13 2 1';

describe.runIf(SERVER)('on a managed server', () => {
  const user = (...rules) => ['--user', 'tenant', 'on', `>${PASSWORD}`, '~*', '+@all', ...rules];
  const asTenant = (url) => url.replace('//:', '//tenant:');

  test.each([
    ['dangerous commands and CLIENT are denied', user('-@dangerous', '-client'), asTenant],
    ['CLIENT is unknown, in database 3', ['--rename-command', 'CLIENT', ''], (url) => `${url}?db=3`],
  ])('it works without a word where %s', async (_, settings, urlOf) => {
    const url = urlOf((await startServer(undefined, settings)).url);
    const worker = await startWorker(url);
    // The second board takes long enough for it to miss a worker, or a result.
    const run = await startSolve(url, [EXAMPLE, HARD, '--partition', '6-6-3', '--time-limit', '3']).done;
    expectOptimal(jsonLines(run)[0], 52);
    worker.child.kill('SIGTERM');
    const { code, stderr } = await worker.done;
    expect([code, (run.stderr + stderr).match(/.*(queue|worker).*/gi)]).toEqual([130, null]);
  });

  test.each([
    [[], (url) => `${url}/99`, /DB index is out of range/],
    [['--cluster-enabled', 'yes', '--cluster-port', null], (url) => url, /it is a Redis Cluster/],
    [user('-@scripting'), asTenant, /NOPERM.*eval/],
    [['--maxclients', '2'], (url) => url, /^can't use the queue/],
    [[], (url) => `${url}?keyPrefix=a`, /keyPrefix/, 2],
  ])('a server that can be of no use is refused at once: %#', async (settings, urlOf, message, code = 4) => {
    const port = String(await freePort());
    const { url } = await startServer(
      undefined,
      settings.map((each) => each ?? port),
    );
    for (const run of await Promise.all(
      [['worker'], ['solve', EXAMPLE]].map((args) => cli([...args, '--queue', urlOf(url)])),
    ))
      expect([run.code, run.stderr.split('\n')]).toEqual([code, [expect.stringMatching(message), '']]);
  });

  test('a worker that is refused its jobs is none', async () => {
    const { url, redis } = await startServer(undefined, user());
    await startWorker(asTenant(url));
    await redis.acl('SETUSER', 'tenant', '-bzpopmin', '-rpoplpush');
    const solver = startSolve(url, [EXAMPLE]);
    await until(() => solver.output.stderr.includes('No worker'));
    expect(solver.output.stdout).toBe('');
  });

  test('a server that turns replica is named once on each side, and the work goes on when it is back', async () => {
    const { url, redis } = await startServer();
    const worker = await startWorker(url);
    const solver = startSolve(url, ['-'], { input: null });
    solver.child.stdin.write(`${EXAMPLE}\n\n`);
    await until(() => solver.output.stdout !== '');
    await redis.replicaof('127.0.0.1', await freePort());
    solver.child.stdin.end(EXAMPLE);
    await until(() => [worker, solver].every(({ output }) => output.stderr.includes('replica')));
    await setTimeout(1000);
    await redis.replicaof('NO', 'ONE');
    expect(jsonLines(await solver.done).map(({ length }) => length)).toEqual([52, 52]);
    for (const { output } of [worker, solver])
      expect(output.stderr.match(/^(?!Working|Building|No worker).+/gm)).toEqual([
        expect.stringMatching(/read-only replica.*trying again/),
        expect.stringMatching(/^Reconnected/),
      ]);
  });

  test('a worker that loses its rights says so, waits between tries, and goes on when it has them again', async () => {
    const { url, redis } = await startServer(undefined, user());
    const worker = await startWorker(asTenant(url));
    await redis.acl('SETUSER', 'tenant', '-@scripting');
    const solver = startSolve(url, [EXAMPLE]);
    await until(() => worker.output.stderr.includes('NOPERM'));
    await setTimeout(2000);
    await redis.acl('SETUSER', 'tenant', '+@scripting');
    expectOptimal(jsonLines(await solver.done)[0], 52);
    expect(Number(/NOPERM:count=(\d+)/.exec(await redis.info('errorstats'))[1])).toBeLessThan(100);
    expect(worker.output.stderr.match(/NOPERM/g).length).toBeLessThan(3);
  });
});
