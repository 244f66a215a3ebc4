import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generate, solve } from '../../src/index.js';
import { cli } from '../helpers.js';

/* The fixtures are what release 1.0 (commit e360190) gave. They are never recorded again. */

const pinned = (name) => JSON.parse(readFileSync(`test/fixtures/release-1.0/${name}.json`, 'utf8'));

test.each(pinned('seeds'))('generate gives the boards of 1.0 for $options', async ({ options, boards }) => {
  expect((await generate(options)).map(({ tiles }) => tiles.join(' '))).toEqual(boards);
});

// The boards of `generate --length` rest on which shortest path this search finds, and on its count of nodes.
test.each(pinned('searches'))('one thread repeats the searches of 1.0 for $options', async ({ options, results }) => {
  const { partition, ...boards } = options;
  const found = [];
  for (const board of await generate({ ...boards, seed: 1 })) {
    const { nodes, moves } = await solve(board, { partition, threads: 1 });
    found.push(`${nodes} ${moves}`);
  }
  expect(found).toEqual(results);
});

test('each command has the flags of 1.0', async () => {
  for (const [command, flags] of Object.entries(pinned('flags'))) {
    const { stdout } = await cli([...command.split(' '), '--help']);
    expect(stdout.match(/(?<=^ {2})--[\w-]+/gm), command).toEqual(expect.arrayContaining(flags));
    // Each has its place in a group.
    expect(stdout, command).not.toMatch(/^Other:\n {2}--/m);
  }
});
