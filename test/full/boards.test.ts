import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { readKnown } from '../../scripts/measure.js';
import { LimitError, openEngine, parseBoards, Solver } from '../../src/index.js';
import { cli, EXAMPLE, expectOptimal, filesIn, jsonLines, tempFolder } from '../helpers.js';
import { copyOf, expectCrowdSolves } from '../hosts/harm.js';
import { play } from '../reference.js';
import { lengthsOf, solvableBoards } from './every-board.js';
import { BUILD_STRONG } from './readme.js';

const SHARED = process.env.TILEPATH_SHARED;
if (!SHARED)
  process.stderr.write('Skipped: the checks on published board sets, since TILEPATH_SHARED names no folder\n');
const shared = (...names) => join(SHARED, ...names);
const tableOf = (path) =>
  readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split('\t'));

/** A store with the 7-8 tables. */
let strong;

beforeAll(async () => {
  strong = tempFolder();
  const [build] = await Promise.all([
    cli([...BUILD_STRONG.split(' ').slice(1), '--store', strong]),
    expectCrowdSolves(strong, 20),
  ]);
  expect(build).toMatchObject({ code: 0, stdout: expect.stringContaining('Built the 4x4 tables 7-8 (196 MB)') });
});

async function expectListedLengths(path, args = [], count = Infinity) {
  const known = readKnown(path).slice(0, count);
  const input = known.map(({ tiles }) => `${tiles.join(' ')}\n`).join('');
  const run = await (count === Infinity
    ? cli(['solve', path, '--json', ...args])
    : cli(['solve', '--json', ...args], { input }));
  const results = jsonLines(run);
  expect([run.code, results.length]).toEqual([0, known.length]);
  for (const [index, result] of results.entries()) expectOptimal(result, known[index].length);
  return results;
}

test.each(['random', 'hard'])('data/%s.txt has its lengths on both partitions', async (name) => {
  await expectListedLengths(`data/${name}.txt`, ['--partition', '6-6-3']);
  await expectListedLengths(`data/${name}.txt`, ['--partition', '7-8', '--store', strong]);
});

test('auto stays on the small tables for an easy board, and moves up for a hard one unless the strong ones are damaged', async () => {
  const hard = '0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1';
  const results = [];
  for (const board of [EXAMPLE, hard])
    results.push(...jsonLines(await cli(['solve', board, '--json', '--store', strong])));
  expect(results).toMatchObject([
    { length: 52, partition: '6-6-3' },
    { length: 80, partition: '7-8' },
  ]);

  const store = copyOf(strong);
  const file = filesIn(store).find((path) => /-aaaaaaaa_.*ldb$/.test(path));
  writeFileSync(file, readFileSync(file).fill(255, 900_000, 900_100));
  const without = await cli(['solve', hard, '--json', '--memory-limit', '1000', '--store', store]);
  expect(without.stderr).toContain('Going on without stronger tables');
  expectOptimal(jsonLines(without)[0], 80);
  expect(await cli(['solve', hard, '--partition', '7-8', '--store', store])).toMatchObject({
    code: 4,
    stderr: expect.stringMatching(/damaged.*--partition 7-8 --force/),
  });
});

test('on a 50-move board, breadth-first search is stopped by ten times the memory with which IDA* solves it', async () => {
  const input = '12 2 4 1/3 14 9 8/5 6 11 15/7 10 13 0';
  const [ida] = jsonLines(await cli(['compare', '--json', '--algorithm', 'ida', '--heuristic', 'tables'], { input }));
  expectOptimal(ida, 50);
  const limits = ['--memory-limit', String(Math.ceil((10 * ida.peakBytes) / 2 ** 20)), '--time-limit', '900'];
  const [bfs] = jsonLines(
    await cli(['compare', '--json', '--algorithm', 'bidirectional', '--heuristic', 'none', ...limits], { input }),
  );
  expect(bfs).toMatchObject({ status: 'stopped', limit: 'memory' });
});

