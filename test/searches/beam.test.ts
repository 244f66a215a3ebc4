import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FEATURES, featuresOf } from '../../scripts/training/features.js';
import { sampleBeam } from '../../scripts/training/lessons.js';
import { generate } from '../../src/index.js';
import { Heap } from '../../src/kernel/machine.js';
import { MULTI_TILE, SINGLE_TILE } from '../../src/puzzle/metric.js';
import { Random } from '../../src/puzzle/random.js';
import { runToEnd } from '../../src/runtime/steps.js';
import { withinMemory } from '../../src/searches/beam/beam.js';
import { BEAM_FIXED_END } from '../../src/searches/beam/layout.js';
import { shuffleOf } from '../../src/searches/beam/shuffle.js';
import { MULTI_WEIGHTS } from '../../src/searches/beam/weights/multi.js';
import { SINGLE_WEIGHTS } from '../../src/searches/beam/weights/single.js';
import { Workspace, workOnBeam } from '../../src/searches/beam/workspace.js';
import { dice, distance, play, slideDistance } from '../reference.js';
import { puzzles } from './puzzles.js';

const workspace = new Workspace(Heap.open('beam', false, undefined, BEAM_FIXED_END));
const metrics = fc.constantFrom(SINGLE_TILE, MULTI_TILE);

function run(beam, own = workspace) {
  own.start(beam);
  runToEnd(workOnBeam(own, Infinity, performance));
  return own.finding();
}

test('each feature has a weight', () => {
  expect([SINGLE_WEIGHTS.length, MULTI_WEIGHTS.length]).toEqual([FEATURES, FEATURES]);
});

test("the kernel's scores are the weighted sums of the features", async () => {
  let compared = 0;
  await fc.assert(
    fc.asyncProperty(puzzles(7), metrics, async (options, metric) => {
      const [board] = await generate(options);
      const roll = dice(options.seed);
      const weights = Array.from({ length: FEATURES }, () => roll(2001) - 1000);
      const scoreOf = (shuffle) => featuresOf(shuffle).reduce((sum, amount, index) => sum + amount * weights[index], 0);
      const shuffle = shuffleOf(board);
      const keptAt = sampleBeam(workspace, { shuffle, metric, keep: 3, toBeat: 500 }, weights, new Random(1));
      for (const depth of [1, 2, 9, 40]) {
        for (const kept of board.tiles.map((_, blank) => keptAt(depth, blank)).filter(Boolean)) {
          // Each tile's weight is rounded, on both boards.
          expect(Math.abs(kept.score - scoreOf(kept) + scoreOf(shuffle))).toBeLessThanOrEqual(board.tiles.length);
          compared++;
        }
      }
    }),
    { numRuns: 40 },
  );
  expect(compared).toBeGreaterThan(500);
});

test('a beam that keeps everything finds a shortest solution, and nothing below that', async () => {
  await fc.assert(
    fc.asyncProperty(puzzles(3), metrics, async (options, metric) => {
      const [board] = await generate(options);
      fc.pre(!board.isGoal());
      const optimum = (metric.name ? slideDistance : distance)([...board.tiles], board.width, [...board.goal]);
      const beam = { shuffle: shuffleOf(board), metric, keep: 30_000, toBeat: optimum + 1 };
      const { path } = run(beam);
      expect([play(board.tiles, board.width, path), metric.lengthOf(path)]).toEqual([board.goal, optimum]);
      expect(run({ ...beam, toBeat: optimum }).solves).toBe(false);
    }),
    { numRuns: 30 },
  );
});

test.each([SINGLE_TILE, MULTI_TILE])('a beam in $noun stays within the memory that it is given', async (metric) => {
  const [board] = await generate({ size: '7x7', seed: 1 });
  const wanted = { shuffle: shuffleOf(board), metric, keep: Infinity, toBeat: 700 };
  const own = new Workspace(Heap.open('beam', false, undefined, BEAM_FIXED_END));
  expect(run(withinMemory(wanted, 4e6), own).solves).toBe(true);
  expect(own.machine.memory.buffer.byteLength / 4e6).toBeCloseTo(1, 1);
  expect(withinMemory(wanted, 1e5)).toBeUndefined();
});
