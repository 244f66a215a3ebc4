import { expect, test } from 'vitest';
import { Board, generate, openEngine, solve } from '../../src/index.js';
import { cli, jsonLines } from '../helpers.js';
import { manhattan, textbookSearch } from '../reference.js';

/* The counts that docs/research.md offers for comparison with papers. */

const counts = ({ moves, nodes, expanded, iterations }) => ({ moves, nodes, expanded, iterations });

test.each([
  ['manhattan', (tiles) => manhattan(tiles, 3)],
  ['hamming', (tiles) => new Board(tiles).hamming()],
  ['linear-conflict', (tiles) => new Board(tiles).linearConflict()],
])('IDA* with %s has the counts of a textbook, in its last iteration too', async (heuristic, estimate) => {
  for (const board of await generate({ size: '3x3', length: '13-16', seed: 1 })) {
    const expected = textbookSearch([...board.tiles], 3, estimate, board.goal);
    expect(counts(await solve(board, { heuristic, stats: true }))).toEqual(expected);
  }
});

test("so has IDA* on a loose goal's own tables", async () => {
  const options = { goal: '1 1 2/1 1 2/3 3 0', partition: 'goal' };
  const engine = await openEngine(options);
  const estimate = (tiles) => engine.heuristic(tiles).value;
  for (const board of await generate({ goal: options.goal, count: 4, seed: 1 })) {
    const expected = textbookSearch([...board.tiles], 3, estimate, board.goal);
    expect(counts(await engine.solve(board, { stats: true }))).toEqual(expected);
  }
  await engine.close();
});

test("the command gives Korf's board 12 its 546,343 nodes", async () => {
  const board = '14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15';
  const run = await cli(['solve', board, '--goal', 'first', '--heuristic', 'manhattan', '--stats', '--json']);
  expect(jsonLines(run)).toMatchObject([{ length: 45, nodes: 546_343 }]);
});

test('one thread on a named partition gives the same moves and nodes, alone or in a batch', async () => {
  const options = { partition: '1-4/5-8/9-11', threads: 1 };
  const alone = [];
  for (const board of await generate({ size: '3x4', count: 12, seed: 1 })) {
    const { moves, nodes } = await solve(board, options);
    alone.push({ moves, nodes });
  }
  const boards = ['--random', '12', '--size', '3x4', '--seed', '1'];
  const batch = await cli(['solve', ...boards, '--partition', options.partition, '--threads', '1', '--json']);
  expect(jsonLines(batch)).toMatchObject(alone);
});
