import type { Board } from '../puzzle/board.js';
import { boardInFrame, frameOf } from '../puzzle/frame.js';
import { goalOf } from '../puzzle/goal.js';
import type { Metric } from '../puzzle/metric.js';
import { invert } from '../puzzle/tiles.js';
import { type Domain, domainKey, domainOf } from './table.js';

/** A board in its goal's frame, where each tile is named by its home. Boards that differ only in their frames are one. */
export interface Problem {
  readonly domain: Domain;
  readonly board: readonly number[];
  /** A loose goal. It has no frame, so the board and all paths are then as the user has them. */
  readonly goal?: readonly number[];
}

export function problemOf(board: Board, metric: Metric): Problem {
  const goal = goalOf(board);
  if (!goal.isExact)
    return { domain: domainOf({ ...board, blankHome: 0 }, metric.name), board: board.tiles, goal: goal.tiles };
  const frame = frameOf(goal);
  return { domain: domainOf(frame, metric.name), board: boardInFrame(frame, board.tiles) };
}

export function problemKey({ domain, board, goal }: Problem): string {
  return `${domainKey(domain)}/${board}${goal ? `/${goal}` : ''}`;
}

/**
 * The same problem from its other end: the goal is the board, and each tile is named by the cell where it starts.
 * The solutions of each, undone, are those of the other.
 */
export function reversed({ domain, board }: Problem): Problem {
  return { domain: { ...domain, blankHome: board.indexOf(domain.blankHome) }, board: invert(board) };
}
