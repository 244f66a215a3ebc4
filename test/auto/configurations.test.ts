import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Session } from '../../src/api/session.js';
import { ChosenPartitions, patternTiers } from '../../src/auto/pattern-tiers.js';
import { toResult } from '../../src/engine/result.js';
import { nodePlatform } from '../../src/hosts/node/platform.js';
import { Automaton } from '../../src/ida/automaton.js';
import { IdaSearch } from '../../src/ida/ida-search.js';
import { snapshotOf } from '../../src/ida/search.js';
import { isSnapshot } from '../../src/ida/snapshot.js';
import { StepEffects } from '../../src/ida/step-effects.js';
import { Board } from '../../src/index.js';
import { partitionFromPicture } from '../../src/pdb/partition.js';
import { tablesOf } from '../../src/pdb/table.js';
import { FEWEST_MOVES } from '../../src/puzzle/objective.js';
import { Problem, reversed } from '../../src/puzzle/problem.js';
import { distinct } from '../../src/tables/table.js';
import { erraticResources, expectOptimal } from '../helpers.js';
import { ball, dice, lastGoal, play } from '../reference.js';

/* Whatever configuration a search is forced to take, and however often it changes, the answer is the reference's. */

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
async function randomConfiguration(problem, roll, backward = roll(2) === 1) {
  const { domain } = backward ? reversed(problem) : problem;
  const cells = [...Array(domain.width * domain.height).keys()];
  const views = Array.from({ length: 1 + roll(8) }, () => {
    const [picture, size] = [cells.map(() => '_'), 1 + roll(3)];
    const others = shuffled(
      cells.filter((cell) => cell !== domain.blankHome),
      roll,
    );
    for (const [index, cell] of others.entries()) picture[cell] = String(Math.floor(index / size));
    return partitionFromPicture(domain, picture);
  });
  const tables = distinct([new Automaton(domain, [2, 6, 10][roll(3)], StepEffects), ...views.flatMap(tablesOf)]);
  const set = new ChosenPartitions(views, tables[0], patternTiers(domain).all);
  await session.cache.fetch(platform, { set, tables, keep: false }, {});
  return { backward, tables: session.cache.ifLoaded(set) };
}

function startOn(problem, tables, roll, listMb, earlier) {
  const settings = { listMb, undealtNodes: () => 0, mayTurn: true };
  return new IdaSearch(problem, settings, erraticResources(session, roll).executor, tables, { earlier });
}

async function solveErratically(board, all, seed) {
  const roll = dice(seed);

  const problem = new Problem(board, FEWEST_MOVES);
  const open = async (earlier) =>
    startOn(problem, (await randomConfiguration(problem, roll, false)).tables, roll, all ? 100 : undefined, earlier);
  let search = await open();
  // The changes grow rarer, so that an iteration can end.
  for (let step = 1; search.state === 'open'; step++) {
    const chance = roll(2 + Math.floor(step / 3));
    if (chance === 0) search.follow(await randomConfiguration(problem, roll));
    if (chance === 1) {
      // A kill, with tasks under way, and a resume from what was last written.
      const snapshot = JSON.parse(JSON.stringify(snapshotOf(search)));
      search.halt();
      expect(isSnapshot(snapshot, problem)).toBe(true);
      search = await open(snapshot);
      search.follow(await randomConfiguration(problem, roll, roll(4) ? snapshot.backward : undefined));
    }
    await search.advance({ nodes: Infinity, ms: Infinity });
  }
  search.halt();
  return toResult(problem, search, undefined, 0, { all });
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
])(
  'any configuration on %s, for any goal, gives the length and the solutions of the reference',
  async (size, radius) => {
    const cells = size[0] * size[2];
    await fc.assert(
      fc.asyncProperty(fc.shuffledSubarray(lastGoal(cells), { minLength: cells }), fc.nat(1e6), async (goal, seed) => {
        const boards = ball(goal, Number(size[0]), radius);
        await expectReference(boards.at(-1 - (seed % Math.ceil(boards.length * 0.8))), { size, goal }, seed);
      }),
      { numRuns: 20 },
    );
  },
);

test('a list of solutions that does not fit when it is taken up is not taken for whole later', async () => {
  const { tiles, ways } = ball(lastGoal(9), 3, 24).findLast((each) => each.ways > 5);
  const board = new Board(tiles);
  const { tables } = await randomConfiguration(new Problem(board, FEWEST_MOVES), dice(1), false);
  let snapshot;
  const run = async (memoryLimitMb, until) => {
    const search = startOn(new Problem(board, FEWEST_MOVES), tables, dice(1), memoryLimitMb, snapshot);
    while (search.state === 'open' && !until(search.findings().paths))
      await search.advance({ nodes: 40, ms: Infinity });
    snapshot = snapshotOf(search);
    search.halt();
    return [search.state, new Set(search.findings().paths).size];
  };
  await run(10, (paths) => paths.length > 4);
  expect((await run(1e-4, () => false))[0]).toBe('out-of-memory');
  expect(await run(10, () => false)).toEqual(['finished', ways]);
});

test.each([8, 4])(
  'so does any configuration for a board that is its own mirror image, with the home of the blank in cell %i',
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
