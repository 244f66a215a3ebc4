import { getEventListeners } from 'node:events';
import { expect, test, vi } from 'vitest';
import { Session } from '../../src/api/session.js';
import { oneAtATime } from '../../src/engine/scheduler.js';
import { nodePlatform } from '../../src/hosts/node/platform.js';
import { Board, generate, parseBoards, solve } from '../../src/index.js';
import { Turns } from '../../src/runtime/turns.js';
import { Arena } from '../../src/tables/arena.js';
import { ENDLESS, EXAMPLE, expectOptimal, steppingClock, tempFolder } from '../helpers.js';
import { ball, distance, lastGoal, play } from '../reference.js';

/* Many calls at once: they share threads, tables and signals, and nothing else. */

const [endless] = parseBoards(ENDLESS);

test.each([
  { algorithm: 'astar' },
  { algorithm: 'bidirectional' },
  { heuristic: 'manhattan' },
  { partition: '1-4/5-8' },
])('with %j, waiting behind other boards costs no time limit', async (options) => {
  // All boards together read this clock far more often than the limit allows, and no board alone does.
  const session = new Session({ ...nodePlatform({ threads: 1 }), clock: steppingClock(1) });
  const boards = await generate({ size: '3x3', count: 200, seed: 1 });
  const results = await Promise.all(boards.map((board) => session.solve(board, { ...options, timeLimitMs: 100 })));
  for (const [index, result] of results.entries()) expectOptimal(result, distance([...boards[index].tiles], 3));
});

test('work that holds memory starts one at a time, and only a long one gets company', async () => {
  let time = 0;
  const [turns, inside, cancel] = [new Turns(oneAtATime({ now: () => time })), [], new AbortController()];
  const enter = async (rank, signal) => {
    await turns.enter(rank, signal);
    inside.push(rank);
  };
  const entries = [enter(0), enter(1, cancel.signal).catch((reason) => reason), enter(2), enter(3), enter(4)];
  cancel.abort('gone');
  expect(await entries[1]).toBe('gone');
  turns.leave(1);
  const countAt = async (ms) => {
    time = ms;
    turns.letIn();
    await new Promise((resolve) => setImmediate(resolve));
    return inside.length;
  };
  expect([await countAt(0), await countAt(249), await countAt(250), await countAt(749)]).toEqual([1, 1, 2, 2]);
  for (const rank of [0, 2]) turns.leave(rank);
  expect(await countAt(749)).toBe(3);
});

test('an endless search does not shut out an easy one', async () => {
  const cancel = new AbortController();
  const long = solve(endless, { heuristic: 'manhattan', signal: cancel.signal }).catch((reason) => reason);
  expectOptimal(await solve('013425786', { algorithm: 'astar' }), 4);
  cancel.abort('enough');
  expect(await long).toBe('enough');
});

test('any number of solves put one listener on their signal, and leave none', async () => {
  const { signal } = new AbortController();
  const store = tempFolder();
  const boards = await generate({ size: '3x2', count: 600, seed: 1 });
  const solves = boards.map((board, index) => solve(board, { signal, store, algorithm: index % 2 ? 'ida' : 'astar' }));
  await solves[0];
  expect(getEventListeners(signal, 'abort')).toHaveLength(1);
  await Promise.all(solves);
  expect(getEventListeners(signal, 'abort')).toHaveLength(0);
});

test('a listener that throws during a build fails only its own call', async () => {
  const store = tempFolder();
  const fault = new Error('mine');
  const onProgress = () => {
    throw fault;
  };
  const [failing, other] = [solve('867254301', { store, onProgress }), solve('867254301', { store })];
  await expect(failing).rejects.toBe(fault);
  expectOptimal(await other, 31);
});

test('calls with different threads, and partitions with a pattern in common, share their tables', async () => {
  const store = tempFolder();
  const entriesBuilt = async (options) => {
    let entries = 0;
    await solve('867254301', {
      ...options,
      store: `${store}/`,
      onProgress: ({ total }) => (entries = total ?? entries),
    });
    return entries;
  };
  const first = await entriesBuilt({ threads: 1, partition: '1,2,4,5/3,6/7,8' });
  expect(await entriesBuilt({ threads: 2, partition: '1,2,4,5/3,6/7,8' })).toBe(0);
  expect(await entriesBuilt({ threads: 3, partition: '1,2,4,5/3,7/6,8' })).toBeLessThan(first / 4);
});

