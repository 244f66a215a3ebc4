import { describe, expect, test } from 'vitest';
import { nextState } from '../../src/ida/automaton.js';
import { makeAutomaton } from '../../src/ida/automaton-builder.js';
import { StepEffects } from '../../src/ida/step-effects.js';
import { Board, solve } from '../../src/index.js';
import { runToEnd } from '../../src/runtime/steps.js';
import { EXAMPLE, expectOptimal } from '../helpers.js';
import { ball, dice, distance, lastGoal, play, scramble } from '../reference.js';

const seeds = (count) => [...Array(count).keys()];

test.each([
  ['2x2', 'last', 'auto'],
  ['3x2', 'first', '1,2/3,4/5'],
  ['2x3', 'snail', 'auto'],
  ['4x2', 'last', '1,2,5/3,4/6,7'],
])('boards of %s with the goal %s get their true distance', async (size, goal, partition) => {
  const solved = new Board(lastGoal(size[0] * size[2]), { size, goal });
  const all = ball([...solved.goal], solved.width);
  for (const { tiles, distance } of all.filter((_, index) => all.length < 1000 || index % 20 === 0)) {
    expectOptimal(await solve(tiles, { size, goal, partition }), distance);
  }
});

test('weak tables on 3x3 still give true distances, and every shortest solution', async () => {
  const all = ball(lastGoal(9), 3);
  for (const { tiles, distance, ways } of all.filter((_, index) => index % 900 === 0 || index > all.length - 3)) {
    expectOptimal(await solve(tiles, { partition: '1,2/3,4/5,6/7,8' }), distance);
    for (const heuristic of ['tables', 'linear-conflict']) {
      const { solutions } = await solve(tiles, { all: true, heuristic });
      expect([solutions.length, new Set(solutions).size]).toEqual([ways, ways]);
    }
  }
});

describe.each([
  ['4x4', 'last', 44],
  ['4x4', 'first', 40],
  ['4x4', 'snail', 40],
  ['4x4', '1 2 0 3/4 5 6 7/8 9 10 11/12 13 14 15', 40],
  ['4x3', 'last', 60],
  ['3x4', 'snail', 60],
  ['2x6', 'last', 40],
  ['5x4', 'first', 36],
  ['5x5', 'last', 36],
  ['6x6', 'snail', 30],
])('on %s with the goal %s', (size, goal, steps) => {
  test('lengths agree with the reference search', async () => {
    const solved = new Board(lastGoal(size[0] * size[2]), { size, goal });
    for (const seed of seeds(15)) {
      const tiles = scramble([...solved.goal], solved.width, steps - seed, seed);
      expectOptimal(await solve(tiles, { size, goal }), distance(tiles, solved.width, [...solved.goal]));
    }
  });
});

test('a board and its transpose have the same length', async () => {
  for (const seed of seeds(20)) {
    const tiles = scramble(lastGoal(12), 4, 200, seed);
    const turn = (cell) => (cell % 4) * 3 + (cell >> 2);
    const turned = [];
    for (const [cell, tile] of tiles.entries()) turned[turn(cell)] = tile && turn(tile - 1) + 1;
    expectOptimal(await solve(turned, { size: '3x4' }), (await solve(tiles, { size: '4x3' })).length);
  }
});

test('boards that are their own mirror image agree with the reference search', async () => {
  expectOptimal(await solve('1 2 3 4/5 6 7 8/9 10 0 15/13 14 12 11'), 6);
  const flip = (cell) => (cell % 4) * 4 + (cell >> 2);
  const roll = dice(3);
  for (let found = 0; found < 40; ) {
    // Each swap is made together with its mirror image, so the board stays symmetric.
    const homes = seeds(16);
    for (let swaps = 0; swaps < 3; swaps++) {
      const [a, b] = [0, 1].map(() => 5 + roll(3) + 4 * roll(3));
      for (const [x, y] of flip(a) === b || (flip(a) === a && flip(b) === b)
        ? [[a, b]]
        : [
            [a, b],
            [flip(a), flip(b)],
          ]) {
        [homes[x], homes[y]] = [homes[y], homes[x]];
      }
    }
    const board = new Board(homes.map((home) => (home + 1) % 16));
    if (!homes.every((home, cell) => homes[flip(cell)] === flip(home)) || !board.isSolvable()) continue;
    found++;
    expectOptimal(await solve(board), distance([...board.tiles], 4));
  }
});

test('--all finds the known numbers of solutions', async () => {
  expect((await solve(EXAMPLE, { all: true })).solutions).toHaveLength(2);
  const { solutions, length } = await solve('1 11 14 15/0 9 4 12/3 10 7 8/13 5 6 2', { all: true });
  expect([new Set(solutions).size, length]).toEqual([10, 51]);
  expect((await solve(lastGoal(16), { all: true })).solutions).toEqual(['']);
});

test('with one thread and a named partition, a search is the same every time', async () => {
  const run = async () => ({
    ...(await solve('0 6 13 9/14 2 11 10/1 7 8 15/4 12 5 3', { threads: 1, partition: '6-6-3' })),
    ms: 0,
  });
  const first = await run();
  expect(await Promise.all([run(), run()])).toEqual([first, first]);
});

test.each([0, 1, 5])(
  'from cell %i, the automaton allows exactly one shortest path to each board within its depth',
  (blank) => {
    const automaton = runToEnd(makeAutomaton(new StepEffects({ width: 4, height: 4 }), 10));
    const start = lastGoal(16)
      .with(15, blank + 1)
      .with(blank, 0);
    const reached = [];
    const explore = (state, path) => {
      reached.push(`${play(start, 4, path)} in ${path.length}`);
      for (const [direction, letter] of [...(path.length < 10 ? 'ULRD' : '')].entries()) {
        if (nextState(automaton, state, direction)) explore(nextState(automaton, state, direction), path + letter);
      }
    };
    explore(automaton[blank], '');
    expect(reached.sort()).toEqual(
      ball(start, 4, 10)
        .map(({ tiles, distance }) => `${tiles} in ${distance}`)
        .sort(),
    );
  },
);
