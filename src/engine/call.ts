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

/** One board on its way to an answer. */
export interface Call {
  /** Its place among all calls. */
  readonly number: number;
  readonly board: Board;
  readonly plan: Plan;
  readonly options: SearchOptions;
  /** The path of a solution that the caller has, and its length. The search need not go beyond that. */
  readonly given: string | undefined;
  readonly knownLength: number;
  readonly journal: Journal | undefined;
  readonly receiver: Receiver;
}
