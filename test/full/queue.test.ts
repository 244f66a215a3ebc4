import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { describe, expect, onTestFinished, test } from 'vitest';
import { checkpointIn } from '../../src/hosts/store/checkpoint-files.js';
import { ENDLESS, EXAMPLE, expectOptimal, jsonLines, pinned, start, tempFolder, until } from '../helpers.js';
import { freePort, PASSWORD, SERVER, startHurriedSolve, startServer, startSolve, startWorker } from './server.js';

/** About 400 million nodes on these tables. */
const HARD = ['0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1', '--partition', '6-6-3'];

/** The most nodes that the journal has recorded for any board. */
async function savedNodes(redis) {
  const [key] = await redis.keys('tilepath:journal:*');
  const checkpoints = (key ? await redis.hvalsBuffer(key) : []).map(checkpointIn);
  return Math.max(0, ...checkpoints.flatMap(({ entries }) => entries.map(([, snapshot]) => snapshot.nodes)));
}

describe.runIf(SERVER)('in mid-search', () => {
  test('workers may be killed, leave and join', async () => {
    const { url, redis } = await startServer();
    const [killed, leaving] = await Promise.all([startWorker(url), startWorker(url)]);
    const solver = startSolve(url, HARD);
    await until(async () => (await savedNodes(redis)) > 2e7);
    killed.child.kill('SIGKILL');
    leaving.child.kill('SIGINT');
    expect((await leaving.done).code).toBe(130);
    await until(() => solver.output.stderr.includes('No worker'));
    await startWorker(url, ['--threads', '2']);
    expectOptimal(jsonLines(await solver.done)[0], 80);
  });

  test('a killed solver takes up its work', async () => {
    const { url, redis } = await startServer();
    const worker = await startWorker(url, ['--threads', '2']);
    const first = startSolve(url, [EXAMPLE, ...HARD]);
    await until(async () => (await savedNodes(redis)) > 5e7);
    first.child.kill('SIGKILL');
    worker.child.kill('SIGKILL');

    // With no worker left, all that it reports must come from the journal.
    const second = startSolve(url, [EXAMPLE, ...HARD]);
    await until(() => second.output.stderr.includes('No worker'));
    second.child.kill('SIGINT');
    const [easy, hard] = jsonLines(await second.done);
    expectOptimal(easy, 52);
    expect(hard.nodes).toBeGreaterThan(5e7);

    await startWorker(url, ['--threads', '2']);
    expectOptimal(jsonLines(await startSolve(url, [EXAMPLE, ...HARD]).done)[1], 80);
    expect(await redis.keys('tilepath:*')).toEqual([]);
  });

  test('the work that release 1.0 saved on a 5x5 is taken up', async () => {
    const { url, redis } = await startServer();
    const board = ENDLESS.split(/[ /]/).map((tile) => (Number(tile) + 24) % 25);
    const command = JSON.stringify([[ENDLESS], undefined, undefined]);
    const hash = createHash('sha256').update(`1.0.0 ${command} ${board}`).digest('hex');
    const snapshot = { bound: 99, stacks: [['']], solutions: [], enumerating: false, nodes: 7e9, ms: 1 };
    await redis.hset(`tilepath:journal:${hash.slice(0, 24)}`, `12345:${board}`, JSON.stringify(snapshot));
    expect(jsonLines(await startSolve(url, [ENDLESS, '--node-limit', '0']).done)).toMatchObject([
      { lowerBound: 99, nodes: 7e9 },
    ]);
  });

  test.each(['1.1', '1.2'])('the work that release %s saved is taken up whole, and finished', async (release) => {
    const { url, redis } = await startServer();
    const pins = pinned(release, 'queue');
    const restore = async ({ key, fields }) => {
      for (const [field, snapshot] of Object.entries(fields)) await redis.hset(key, field, JSON.stringify(snapshot));
    };
    // There is no worker yet, so all that is reported must come from the journal.
    for (const pin of pins) {
      await restore(pin);
      const run = await startSolve(url, [...pin.args, '--node-limit', '0']).done;
      expect(jsonLines(run), pin.name).toMatchObject(pin.saved);
    }
    // Those runs have saved the work again, in their own way.
    await redis.flushdb();
    await startWorker(url);
    for (const pin of pins) {
      await restore(pin);
      expect(jsonLines(await startSolve(url, pin.args).done), pin.name).toMatchObject(pin.answers);
      expect(await redis.exists(pin.key), pin.name).toBe(0);
    }
  });

  test('a time limit counts for one run, so each run gets further', async () => {
    const { url, redis } = await startServer();
    await startWorker(url);
    const args = [ENDLESS, '--partition', '5-5-5-5-4'];
    const nodesOf = async ({ done }) => jsonLines(await done)[0].nodes;
    const first = startSolve(url, args);
    await until(async () => (await savedNodes(redis)) > 5e7);
    first.child.kill('SIGINT');
    const nodes = [await nodesOf(first)];
    for (let run = 0; run < 2; run++) nodes.push(await nodesOf(startSolve(url, [...args, '--time-limit', '1'])));
    expect(nodes[1]).toBeGreaterThan(nodes[0]);
    expect(nodes[2]).toBeGreaterThan(nodes[1]);
  });

  test('the server may be killed, and come back empty', async () => {
    const server = await startServer();
    const worker = await startWorker(server.url, ['--threads', '2']);
    const solver = startSolve(server.url, HARD);
    await until(async () => (await savedNodes(server.redis)) > 2e7);
    server.child.kill('SIGKILL');
    await until(() => solver.output.stderr.includes('Lost the queue'));
    await startServer(server.port);
    const run = await solver.done;
    expectOptimal(jsonLines(run)[0], 80);
    expect(run.stderr + worker.output.stderr).not.toContain(PASSWORD);
  });

  test('a server that stays away fails the solve, and the worker can still be stopped', async () => {
    const server = await startServer();
    const worker = await startWorker(server.url);
    const solver = startHurriedSolve(server.url, [ENDLESS]);
    await until(async () => (await savedNodes(server.redis)) > 0);
    server.child.kill('SIGKILL');
    solver.hurry();
    expect(await solver.done).toMatchObject({
      code: 4,
      stdout: '',
      stderr: expect.stringContaining('the server has been gone'),
    });
    worker.child.kill('SIGINT');
    expect((await worker.done).code).toBe(130);
  });

  test('a frozen server fails the solve too', async () => {
    const server = await startServer();
    await startWorker(server.url);
    const solver = startHurriedSolve(server.url, [ENDLESS]);
    await until(async () => (await savedNodes(server.redis)) > 0);
    server.child.kill('SIGSTOP');
    solver.hurry();
    expect(await solver.done).toMatchObject({ code: 4, stderr: expect.stringContaining('the server has been gone') });
  });

  test('a time limit holds when the last worker is gone, and a worker on another database is none', async () => {
    const { url, redis } = await startServer();
    const [worker] = await Promise.all([startWorker(url), startWorker(`${url}/1`)]);
    const solver = startHurriedSolve(url, [ENDLESS, '--time-limit', '8']);
    await until(async () => (await savedNodes(redis)) > 0);
    worker.child.kill('SIGKILL');
    await until(() => solver.output.stderr.includes('No worker') || solver.child.exitCode !== null);
    solver.hurry();
    expect(await solver.done).toMatchObject({ code: 3, stderr: expect.stringContaining('No worker') });
  });

  test('no worker, or a wrong password, ends with a clear message', async () => {
    const { url } = await startServer();
    const solver = startHurriedSolve(url, [EXAMPLE]);
    await until(() => solver.output.stderr.includes('No worker'));
    solver.hurry();
    expect(await solver.done).toMatchObject({
      code: 4,
      stderr: expect.stringMatching(/No worker[\s\S]*no worker came/),
    });
    expect(await startSolve(url.replace(PASSWORD, 'wrong'), [EXAMPLE]).done).toMatchObject({
      code: 4,
      stderr: expect.stringContaining('WRONGPASS'),
    });
  });

  test('REDISS:// works, checks the certificate, and sends the name of the server', async () => {
    const [folder, port] = [tempFolder(), await freePort()];
    const [key, certificate] = [join(folder, 'key.pem'), join(folder, 'certificate.pem')];
    const subject = ['-subj', '/CN=127.0.0.1', '-addext', 'subjectAltName=IP:127.0.0.1,DNS:localhost'];
    await start('openssl', [
      'req',
      '-x509',
      '-newkey',
      'rsa:2048',
      '-nodes',
      '-keyout',
      key,
      '-out',
      certificate,
      ...subject,
    ]).done;
    await startServer(undefined, [
      '--tls-port',
      String(port),
      '--tls-cert-file',
      certificate,
      '--tls-key-file',
      key,
      '--tls-auth-clients',
      'no',
    ]);
    const [url, env] = [`REDISS://:${PASSWORD}@127.0.0.1:${port}`, { NODE_EXTRA_CA_CERTS: certificate }];
    await startWorker(url, [], env);
    expectOptimal(jsonLines(await startSolve(url, [EXAMPLE], { env }).done)[0], 52);
    expect(await startSolve(url, [EXAMPLE]).done).toMatchObject({
      code: 4,
      stderr: expect.stringContaining('certificate'),
    });

    const names = [];
    const front = createServer({ key: readFileSync(key), cert: readFileSync(certificate) }, (socket) => {
      names.push(socket.servername);
      socket.destroy();
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void front.close());
    await once(front, 'listening');
    await startSolve(`REDISS://:${PASSWORD}@localhost:${front.address().port}`, [EXAMPLE], { env }).done;
    expect(names).toEqual(['localhost']);
  });
});
