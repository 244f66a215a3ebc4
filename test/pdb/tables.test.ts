import fc from 'fast-check';
import { expect, test } from 'vitest';
import { heuristic, openEngine, solve } from '../../src/index.js';
import { verifyTable } from '../../src/pdb/verify.js';
import { runToEnd } from '../../src/runtime/steps.js';
import { builtTables, expectOptimal } from '../helpers.js';
import { ball, distance, lastGoal, patternDistances, play, scramble } from '../reference.js';

test.each([
  [
    '3x3',
    'last',
    [
      [1, 2, 3, 4],
      [5, 6, 7, 8],
    ],
  ],
  [
    '3x3',
    'snail',
    [
      [1, 3, 5, 7, 8],
      [2, 4, 6],
    ],
  ],
  [
    '4x2',
    'first',
    [
      [1, 2, 5, 6, 7],
      [3, 4],
    ],
  ],
  [
    '4x4',
    '1 2 3 4/5 6 7 8/9 10 11 12/13 0 14 15',
    [
      [1, 6, 11],
      [2, 3, 4],
      [5, 7, 8],
      [9, 10, 12],
      [13, 14, 15],
    ],
  ],
  [
    '5x4',
    'last',
    [
      [1, 2],
      [3, 9, 15],
      [4, 5],
      [6, 7],
      [8, 10],
      [11, 12],
      [13, 14],
      [16, 17],
      [18, 19],
    ],
  ],
])('on %s with the goal %s, every entry is what a naive search finds', async (size, goal, partition) => {
  const engine = await openEngine({ size, goal, partition });
  const { goal: homes, width } = engine.heuristic(lastGoal(size[0] * size[2]));
  for (const pattern of partition) {
    const others = homes.filter((tile) => tile !== 0 && !pattern.includes(tile));
    const wrong = [];
    for (const [key, distance] of patternDistances(
      width,
      homes.length,
      pattern.map((tile) => homes.indexOf(tile)),
      homes.indexOf(0),
    )) {
      const cells = key.split(',').map(Number);
      const rest = [...others];
      const tiles = homes.map((_, cell) => (cells.includes(cell) ? [...pattern, 0][cells.indexOf(cell)] : rest.pop()));
      if (engine.heuristic(tiles).direct.find((share) => share.tiles[0] === pattern[0]).value !== distance)
        wrong.push(key);
    }
    expect(wrong).toEqual([]);
  }
  await engine.close();
});

test('the 6-6-3 bound never exceeds the distance, and each move changes it by one', async () => {
  const engine = await openEngine();
  expect(ball(lastGoal(16), 4, 13).filter(({ tiles, distance }) => engine.heuristic(tiles).value > distance)).toEqual(
    [],
  );
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const tiles = scramble(lastGoal(16), 4, 300, seed);
      const { value, manhattan } = engine.heuristic(tiles);
      expect(value).toBeGreaterThanOrEqual(manhattan);
      for (const move of [tiles.indexOf(0) < 4 ? 'D' : 'U', tiles.indexOf(0) % 4 ? 'L' : 'R']) {
        expect(Math.abs(engine.heuristic(play(tiles, 4, move)).value - value)).toBe(1);
      }
    }),
  );
  await engine.close();
});

test('the mirrored shares are the direct shares of the mirror image', async () => {
  const tiles = scramble(lastGoal(16), 4, 200, 1);
  const flip = (cell) => (cell % 4) * 4 + (cell >> 2);
  const image = tiles.map((_, cell) => tiles[flip(cell)] && flip(tiles[flip(cell)] - 1) + 1);
  const [own, other] = [await heuristic(tiles), await heuristic(image)];
  expect(own.mirrored.map(({ value }) => value)).toEqual(other.direct.map(({ value }) => value));
  expect(own.mirrored[1].tiles).toEqual([5, 9, 13]);
  expect(await heuristic('1 2 3/4 0 5')).not.toHaveProperty('mirrored');
});

test('an unsolvable board on an unreachable entry is no damage', async () => {
  expect(await heuristic('2 1 3/4 5 6/7 8 0')).toMatchObject({ solvable: false, value: 2 });
});

test('threads build the same bytes as one, and the verifier agrees with them', async () => {
  const options = { size: '3x4', partition: '1,2,3,4,5,6,7/8,9,10,11' };
  const [one, three] = [await builtTables(options, 1), await builtTables(options, 3)];
  expect(one).toHaveLength(2);
  for (const [index, { table, bytes }] of one.entries()) {
    expect(Buffer.compare(bytes, three[index].bytes)).toBe(0);
    expect(runToEnd(verifyTable(table, bytes))).toBeUndefined();
  }
});

test.each([
  ['3x3', '1,2,3/4,5,6/7,8'],
  ['2x3', '1,2,3,4,5'],
])('the verifier catches every single flipped bit of a %s table', async (size, partition) => {
  const [{ table: drawn, bytes: table }] = await builtTables({ size, partition });
  const verify = () => runToEnd(verifyTable(drawn, table));
  expect(verify()).toBeUndefined();
  const missed = [];
  for (let bit = 0; bit < table.length * 8; bit++) {
    table[bit >> 3] ^= 1 << (bit & 7);
    if (!verify()) missed.push(bit);
    table[bit >> 3] ^= 1 << (bit & 7);
  }
  expect(missed).toEqual([]);
});

test.each([
  ['1,2,3,4/5,6,7', /tile 8 is left out/],
  ['1,2,3,4/4,5,6,7,8', /tile 4 is named twice/],
  ['1,2,3,4/5,6,7,8,9', /not one of the tiles 1 to 8/],
  ['1,2,3,4//5,6,7,8', /pattern 2 has no tiles/],
  ['1,2,three', /"three" is not a tile number/],
  ['7-8', /is for 4x4/],
])('the partition %s is refused', async (partition, message) => {
  await expect(openEngine({ size: '3x3', partition })).rejects.toThrow(message);
});

test('a partition that cannot fit is refused, with its size', async () => {
  const partition = [0, 8, 16].map((first) =>
    lastGoal(9)
      .slice(0, 8)
      .map((tile) => first + tile),
  );
  await expect(openEngine({ size: '5x5', partition })).rejects.toThrow(/would take \d+\.\d GB/);
  await expect(openEngine({ partition: '1,2,3,4,5,6,7,8,9/10,11,12,13,14,15' })).rejects.toThrow(/the most is 8/);
});

test('one range can be a whole partition', async () => {
  expect(await heuristic('8 6 7/2 5 4/3 0 1', { partition: '1-8' })).toMatchObject({ value: 31, partition: '8' });
});

test('partitions joined by + give the largest of their values, with the shares of the one that has it', async () => {
  const partitions = ['1,2,3,4/5,6,7,8', '1,2,4,5/3,6,7,8', '1,3,5,7/2,4,6,8', '1,2,6/3,4,8/5,7', '1,8/2,7/3,6/4,5'];
  const winners = new Set();
  for (let seed = 0; seed < 40; seed++) {
    const tiles = scramble(lastGoal(9), 3, 60 + seed, seed);
    const each = await Promise.all(partitions.map((partition) => heuristic(tiles, { partition })));
    const best = each.reduce((first, next) => (next.value > first.value ? next : first));
    const partition = partitions.join('+');
    expect(await heuristic(tiles, { partition })).toEqual({ ...best, partition });
    winners.add(best.partition);
    for (const algorithm of ['ida', 'astar'])
      expectOptimal(await solve(tiles, { partition, algorithm, heuristic: 'tables' }), distance(tiles, 3));
  }
  expect(winners.size).toBeGreaterThan(1);
});
