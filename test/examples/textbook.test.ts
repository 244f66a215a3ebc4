import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import * as textbook from '../../examples/textbook.js';
import { generate, heuristic, solve } from '../../src/index.js';
import { EXAMPLE, start, tempFolder, until } from '../helpers.js';
import { lastGoal, play, scramble } from '../reference.js';

const GOAL = lastGoal(16);
const OPTIONS = { partition: '6-6-3', threads: 1 };
/** LevelDB would take a file of this name for an old one of its own. */
const BYSTANDER = '000001.log';

const run = (...args) => start(process.execPath, ['--import', 'tsx', 'examples/textbook.ts', ...args]);
const stepsIn = (output) => output.match(/^(Building|Loaded)/gm) ?? [];

let folder;
let finished;
let reloadLog;
let databases;

// Building takes most of the time, so all tests share one store. Its first run is killed at its second table.
beforeAll(async () => {
  folder = tempFolder();
  writeFileSync(join(folder, BYSTANDER), 'mine');
  const first = run(EXAMPLE, folder);
  await until(() => stepsIn(first.output.stdout).length >= 2 || first.child.exitCode !== null);
  first.child.kill('SIGKILL');
  await first.done;
  finished = await run(EXAMPLE, folder).done;
  reloadLog = [];
  databases = await textbook.loadOrBuild(folder, (line) => reloadLog.push(line));
  // Test files share a process, which should not keep the tables.
  return () => {
    databases = undefined;
  };
});

test('a run after a killed one keeps the finished table, and solves the example', () => {
  expect(finished).toMatchObject({ code: 0, stderr: '' });
  expect(stepsIn(finished.stdout)[0]).toBe('Loaded');
  expect(finished.stdout).toContain('Optimal length: 52\n');
  const [, moves] = finished.stdout.match(/^Moves of the blank: (\w{52})$/m);
  expect(play(EXAMPLE.split(/[ /]/).map(Number), 4, moves)).toEqual(GOAL);
});

test('a later run reads all the stored tables', () => {
  expect(stepsIn(reloadLog.join('\n'))).toEqual(['Loaded', 'Loaded', 'Loaded']);
});

test('the store keeps to a subfolder of its own', () => {
  expect(readdirSync(folder).sort()).toEqual([BYSTANDER, 'textbook-tables']);
  expect(readFileSync(join(folder, BYSTANDER), 'utf8')).toBe('mine');
});

test("each pattern's value is the product's", async () => {
  const random = await generate({ size: '4x4', count: 300, seed: 1 });
  const near = Array.from({ length: 100 }, (_, steps) => scramble(GOAL, 4, steps, steps));
  for (const each of [...random, ...near]) {
    const { board, direct } = await heuristic(each, OPTIONS);
    const values = databases.map((database) => ({ tiles: database.pattern, value: textbook.lookUp(database, board) }));
    expect(new Set(values), board.join(' ')).toEqual(new Set(direct));
    expect(textbook.heuristic(databases, board)).toBe(direct.reduce((sum, { value }) => sum + value, 0));
  }
});

test.each([0, 1, 2, 15, 30, 41, 50, 61, 70])('a scramble of %i moves gets the optimal length', async (steps) => {
  const board = scramble(GOAL, 4, steps, steps);
  const moves = textbook.solve(databases, board);
  expect(moves).toHaveLength((await solve(board, OPTIONS)).length);
  expect(play(board, 4, moves)).toEqual(GOAL);
});

test.each([
  ['too few tiles', '1 2 3/4 5 6/7 8 0', 'each number from 0 to 15 once'],
  ['a repeated tile', '1 1 3 4/5 6 7 8/9 10 11 12/13 14 15 0', 'each number from 0 to 15 once'],
  ['two tiles swapped', '1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0', 'unsolvable'],
])('a board with %s is refused in one line, before anything is built', async (_, board, reason) => {
  const unused = join(tempFolder(), 'store');
  const { code, stdout, stderr } = await run(board, unused).done;
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringContaining(reason)]);
  expect(existsSync(unused)).toBe(false);
});