describe.runIf(SHARED)('the published sets', () => {
  test('the 6-6-3 tables have the histograms of an independent builder, and pass the deep check', async () => {
    const published = JSON.parse(readFileSync(shared('boards', 'pattern-histograms.json'), 'utf8'));
    const tables = jsonLines(await cli(['tables', 'stats', '--partition', '6-6-3', '--json']));
    expect(Object.fromEntries(tables.map(({ tiles, histogram }) => [tiles.join(), histogram]))).toEqual(published);
    await cli(['build']);
    expect((await cli(['tables', 'verify', '--deep', '--partition', '6-6-3'])).code).toBe(0);
  });

  test("Korf's 100 take at most 28 million nodes, and 1000 random boards have their lengths", async () => {
    const results = await expectListedLengths(shared('boards', 'korf100.txt'), ['--threads', '1']);
    expect(results.reduce((sum, { nodes }) => sum + nodes, 0)).toBeLessThanOrEqual(28e6);
    await expectListedLengths(shared('boards', 'random1000.txt'));
  });

  test.each(['antipodes', 'hard-asymmetric', 'hard'])('%s.txt has its lengths on 7-8', (name) =>
    expectListedLengths(shared('boards', `${name}.txt`), ['--partition', '7-8', '--store', strong]),
  );

  test.each([
    ['heavy', 'heavy-korf100', [], 100],
    ['sqrt', 'sqrt-korf100', ['--partition', '1,2,3/4-9/10-15'], 12],
    ['inverse', 'inverse', ['--partition', '1-6/7-12/13-15'], 100],
  ])('the boards with the cost %s have their costs', async (cost, name, args, count) => {
    const lines = readFileSync(shared('boards', 'costs', `${name}.txt`), 'utf8')
      .match(/^\d.*/gm)
      .slice(0, count);
    const run = await cli(['solve', '--json', '--goal', 'first', '--cost', cost, ...args], { input: lines.join('\n') });
    expect(jsonLines(run).map((result) => result.cost)).toEqual(
      lines.map((line) => expect.closeTo(Number(line.split('#')[1]), 6)),
    );
  });

  test('the first two 5x5 boards have their lengths on 6-6-6-6', () =>
    expectListedLengths(
      shared('boards', 'korf-felner-5x5.txt'),
      ['--partition', '6-6-6-6', '--store', tempFolder()],
      2,
    ));

  test.each([
    ['korf100', 1.03],
    ['korf-felner-5x5', 1.05],
  ])('--fast on %s is on average at most %f times optimal', async (name, most) => {
    const known = readKnown(shared('boards', `${name}.txt`));
    const results = jsonLines(await cli(['solve', shared('boards', `${name}.txt`), '--fast', '--json']));
    for (const { board, width, moves, goal } of results) expect(play(board, width, moves)).toEqual(goal);
    expect(
      known.reduce((sum, { length }, index) => sum + results[index].length / length, 0) / known.length,
    ).toBeLessThanOrEqual(most);
  });

  test.each([
    ['2x3', '1,2/3,4,5'],
    ['2x4', '1,2,3,4/5,6,7'],
    ['3x3', 'auto'],
    ['3x3', '1,2,3,4/5,6,7,8'],
  ])('solving every %s board on %s gives the published counts', async (size, partition) => {
    const published = Object.entries(JSON.parse(readFileSync(shared('boards', 'depth-counts.json'), 'utf8')));
    const engine = await openEngine({ size, partition, threads: 1 });
    const counts = [];
    for (const length of await lengthsOf(engine, solvableBoards(Number(size[0]), Number(size[2]))))
      counts[length] = (counts[length] ?? 0) + 1;
    expect(counts).toEqual(published.find(([name]) => name.startsWith(`${size} `))[1]);
    await engine.close();
  });

  test.each([
    ['2x3', 'last', '2x3 '],
    ['2x4', 'last', '2x4 '],
    ['2x5', 'last', '2x5 '],
    ['3x3', 'last', '3x3 '],
    ['3x3', 'snail', '3x3-blank-centre'],
  ])('generate lists every %s board for the goal %s, in the published numbers', async (size, goal, key) => {
    const published = Object.entries(JSON.parse(readFileSync(shared('boards', 'depth-counts.json'), 'utf8')));
    const { stdout } = await cli(['generate', '--all', '--size', size, '--goal', goal]);
    const counts = [];
    for (const [, length] of stdout.matchAll(/# (\d+)$/gm)) counts[length] = (counts[length] ?? 0) + 1;
    expect(counts).toEqual(published.find(([name]) => name.startsWith(key))[1]);
  });

  test("the course's files have their answers from the command, the Board and the Solver", async () => {
    const rows = tableOf(shared('boards', 'princeton', 'expected.tsv'));
    const paths = rows.map(([name]) => shared('boards', 'princeton', name));
    expect(paths).toHaveLength(readdirSync(shared('boards', 'princeton')).length - 1);
    const results = jsonLines(await cli(['solve', ...paths, '--json', '--store', strong]));
    expect(results.map(({ length = -1 }) => length)).toEqual(rows.map((row) => Number(row[2])));
    for (const [index, [name, ...numbers]] of rows.entries()) {
      const [side, moves, hamming, manhattan] = numbers.map(Number);
      const [board] = parseBoards(readFileSync(paths[index]));
      expect([board.dimension(), board.hamming(), board.manhattan()], name).toEqual([side, hamming, manhattan]);
      if (moves < 78) expect(new Solver(board, { memoryLimitMb: 1800 }).moves(), name).toBe(moves);
      else expect(() => new Solver(board, { memoryLimitMb: 20 })).toThrow(LimitError);
    }
  });

  test('the sample inputs have their answers', async () => {
    for (const [name, options, expected] of tableOf(shared('inputs', 'expected.tsv'))) {
      const results = jsonLines(
        await cli(['solve', shared('inputs', name), '--json', ...options.split(' ').filter(Boolean)]),
      );
      expect(results.map(({ length, status }) => length ?? status).join(' '), name).toBe(
        expected.startsWith('error') ? 'invalid' : expected,
      );
    }
  });
});
