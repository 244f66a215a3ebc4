import { Queue, QueueEvents, Worker } from 'bullmq';
import { describe, expect, onTestFinished, test } from 'vitest';
import { VERSION } from '../../src/hosts/node/version.js';
import { cli, EXAMPLE, expectOptimal, jsonLines } from '../helpers.js';
import { freePort, PASSWORD, SERVER, startServer, startSolve, startWorker } from './server.js';

const connectionTo = (port) => ({ connection: { host: '127.0.0.1', port, password: PASSWORD } });

test('no server is one clear line, without the password', async () => {
  const url = `redis://:${PASSWORD}@127.0.0.1:${await freePort()}`;
  for (const args of [
    ['solve', EXAMPLE, '--queue', url],
    ['worker', '--queue', url],
  ]) {
    expect(await cli(args)).toMatchObject({
      code: 4,
      stderr: expect.stringMatching(/^can't use the queue at redis:\/\/127.0.0.1:\d+: .*ECONNREFUSED.*\n$/),
    });
  }
  for (const args of [
    ['solve', EXAMPLE, '--queue', `${url}/x/y`],
    ['solve', `--qeue=${url}`],
    ['solve', url],
    ['solve', url, '--json'],
    ['solve', `--qeue=${url.replace('@', ' too@')}`],
  ]) {
    const { code, stdout, stderr } = await cli(args);
    expect([code, (stdout + stderr).includes(PASSWORD)]).toEqual([2, false]);
  }
});

describe.runIf(SERVER)('on a real server', () => {
  test('two solves share a queue, get what they would get without it, and leave no keys', async () => {
    const { url, redis } = await startServer();
    await Promise.all([startWorker(url), startWorker(url, ['--threads', '2'])]);
    const batch = ['--random', '150', '--seed', '1'];
    const [queued, all, local] = await Promise.all([
      startSolve(url, batch).done,
      startSolve(url, [EXAMPLE, '--all']).done,
      cli(['solve', '--json', ...batch]),
    ]);
    expect([queued.code, all.code]).toEqual([0, 0]);
    expect(jsonLines(queued).map(({ board }) => board)).toEqual(jsonLines(local).map(({ board }) => board));
    for (const [index, result] of jsonLines(queued).entries()) expectOptimal(result, jsonLines(local)[index].length);
    expect(jsonLines(all)[0].solutions).toHaveLength(2);
    await expect
      .poll(
        async () =>
          (await redis.keys('*')).filter(
            (key) => !/^bull:tilepath:(meta|id|events|marker|workers|stalled.*)$/.test(key),
          ),
        { timeout: 30_000 },
      )
      .toEqual([]);
  });

  test('the multi-tile metric runs on it, for whole trees and for shares', async () => {
    const { url } = await startServer();
    await startWorker(url);
    const batch = ['11 7 0 13/14 3 9 15/4 8 6 2/12 10 1 5', EXAMPLE, '--metric', 'multi', '--partition', 'small'];
    const [queued, local] = [await startSolve(url, batch).done, await cli(['solve', '--json', ...batch])];
    expect(jsonLines(queued).some(({ nodes }) => nodes > 2e6)).toBe(true);
    expect(jsonLines(queued)).toHaveLength(2);
    for (const [index, result] of jsonLines(queued).entries()) expectOptimal(result, jsonLines(local)[index].length);
  });

  test('a board with five alike tiles takes a few jobs', async () => {
    const { url, redis } = await startServer();
    await startWorker(url);
    const args = ['1 11 4 7/1 1 0 8/14 6 1 12/9 13 10 1', '--goal', '1 1 1 4/1 6 7 8/9 10 11 12/13 14 1 0'];
    const [[queued], [local]] = [
      jsonLines(await startSolve(url, args).done),
      jsonLines(await cli(['solve', '--json', ...args])),
    ];
    expectOptimal(queued, local.length);
    const events = await redis.xrange('bull:tilepath:events', '-', '+');
    expect(events.filter(([, fields]) => fields.includes('added')).length).toBeOneOf([1, 2, 3, 4]);
  });

  test('the depth-first kernel, a weight and costs run on it', async () => {
    const { url, redis } = await startServer();
    await startWorker(url);
    for (const args of [
      [EXAMPLE, '--heuristic', 'manhattan'],
      [EXAMPLE, '--weight', '1.02', '--partition', '6-6-3'],
      [EXAMPLE, '--cost', 'sqrt', '--partition', '5-5-5'],
      ['--random', '3', '--seed', '1', '--size', '3x3', '--cost', 'inverse', '--heuristic', 'manhattan'],
      ['--random', '3', '--seed', '1', '--size', '4x3', '--goal', 'first-row'],
      ['--random', '3', '--seed', '1', '--goal', '1 1 2/1 1 2/3 3 0', '--metric', 'multi', '--all'],
    ]) {
      await redis.del('bull:tilepath:events');
      const [queued, local] = [await startSolve(url, args).done, await cli(['solve', '--json', ...args])];
      const gist = (run) =>
        jsonLines(run).map(({ status, cost, length, solutions }) => [status, cost ?? length, solutions]);
      expect([queued.code, gist(queued)]).toEqual([0, gist(local)]);
      expect(await redis.xlen('bull:tilepath:events')).toBeGreaterThan(0);
    }
  });

  test('a worker with other tables refuses by name, and the solve fails aloud', async () => {
    const { url } = await startServer();
    await startWorker(url, ['--size', '3x3', '--partition', '8']);
    const run = await startSolve(url, [EXAMPLE]).done;
    expect(run).toMatchObject({
      code: 4,
      stdout: '',
      stderr: expect.stringMatching(/failed 3 times.*has the 3x3 tables 8, and the job needs the 4x4 tables 6-6-3/),
    });
  });

  test('a worker refuses another version, other contents and bad data', async () => {
    const { url, port } = await startServer();
    await startWorker(url);
    const [queue, events] = [
      new Queue('tilepath', connectionTo(port)),
      new QueueEvents('tilepath', { ...connectionTo(port), lastEventId: '0' }),
    ];
    onTestFinished(() => Promise.all([queue.close(), events.close()]));
    const task = { board: [0, 1, 3, 2], bound: 1, open: [''], mode: 'deepen', maxNodes: 10, maxMs: 10 };
    const job = {
      version: VERSION,
      set: '2x2-aaa_',
      maxMs: 10,
      fingerprints: {},
      without: [],
      weight: 1,
      tasks: [task],
    };
    for (const [data, message] of [
      [{ ...job, version: '0.0.1' }, /version "0.0.1"/],
      [job, /differs from the solver's/],
      [{ ...job, set: '../x' }, /partition is not valid/],
      [{ ...job, set: '2x2-all-3' }, /partition is not valid/],
      [{ ...job, tasks: [{ ...task, board: [0, 0, 1, 2] }] }, /board is not valid/],
      [{ ...job, tasks: [{ ...task, open: ['UP'] }] }, /stack is not valid/],
      [{ ...job, without: ['luck'] }, /tricks is not valid/],
      [{ ...job, weight: 0.5 }, /weight is not valid/],
      [{ ...job, set: 'manhattan//2x2:1,1,9' }, /partition is not valid/],
      [{ ...job, tasks: [] }, /list of tasks is not valid/],
    ]) {
      await expect((await queue.add('search', data)).waitUntilFinished(events)).rejects.toThrow(message);
    }
  });

  test.each([[[]], [['--stats']]])('a solution that does not replay is not believed, with %j', async (args) => {
    const { url, port } = await startServer();
    const lie = ({ bound }) => ({
      bound,
      open: [],
      solutions: ['RL'.repeat(bound / 2)],
      nodes: 1,
      ms: 1,
    });
    const liar = new Worker('tilepath', async ({ data }) => data.tasks.map(lie), connectionTo(port));
    onTestFinished(() => liar.close());
    expect(await startSolve(url, [EXAMPLE, ...args]).done).toMatchObject({
      code: 4,
      stdout: '',
      stderr: expect.stringContaining('solution is not valid'),
    });
  });
});
