import { readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { generate, heuristic, openEngine, parseBoards, solve } from '../../src/index.js';
import { filesIn, jsonLines, start, tempFolder } from '../helpers.js';

/* The notes that the docs promise reach `onProgress`, with their released codes and the words that tell what happened. */

const BOARD = '8 6 7/2 5 4/3 0 1';
/** A search that needs no tables, is stopped, and saves its work. */
const STOPPED = { heuristic: 'manhattan', nodeLimit: 2000, resume: true };

/** The message of each note, by its code. */
async function notesOf(call) {
  const notes = {};
  await call(({ type, code, message }) => {
    if (type === 'note') notes[code] = message;
  });
  return notes;
}

test('a bundle gives the two notes whose codes the docs name', async () => {
  const [store, outfile] = [tempFolder(), join(tempFolder(), 'bundle.mjs')];
  const contents = `import { solve } from 'tilepath';
    const onProgress = (event) => event.type === 'note' && console.log(JSON.stringify(event));
    await solve('2 1/4 3/0 5', { threads: 2, onProgress });`;
  buildSync({ stdin: { contents, resolveDir: '.' }, bundle: true, platform: 'node', format: 'esm', outfile });
  // With NODE_PATH, the bundle might find LevelDB after all.
  const run = await start(process.execPath, [outfile], { env: { TILEPATH_STORE: store, NODE_PATH: undefined } }).done;
  const notes = Object.fromEntries(jsonLines(run).map(({ code, message }) => [code, message]));
  expect(notes).toMatchObject({
    'building-in-memory': expect.stringMatching(/in memory.*LevelDB/),
    'one-thread': expect.stringMatching(/one thread.*external/),
  });
  const named = readFileSync('docs/hosts.md', 'utf8');
  for (const code of ['building-in-memory', 'one-thread']) expect(named).toContain(`\`${code}\``);
});

test('building says where to, and rebuilding says why', async () => {
  const store = tempFolder();
  const open = () => notesOf(async (onProgress) => (await openEngine({ size: '2x3', store, onProgress })).close());
  expect(await open()).toEqual({ building: expect.stringContaining(store) });
  expect(await open()).toEqual({});
  for (const file of filesIn(store).filter((path) => path.endsWith('.ldb'))) truncateSync(file, 100);
  expect((await open()).rebuilding).toMatch(/^Rebuilding.*damaged/);
});

test('a search says that it is saved, that it takes up the work of another, and which checkpoint is damaged', async () => {
  const store = tempFolder();
  const run = (more) => notesOf((onProgress) => solve(BOARD, { ...STOPPED, ...more, store, onProgress }));
  expect(await run()).toEqual({ saved: expect.stringMatching(/is saved.*`resume`/) });
  const [file] = filesIn(store);
  expect((await run({ heuristic: 'hamming' }))['other-search']).toMatch(/other options.*not counted/);
  truncateSync(file, 100);
  const message = (await run())['checkpoint-unusable'];
  expect(message).toContain(file);
  expect(message).toContain('damaged');
});

test('a search says that the saved work is for other boards', async () => {
  const run = (board, store) => notesOf((onProgress) => solve(board, { ...STOPPED, store, onProgress }));
  const store = tempFolder();
  await run(BOARD, store);
  expect((await run('6 4 7/8 5 0/3 2 1', store))['nothing-saved']).toMatch(/afresh.*other boards/);
});

test.each([
  ['repeated-boards', /Repeating.*no more than 4/, (onProgress) => generate({ length: 2, count: 5, onProgress })],
  ['unused-option', /`without`.*no effect/, (onProgress) => heuristic(BOARD, { without: 'mirror', onProgress })],
  [
    'partition-unused',
    /`partition`.*no effect.*no tables/,
    (onProgress) => solve(BOARD, { heuristic: 'manhattan', partition: '1-4/5-8', onProgress }),
  ],
  ['fewer-boards', /all 12 boards/, (onProgress) => generate({ size: '2x2', count: 20, distinct: true, onProgress })],
  ['input', /goal/, (onProgress) => parseBoards(`# Goal: first try to beat 30 moves\n${BOARD}`, { onProgress })],
])('the note %s says %s', async (code, words, call) => {
  expect((await notesOf(call))[code]).toMatch(words);
});
