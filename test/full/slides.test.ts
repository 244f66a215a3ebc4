import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { readKnown } from '../../scripts/measure.js';
import { openEngine } from '../../src/index.js';
import { cli, expectOptimal, jsonLines, tempFolder } from '../helpers.js';
import { lastGoal } from '../reference.js';
import { lengthsOf, solvableBoards } from './every-board.js';

const SHARED = process.env.TILEPATH_SHARED;
const shared = (name) => join(SHARED, 'boards', 'multi-tile', name);

/** Every solvable board. Those of one goal, with their tiles renamed, are those of any other of the size. */
function boardsFor(goal, width) {
  const boards = solvableBoards(width, goal.length / width);
  const twin = boards.find((tiles) => tiles.indexOf(0) === goal.indexOf(0));
  return boards.map((tiles) => tiles.map((tile) => goal[twin.indexOf(tile)]));
}

describe.runIf(SHARED)('the multi-tile metric', () => {
  let store;

  beforeAll(async () => {
    store = tempFolder();
    const built = await cli(['build', '--metric', 'multi', '--partition', 'all', '--json', '--store', store]);
    expect(jsonLines(built)[0].bytes).toBeLessThanOrEqual(64e6);
  });

  test.each([
    ['korf100.txt', 0, 100],
    ['random200.txt', 0, 200],
    ['antipodes.txt', 4, 5],
  ])('%s has its lengths', async (name, first, end) => {
    const known = readKnown(shared(name)).slice(first, end);
    const input = known.map(({ tiles }) => `${tiles.join(' ')}\n`).join('');
    const results = jsonLines(await cli(['solve', '--metric', 'multi', '--json', '--store', store], { input }));
    expect([results.length, results.at(-1).partition]).toEqual([end - first, 'large']);
    for (const [index, result] of results.entries()) expectOptimal(result, known[index].length);
  });

  test('every board of 2x3, 2x4 and 3x3 gives the published counts, for each home of the blank', async () => {
    const cases = Object.entries(JSON.parse(readFileSync(shared('depth-counts.json'), 'utf8')))
      .map(([key, counts]) => [...(key.match(/\d+/g) ?? []).map(Number), counts])
      .filter(([width, height]) => width * height >= 6 && width * height <= 9);
    expect(cases).toHaveLength(19);
    for (const [width, height, ...rest] of cases) {
      const goal = lastGoal(width * height)
        .slice(0, -1)
        .toSpliced(rest.length > 1 ? rest[0] : width * height, 0, 0);
      const engine = await openEngine({ size: { width, height }, goal, metric: 'multi', threads: 1 });
      const [boards, counts] = [boardsFor(goal, width), []];
      // These tables are exact. A 3x3 goal with the blank elsewhere has the same searches as one of these three, turned.
      const values = Array.from(engine.values(Uint8Array.from(boards.flat())));
      const stride = goal.length < 9 || [4, 7, 8].includes(goal.indexOf(0)) ? 1 : 50;
      const isSolved = (_, index) => index % stride === 0;
      expect(String(await lengthsOf(engine, boards.filter(isSolved)))).toBe(String(values.filter(isSolved)));
      for (const value of values) counts[value] = (counts[value] ?? 0) + 1;
      expect(counts).toEqual(rest.at(-1));
      await engine.close();
    }
  });
});
