import type { Board } from '../../puzzle/board.js';
import type { Goal } from '../../puzzle/goal.js';
import type { Part } from '../../puzzle/parts.js';
import type { Plan } from '../plan.js';

/** One goal on a board's way, and how to get there. */
export interface Stage {
  /** For a stage that the user hasn't given. */
  readonly name?: string;
  /** A large board has many stages, so each goal is made when it is needed. */
  goal(): Goal;
  /** The cells that are searched, of a board with that goal. */
  partOf(board: Board): Part;
  /** For that part's own goal. */
  planFor(goal: Goal): Plan;
}

/** A stage as results show it. */
export interface SolvedStage {
  goal: number[];
  length: number;
  /** Whether it is proven that the stage, from where it starts and within its locked lines, can't be done in fewer. */
  optimal: boolean;
  /** With `lines`: such as "row 1", "column 1" or "last 3x3". */
  name?: string;
}
