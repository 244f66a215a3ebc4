import { expect, test } from 'vitest';
import { Board, generate, Solver, solve } from '../../src/index.js';
import { expectOptimal } from '../helpers.js';
import { dice, distance, lastGoal, manhattan, play } from '../reference.js';

const HARDEST = '8 6 7/2 5 4/3 0 1';
const heuristic = (tiles) => manhattan(tiles, 3);

test.each(['ida', 'astar'])('in %s a function is counted as the same heuristic of ours is', async (algorithm) => {
  for (const board of await generate({ size: '3x3', count: 10, seed: 2 })) {
    const options = { algorithm, stats: true, threads: 1 };
    const { moves, nodes, expanded, iterations } = await solve(board, { ...options, heuristic: 'manhattan' });
    const own = await solve(board, { ...options, heuristic, admissible: true });
    expectOptimal(own, distance(board.tiles, 3));
    expect(own).toMatchObject({ moves, nodes, expanded, iterations });
  }
});

test.each(['ida', 'astar'])('%s is optimal with fractions and with inconsistent values', async (algorithm) => {
  const erratic = (tiles) => (heuristic(tiles) * (5 + dice(Number(tiles.join('')))(6))) / 10;
  for (const board of await generate({ size: '3x3', length: '10-17', count: 2, seed: 5 }))
    expectOptimal(await solve(board, { algorithm, heuristic: erratic, admissible: true }), board.length);
});

test.each(['ida', 'astar'])('in %s a function that is not declared admissible proves nothing', async (algorithm) => {
  for (const factor of [1, 3]) {
    const result = await solve(HARDEST, { algorithm, heuristic: (tiles) => factor * heuristic(tiles) });
    expect(result).toMatchObject({ status: 'solved', optimal: false, lowerBound: 1 });
    expect(play(result.board, 3, result.moves)).toEqual(lastGoal(9));
  }
  expect(await solve(HARDEST, { algorithm, heuristic: () => 9, nodeLimit: 100 })).toMatchObject({ lowerBound: 1 });
});

test('a throw, or a value that is no number, fails that call alone', async () => {
  const failure = new Error('mine');
  const late = (value) => (tiles) => (tiles[0] === 0 ? value() : heuristic(tiles));
  const functions = [() => Number.NaN, () => '3', () => undefined, async () => 1, () => Infinity];
  const [thrown, sound, ...others] = await Promise.allSettled(
    [
      () => {
        throw failure;
      },
      () => 0,
      ...functions,
    ].map((value) => solve(HARDEST, { heuristic: late(value), admissible: true })),
  );
  expect(thrown.reason).toBe(failure);
  expectOptimal(sound.value, 31);
  for (const { reason } of others)
    expect(reason).toMatchObject({ code: 'INVALID_OPTION', message: /must give a number/ });
});

test('a function that changes the tiles does no harm', async () => {
  const careless = (tiles) => heuristic(tiles) + tiles.fill(0)[0];
  expectOptimal(await solve(HARDEST, { heuristic: careless, admissible: true }), 31);
});

test('a Solver takes a function', () => {
  const board = new Board([8, 6, 7, 2, 5, 4, 3, 0, 1]);
  expect(new Solver(board, { heuristic }).moves()).toBe(31);
  expect(new Solver(board.twin(), { heuristic, twin: true }).moves()).toBe(-1);
  expect(() => new Solver(board, { heuristic: () => null })).toThrow(/must give a number/);
});
