import { expect, test } from 'vitest';
import { generate, parseBoards } from '../../src/index.js';
import { cli, jsonLines } from '../helpers.js';
import { ball, distance, lastGoal, slideBall, wayToMeet } from '../reference.js';

const labels = (boards) => boards.map(({ tiles, length, distance }) => `${length ?? distance}: ${tiles}`);

test.each([
  ['2x3', 'single', ball],
  ['4x2', 'single', ball],
  ['3x2', 'multi', slideBall],
])('all gives every %s board once, nearest first, in the metric %s', async (size, metric, reference) => {
  const boards = await generate({ size, metric, all: true });
  expect(labels(boards).sort()).toEqual(labels(reference(lastGoal(size[0] * size[2]), Number(size[0]))).sort());
  expect(boards.map(({ length }) => length)).toEqual(boards.map(({ length }) => length).sort((a, b) => a - b));
  const some = await generate({ size, metric, all: true, length: '3-5' });
  expect(labels(some)).toEqual(labels(boards.filter(({ length }) => length >= 3 && length <= 5)));
});

test('all lists the boards of a loose goal, from each that meets it', async () => {
  const boards = await generate({ size: '3x2', goal: 'first-row', all: true });
  expect(new Set(boards.map(String)).size).toBe(720);
  for (const { tiles, goal, length } of boards) expect(wayToMeet(tiles, 3, goal).distance).toBe(length);
});

test.each([false, true])('a range has count boards of each length, on any threads (distinct: %s)', async (distinct) => {
  const options = { length: [20, 27], count: 12, seed: 3, distinct };
  const boards = await generate({ ...options, threads: 1 });
  const lengths = Array.from({ length: 96 }, (_, index) => 20 + Math.floor(index / 12));
  expect(boards.map(({ length }) => length)).toEqual(lengths);
  expect(boards.map(({ tiles }) => distance(tiles, 4))).toEqual(lengths);
  expect(labels(await generate({ ...options, threads: 3 }))).toEqual(labels(boards));
  expect(labels(await generate({ ...options, seed: 4 }))).not.toEqual(labels(boards));
});

test.each([
  [{ size: '3x3', length: 20, count: 3000 }, 3000],
  [{ size: '3x3', length: 31, count: 5 }, 2],
  [{ size: '4x4', length: 6, count: 500 }, 107],
  [{ size: '2x3', count: 1000 }, 360],
  [{ size: '3x3', count: 2000 }, 2000],
])('distinct with %j gives %i different boards, and says if those are all', async (options, count) => {
  const notes = [];
  const onProgress = ({ code, message }) => code === 'fewer-boards' && notes.push(message);
  const boards = await generate({ ...options, distinct: true, seed: 1, onProgress });
  expect([boards.length, new Set(boards.map(String)).size]).toEqual([count, count]);
  expect(notes).toEqual(count < options.count ? [expect.stringContaining(`all ${count} `)] : []);
  if (options.length)
    for (const { tiles, width } of boards.slice(0, 20)) expect(distance(tiles, width)).toBe(options.length);
});

test.each([
  [{ all: true }, /up to 10 cells/],
  [{ all: true, size: '3x3', count: 2 }, /count/],
  [{ all: true, size: '3x3', seed: 2 }, /seed/],
  [{ length: '9-3' }, /least to the most/],
  [{ length: 'a-b' }, /whole number/],
  [{ size: '3x3', length: '30-32' }, /31/],
])('%j is refused', (options, message) => expect(generate(options)).rejects.toThrow(message));

test('the command gives the lengths in every form, and its text is read back', async () => {
  const args = ['generate', '--size', '3x3', '--length', '4-5', '--count', '2', '--seed', '1', '--distinct'];
  const [text, json, csv] = await Promise.all([[], ['--json'], ['--csv']].map((more) => cli([...args, ...more])));
  expect(jsonLines(json).map(({ length }) => length)).toEqual([4, 4, 5, 5]);
  expect(csv.stdout.match(/\w+$/gm)).toEqual(['length', '4', '4', '5', '5']);
  expect(parseBoards(text.stdout).map(({ tiles }) => tiles)).toEqual(jsonLines(json).map(({ board }) => board));
});
