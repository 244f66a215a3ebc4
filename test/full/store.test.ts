import { test } from 'vitest';
import { tempFolder } from '../helpers.js';
import { crashTrials, damageTrials, expectCrowdSolves } from '../store/harm.js';

test('200 cases of damage give the right answer', () => damageTrials(200));

test('50 killed builds and imports leave a store that works', () => crashTrials(50));

test('20 processes at once succeed, on an empty store and then on a full one', async () => {
  const store = tempFolder();
  await expectCrowdSolves(store, 20);
  await expectCrowdSolves(store, 20);
});
