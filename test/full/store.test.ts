import { readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { Store } from '../../src/hosts/store/store.js';
import { DISCARD } from '../../src/hosts/store/table-files.js';
import { contentsOf } from '../../src/hosts/store/upkeep.js';
import { openEngine } from '../../src/index.js';
import { cli, expectOptimal, filesIn, jsonLines, tempFolder } from '../helpers.js';
import {
  BOARD,
  copyOf,
  crashTrials,
  damageTrials,
  expectCrowdSolves,
  fullStore,
  LENGTH,
  TABLES,
} from '../hosts/harm.js';
import { dice } from '../reference.js';

/** The store lists its one partition, and every table of that is there with the right checksum. */
async function expectWhole(path) {
  const store = new Store(path);
  const { sets } = await store.inventory();
  expect(sets).toHaveLength(1);
  const keys = [];
  for await (const { table } of contentsOf(store, sets[0], DISCARD)) keys.push(table.key);
  expect(keys.sort()).toEqual(sets[0].tables.map(({ key }) => key).sort());
}

test('with 20 cases of damage, the command gives the right answer', () => damageTrials(20));

// These go through the library, since starting a process takes longer than the rest of a case.
test('each file of a store may be deleted, cut or changed, and a solve gives the right answer and mends it', async () => {
  const [whole, roll] = [await fullStore(), dice(8)];
  const harms = {
    delete: (file) => rmSync(file),
    cut: (file, at) => truncateSync(file, at),
    flip: (file, at, bytes = readFileSync(file)) => writeFileSync(file, bytes.with(at, bytes[at] ^ (1 + roll(255)))),
  };
  let [cases, rebuilt] = [0, 0];
  for (const original of filesIn(whole).filter((path) => statSync(path).size > 0)) {
    const [name, { size }] = [relative(whole, original), statSync(original)];
    const scale = name.endsWith('.ldb') ? 4 : 1;
    for (const [kind, count] of Object.entries({ delete: 2, cut: 3 * scale, flip: 7 * scale })) {
      for (let trial = 0; trial < count; trial++, cases++) {
        const store = copyOf(whole);
        // LevelDB's own index is at a file's end, and the headers are at its start.
        const near = roll(Math.min(size, 400));
        harms[kind](join(store, name), [roll(size), near, size - 1 - near][trial % 3]);
        if (trial === 0) expect((await cli(['build', '--force', ...TABLES, '--store', store])).code).toBe(0);

        let notes = '';
        const onProgress = ({ message = '' }) => {
          notes += message;
        };
        const engine = await openEngine({ size: '4x3', store, threads: 1, onProgress });
        expectOptimal(await engine.solve(BOARD), LENGTH);
        await engine.close();
        await expectWhole(store);
        if (notes.includes('damaged')) rebuilt++;
        rmSync(store, { recursive: true });
      }
    }
  }
  expect(cases).toBeGreaterThanOrEqual(200);
  expect(rebuilt).toBeGreaterThan(cases / 3);
});

test('50 killed builds and imports leave a store that works', () => crashTrials(50));

test('20 processes at once succeed, on an empty store and then on a full one', async () => {
  const store = tempFolder();
  await expectCrowdSolves(store, 20);
  await expectCrowdSolves(store, 20);
});

test('multi-tile tables are listed, proven, exported, imported and removed apart from the other metric', async () => {
  const [store, other] = [tempFolder(), tempFolder()];
  const multi = ['--size', '4x3', '--metric', 'multi'];
  await cli(['build', '--size', '2x2', '--store', store]);
  await cli(['build', ...multi, '--partition', 'all', '--store', store]);
  expect((await cli(['tables', 'verify', '--deep', '--store', store])).stdout).toMatch(
    /ok: .*multi-tile.* proven right/,
  );
  await cli(['tables', 'export', `${other}/file`, ...multi, '--store', store]);
  await cli(['tables', 'import', `${other}/file`, '--store', `${other}/store`]);
  const solved = await cli(['solve', '--random', '1', ...multi, '--store', `${other}/store`]);
  expect(solved).toMatchObject({
    stderr: '',
    stdout: expect.stringMatching(/\d+ slides \(\d+ single moves\), optimal/),
  });
  const counted = jsonLines(await cli(['tables', 'stats', '--size', '3x3', '--metric', 'multi', '--json']));
  expect(counted).toMatchObject([{ picture: 'abcdefgh_', entries: (6 * 40320) / 2 }]);
  await cli(['tables', 'remove', '--metric', 'multi', '--store', store]);
  expect(jsonLines(await cli(['tables', 'list', '--json', '--store', store]))).toMatchObject([{ size: '2x2' }]);
});
