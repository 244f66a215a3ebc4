import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { nodePlatform } from '../../src/hosts/node/platform.js';
import { generate, solve } from '../../src/index.js';
import { runToEnd } from '../../src/runtime/steps.js';
import { buildTables } from '../../src/tables/build.js';
import { readGoal } from '../../src/text/goal-text.js';
import { puzzleFor, setOfKey, tableOfKey } from '../../src/variants/index.js';
import { LOOSE } from '../../src/variants/loose/index.js';
import { verifyAbstraction } from '../../src/variants/loose/verify.js';
import { cli, contentsOf, jsonLines, tempFolder } from '../helpers.js';
import { ball, dice, slideBall } from '../reference.js';

const prove = (table, bytes) => runToEnd(verifyAbstraction(table, bytes));

test.each([
  '2x3-abcde_',
  '3x3-aabzzzcz_',
  '3x3-multi-aabz_zzzb',
  '2x6-multi-aabzzzzzzzz_',
  '5x5-azzzzzzzzzzzbzzzzzzzzzzz_',
])('the table %s has the distances of a naive search, and any wrong entry is found', async (name) => {
  const table = tableOfKey(`sketch-${name}`) ?? expect.unreachable();
  const goal = [...table.picture].map((mark) => '_abcdez'.indexOf(mark));
  const histogram = [];
  for (const { distance } of (table.metric.slides ? slideBall : ball)(goal, table.width))
    histogram[distance] = (histogram[distance] ?? 0) + 1;
  const { value: built } = await buildTables(
    nodePlatform({ threads: 1 }),
    { kind: LOOSE.tables.kind, options: {} },
    [table],
    {},
  ).next();
  expect([built.histogram, prove(table, built.bytes)]).toEqual([histogram, undefined]);
  const roll = dice(1);
  for (let tries = 0; tries < 10; tries++) {
    const at = roll(table.entries);
    expect(prove(table, built.bytes.with(at, built.bytes[at] ^ (1 << roll(8))))).toMatch(/entry \d+ is wrong/);
  }
});

test('goals that differ by a turn or by their numbers share their tables, whose key names them', () => {
  const setFor = (goal, width, height) => puzzleFor(readGoal(goal, { width, height }), {}).tables('goal');
  const gist = ({ sources, tables, options }) => [sources[0].key, tables.map((table) => table.key), options];
  const set = setFor('1 1 2 ?/? ? ? ?/? ? ? ?', 4, 3);
  expect(gist(setFor('? ? ?/? ? 9/? ? 4/? ? 4', 3, 4))).toEqual(gist(set));
  for (const each of [set, setFor('fringe', 4, 4), setFor('rows', 5, 5)])
    expect(gist(setOfKey(each.key))).toEqual(gist(each));
});

test('several tables, read through a turn, give the lengths of assignments or of a plain search', async () => {
  const goal = '? ? ? 1 2/? ? ? 3 4/? ? ? 5 6';
  for (const board of await generate({ goal, length: 22, count: 4, seed: 1 }))
    expect([
      (await solve(board, { algorithm: 'bidirectional' })).length,
      (await solve(board, { partition: 'goal' })).partition,
    ]).toEqual([22, 'goal']);
});

test('they are built on demand, and listed, proven, exported, imported and removed like the others', async () => {
  const [store, other] = [tempFolder(), tempFolder()];
  const goal = ['--size', '4x3', '--goal', 'first-row'];
  expect((await cli(['solve', '--random', '1', ...goal, '--store', store])).stderr).toMatch(
    /Building the 3x4.* tables for goals like/,
  );
  await cli(['build', '--size', '3x3', '--goal', 'rows', '--metric', 'multi', '--store', store]);
  expect((await cli(['tables', 'verify', '--deep', '--store', store])).stdout.match(/proven right/g)).toHaveLength(2);
  await cli(['tables', 'export', `${other}/file`, ...goal, '--store', store]);
  await cli(['tables', 'import', `${other}/file`, '--deep', '--store', `${other}/store`]);
  expect(await cli(['solve', '--random', '1', ...goal, '--store', `${other}/store`])).toMatchObject({
    code: 0,
    stderr: '',
  });
  expect(jsonLines(await cli(['tables', 'stats', ...goal, '--json']))).toMatchObject([
    { entries: 12 * 11 * 10 * 9 * 8 },
  ]);
  await cli(['tables', 'remove', ...goal, '--store', store]);
  expect(jsonLines(await cli(['tables', 'list', '--json', '--store', store]))).toMatchObject([
    { goal: 'rows', partition: 'goal', metric: 'multi' },
  ]);
});

test('the stored tables of format 2 are used as they are', async () => {
  const store = tempFolder();
  cpSync('test/fixtures/format-2/sketches', store, { recursive: true });
  const before = contentsOf(store);
  const run = await cli(['solve', '8 6 7/2 5 4/3 0 1', '--goal', 'first-row', '--json', '--store', store]);
  expect([run.stderr, jsonLines(run)[0].partition]).toEqual(['', 'goal']);
  expect((await cli(['tables', 'verify', '--deep', '--store', store])).stdout).toContain('proven right');
  expect(contentsOf(store)).toEqual(before);
});