test.each([{}, { heuristic: 'manhattan' }])(
  'all with %j keeps the solutions so far when a limit stops it',
  async (options) => {
    const { tiles, distance: length, ways } = ball(lastGoal(9), 3).at(-1);
    const all = { ...options, all: true, threads: 1, partition: options.heuristic ? undefined : '1/2/3/4/5/6/7/8' };
    const whole = await solve(tiles, all);
    expect(whole.solutions).toHaveLength(ways);
    const byNodes = await solve(tiles, { ...all, nodeLimit: Math.floor(whole.nodes * 0.8) });
    const byMemory = await solve(tiles, { ...all, memoryLimitMb: 0.002 });
    expect([byNodes.limit, byMemory.limit]).toEqual(['nodes', 'memory']);
    for (const result of [byNodes, byMemory]) {
      expect(result).toMatchObject({ status: 'stopped', length, lowerBound: length, optimal: true });
      expect(result.solutions.length).toBeLessThan(ways);
      expect(whole.solutions).toEqual(expect.arrayContaining(result.solutions));
      expect(play(tiles, 3, result.moves)).toEqual(lastGoal(9));
    }
    expect(byMemory.solutions.join('').length).toBeLessThan(0.002 * 2 ** 20);
  },
);

test('an option that has no effect gets a note, and the same result', async () => {
  const notes = [];
  const onProgress = ({ message }) => message && notes.push(message);
  const board = new Board(parseBoards(EXAMPLE)[0].tiles);
  await solve(board);
  expect(await solve(board, { distinct: true, onProgress })).not.toHaveProperty('note');
  expectOptimal(await solve('013425786', { algorithm: 'astar', partition: 'bogus', onProgress }), 4);
  expect(notes).toEqual([expect.stringMatching(/distinct.*no effect/), expect.stringMatching(/partition.*no effect/)]);
  expect(await solve(board, { distinct: true })).toMatchObject({ length: 52, note: notes[0] });
});

test('calls that come together before any table is loaded open one memory for them', async () => {
  const session = new Session(nodePlatform({ threads: 1 }));
  const boards = await generate({ size: '3x3', count: 50, seed: 2 });
  const reserve = vi.spyOn(Arena.prototype, 'reserve');
  const results = await Promise.all(boards.map((board) => session.solve(board, { heuristic: 'tables' })));
  expect([new Set(reserve.mock.contexts).size, results.every(({ optimal }) => optimal)]).toEqual([1, true]);
  reserve.mockRestore();
});

test('an estimate takes turns with other calls, and ends when it has its answer, whatever its time limit', async () => {
  // No time limit can end it, since this one is days away.
  const session = new Session(nodePlatform({ threads: 1 }));
  const [easy] = parseBoards('013425786');
  await Promise.all([session.solve(endless, { nodeLimit: 1 }), session.solve(easy, {})]);
  const order = [];
  const calls = [
    [endless, { estimate: true, timeLimitMs: 1e9, partition: '5-5-5-5-4' }],
    [easy, { algorithm: 'astar' }],
    [easy, {}],
  ];
  await Promise.all(calls.map(async ([board, options]) => order.push((await session.solve(board, options)).status)));
  expect(order).toEqual(['solved', 'solved', 'estimated']);

  const closed = expect(session.solve(endless, calls[0][1])).rejects.toMatchObject({ code: 'ENGINE_CLOSED' });
  await session.close();
  await closed;
});

test.each([
  {},
  { metric: 'multi' },
  { algorithm: 'astar' },
  { algorithm: 'bidirectional' },
  { weight: 2 },
  { bestMoves: true },
  { goal: 'fringe' },
])('a search with %j on 100x100 looks at its time limit after each slice of nodes', async ({ goal, ...options }) => {
  const session = new Session({ ...nodePlatform({ threads: 1 }), clock: steppingClock(10) });
  const [board] = await generate({ size: '100x100', goal, seed: 1 });
  const { limit, nodes, lowerBound } = await session.solve(board, { ...options, timeLimitMs: 100 });
  expect([limit, nodes < (options.algorithm ? 1000 : 600_000), lowerBound > 10]).toEqual(['time', true, true]);
});
