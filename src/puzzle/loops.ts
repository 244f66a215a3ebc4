import { SINGLE_TILE } from './metric.js';
import { directionAt, Replay, toPath } from './moves.js';
import type { Grid } from './tiles.js';

/** Longer paths take too much memory. A board of the largest size needs half as many moves. */
export const MAX_PATH_MOVES = 10_000_000;
const STEP_MOVES = 2 ** 15;

/** A board's hash is the exclusive or of this, over its tiles. */
export function mixed(tile: number, cell: number, salt = 0): number {
  let hash = Math.imul((tile << 14) ^ cell ^ salt, 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

/** For each number of moves, the fewest after which the board is the same. Boards are told apart by 64 bits. */
function* firstVisits(start: Grid, path: string): Generator<void, Int32Array> {
  const replay = new Replay(start);
  const [firsts, lows, highs] = [0, 1, 2].map(() => new Int32Array(path.length + 1));
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * path.length + 2))).fill(-1, 1);
  for (let moves = 1; moves <= path.length; moves++) {
    const to = replay.blank;
    const tile = replay.move(directionAt(path, moves - 1));
    const low = lows[moves - 1] ^ mixed(tile, to) ^ mixed(tile, replay.blank);
    const high = highs[moves - 1] ^ mixed(tile, to, 1 << 30) ^ mixed(tile, replay.blank, 1 << 30);
    let slot = low & (slots.length - 1);
    while (slots[slot] >= 0 && (lows[slots[slot]] !== low || highs[slots[slot]] !== high))
      slot = (slot + 1) & (slots.length - 1);
    if (slots[slot] < 0) slots[slot] = moves;
    lows[moves] = low;
    highs[moves] = high;
    firsts[moves] = slots[slot];
    if (moves % STEP_MOVES === 0) yield;
  }
  return firsts;
}

/**
 * A legal path, less the stretches that return to a board that it has passed. Loops may overlap, so that cutting one
 * spoils a longer one. This makes the cuts that leave the fewest moves in a metric.
 */
export function* withoutLoops(start: Grid, path: string, metric = SINGLE_TILE): Generator<void, string> {
  const firsts = yield* firstVisits(start, path);
  if (firsts.every((first, moves) => first === moves)) return path;
  /** For each move, counted from 1: the least cost of a path that ends with it, and the move before it there. */
  const costs = new Float64Array(path.length + 1);
  const befores = new Int32Array(path.length + 1);
  /** For each board and direction, the cheapest move so far that arrives that way. The start is reached by move 0. */
  const arrivals = new Int32Array(4 * firsts.length).fill(-1, 1);
  // Of two paths with as many moves, the one with fewer steps is cheaper.
  const moveCost = path.length;
  const costAfter = (move: number, direction: number): number =>
    costs[move] + (move > 0 && metric.continues(directionAt(path, move - 1), direction) ? 1 : 1 + moveCost);
  const bestArrival = (board: number, onward: number): number => {
    let best = -1;
    for (let at = 4 * board; at < 4 * board + 4; at++)
      if (arrivals[at] >= 0 && (best < 0 || costAfter(arrivals[at], onward) < costAfter(best, onward)))
        best = arrivals[at];
    return best;
  };
  for (let move = 1; move <= path.length; move++) {
    const direction = directionAt(path, move - 1);
    befores[move] = bestArrival(firsts[move - 1], direction);
    costs[move] = costAfter(befores[move], direction);
    const at = 4 * firsts[move] + direction;
    if (arrivals[at] < 0 || costs[move] < costs[arrivals[at]]) arrivals[at] = move;
    if (move % STEP_MOVES === 0) yield;
  }
  const kept: number[] = [];
  for (let move = bestArrival(firsts[path.length], -1); move > 0; move = befores[move])
    kept.push(directionAt(path, move - 1));
  return toPath(kept.reverse());
}
