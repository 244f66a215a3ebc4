import type { Interest } from '../runtime/abort.js';
import type { Threads } from '../runtime/host.js';
import type { LoadedSet } from '../tables/kind.js';
import type { Mode, Stack } from './kernel.js';
import type { Report } from './proof.js';

/**
 * A share of a search, as plain data: the same for this thread, another thread and another machine.
 * An open search is just its stack, and a node on it is just its path from the board.
 */
export interface Task {
  /** The board, in the frame of the views. */
  readonly board: readonly number[];
  /**
   * The bound is proven, unless the objective has an iteration search beyond what is. If the tables give the board a
   * higher one, a `deepen` task starts there, and any other finds nothing.
   */
  readonly bound: number;
  readonly open: Stack;
  readonly mode: Mode;
  /** Return after about this many nodes, or milliseconds. */
  readonly maxNodes: number;
  readonly maxMs: number;
  /** Whether to report the nodes of each iteration. */
  readonly stats?: boolean;
}

/** Whatever runs tasks: this thread, a pool of threads, or other machines. */
export interface Executor {
  run(tables: LoadedSet, task: Task, interest: Interest): Promise<Report>;
  /** How many more tasks it needs to keep all its threads busy. */
  readonly wanted: number;
  readonly threadCount: number;
  readonly taskSize: Threads['taskSize'];
  /** Whether each report takes a round trip to another machine, so that many small tasks had better go at once. */
  readonly isRemote: boolean;
}
