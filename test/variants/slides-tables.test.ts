import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { nodePlatform } from '../../src/hosts/node/platform.js';
import { runToEnd } from '../../src/runtime/steps.js';
import { buildTables } from '../../src/tables/build.js';
import { abstractionFor, planeOffset } from '../../src/variants/multi-tile/abstraction.js';
import { ColourIndex } from '../../src/variants/multi-tile/colour-index.js';
import { SLIDES } from '../../src/variants/multi-tile/index.js';
import { lineThrough, readingOrder } from '../../src/variants/multi-tile/lines.js';
import { verifyAbstraction } from '../../src/variants/multi-tile/verify.js';
import { cli, contentsOf, jsonLines, tempFolder } from '../helpers.js';
import { colouringDistances, dice } from '../reference.js';

async function built(abstraction, threads) {
  const base = nodePlatform({ threads });
  const platform = { ...base, threads: { ...base.threads, startAfterMs: 0 } };
  for await (const made of buildTables(platform, { kind: SLIDES.tables.kind, options: {} }, [abstraction], {}))
    return { ...made, bytes: made.bytes.slice() };
}

const prove = ({ table, bytes }) => runToEnd(verifyAbstraction(table, bytes));

test.each([
  [2, 2, 0, 'abc_'],
  [2, 3, 1, 'ab_cde'],
  [3, 3, 0, 'aabcd_bbb'],
  [3, 4, 1, 'abbccbbbbb_b'],
  [2, 7, 0, 'abbbbbc_bbbbbb'],
  [3, 5, 1, 'abbbbbbbbbbcbb_'],
  [4, 4, 0, 'abbbbbbbcbbbbbb_'],
  [2, 8, 1, 'abbbbbbbbbbbbcb_'],
])('the %ix%i table for axis %i of %s matches a naive search, entry by entry', async (width, height, axis, picture) => {
  const abstraction = abstractionFor({ width, height }, axis, picture);
  const goal = [...picture].map(() => 0);
  for (const [position, cell] of readingOrder(abstraction, axis, picture.indexOf('_')).entries())
    goal[cell] = abstraction.colours[position] + 1;
  const index = new ColourIndex(abstraction.counts);
  const entries = new Map();
  for (const [key, slides] of colouringDistances(goal, width, axis === 0)) {
    const [first, cells] = [Number(key.startsWith('column')), key.split(' ')[1].split(',').map(Number)];
    const rank = index.rankOf(readingOrder(abstraction, first, cells.indexOf(0)).map((cell) => cells[cell] - 1));
    entries.set(8 * planeOffset(abstraction, lineThrough(abstraction, first, cells.indexOf(0))) + rank, slides - 1);
  }
  const made = await built(abstraction, 1);
  const [bytes, histogram] = [new Uint8Array(made.bytes.length), []];
  for (const [bit, distance] of entries) {
    bytes[bit >> 3] |= ((distance >> 1) & 1) << (bit & 7);
    histogram[distance] = (histogram[distance] ?? 0) + 1;
  }
  expect([made.bytes, made.histogram]).toEqual([bytes, histogram]);
  expect(prove(made)).toBeUndefined();
});

test('two threads build what one does, and any wrong bit is found', async () => {
  const abstraction = abstractionFor({ width: 4, height: 4 }, 0, 'aabbcbbbdbbbbbb_');
  const made = await built(abstraction, 2);
  expect(Buffer.from(made.bytes).equals((await built(abstraction, 1)).bytes)).toBe(true);
  expect(prove(made)).toBeUndefined();
  const roll = dice(1);
  for (const at of [roll(made.bytes.length), made.bytes.length - 1])
    expect(prove({ ...made, bytes: made.bytes.with(at, made.bytes[at] ^ 128) })).toContain(`byte ${at} is wrong`);
});

test('the stored abstractions of format 2 are used as they are', async () => {
  const store = tempFolder();
  cpSync('test/fixtures/format-2/multi', store, { recursive: true });
  const before = contentsOf(store);
  const run = await cli(['solve', '4 3/2 1/5 0', '--metric', 'multi', '--json', '--store', store]);
  expect([run.stderr, jsonLines(run)[0].status]).toEqual(['', 'solved']);
  expect((await cli(['tables', 'verify', '--deep', '--store', store])).stdout).toContain('proven right');
  expect(contentsOf(store)).toEqual(before);
});
