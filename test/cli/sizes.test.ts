import { expect, test } from 'vitest';
import { parseBoards, shorten, solve } from '../../src/index.js';
import { cli } from '../helpers.js';

/* Lists that are too long to be spread into a call. */

const NEAR = '1 2 3/4 5 6/7 0 8';
const MANY = 300_000;

test('check --steps prints a review of 300,001 moves', async () => {
  const run = await cli(['check', NEAR, '-', '--steps', '--time-limit', '0'], { input: `${'LR'.repeat(MANY / 2)}R` });
  expect([run.code, run.stderr, run.stdout.match(/^ *\d+ +L +2 /gm).length]).toEqual([0, '', MANY / 2]);
});

test.each([
  ['rows of a grid', () => parseBoards(`3\n${JSON.stringify(new Array(MANY).fill([1, 2, 3]))}`)],
  ['rows of a goal', () => solve(NEAR, { goal: `${'1 2 3\n'.repeat(MANY)}1 2` })],
  ['costs', () => solve(NEAR, { cost: new Array(MANY).fill(1) })],
  ['patterns', () => solve(NEAR, { partition: new Array(MANY).fill([1]) })],
])('so many %s are refused as input', async (_, call) => {
  await expect((async () => call())()).rejects.toMatchObject({ name: 'InputError' });
});

test.each([
  ['letters', 'LR'],
  ['numbers', '7 7 '],
])('shorten refuses 11 million %s before it reads them, and so before the typo at their start', async (_, pair) => {
  await expect(shorten(NEAR, `${pair}%${pair.repeat(5_500_000)}`)).rejects.toThrow('more than 10000000');
});
