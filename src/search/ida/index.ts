import type { TableChoice } from '../../planner/planner.js';
import type { Board } from '../../puzzle/board.js';
import type { PlainHeuristic } from '../../puzzle/estimator.js';
import { plainValue } from '../../puzzle/estimator.js';
import type { Goal } from '../../puzzle/goal.js';
import { metricFor, metricOf } from '../../puzzle/metric.js';
import { heapLimitMb } from '../../runtime/memory.js';
import type { TableSet } from '../../tables/kind.js';
import { isAuto, type LoadedSet } from '../../tables/kind.js';
import { hasTables, tablesFor, withoutTables } from '../../tables/kinds.js';
import { type HeuristicName, honoured, isGiven, type PlanOptions, tricksIn } from '../options.js';
import type { Plan, Resources, Search, SearchKind } from '../search.js';
import type { Snapshot } from '../snapshot.js';
import type { KernelSettings } from './kernel-search.js';
import { KernelSearch } from './kernel-search.js';
import { withTablesLater } from './tables-later.js';

/* IDA*. An exact goal's tables have kernels of their own, and every other search runs in the general one. */

export const ONLY_IDA_ON_A_QUEUE = 'a queue runs only the algorithm "ida", with neither fast nor estimate';

/** A search whose counts or whose length people compare stays the same on any threads for some milliseconds' work. */
const UNDEALT_NODES = 2_000_000;

export function countsSingleMoves(what: string): string {
  return `${what} counts single moves, so it can't go with the metric "multi"`;
}

/** The best heuristic that needs no table. */
function plainHeuristic(options: PlanOptions): PlainHeuristic {
  return metricOf(options).slides || isGiven(options, 'cost') ? 'manhattan' : 'linear-conflict';
}

/** The heuristic that IDA* uses for a goal. */
export function idaHeuristic(goal: Goal, options: PlanOptions): HeuristicName {
  if (typeof options.heuristic === 'string') return options.heuristic;
  return hasTables(goal, options) ? 'tables' : plainHeuristic(options);
}

export interface KernelPlan extends Plan {
  readonly tables: TableChoice;
  /** `start`, on tables that are loaded. */
  startOn(board: Board, resources: Resources, loaded: LoadedSet, earlier?: Snapshot): Search;
}

export function kernelPlan(goal: Goal, options: PlanOptions): KernelPlan {
  const { weight = 1 } = options;
  const [metric, heuristic] = [metricFor(goal, options), idaHeuristic(goal, options)];
  const set = heuristic === 'tables' ? tablesFor(goal, options) : withoutTables(goal, metric, heuristic);
  const tricks = tricksIn(options.without);
  // Counts are comparable only if nothing else changes with a trick, or with the weight.
  const auto = set.kind.tiers !== undefined && isAuto(options.partition) && tricks.length === 0 && weight === 1;
  const without = tricks.filter((trick) => set.tricks.includes(trick) && !(trick === 'spare' && weight > 1));
  const tables = { set, without, weight, auto };
  // The general kernel's last iteration has a textbook's count only in one thread's order.
  const keepsOrder = set.goal && options.stats && options.threads === undefined && !options.queue;
  const settings: KernelSettings = {
    metric,
    tables,
    options,
    listMb: options.all ? heapLimitMb(options) : undefined,
    plainBound: (board) => {
      if (metric.slides || metric.costs || !set.goal) return metric.plainBound(board);
      return plainValue(heuristic === 'tables' ? 'linear-conflict' : heuristic, board.tiles, goal);
    },
    undealtNodes: keepsOrder ? Infinity : set.goal || weight > 1 ? UNDEALT_NODES : 0,
  };
  const startOn: KernelPlan['startOn'] = (board, resources, loaded, earlier) =>
    new KernelSearch(board, settings, resources, loaded, earlier);
  return {
    title:
      weight > 1
        ? 'a weighted search'
        : heuristic === 'tables'
          ? 'a search on these tables'
          : 'a search without tables',
    honours: {
      ...honoured(options, 'cost', 'weight', 'all', 'stats', 'resume', 'nodeLimit', 'threads', 'queue'),
      ...(heuristic === 'tables' && { partition: auto ? 'auto' : set.nameFor(goal), without }),
      heuristic,
    },
    tables,
    startOn,
    start: (board, resources, { earlier }) => {
      const loaded = resources.planner.load(tables, board, options);
      return loaded instanceof Promise
        ? loaded.then((ready) => startOn(board, resources, ready, earlier))
        : startOn(board, resources, loaded, earlier);
    },
  };
}

/** Under `auto`, a plan's boards don't wait for these tables to be built if they can do without. */
export function unlessEasy(plan: Plan, sets: readonly TableSet[], goal: Goal, options: PlanOptions): Plan {
  const { partition, heuristic, stats, without, queue } = options;
  if (!isAuto(partition) || heuristic || stats || tricksIn(without).length > 0 || queue) return plan;
  return withTablesLater(
    plan,
    sets,
    () => kernelPlan(goal, { ...options, heuristic: plainHeuristic(options) }),
    options,
  );
}

export const IDA: SearchKind = {
  refusals: (options) => {
    const { heuristic } = options;
    const [isWeighted, { slides }] = [isGiven(options, 'weight'), metricOf(options)];
    const notWeighted = (other: string): string | false => isWeighted && `a weight above 1 can't go with ${other}`;
    const countsMoves = isGiven(options, 'heuristic') && heuristic !== 'manhattan';
    const isUniformCost = heuristic === 'none' && options.algorithm === 'astar';
    return {
      all: notWeighted('all'),
      cost: options.all
        ? "a cost can't go with all"
        : countsMoves &&
          !isUniformCost &&
          `a cost can't go with the heuristic "${heuristic}"${heuristic === 'none' ? ', except in the algorithm "astar"' : ''}`,
      heuristic: slides && countsMoves && countsSingleMoves(`the heuristic "${heuristic}"`),
      weight: slides && countsSingleMoves('a weight above 1'),
    };
  },
  plan: (goal, options) => {
    const plan = kernelPlan(goal, options);
    return plan.honours.heuristic === 'tables' ? unlessEasy(plan, [plan.tables.set], goal, options) : plan;
  },
};
