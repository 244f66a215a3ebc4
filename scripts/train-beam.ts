import { writeFileSync } from 'node:fs';
import { program } from 'commander';
import { Heap } from '../src/kernel/machine.js';
import { boardOf } from '../src/puzzle/board.js';
import { Goal, namedGoal } from '../src/puzzle/goal.js';
import { metricOf } from '../src/puzzle/metric.js';
import { Replay } from '../src/puzzle/moves.js';
import { Random, randomBoard } from '../src/puzzle/random.js';
import { cellCount, type Size, toSize } from '../src/puzzle/size.js';
import { keepFor } from '../src/searches/beam/beam.js';
import { FIRST_PAIR_FEATURE, FIRST_REVERSED_FEATURE, MEASURES } from '../src/searches/beam/features.js';
import { BEAM_FIXED_END } from '../src/searches/beam/layout.js';
import { type Shuffle, shuffleOf } from '../src/searches/beam/shuffle.js';
import { Workspace } from '../src/searches/beam/workspace.js';
import { FEATURES } from './training/features.js';
import { lessonsFrom } from './training/lessons.js';
import { type Contrast, improve } from './training/regression.js';

const SIZES = ['4x4', '5x5', '6x6', '7x7', '7x7', '9x9', '3x10', '12x12'].map(toSize);
const ROUNDS = 20;
const BOARDS = 280;
const WIDTH = 500;
/** Each round keeps this share of the earlier lessons, and moves the weights this far toward those that fit best. */
const KEPT_PERCENT = 75;
const STRIDE = 0.6;
const RIDGE = Array.from({ length: FEATURES }, (_, feature) => (feature < FIRST_PAIR_FEATURE ? 5 : 150));
const UNIT = 1024;

program
  .description(
    "Learns the weights of the beam's score from its own solutions, and writes them into src/search/beam/weights/.",
  )
  .argument('<metric>', 'single or multi')
  .parse();
const metric = metricOf({ metric: program.processedArgs[0] });
const random = new Random(1);
const workspace = new Workspace(Heap.open('beam', false, undefined, BEAM_FIXED_END));

/** Half have the blank's home anywhere, and a third are a random walk from their goal. */
function nextShuffle(size: Size): Shuffle {
  const usual = namedGoal('last', size);
  const goal = random.below(2) ? usual : new Goal(size, randomBoard(random, usual).tiles);
  if (random.below(3)) return shuffleOf(randomBoard(random, goal));
  const walk = new Replay(goal);
  for (let moves = cellCount(size) * (20 + random.below(200)); moves > 0 || goal.isReached(walk.tiles); moves--)
    walk.move(random.below(4));
  return shuffleOf(boardOf(walk.tiles, size, goal));
}

// It starts from the squares of the distances, more for homes far from the blank's, and the reversed pairs.
let weights = new Array<number>(FEATURES).fill(0).fill(0.3, FIRST_REVERSED_FEATURE, FIRST_PAIR_FEATURE);
[weights[3], weights[MEASURES + 3]] = [0.1, 0.05];
const whole = (): number[] => weights.map((weight) => Math.round(weight * UNIT));

let lessons: Contrast[] = [];
for (let round = 1; round <= ROUNDS; round++) {
  const used = whole();
  lessons = lessons.filter(() => random.below(100) < KEPT_PERCENT);
  for (let board = 0; board < BOARDS; board++) {
    const shuffle = nextShuffle(SIZES[board % SIZES.length]);
    const toBeat = 4 * cellCount(shuffle) * (shuffle.width + shuffle.height);
    lessons.push(
      ...lessonsFrom(workspace, { shuffle, metric, keep: keepFor(WIDTH, shuffle, metric), toBeat }, used, random),
    );
  }
  let best = weights;
  for (let step = round === 1 ? 4 : 1; step > 0; step--) best = improve(best, lessons, RIDGE);
  weights = weights.map((weight, feature) => weight + STRIDE * (best[feature] - weight));
  console.log(`Round ${round} of ${ROUNDS}: ${lessons.length} lessons`);
}

const name = metric.name ?? 'single';
writeFileSync(
  `src/search/beam/weights/${name}.ts`,
  `/** Made by "npm run train -- ${name}": a weight for each of the features of ../features.ts. */\n` +
    `export const ${name.toUpperCase()}_WEIGHTS: readonly number[] = [${whole().join(', ')}];\n`,
);
