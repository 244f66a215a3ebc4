import { conflictMoves, lineConflicts, manhattan, surplusChange, surplusMoves } from './distances.js';
import type { Goal } from './goal.js';
import { hamming } from './kinds.js';
import { neighborTable } from './moves.js';
import { coordinates } from './size.js';

/**
 * A heuristic, for the searches that run in JavaScript. It sums a board up in a score, from which
 * a neighbour's score follows cheaply.
 */
export interface Estimator {
  score(tiles: ArrayLike<number>): number;
  /** Writes the score after each legal move but `skip` to `scores[direction]`. The tiles end as they were. */
  expand(tiles: Uint16Array, blank: number, score: number, skip: number, scores: Float64Array): void;
  /** The lower bound on the moves left. */
  bound(score: number): number;
  /** Whether its scores, or the prices that go with them, may be other than small whole numbers. */
  readonly isFine?: boolean;
}

export const PLAIN_HEURISTICS = ['linear-conflict', 'manhattan', 'hamming', 'none'] as const;
export type PlainHeuristic = (typeof PLAIN_HEURISTICS)[number];

export function plainValue(heuristic: PlainHeuristic, tiles: ArrayLike<number>, goal: Goal): number {
  const { homes, width } = goal;
  if (heuristic === 'none') return 0;
  if (heuristic === 'hamming') return hamming(tiles, goal);
  const conflicts = heuristic === 'manhattan' ? 0 : conflictMoves(tiles, homes, width);
  return manhattan(tiles, homes, width) + surplusMoves(tiles, goal) + conflicts;
}

/** The heuristics that need no table. A score is the bound itself. */
export class PlainEstimator implements Estimator {
  private readonly homes: Int16Array;
  private readonly neighbors: Int16Array;
  private readonly width: number;
  private readonly rows: Uint8Array;
  private readonly columns: Uint8Array;

  constructor(
    private readonly heuristic: PlainHeuristic,
    private readonly goal: Goal,
  ) {
    this.homes = Int16Array.from(goal.homes);
    this.neighbors = neighborTable(goal);
    this.width = goal.width;
    ({ rows: this.rows, columns: this.columns } = coordinates(goal.width));
  }

  score(tiles: ArrayLike<number>): number {
    return plainValue(this.heuristic, tiles, this.goal);
  }

  /** Only a tile that enters or leaves its home line changes any conflict, and only in that line. */
  private conflictChange(tiles: Uint16Array, from: number, to: number): number {
    const { homes, width } = this;
    const tile = tiles[from];
    const isRow = Math.abs(from - to) !== 1;
    const lines = isRow ? this.rows : this.columns;
    const line = lines[homes[tile]];
    if (line !== lines[from] && line !== lines[to]) return 0;
    const before = lineConflicts(tiles, homes, width, line, isRow);
    tiles[to] = tile;
    tiles[from] = 0;
    const after = lineConflicts(tiles, homes, width, line, isRow);
    tiles[from] = tile;
    tiles[to] = 0;
    return 2 * (after - before);
  }

  private change(tiles: Uint16Array, from: number, to: number): number {
    const { heuristic, goal } = this;
    const home = this.homes[tiles[from]];
    if (heuristic === 'none') return 0;
    const kind = goal.kindOf[tiles[from]];
    if (heuristic === 'hamming') return Number(goal.kindAt[from] === kind) - Number(goal.kindAt[to] === kind);
    if (home < 0) return surplusChange(tiles, goal, from, to);
    const lines = Math.abs(from - to) === 1 ? this.columns : this.rows;
    const step = Math.abs(lines[to] - lines[home]) - Math.abs(lines[from] - lines[home]);
    return heuristic === 'manhattan' ? step : step + this.conflictChange(tiles, from, to);
  }

  expand(tiles: Uint16Array, blank: number, score: number, skip: number, scores: Float64Array): void {
    for (let direction = 0; direction < 4; direction++) {
      const from = this.neighbors[blank * 4 + direction];
      if (from >= 0 && direction !== skip) scores[direction] = score + this.change(tiles, from, blank);
    }
  }

  bound(score: number): number {
    return score;
  }
}

/** Any function of the tiles, worked out afresh for each board. */
export function estimatorBy(goal: Goal, value: (tiles: ArrayLike<number>) => number): Estimator {
  const neighbors = neighborTable(goal);
  return {
    isFine: true,
    score: value,
    bound: (score) => score,
    expand: (tiles, blank, _, skip, scores) => {
      for (let direction = 0; direction < 4; direction++) {
        const from = neighbors[blank * 4 + direction];
        if (from < 0 || direction === skip) continue;
        tiles[blank] = tiles[from];
        tiles[from] = 0;
        scores[direction] = value(tiles);
        tiles[from] = tiles[blank];
        tiles[blank] = 0;
      }
    },
  };
}
