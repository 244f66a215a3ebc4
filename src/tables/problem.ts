import type { Board } from '../puzzle/board.js';
import { boardInFrame, frameOf } from '../puzzle/frame.js';
import { goalOf } from '../puzzle/goal.js';
import { costOf, type Metric, metricOf } from '../puzzle/metric.js';
import { type Grid, invert } from '../puzzle/tiles.js';
import { type Domain, domainFor, domainKey, domainOf } from './table.js';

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
  return { domain: domainFor(frame, metric), board: boardInFrame(frame, board.tiles) };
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

/** The same tiles with 0 for the blank, so that moves can be replayed. The tile whose home is cell 0 takes the blank's name. */
export function playable({ width, height, blankHome }: Domain, tiles: readonly number[]): Grid {
  return { width, height, tiles: tiles.map((name) => (name === blankHome ? 0 : name === 0 ? blankHome : name)) };
}

/** `costOf` for a problem's paths. */
export function costsOn({ domain, board }: Problem): (path: string) => number {
  const [{ lengthOf }, { costs, blankHome }] = [metricOf(domain), domain];
  if (!costs) return lengthOf;
  const [start, metric] = [playable(domain, board), { lengthOf, costs: costs.with(blankHome, costs[0]) }];
  return (path) => costOf(metric, start, path);
}
