import { assignmentCount, exactGoalsOf, MAX_ASSIGNMENTS } from '../puzzle/assignments.js';
import type { CostInput } from '../puzzle/costs.js';
import type { PlainHeuristic } from '../puzzle/estimator.js';
import type { Goal } from '../puzzle/goal.js';
import { type Metric, type MetricName, metricFor } from '../puzzle/metric.js';
import { cellCount } from '../puzzle/size.js';
import { factorial } from '../puzzle/tiles.js';
import { ADDITIVE } from './additive/index.js';
import type { LoadOptions } from './build.js';
import { COSTS, withoutCostTables } from './costs/index.js';
import { ALL, allTables, isAuto, type PartitionInput, type TableKind, type TableSet } from './kind.js';
import { LOOSE, OWN_TABLES } from './loose/index.js';
import { NO_TABLES, noTables } from './none/index.js';
import { SLIDES } from './slides/index.js';
import type { Table } from './table.js';

export { OWN_TABLES } from './loose/index.js';
export { sizeNamedBy } from './patterns/catalog.js';

/** Every kind of table. */
export const TABLE_KINDS: readonly TableKind[] = [COSTS, ADDITIVE, SLIDES, LOOSE, NO_TABLES];

/** The options that say which tables to use. */
export interface TableOptions extends LoadOptions {
  /** `auto` (the default), a name such as `7-8` or `large`, lists of tiles, or several of those joined by `+`. */
  readonly partition?: PartitionInput;
  /** `single` (the default) counts each tile that moves, and `multi` each slide of one or more. */
  readonly metric?: MetricName;
  /** What it costs to move tile t: `heavy` (t), `inverse` (1/t), `sqrt`, `unit`, or the t-th number of a list. */
  readonly cost?: CostInput;
}

/** An assignment costs about as much to search as so many entries do to build. */
const ENTRIES_BY_ASSIGNMENT = 1000;

function kindFor(goal: Goal, metric: Metric): TableKind {
  return TABLE_KINDS.find((kind) => kind.serves(goal, metric)) as TableKind;
}

/** Whether a search for this goal uses tables unless it is told not to. */
export function hasTables(goal: Goal, options: TableOptions): boolean {
  const metric = metricFor(goal, options);
  return !isAuto(options.partition) || kindFor(goal, metric).isDefault(goal, metric);
}

const knownSets = new WeakMap<Goal, Map<string, TableSet>>();

/** The tables that the options name for a goal. */
export function tablesFor(goal: Goal, options: TableOptions): TableSet {
  const { partition = 'auto' } = options;
  const metric = metricFor(goal, options);
  const named = typeof partition === 'string' ? partition : JSON.stringify(partition);
  const id = metric.name || metric.costs ? `${metric.name ?? metric.costs} ${named}` : named;
  let set = knownSets.get(goal)?.get(id);
  if (!set) {
    set = kindFor(goal, metric).setFor(goal, metric, partition);
    knownSets.set(goal, (knownSets.get(goal) ?? new Map()).set(id, set));
  }
  return set;
}

/** The empty set on which a search without tables runs. */
export function withoutTables(goal: Goal, metric: Metric, heuristic: PlainHeuristic): TableSet {
  return metric.costs ? withoutCostTables(goal, metric) : noTables(goal, metric, heuristic);
}

/** Whether a loose goal is so nearly exact that its boards' assignments are searched, on the tables of exact goals. */
export function usesAssignments(goal: Goal, { partition, metric }: TableOptions): boolean {
  if (goal.isExact || partition === OWN_TABLES) return false;
  const count = assignmentCount(goal);
  if (count > MAX_ASSIGNMENTS || !hasTables(exactGoalsOf(goal)[0], { metric })) return false;
  return !isAuto(partition) || count * ENTRIES_BY_ASSIGNMENT < factorial(cellCount(goal)) / 2 / count;
}

/** The goals whose tables serve this one. */
export function goalsOfTables(goal: Goal, options: TableOptions): readonly Goal[] {
  return usesAssignments(goal, options) ? exactGoalsOf(goal) : [goal];
}

/** The same as the store lists them, each with its name in the goal's numbering. Here the partition may be `all`. */
export function storedSetsFor(goal: Goal, options: TableOptions): { readonly set: TableSet; readonly name: string }[] {
  const own = options.partition === ALL ? { metric: options.metric, cost: options.cost } : options;
  const all = goalsOfTables(goal, own).flatMap((each) => {
    const named = tablesFor(each, own);
    const sets =
      own !== options && named.kind.tiers ? [allTables(named.kind, named.domain)] : (named.sources ?? [named]);
    return sets.map((set) => ({ set, name: set.nameFor(each) }));
  });
  return [...new Map(all.map((each) => [each.set.key, each])).values()];
}

export function setOfKey(key: string): TableSet | undefined {
  return TABLE_KINDS.map((kind) => kind.setOfKey(key)).find((set) => set?.key === key);
}

/** The set that the store may list under this key. */
export function storedSetOfKey(key: string): TableSet | undefined {
  const set = setOfKey(key);
  return set?.sources || set?.tables.length === 0 ? undefined : set;
}

/** A table is turned as its key draws it. */
export function tableOfKey(key: string): Table | undefined {
  return TABLE_KINDS.map((kind) => kind.tableOfKey(key)).find((table) => table?.key === key);
}
