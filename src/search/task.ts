/**
 * A share of a search, as plain data: the same for this thread, another thread and another machine.
 * An open search is just its stack, and a node on it is just its path from the board.
 */
export interface Task {
  /** In the tables' frame. */
  readonly board: readonly number[];
  readonly bound: number;
  /** The roots of the subtrees to search, the first to search last. `['']` is the whole tree. */
  readonly open: readonly string[];
  /** Return after about this many nodes. */
  readonly budget: number;
  /**
   * - `share`: stop at the first solution.
   * - `whole`: the same, and since `open` is all that is left of its iteration, go on to higher bounds.
   * - `all`: report every solution, and so prune only moves that undo the last.
   */
  readonly mode: 'share' | 'whole' | 'all';
}

export interface Report {
  /** The task's bound, or for `whole` the one that it reached. */
  readonly bound: number;
  /** What is left to search at that bound. */
  readonly open: readonly string[];
  readonly solutions: readonly string[];
  readonly nodes: number;
  /** How many of those were generated at the last bound. */
  readonly nodesAtBound: number;
  readonly ms: number;
}

/** Work that can pause: it yields every millisecond or so, and at last returns its result. */
export type Steps<Result> = Generator<void, Result>;

export function runToEnd<Result>(steps: Generator<unknown, Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
