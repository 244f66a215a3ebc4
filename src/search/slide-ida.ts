import { type Board, isGoal } from '../puzzle/board.js';
import { Crossings } from '../puzzle/crossings.js';
import { goalOf } from '../puzzle/goal.js';
import { DIRECTIONS, LEFT, neighborTable, opposite, RIGHT, UP } from '../puzzle/moves.js';
import type { Meter, Steps } from '../runtime/steps.js';
import type { Solutions } from './solutions.js';

/** A further bound, for a board and its blank's cell. */
export type Bound = (tiles: Uint16Array, blank: number) => number;

/** One iteration. A level of the stack is a slide, which grows a tile at a time, first one way and then the other. */
function* searchWithin(
  board: Board,
  bound: number,
  first: number,
  found: Solutions,
  meter: Meter,
  byTables?: Bound,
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
    meter.nodes++;
    if (meter.isDue()) yield;
    const next = direction === LEFT || direction === RIGHT ? UP : LEFT;
    if (depth + 1 + crossings.boundFrom(next === LEFT) > bound) continue;
    if (byTables && depth + 1 + byTables(tiles, blank) > bound) continue;
    if (depth + 1 < bound) directions[++depth] = next;
    else if (
      goal.isReached(tiles) &&
      !found.add(Array.from(lengths, (length, at) => DIRECTIONS[directions[at]].repeat(length)).join(''))
    )
      return false;
  }
  return true;
}

/** IDA* by slides outside the kernel, on any size, from the meter's bound on. It adds shortest solutions while they are wanted. */
export function* slideIda(board: Board, found: Solutions, meter: Meter, byTables?: Bound): Steps<void> {
  if (isGoal(board)) found.add('');
  for (let bound = Math.max(1, meter.lowerBound); found.paths.length === 0; bound++) {
    meter.raise(bound);
    if (yield* searchWithin(board, bound, UP, found, meter, byTables))
      yield* searchWithin(board, bound, LEFT, found, meter, byTables);
  }
}
