import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { cli, jsonLines, startCli, tempFolder, until } from '../helpers.js';

const [START, NEXT] = ['0 1 3/4 2 5/7 8 6', '1 0 3/4 2 5/7 8 6'];

test('two boards get a note, and --pairs joins them, even from two arguments', async () => {
  const two = await cli(['solve', '--json'], { input: `${START}\n${NEXT}\n` });
  expect([jsonLines(two).map(({ length }) => length), two.stderr]).toEqual([
    [4, 3],
    expect.stringContaining('--pairs'),
  ]);
  expect(jsonLines(await cli(['solve', '--json', '--pairs', START, NEXT]))).toMatchObject([{ length: 1 }]);
  expect(await cli(['check', '--pairs', '-', 'R'], { input: `${START}\n${NEXT}\n` })).toMatchObject({ code: 0 });
});

test.each([
  [['--pairs', '--goal', 'first', START, NEXT], /--pairs.*--goal/],
  [['--pairs', '--random', '2'], /--pairs.*--random/],
  [['A B C/D _ F/G H E'], /letters for tiles/],
  [['(define (problem p) (:init (at t1 c1)))'], /PDDL/],
  [['no\x1b[2Jfile.txt'], /^no\\u001b\[2Jfile.txt: no such file/],
  [[START, '--\x1b[2J'], /--\\u001b\[2J/],
])('solve %j gets one line and exit code 2', async (args, message) => {
  const { code, stderr } = await cli(['solve', ...args]);
  expect([code, stderr.split('\n').length, stderr]).toEqual([2, 2, expect.stringMatching(message)]);
});

test('UTF-16 is read from a file and from a pipe', async () => {
  const bytes = Buffer.from(`\ufeff${START}\r\n`, 'utf16le');
  const file = join(tempFolder(), 'board.txt');
  writeFileSync(file, Buffer.from(bytes).swap16());
  const { child, output, done } = startCli(['solve', file, '-', '--json'], { input: null });
  child.stdin.write(bytes.subarray(0, 3));
  await until(() => output.stdout !== '');
  await setTimeout(50);
  child.stdin.end(bytes.subarray(3));
  expect(jsonLines(await done)).toMatchObject([{ length: 4 }, { length: 4 }]);
});

test('one board before a pause is printed in full, and is listed too if more follow', async () => {
  const { child, output, done } = startCli(['solve'], { input: null });
  child.stdin.write('1 2 3/4 5 6/7 0 8\n');
  await until(() => output.stdout.includes('Time:'));
  expect(output.stdout).toMatch(/^Board:\n/);
  child.stdin.end('1 2 3/4 5 6/7 8 0\n');
  expect((await done).stdout).toMatch(/\n {3}1 {2}1 2 3.*\n {3}2 {2}1 2 3.*\nTotal: 2 solved; 1 move,/);
});
