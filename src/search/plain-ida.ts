import type { Board } from '../puzzle/board.js';
import { neighborTable, opposite, toPath } from '../puzzle/moves.js';
import { sameTiles } from '../puzzle/tiles.js';
import { type Estimator, withParity } from './estimator.js';
import type { Meter, Steps } from './steps.js';

/** A level of the stack: the score after each of the four moves. */
const LEVEL = 4;

function* searchWithin(board: Board, estimator: Estimator, bound: number, all: boolean, meter: Meter): Steps<string[]> {
  const neighbors = neighborTable(board);
  const tiles = Uint16Array.from(board.tiles);
  const moves = new Uint8Array(bound);
  const levels = new Int32Array((bound + 1) * LEVEL);
  const scores = new Int32Array(LEVEL);
  const solutions: string[] = [];
  let blank = tiles.indexOf(0);
  let depth = 0;
  let direction = 0;
  estimator.expand(tiles, blank, estimator.score(tiles), -1, levels);

  for (;;) {
    const back = depth > 0 ? opposite(moves[depth - 1]) : -1;
    const descending = direction < 4;
    if (!descending && depth === 0) return solutions;
    const from = neighbors[blank * 4 + (descending ? direction : back)];
    if (descending) {
      if (from < 0 || direction === back) {
        direction++;
        continue;
      }
      meter.nodes++;
      if (meter.isDue()) yield;
      if (depth + 1 + estimator.bound(levels[depth * LEVEL + direction]) > bound) {
        direction++;
        continue;
      }
    }
    tiles[blank] = tiles[from];
    tiles[from] = 0;
    blank = from;
    if (!descending) {
      direction = moves[--depth] + 1;
      continue;
    }

    const score = levels[depth * LEVEL + direction];
    moves[depth++] = direction;
    if (depth < bound) {
      estimator.expand(tiles, blank, score, opposite(direction), scores);
      for (let next = 0; next < LEVEL; next++) levels[depth * LEVEL + next] = scores[next];
      direction = 0;
      continue;
    }
    if (sameTiles(tiles, board.goal)) solutions.push(toPath(moves));
    if (solutions.length > 0 && !all) return solutions;
    direction = 4;
  }
}

/** IDA* with any estimator, on any size. It returns a shortest solution, or all of them, of a solvable board. */
export function* plainIda(board: Board, estimator: Estimator, all: boolean, meter: Meter): Steps<string[]> {
  if (board.isGoal()) return [''];
  for (let bound = withParity(board, Math.max(1, estimator.bound(estimator.score(board.tiles)))); ; bound += 2) {
    meter.raise(bound);
    const solutions = yield* searchWithin(board, estimator, bound, all, meter);
    if (solutions.length > 0) return solutions;
  }
}
