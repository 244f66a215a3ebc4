import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Session } from '../../src/api/session.js';
import { planFor } from '../../src/engine/plan.js';
import { nodePlatform } from '../../src/hosts/node/platform.js';
import { snapshotOf } from '../../src/ida/search.js';
import { isSnapshot } from '../../src/ida/snapshot.js';
import { Board, generate, parseBoards, solve } from '../../src/index.js';
import { goalOf } from '../../src/puzzle/goal.js';
import { Problem } from '../../src/puzzle/problem.js';
import { EXAMPLE, eagerSession, expectOptimal } from '../helpers.js';
import { countSlides, distance, iterationNodes, lastGoal, meets, play, scramble, wayToMeet } from '../reference.js';
import { session, solveErratically } from './erratic.js';
import { looseBoard, loosePuzzles } from './puzzles.js';

/* The depth-first kernel, and the weight on any kernel, against the reference. */

/** Any goal, and a board that is a few moves from meeting it. */
const nearPuzzles = fc
  .tuple(loosePuzzles([2, 2], [3, 2], [2, 4], [3, 3], [5, 2], [3, 4], [6, 5], [2, 17]), fc.nat(11), fc.nat(1e6))
  .map(([puzzle, steps, seed]) => {
    const { example } = goalOf(looseBoard(puzzle));
    const isLarge = puzzle.tiles.length > 12;
    return { ...puzzle, seed, tiles: scramble([...example], puzzle.width, isLarge ? steps % 6 : steps, seed) };
  });
const farPuzzles = fc.tuple(loosePuzzles([3, 2], [2, 3]), fc.nat(1e6)).map(([puzzle, seed]) => ({ ...puzzle, seed }));
const searches = fc.oneof(
  fc.record({
    heuristic: fc.constantFrom('tables', 'linear-conflict', 'manhattan', 'hamming', 'none'),
    weight: fc.constantFrom(1, 1, 1.15, 2, 100),
  }),
  fc.record({ heuristic: fc.constantFrom('tables', 'manhattan'), metric: fc.constant('multi') }),
);

test('any size, goal, metric and weight gives what the reference does, across threads, kills and resumes', async () => {
  await fc.assert(
    fc.asyncProperty(fc.oneof(nearPuzzles, farPuzzles), searches, async (puzzle, options) => {
      const { width, goal, tiles, seed } = puzzle;
      fc.pre(options.heuristic !== 'tables' || tiles.length <= 9);
      const known = wayToMeet(tiles, width, goal, options.metric);
      fc.pre(known !== undefined);
      const board = looseBoard(puzzle);
      const { weight = 1, metric } = options;
      const found = await solveErratically(board, options, seed);
      expect(meets(play(tiles, width, found.moves), goal)).toBe(true);
      expect(found.length).toBe(metric ? countSlides(found.moves) : found.moves.length);
      expect(found.lowerBound).toBeLessThanOrEqual(known.distance);
      expect(found.length).toBeLessThanOrEqual(weight * found.lowerBound);
      if (weight > 1) return;
      const { solutions } = await solveErratically(board, { ...options, all: true }, seed);
      expect(solutions).toHaveLength(known.ways);
    }),
    { numRuns: 400 },
  );
});

test('linear conflict on long lines leads to the length of the reference', async () => {
  for (let seed = 0; seed < 30; seed++) {
    const [width, height] = [
      [9, 2],
      [2, 8],
      [6, 6],
    ][seed % 3];
    const tiles = scramble(lastGoal(width * height), width, 26, seed);
    const result = await session.solve(new Board(tiles, { size: { width, height } }), { heuristic: 'linear-conflict' });
    expectOptimal(result, distance(tiles, width));
  }
});

test('each finished iteration has the nodes of a textbook, however its tasks are cut', async () => {
  const goal = lastGoal(12);
  const away = (a, b) => Math.abs((a % 4) - (b % 4)) + Math.abs((a >> 2) - (b >> 2));
  const manhattan = (tiles) => tiles.reduce((sum, tile, cell) => sum + (tile && away(cell, tile - 1)), 0);
  for (let seed = 0; seed < 4; seed++) {
    const tiles = scramble(goal, 4, 41, seed);
    const options = { heuristic: 'manhattan', stats: true };
    const { iterations } = await solveErratically(new Board(tiles, { size: '4x3' }), options, seed);
    const finished = iterations.slice(1, -1);
    expect(finished.length).toBeGreaterThan(0);
    expect(finished).toEqual(
      finished.map(({ bound }) => ({ bound, nodes: iterationNodes(tiles, 4, manhattan, bound) })),
    );
  }
});

