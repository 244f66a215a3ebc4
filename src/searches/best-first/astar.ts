import type { Board } from '../../puzzle/board.js';
import type { Estimator } from '../../puzzle/estimator.js';
import { goalOf } from '../../puzzle/goal.js';
import type { Memory } from '../../runtime/memory.js';
import type { Steps } from '../../runtime/steps.js';
import type { PacedProof } from '../stepwise.js';
import { BestFirst } from './open-list.js';

/** Unless the estimator is fine, a weighted priority is kept to a tenth of a move, rounded down. */
const FINENESS = 10;
const ROUNDING = 1e-7;

/**
 * A solution by A*, or undefined once every reachable board has been seen. A board that is reached sooner is opened
 * again, so some open board always lies on a shortest solution, with a priority of at most the weight times its length.
 */
export function* astar(
  board: Board,
  estimator: Estimator,
  memory: Memory,
  proof: PacedProof,
  weight = 1,
): Steps<string | undefined> {
  const { isFine } = estimator;
  const fineness = weight === 1 || isFine ? 1 : FINENESS;
  const scale = fineness * weight;
  const priority = (depth: number, bound: number): number =>
    isFine ? depth + weight * bound : fineness * depth + Math.floor(scale * bound + ROUNDING);
  const search = new BestFirst(board, [goalOf(board).merged(board.tiles)], estimator, memory, proof, (bound) =>
    priority(0, bound),
  );
  const { states, queue } = search;
  const enqueue = (child: number, depth: number, bound: number): void => queue.push(priority(depth, bound), child);
  while (queue.size > 0) {
    // Prices are whole numbers, so the bound is rounded up, once any error of rounding is taken off.
    proof.raise(Math.ceil((queue.peek() / scale) * (1 - 4 * Number.EPSILON) - ROUNDING));
    const state = search.next();
    if (state < 0) continue;
    if ((isFine || states.score(state) === 0) && goalOf(board).isReached(states.tiles)) return states.pathTo(state);
    search.expand(state, enqueue);
    if (proof.isDue()) yield;
  }
  return undefined;
}
