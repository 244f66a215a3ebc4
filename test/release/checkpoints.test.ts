import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { solve } from '../../src/index.js';
import { cli, jsonLines, pinned, tempFolder } from '../helpers.js';
import { countSlides, meets, play } from '../reference.js';

/*
 * Searches that release 1.2 stopped and saved. They are never recorded again.
 *
 * The bound and the count of nodes would survive even if the open paths were lost. So most searches were stopped late in
 * an iteration, and have a `nodesToAdvance`: well above what is left of it, and well below what it takes from its start.
 */

const PINS = pinned('1.2', 'checkpoints');
/** The tests share it, so that tables are built once. */
const STORE = tempFolder();

/** Puts the files of 1.2 in place of any that a run has written since. */
function restore(folder, store) {
  const checkpoints = join(store, 'tilepath-tables', 'checkpoints');
  rmSync(checkpoints, { recursive: true, force: true });
  cpSync(`test/fixtures/release-1.2/checkpoints/${folder}`, checkpoints, { recursive: true });
}

function flagsFor({ stages = [], ...options }) {
  const flags = Object.entries(options).flatMap(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
    return value === true ? [flag] : [flag, String(value)];
  });
  return [...flags, ...stages.flatMap((goal) => ['--stage', goal])];
}

/** The order of the solutions is not promised. */
function inOrder(result) {
  return result.solutions ? { ...result, solutions: result.solutions.toSorted() } : result;
}

function expectAnswer(result, { options, answer }) {
  expect(result.status).toBe('solved');
  expect(meets(play(result.board, result.width, result.moves), result.goal)).toBe(true);
  expect(options.metric ? countSlides(result.moves) : result.moves.length).toBe(result.length);
  if (!options.weight) return expect(inOrder(result)).toMatchObject(inOrder(answer));
  expect(result.lowerBound).toBeLessThanOrEqual(answer.optimum);
  expect(result.length).toBeLessThanOrEqual(options.weight * result.lowerBound);
}

function expectAsSaved(result, { options, saved }) {
  // A* and bidirectional search look at their limit only after a board's children, of which there are up to four.
  const nodes = options.algorithm ? expect.closeTo(saved.nodes, -1) : saved.nodes;
  expect(inOrder(result)).toMatchObject(inOrder({ ...saved, status: 'stopped', nodes }));
}

test.each(PINS)('the checkpoint $folder of 1.2 is taken up whole, and leads to the answer', async (pin) => {
  const { folder, board, options, saved, nodesToAdvance } = pin;
  // That one was saved while its tables were not built yet, and is taken up in the same state.
  const store = folder === 'auto-before-tables' ? tempFolder() : STORE;
  const resume = (nodeLimit) => solve(board, { ...options, nodeLimit, resume: true, threads: 1, store });

  restore(folder, store);
  expectAsSaved(await resume(0), pin);

  restore(folder, store);
  let result = await resume(nodesToAdvance);
  if (result.status === 'stopped') {
    expect(result.lowerBound).toBeGreaterThan(saved.lowerBound);
    result = await resume();
  }
  expect(result.nodes).toBeGreaterThan(saved.nodes);
  expectAnswer(result, pin);
});

// A checkpoint's name is made of the options, and the command has to work these out from text.
test.each(['stats', 'costs-list', 'weight-no-tables', 'stage'])('the command finds the checkpoint %s', async (name) => {
  const pin = PINS.find(({ folder }) => folder === name);
  restore(name, STORE);
  const flags = [...flagsFor(pin.options), '--resume', '--node-limit=0', '--json', '--store', STORE];
  expectAsSaved(jsonLines(await cli(['solve', pin.board, ...flags]))[0], pin);
});

test('a batch of 1.2 keeps its finished boards and its open one', async () => {
  const { args, saved, lengths } = pinned('1.2', 'batch');
  const store = tempFolder();
  const resume = async (...limit) => {
    restore('batch', store);
    return jsonLines(await cli(['solve', ...args, ...limit, '--resume', '--json', '--store', store]));
  };
  const takenUp = await resume('--node-limit=0');
  expect(takenUp.map(({ status, lowerBound, nodes }) => `${status} ${lowerBound} ${nodes}`)).toEqual(saved);
  expect((await resume()).map(({ length }) => length)).toEqual(lengths);
});
