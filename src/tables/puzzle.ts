import type { PlainHeuristic } from '../puzzle/estimator.js';
import type { Goal } from '../puzzle/goal.js';
import type { Objective, ObjectiveOptions } from '../puzzle/objective.js';
import type { LoadOptions } from './build.js';
import type { PartitionInput, TableSet } from './kind.js';
import type { Tiers } from './tiers.js';

/** The options that say which tables to use. */
export interface TableOptions extends ObjectiveOptions, LoadOptions {
  /** `auto` (the default), a name such as `7-8` or `large`, lists of tiles, or several of those joined by `+`. */
  readonly partition?: PartitionInput;
}

/**
 * A size and a goal, an objective, and the tables and kernels that serve them. A request's options are resolved into one
 * by `puzzleFor` in `variants/index.ts`, and nothing that gets it asks which variant it is.
 */
export interface Puzzle {
  readonly goal: Goal;
  readonly objective: Objective;
  /** Whether a search has tables under this partition option. Past their largest size, `auto` takes none. */
  hasTables(partition?: PartitionInput): boolean;
  /** The set that the option names, and for `auto` the small one. It throws if there is none. */
  tables(partition?: PartitionInput): TableSet;
  /** What `auto` may move on to. */
  readonly tiers: Tiers | undefined;
  /** The empty set on which IDA* runs by a heuristic without tables. It is missing if the objective has no kernel. */
  readonly withoutTables: ((heuristic: PlainHeuristic) => TableSet) | undefined;
  /** If its boards are solved by way of other goals, on their tables: the puzzles with those goals. */
  solvedAs(partition?: PartitionInput): readonly Puzzle[] | undefined;
  withGoal(goal: Goal): Puzzle;
}
