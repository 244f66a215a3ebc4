import type { Board } from '../../puzzle/board.js';
import type { Estimator } from '../../puzzle/estimator.js';
import { goalOf } from '../../puzzle/goal.js';
import { neighborTable, opposite, toPath } from '../../puzzle/moves.js';
import type { Steps } from '../../runtime/steps.js';
import type { PacedProof } from '../stepwise.js';

/** A function's sums of fractions may lie this much above the whole number that they stand for. */
export const ROUNDING = 1e-9;

/**
 * IDA* that asks an estimator about every child. It tries the moves in the depth-first kernel's order, and counts its nodes as
 * that does. The next bound is the least that lets a node through which this one has cut.
 */
export function* ida(board: Board, estimator: Estimator, proof: PacedProof, weight: number): Steps<string> {
  const [goal, neighbors, tiles] = [goalOf(board), neighborTable(board), [...board.tiles]];
  const path: number[] = [];
  let blank = tiles.indexOf(0);
  const step = (direction: number): void => {
    const from = neighbors[4 * blank + direction];
    tiles[blank] = tiles[from];
    tiles[from] = 0;
    blank = from;
  };
  while (!goal.isReached(tiles)) {
    const { bound } = proof;
    let leastCut = Infinity;
    proof.expanded++;
    for (let direction = 0; direction < 4 || path.length > 0; direction++) {
      if (direction === 4) {
        direction = path.pop() as number;
        step(opposite(direction));
        continue;
      }
      if (neighbors[4 * blank + direction] < 0 || opposite(direction) === path.at(-1)) continue;
      step(direction);
      proof.nodes++;
      const spent = (path.length + 1) / weight;
      const f = spent + estimator.score(tiles) - ROUNDING;
      if (f <= bound && goal.isReached(tiles)) return toPath([...path, direction]);
      // A node that is no goal needs another move, whatever the estimator says.
      const least = Math.max(f, spent + 1 / weight - ROUNDING);
      if (least <= bound) {
        path.push(direction);
        proof.expanded++;
        direction = -1;
      } else {
        leastCut = Math.min(leastCut, f > bound ? f : least);
        step(opposite(direction));
      }
      if (proof.isDue()) yield;
    }
    proof.raise(Math.ceil(leastCut));
  }
  return '';
}
