import { expect, test } from 'vitest';
import { cli, jsonLines, tempFolder } from '../helpers.js';
import { crashTrials, damageTrials, expectCrowdSolves } from '../hosts/harm.js';

test('200 cases of damage give the right answer', () => damageTrials(200));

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
