import type { Hint } from '../features/hints/guide.js';
import { type Board, boardAfter } from '../puzzle/board.js';
import type { Metric } from '../puzzle/metric.js';

/** A plan that is laid open, from the board where it was asked for. */
export class Solution {
  /** Each move that counts, as the blank's steps. */
  readonly moves: readonly string[];

  constructor(
    readonly start: Board,
    readonly hint: Hint,
    readonly metric: Metric,
  ) {
    this.moves = metric.split(hint.moves);
  }

  pathTo(step: number): string {
    return this.moves.slice(0, step).join('');
  }

  boardAfter(step: number): Board {
    return boardAfter(this.start, this.pathTo(step));
  }
}
