import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Session } from '../../src/api/session.js';
import { Adviser } from '../../src/features/hints.js';
import { nodePlatform } from '../../src/hosts/node/platform.js';
import { generate, parseBoards, solve } from '../../src/index.js';
import { puzzleFor } from '../../src/variants/index.js';
import { EXAMPLE, expectOptimal, tempFolder, until } from '../helpers.js';

const PICTURE = '1 1 1 1/1 1 2 1/3 4 5 6/7 7 7 0';
const NEAR = '1 2 3 4/5 6 7 8/9 0 10 11/13 14 15 12';

function isEmpty(store) {
  const folder = join(store, 'tilepath-tables');
  return !existsSync(folder) || readdirSync(folder).length === 0;
}

test.each([
  ['1 1 1 1/1 1 2 1/3 0 4 5/7 7 7 6', { goal: PICTURE }],
  ['1 1 1 4/5 6 7 8/9 0 10 11/13 14 15 12', { goal: '1 1 1 4/5 6 7 8/9 10 11 12/13 14 15 0' }],
  [NEAR, {}],
  [NEAR, { all: true }],
  [NEAR, { bestMoves: true }],
  [NEAR, { weight: 2 }],
  [NEAR, { fast: true, timeLimitMs: 1e6 }],
  ['1 2 3 4/5 6 7 8/9 10 0 12/13 14 11 15', { metric: 'multi' }, 2],
])('%s with %j needs no tables, and none are built', async (board, options, length = 3) => {
  const store = tempFolder();
  const result = await solve(board, { ...options, store });
  expect([result.length, result.optimal, result.partition, isEmpty(store)]).toEqual([length, true, undefined, true]);
});

test.each([{ partition: '6-6-3' }, { heuristic: 'tables' }, { stats: true }, { without: 'spare' }])(
  'with %j even an easy board is searched on its tables',
  async (options) => {
    expect((await solve(NEAR, { ...options, store: tempFolder() })).partition).toBe('6-6-3');
  },
);

test('a random board soon turns to its tables, which are stored, and an easy one then uses them too', async () => {
  const store = tempFolder();
  const [result, named] = [await solve(EXAMPLE, { store }), await solve(EXAMPLE, { store, partition: '6-6-3' })];
  expectOptimal(result, 52);
  expect([result.partition, isEmpty(store)]).toEqual(['6-6-3', false]);
  expect(result.nodes - named.nodes).toBeLessThan(100_000);
  expect((await new Session(nodePlatform({ store })).solve(parseBoards(NEAR)[0], {})).partition).toBe('6-6-3');
});

test('many boards that each could do without get the tables together', async () => {
  const session = new Session({ ...nodePlatform({ threads: 1 }), store: undefined });
  const [board] = await generate({ size: '4x4', length: 30, seed: 3 });
  const results = [await session.solve(board, {})];
  while (!results.at(-1).partition && results.length < 20_000) results.push(await session.solve(board, {}));
  expect([results[0].partition, results.at(-1).partition]).toEqual([undefined, '6-6-3']);
});

test('a hint answers while its tables are still on their way, and a later one has them', async () => {
  const platform = nodePlatform({ threads: 1, store: tempFolder() });
  const { store } = platform;
  let release;
  const released = new Promise((resolve) => (release = resolve));
  let isAsked = false;
  const checkSpace = (bytes) => {
    isAsked = true;
    return released.then(() => store.checkSpace(bytes));
  };
  const session = new Session({ ...platform, store: Object.create(store, { checkSpace: { value: checkSpace } }) });
  const [board] = parseBoards(EXAMPLE);
  const adviser = new Adviser(session.solve, (goal) => puzzleFor(goal, {}).objective, {});
  expect(await adviser.hint(board, { timeLimitMs: 0 })).toMatchObject({ optimal: false });
  while (!isAsked) expect(await adviser.hint(board, { timeLimitMs: 50 })).toMatchObject({ optimal: false });
  release();
  await until(async () => (await store.keys()).size > 0);
  expect(await adviser.hint(board, { timeLimitMs: 1e6 })).toMatchObject({ optimal: true, left: 52 });
  await session.close();
});
