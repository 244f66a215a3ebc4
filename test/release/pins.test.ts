import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeForLibrary } from '../../src/api/notes.js';
import { generate, heuristic, solve } from '../../src/index.js';
import { cli, jsonLines, pinned, RELEASES, tempFolder } from '../helpers.js';

/* The fixtures are what releases 1.0 (commit e360190) and 1.1 (commit 21a9e11) gave. They are never recorded again. */

const ofEachRelease = (name) =>
  RELEASES.flatMap((release) => pinned(release, name).map((pin) => ({ release, ...pin })));

test.each(ofEachRelease('seeds'))('generate gives the boards of $release for $options', async ({ options, boards }) => {
  expect((await generate(options)).map(({ tiles }) => tiles.join(' '))).toEqual(boards);
});

async function searches(boards, options) {
  const found = [];
  for (const board of await generate({ ...boards, seed: 1 })) {
    // The releases built their tables before any search.
    await heuristic(board, { metric: options.metric });
    const { nodes, moves } = await solve(board, { ...options, threads: 1 });
    found.push(`${nodes} ${moves}`);
  }
  return found;
}

// The boards of `generate --length` rest on which shortest path this search finds, and on its count of nodes.
test.each(pinned('1.0', 'searches'))('one thread repeats the searches of 1.0 for $options', async (pin) => {
  const { partition, ...boards } = pin.options;
  expect(await searches(boards, { partition })).toEqual(pin.results);
});

test.each(pinned('1.1', 'searches'))('one thread repeats the searches of 1.1 for $boards $options', async (pin) => {
  expect(await searches(pin.boards, pin.options)).toEqual(pin.results);
});

test.each(RELEASES)('each command has the flags of %s', async (release) => {
  for (const [command, flags] of Object.entries(pinned(release, 'flags'))) {
    const { stdout } = await cli([...command.split(' '), '--help']);
    expect(stdout.match(/(?<=^ {2})--[\w-]+/gm), command).toEqual(expect.arrayContaining(flags));
    // Each has its place in a group.
    expect(stdout, command).not.toMatch(/^Other:\n {2}--/m);
  }
});

test.each(pinned('1.1', 'note-codes'))('the note %s of 1.1 still has its words', (code) => {
  const fields = { cause: { fact: 'a fault' }, options: { size: '4x4', partition: '7-8' }, bytes: 1, name: 'fast' };
  expect(describeForLibrary({ code, ...fields })).toMatch(/\w+ \w+/);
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
