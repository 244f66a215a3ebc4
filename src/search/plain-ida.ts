import { type Board, isGoal } from '../puzzle/board.js';
import { goalOf } from '../puzzle/goal.js';
import { withoutLoops } from '../puzzle/loops.js';
import { SINGLE_TILE } from '../puzzle/metric.js';
import { neighborTable, opposite, toPath } from '../puzzle/moves.js';
import type { Meter, Steps } from '../runtime/steps.js';
import type { Estimator } from './estimator.js';
import type { Solutions } from './solutions.js';

/** A level of the stack: the score after each of the four moves. */
const LEVEL = 4;

export interface Weighting {
  readonly weight: number;
  /** Gives the room for a stack, which a weight can make very deep. */
  words(length: number): Uint32Array;
}

/** Cuts where g + weight * h exceeds weight * bound. That spares every node with g + h within the bound. */
function* searchWithin(
  board: Board,
  estimator: Estimator,
  bound: number,
  found: Solutions,
  meter: Meter,
  weight: number,
  stack: Uint32Array,
): Steps<void> {
  const deepest = Math.floor(weight * bound);
  const goal = goalOf(board);
  const neighbors = neighborTable(board);
  const tiles = Uint16Array.from(board.tiles);
  const levels = new Int32Array(stack.buffer, 0, (deepest + 1) * LEVEL);
  const moves = new Uint8Array(stack.buffer, levels.byteLength, deepest);
  const scores = new Int32Array(LEVEL);
  let blank = tiles.indexOf(0);
  let depth = 0;
  // With a weight, each level goes through the directions twice: for the moves that lower h, and then for the rest.
  const turns = weight > 1 ? 8 : 4;
  let turn = 0;
  const first = estimator.score(tiles);
  estimator.expand(tiles, blank, first, -1, levels);

  for (;;) {
    const last = depth > 0 ? moves[depth - 1] & 3 : -1;
    const back = depth > 0 ? opposite(last) : -1;
    const descending = turn < turns;
    if (!descending && depth === 0) return;
    const direction = descending ? turn & 3 : back;
    const from = neighbors[blank * 4 + direction];
    const score = levels[depth * LEVEL + direction];
    if (descending) {
      const own = depth > 0 ? levels[(depth - 1) * LEVEL + last] : first;
      if (from < 0 || direction === back || (turns > 4 && estimator.bound(score) < estimator.bound(own) !== turn < 4)) {
        turn++;
        continue;
      }
      meter.nodes++;
      if (meter.isDue()) yield;
      if (depth + 1 > weight * (bound - estimator.bound(score))) {
        turn++;
        continue;
      }
    }
    tiles[blank] = tiles[from];
    tiles[from] = 0;
    blank = from;
    if (!descending) {
      turn = moves[--depth] + 1;
      continue;
    }

    moves[depth++] = turn;
    // The bound is proven, so no goal is nearer.
    if (depth >= bound && estimator.bound(score) === 0 && goal.isReached(tiles)) {
      const path = toPath(moves.subarray(0, depth).map((each) => each & 3));
      if (!found.add(depth > bound ? yield* withoutLoops(board, path) : path)) return;
    }
    turn = depth < deepest ? 0 : turns;
    if (depth === deepest) continue;
    estimator.expand(tiles, blank, score, opposite(direction), scores);
    for (let next = 0; next < LEVEL; next++) levels[depth * LEVEL + next] = scores[next];
  }
}

/**
 * IDA* with any estimator, on any size, from the meter's bound on. It adds shortest solutions while they are wanted, or
 * with a weight, one that is at most that many times the bound.
 */
export function* plainIda(
  board: Board,
  estimator: Estimator,
  found: Solutions,
  meter: Meter,
  { weight, words }: Weighting,
): Steps<void> {
  let stack: Uint32Array = new Uint32Array(0);
  if (isGoal(board)) found.add('');
  const first = SINGLE_TILE.roundUp(board, Math.max(1, meter.lowerBound));
  for (let bound = first; found.paths.length === 0; bound = SINGLE_TILE.roundUp(board, bound + 1)) {
    meter.raise(bound);
    const length = Math.ceil(weight * bound + 1) * (LEVEL + 1);
    if (stack.length < length) stack = words(Math.ceil(1.25 * length));
    yield* searchWithin(board, estimator, bound, found, meter, weight, stack);
  }
}
