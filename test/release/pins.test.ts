import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { generate, solve } from '../../src/index.js';
import { cli, jsonLines, pinned, RELEASES, tempFolder } from '../helpers.js';
import { meets, play } from '../reference.js';

/*
 * The fixtures are what releases 1.0 (commit e360190), 1.1 (commit 21a9e11) and 1.2 (commit c5cad36) gave. They are
 * never recorded again. A seed's boards of a length changed once, so those are pinned from 1.3 on.
 */

const ofEachRelease = (name, releases = RELEASES) =>
  releases.flatMap((release) => pinned(release, name).map((pin) => ({ release, ...pin })));

test.each(ofEachRelease('seeds', [...RELEASES, '1.3']))(
  'generate gives the boards of $release for $options',
  async ({ options, boards }) => {
    expect((await generate(options)).map(({ tiles }) => tiles.join(' '))).toEqual(boards);
  },
);

// Which of several shortest solutions a search finds is not promised, and neither are its nodes, unless it is a textbook's.
test.each(ofEachRelease('lengths'))('the lengths of $release hold for $boards with $options', async (pin) => {
  const results = [];
  for (const board of Array.isArray(pin.boards) ? pin.boards : await generate({ ...pin.boards, seed: 1 }))
    results.push(await solve(board, { ...pin.options, threads: 1 }));
  expect(results).toMatchObject(pin.lengths.map((length) => ({ status: 'solved', optimal: true, length })));
  for (const { board, width, moves, goal } of results) expect(meets(play(board, width, moves), goal)).toBe(true);
  // Only the pins of IDA* without tables have these.
  if (pin.nodes) expect(results.map(({ nodes }) => nodes)).toEqual(pin.nodes);
});

test('each command has the flags of every release', async () => {
  const released = [...RELEASES, '1.2'].flatMap((release) => Object.entries(pinned(release, 'flags')));
  for (const command of new Set(released.map(([name]) => name))) {
    const flags = released.flatMap(([name, own]) => (name === command ? own : []));
    const { stdout } = await cli([...command.split(' '), '--help']);
    expect(stdout.match(/(?<=^ {2})--[\w-]+/gm), command).toEqual(expect.arrayContaining(flags));
    // Each has its place in a group.
    expect(stdout, command).not.toMatch(/^Other:\n {2}--/m);
  }
});

test.each(pinned('1.1', 'checkpoints'))('the checkpoint $folder of 1.1 is taken up whole', async (pin) => {
  const store = tempFolder();
  const saved = join(store, 'tilepath-tables', 'checkpoints');
  cpSync(`test/fixtures/release-1.1/checkpoints/${pin.folder}`, saved, { recursive: true });
  const run = await cli(['solve', ...pin.args, '--resume', '--node-limit', '0', '--json', '--store', store]);
  // A search that looks at its limit only after a node makes one more.
  const results = pin.results.map((result) => ({ ...result, nodes: expect.closeTo(result.nodes, -1) }));
  expect(jsonLines(run)).toMatchObject(results);
});