test("Korf's board 12 has its 546,343 nodes under Manhattan distance, even with threads at hand", async () => {
  const threads = eagerSession(2, 5000);
  const board = new Board([14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15], { goal: 'first' });
  expect(await threads.solve(board, { heuristic: 'manhattan' })).toMatchObject({ length: 45, nodes: 546_343 });
  await threads.close();
});

test('real threads share a long search, and count its finished iterations as one thread does', async () => {
  const [threads, board] = [eagerSession(2, 100_000), parseBoards(EXAMPLE)[0]];
  const options = { heuristic: 'manhattan', stats: true };
  const [alone, shared] = [await solve(board, options), await threads.solve(board, { ...options, threads: 2 })];
  await threads.close();
  expectOptimal(shared, 52);
  expect(shared.iterations.slice(0, -1)).toEqual(alone.iterations.slice(0, -1));
  expect(alone.nodes).toBeGreaterThan(2e6);
});

test.each([{}, { metric: 'multi' }, { weight: 1.01 }])(
  'with %j, a stack many hundreds of steps deep stays short as text, and is taken up where it was',
  async (options) => {
    const snake = `${'L'.repeat(126)}U${'R'.repeat(126)}U`.repeat(3);
    const board = new Board(play(lastGoal(127 * 7), 127, snake), { size: '127x7' });
    const plan = planFor(goalOf(board), options);
    const { resources } = new Session(nodePlatform({ threads: 1 }), session.cache).scheduler;
    const whole = await solve(board, { ...options, threads: 1 });
    const snapshots = [];
    while (snapshots.at(-1)?.stacks.length !== 0) {
      const search = await plan.start(new Problem(board, plan.puzzle.objective), resources, {
        earlier: snapshots.at(-1),
      });
      await search.advance({ nodes: Math.ceil(whole.nodes / 200), ms: Infinity });
      snapshots.push(JSON.parse(JSON.stringify(snapshotOf(search, plan.honours))));
    }
    const deep = snapshots.filter(({ stacks }) => /^[ULRD]{400}.*[ulrd]/.test(stacks.flat().at(-1)));
    expect(isSnapshot(deep.at(-1), new Problem(board, plan.puzzle.objective))).toBe(true);
    expect(deep[0].stacks.flat().filter((path) => path.length > 400)).toHaveLength(1);
    expect([snapshots.at(-1).nodes, snapshots.at(-1).solutions[0].length]).toEqual([whole.nodes, whole.moves.length]);
  },
);

test.each([
  [{ size: '3x4' }, { heuristic: 'manhattan' }],
  [{ size: '3x4' }, { heuristic: 'manhattan', metric: 'multi' }],
  [{ size: '6x6', length: 44 }, {}],
  [{ size: '3x4', goal: 'rows' }, { heuristic: 'linear-conflict' }],
  [{ size: '4x4', goal: 'first-row' }, { heuristic: 'manhattan' }],
])('the estimate for %j with %j is near each finished iteration', async (boards, options) => {
  const [board] = await generate({ ...boards, seed: 2 });
  const { iterations } = await solve(board, { ...options, stats: true, nodeLimit: 2e7 });
  const { estimates } = await solve(board, { ...options, estimate: true, threads: 1 });
  expect(iterations.length).toBeGreaterThan(1);
  for (const { bound, nodes } of iterations.slice(0, -1))
    expect(Math.abs(Math.log2(estimates.find((each) => each.bound === bound).nodes / nodes))).toBeLessThan(1);
});

test('an estimate of a board that is too far out is refused at once', async () => {
  const [board] = await generate({ size: '30x30', seed: 1 });
  await expect(solve(board, { estimate: true })).rejects.toThrow(/`estimate` goes up to a bound of 400/);
});

test('each run of a search by assignments gets further, however short', async () => {
  const [board] = await generate({ goal: '1 1 1 2/3 4 5 6/7 8 9 10/11 12 13 0', seed: 1 });
  const options = { partition: '6-6-3', threads: 1 };
  const whole = await solve(board, options);
  const nodeLimit = Math.ceil(whole.nodes / 10);
  let result;
  for (let runs = 0; runs < 30 && result?.status !== 'solved'; runs++)
    result = await solve(board, { ...options, nodeLimit, resume: true });
  expect(result).toMatchObject({ status: 'solved', length: whole.length });
});
