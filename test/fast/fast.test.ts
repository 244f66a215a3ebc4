import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Reduction } from '../../src/fast/reduce.js';
import { generate, solve } from '../../src/index.js';
import { Meter, runToEnd } from '../../src/search/steps.js';
import { EXAMPLE, expectOptimal } from '../helpers.js';
import { lastGoal, play } from '../reference.js';

const sides = fc.oneof(fc.constant(2), fc.integer({ min: 2, max: 11 }));
const puzzles = fc.tuple(sides, sides).chain(([width, height]) => {
  const cells = width * height;
  const goal = fc.oneof(
    fc.constantFrom('last', 'first', 'snail'),
    fc.shuffledSubarray(lastGoal(cells), { minLength: cells }),
  );
  return fc.record({ size: fc.constant({ width, height }), goal, seed: fc.nat() });
});

test('placing lines solves any board, for any goal', async () => {
  await fc.assert(
    fc.asyncProperty(puzzles, async (options) => {
      const [board] = await generate(options);
      expect(play(board.tiles, board.width, runToEnd(new Reduction(board, new Meter(1)).finish()))).toEqual(board.goal);
    }),
    { numRuns: 1000 },
  );
});

test('a fast solution replays, and claims no more than it has proven', async () => {
  const withoutSlowBuilds = puzzles.filter(
    ({ size }) => size.width * size.height <= 12 || size.width * size.height > 25,
  );
  await fc.assert(
    fc.asyncProperty(withoutSlowBuilds, async (options) => {
      const [board] = await generate(options);
      const { moves, length, lowerBound, optimal } = await solve(board, { fast: true });
      expect(play(board.tiles, board.width, moves)).toEqual(board.goal);
      expect(lowerBound).toBeGreaterThanOrEqual(board.manhattan());
      expect([moves.length, optimal, lowerBound <= length]).toEqual([length, length === lowerBound, true]);
    }),
    { numRuns: 40 },
  );
});

test('fast solutions are short', async () => {
  const total = async (size, options) => {
    let sum = 0;
    for (const board of await generate({ size, count: 10, seed: 1 })) sum += (await solve(board, options)).length;
    return sum;
  };
  expect(await total('4x4', { fast: true })).toBeLessThanOrEqual(1.1 * (await total('4x4', {})));
  expect(await total('10x10', { fast: true })).toBeLessThanOrEqual(10 * 2300);
});

test('with time, the solution and the bound meet, and the search ends', async () => {
  expectOptimal(await solve(EXAMPLE, { fast: true, timeLimitMs: 1e7 }), 52);
});

test('time that is too short for a proof never makes the result worse', async () => {
  const [board] = await generate({ size: '6x6', seed: 1 });
  const [quick, patient] = [await solve(board, { fast: true }), await solve(board, { fast: true, timeLimitMs: 500 })];
  expect(patient).toMatchObject({ status: 'solved', optimal: false });
  expect(patient.length).toBeLessThanOrEqual(quick.length);
  expect(patient.lowerBound).toBeGreaterThanOrEqual(quick.lowerBound);
});
