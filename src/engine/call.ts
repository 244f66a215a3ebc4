import type { Board } from '../puzzle/board.js';
import type { Journal } from '../search/snapshot.js';
import type { SearchOptions } from './options.js';
import type { Plan } from './plan.js';
import type { AnyAnswer } from './result.js';

/** Gets one answer, or one error. A batch holds thousands of boards at a time, and a promise for each is too dear. */
export interface Receiver {
  resolve(answer: AnyAnswer): void;
  reject(error: unknown): void;
}

/** A length that the caller has a solution of, or no use for. The search ends once nothing shorter is left. */
export interface Known {
  readonly length: number;
  /** That solution, for `fast` to start from. */
  readonly path?: string;
}

/** The session's `solve`. */
export type SolveFrom = (board: Board, options: SearchOptions, known?: Known) => Promise<AnyAnswer>;

/** One board on its way to an answer. */
export interface Call {
  /** Its place among all calls. */
  readonly number: number;
  readonly board: Board;
  readonly plan: Plan;
  readonly options: SearchOptions;
  readonly known: Known | undefined;
  readonly journal: Journal | undefined;
  readonly receiver: Receiver;
}
