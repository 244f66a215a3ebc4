import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Session } from '../../src/api/session.js';
import { problemOf, snapshotOf } from '../../src/engine/checkpoint.js';
import { planFor } from '../../src/engine/plan.js';
import { toResult } from '../../src/engine/result.js';
import { TableSearch } from '../../src/engine/table-search.js';
import { nodePlatform } from '../../src/hosts/node/platform.js';
import { Board } from '../../src/index.js';
import { goalOf } from '../../src/puzzle/goal.js';
import { isSnapshot, reversed } from '../../src/search/snapshot.js';
import { bundleOf } from '../../src/tables/bundle.js';
import { automatonFor, distinct } from '../../src/tables/part.js';
import { partitionFromPicture } from '../../src/tables/partition.js';
import { partsOf, viewPlan } from '../../src/tables/views.js';
import { expectOptimal } from '../helpers.js';
import { ball, dice, lastGoal, play } from '../reference.js';

/* Whatever course a search is forced to take, and however often it changes, the answer is the reference's. */

const base = nodePlatform({ threads: 1 });
const platform = { ...base, store: undefined, threads: { ...base.threads, taskSize: { least: 40, most: 40 } } };
const session = new Session(platform);

function shuffled(list, roll) {
  return list
    .map((item) => [roll(1000), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
}

/** Up to eight views, each of patterns of one to three tiles anywhere, and any automaton. */
async function randomCourse(problem, roll, backward = roll(2) === 1) {
  const { place } = backward ? reversed(problem) : problem;
  const cells = [...Array(place.width * place.height).keys()];
  const views = Array.from({ length: 1 + roll(8) }, () => {
    const [picture, size] = [cells.map(() => '_'), 1 + roll(3)];
    const others = shuffled(
      cells.filter((cell) => cell !== place.blankHome),
      roll,
    );
    for (const [index, cell] of others.entries()) picture[cell] = String(Math.floor(index / size));
    return partitionFromPicture(place, picture);
  });
  const plan = viewPlan(views, automatonFor(place, [2, 6, 10][roll(3)]));
  await session.shelf.fetch(platform, { bundle: bundleOf(views[0]), parts: distinct(partsOf(plan)), keep: false }, {});
  return { backward, views: session.shelf.ifReady(plan) };
}

/** Stands for threads: it wants several tasks, and answers them in any order. */
function shuffledExecutor(roll) {
  return {
    taskSize: platform.threads.taskSize,
    wanted: 1 + roll(4),
    run: async (views, task) => {
      const report = await session.crew.run(views, task);
      for (let turns = roll(20); turns > 0; turns--) await undefined;
      return report;
    },
  };
}

async function solveErratically(board, all, seed) {
  const roll = dice(seed);
  const plan = planFor(goalOf(board), { all });
  const problem = problemOf(board);
  const open = async () =>
    new TableSearch(
      board,
      plan,
      (await randomCourse(problem, roll, false)).views,
      shuffledExecutor(roll),
      session.planner,
      {},
    );
  let search = await open();
  // The changes grow rarer, so that an iteration can end.
  for (let step = 1; search.state === 'open'; step++) {
    const chance = roll(2 + Math.floor(step / 3));
    if (chance === 0) search.follow(await randomCourse(problem, roll));
    if (chance === 1) {
      // A kill, with tasks under way, and a resume from what was last written.
      const snapshot = JSON.parse(JSON.stringify(snapshotOf(board, plan, search, 0)));
      search.halt();
      expect(isSnapshot(snapshot, problem)).toBe(true);
      search = await open();
      search.restore(snapshot);
      search.follow(await randomCourse(problem, roll, roll(4) ? snapshot.backward : undefined));
    }
    await search.advance({ nodes: Infinity, ms: Infinity });
  }
  search.halt();
  return toResult(board, { ...search.findings(), lowerBound: search.lowerBound, nodes: search.nodes, ms: 0 }, { all });
}

async function expectReference({ tiles, distance, ways }, options, seed) {
  const board = new Board(tiles, options);
  expectOptimal(await solveErratically(board, false, seed), distance);
  const { solutions } = await solveErratically(board, true, seed);
  expect([solutions.length, new Set(solutions).size]).toEqual([ways, ways]);
  for (const moves of solutions)
    expect([moves.length, play(tiles, board.width, moves)]).toEqual([distance, board.goal]);
}

test.each([
  ['2x2', Infinity],
  ['3x2', Infinity],
  ['2x4', 24],
  ['3x3', 18],
  ['4x3', 14],
])('any course on %s, for any goal, gives the length and the solutions of the reference', async (size, radius) => {
  const cells = size[0] * size[2];
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(lastGoal(cells), { minLength: cells }), fc.nat(1e6), async (goal, seed) => {
      const boards = ball(goal, Number(size[0]), radius);
      await expectReference(boards.at(-1 - (seed % Math.ceil(boards.length * 0.8))), { size, goal }, seed);
    }),
    { numRuns: 20 },
  );
});

test('a list of solutions that does not fit when it is taken up is not taken for whole later', async () => {
  const { tiles, ways } = ball(lastGoal(9), 3, 24).findLast((each) => each.ways > 5);
  const board = new Board(tiles);
  const { views } = await randomCourse(problemOf(board), dice(1), false);
  let snapshot;
  const run = async (memoryLimitMb, until) => {
    const plan = planFor(goalOf(board), { all: true, memoryLimitMb });
    const search = new TableSearch(board, plan, views, shuffledExecutor(dice(1)), session.planner, {});
    if (snapshot) search.restore(snapshot);
    while (search.state === 'open' && !until(search.findings().paths))
      await search.advance({ nodes: 40, ms: Infinity });
    snapshot = snapshotOf(board, plan, search, 0);
    search.halt();
    return [search.state, new Set(search.findings().paths).size];
  };
  await run(10, (paths) => paths.length > 4);
  expect((await run(1e-4, () => false))[0]).toBe('out-of-memory');
  expect(await run(10, () => false)).toEqual(['finished', ways]);
});

test.each([8, 4])(
  'so does any course for a board that is its own mirror image, with the home of the blank in cell %i',
  async (home) => {
    const goal = lastGoal(9)
      .with(8, home + 1)
      .with(home, 0);
    const flip = (cell) => (cell % 3) * 3 + Math.floor(cell / 3);
    const symmetric = ball(goal, 3, 22).filter(({ tiles }) =>
      tiles.every((tile, cell) => tiles[flip(cell)] === goal[flip(goal.indexOf(tile))]),
    );
    expect(symmetric.length).toBeGreaterThan(10);
    for (const [seed, known] of symmetric.slice(-25).entries()) await expectReference(known, { goal }, seed);
  },
);
