import { type Board, isGoal } from '../../puzzle/board.js';
import { Crossings } from '../../puzzle/crossings.js';
import type { Estimator } from '../../puzzle/estimator.js';
import { goalOf } from '../../puzzle/goal.js';
import { withoutLoops } from '../../puzzle/loops.js';
import { DIRECTIONS, LEFT, neighborTable, opposite, RIGHT, toPath, UP } from '../../puzzle/moves.js';
import type { Steps } from '../../runtime/steps.js';
import type { TableHeuristic } from '../../tables/kind.js';
import type { Proof } from '../proof.js';
import type { PacedProof } from '../stepwise.js';

/* IDA* in plain JavaScript, for the sizes, goals, heuristics and weights that the kernel has no tables for. */

/** A level of the stack: the score after each of the four moves. */
const LEVEL = 4;

/** Offers the proof a solution. Returns whether more are wanted. */
function found(proof: Proof, path: string): boolean {
  proof.offer(path);
  return proof.all?.add(path) ?? false;
}

/** Searches the whole tree of one bound after another, until one has a solution. */
function* deepen(board: Board, proof: Proof, searchTree: (bound: number) => Steps<unknown>): Steps<void> {
  if (isGoal(board)) found(proof, '');
  else proof.raise(1);
  while (proof.best === undefined) {
    const ticket = proof.take();
    yield* searchTree(proof.bound);
    if (proof.best === undefined) proof.finish(ticket);
  }
}

/** Cuts where g + weight * h exceeds weight * bound. That spares every node with g + h within the bound. */
function* stepsWithin(
  board: Board,
  estimator: Estimator,
  bound: number,
  proof: PacedProof,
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
      proof.nodes++;
      if (proof.isDue()) yield;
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
      if (!found(proof, depth > bound ? yield* withoutLoops(board, path) : path)) return;
    }
    turn = depth < deepest ? 0 : turns;
    if (depth === deepest) continue;
    estimator.expand(tiles, blank, score, opposite(direction), scores);
    for (let next = 0; next < LEVEL; next++) levels[depth * LEVEL + next] = scores[next];
  }
}

/**
 * IDA* by single moves, with any estimator and on any size. With a weight, its solution is at most that many times the
 * bound, and its stack can be very deep, so `words` allocates that.
 */
export function stepIda(
  board: Board,
  estimator: Estimator,
  proof: PacedProof,
  weight: number,
  words: (length: number) => Uint32Array,
): Steps<void> {
  let stack: Uint32Array = new Uint32Array(0);
  return deepen(board, proof, (bound) => {
    const length = Math.ceil(weight * bound + 1) * (LEVEL + 1);
    if (stack.length < length) stack = words(Math.ceil(1.25 * length));
    return stepsWithin(board, estimator, bound, proof, weight, stack);
  });
}

/** One iteration. A level of the stack is a slide, which grows a tile at a time, first one way and then the other. */
function* slidesWithin(
  board: Board,
  bound: number,
  first: number,
  proof: PacedProof,
  tables: TableHeuristic | undefined,
): Steps<boolean> {
  const goal = goalOf(board);
  const crossings = new Crossings(board.tiles, goal);
  const neighbors = neighborTable(board);
  const tiles = Uint16Array.from(board.tiles);
  const directions = new Uint8Array(bound).fill(first);
  const lengths = new Uint8Array(bound);
  let blank = tiles.indexOf(0);
  const step = (direction: number): void => {
    const from = neighbors[blank * 4 + direction];
    crossings.move(tiles[from], from, blank, opposite(direction));
    tiles[blank] = tiles[from];
    tiles[from] = 0;
    blank = from;
  };

  for (let depth = 0; depth >= 0; ) {
    const direction = directions[depth];
    if (neighbors[blank * 4 + direction] < 0) {
      for (; lengths[depth] > 0; lengths[depth]--) step(opposite(direction));
      if (direction < RIGHT) directions[depth] = opposite(direction);
      else depth--;
      continue;
    }
    step(direction);
    lengths[depth]++;
    proof.nodes++;
    if (proof.isDue()) yield;
    const next = direction === LEFT || direction === RIGHT ? UP : LEFT;
    if (depth + 1 + crossings.boundFrom(next === LEFT) > bound) continue;
    // The -1 of a board with no way to the goal becomes the largest u32.
    if (tables && depth + 1 + (tables.value(tiles, blank) >>> 0) > bound) continue;
    if (depth + 1 < bound) directions[++depth] = next;
    else if (
      goal.isReached(tiles) &&
      !found(proof, Array.from(lengths, (length, at) => DIRECTIONS[directions[at]].repeat(length)).join(''))
    )
      return false;
  }
  return true;
}

/** IDA* by slides, on any size. */
export function slideIda(board: Board, proof: PacedProof, tables: TableHeuristic | undefined): Steps<void> {
  return deepen(board, proof, function* (bound) {
    if (yield* slidesWithin(board, bound, UP, proof, tables)) yield* slidesWithin(board, bound, LEFT, proof, tables);
  });
}
