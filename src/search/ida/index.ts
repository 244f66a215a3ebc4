import type { TableChoice } from '../../planner/planner.js';
import type { Board } from '../../puzzle/board.js';
import type { Goal } from '../../puzzle/goal.js';
import { metricOf } from '../../puzzle/metric.js';
import { defaultMemoryLimitMb, heapLimitMb, Memory } from '../../runtime/memory.js';
import { isAuto, type LoadedSet } from '../../tables/kind.js';
import { hasTables, tablesFor } from '../../tables/kinds.js';
import { wrongTable } from '../../tables/table.js';
import { type HeuristicName, honoured, isGiven, type PlanOptions, tricksIn } from '../options.js';
import type { Plan, Resources, Search, SearchKind } from '../search.js';
import type { Snapshot } from '../snapshot.js';
import { estimatorFor, stepwisePlan } from '../stepwise.js';
import { KernelSearch } from './kernel-search.js';
import { slideIda, stepIda } from './plain.js';

/* IDA*: in the kernel where that has tables for the goal, and otherwise in plain JavaScript. */

export const ONLY_IDA_ON_A_QUEUE = 'a queue runs only the optimal search with "ida" on tables';

export function countsSingleMoves(what: string): string {
  return `${what} counts single moves, so it can't go with the metric "multi"`;
}

/** The heuristic that IDA* uses for a goal. */
export function idaHeuristic(goal: Goal, options: PlanOptions): HeuristicName {
  const plain = metricOf(options).slides ? 'manhattan' : 'linear-conflict';
  return options.heuristic ?? (hasTables(goal, options) ? 'tables' : plain);
}

export interface KernelPlan extends Plan {
  readonly tables: TableChoice;
  /** `start`, on tables that are loaded. */
  startOn(board: Board, resources: Resources, loaded: LoadedSet, earlier?: Snapshot): Search;
}

/** For an exact goal. */
export function kernelPlan(goal: Goal, options: PlanOptions): KernelPlan {
  const set = tablesFor(goal, options);
  const tricks = tricksIn(options.without);
  // Counts are comparable only if nothing else changes with a trick.
  const auto = isAuto(options.partition) && tricks.length === 0;
  const tables = { set, without: tricks.filter((trick) => set.tricks.includes(trick)), auto };
  const settings = {
    metric: metricOf(options),
    tables,
    options,
    listMb: options.all ? heapLimitMb(options) : undefined,
  };
  const startOn: KernelPlan['startOn'] = (board, resources, loaded, earlier) =>
    new KernelSearch(board, settings, resources, loaded, earlier);
  return {
    title: 'a search on these tables',
    honours: {
      ...honoured(options, 'all', 'stats', 'resume', 'nodeLimit', 'threads', 'queue'),
      heuristic: 'tables',
      partition: auto ? 'auto' : set.nameFor(goal),
      without: tables.without,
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

function plainPlan(goal: Goal, options: PlanOptions, heuristic: HeuristicName): Plan {
  const { weight = 1 } = options;
  const metric = metricOf(options);
  const limitMb = weight > 1 ? (options.memoryLimitMb ?? defaultMemoryLimitMb()) : Infinity;
  const title =
    weight > 1
      ? 'a weighted search'
      : heuristic === 'tables'
        ? "a search on a loose goal's own tables"
        : 'a search without tables';
  return stepwisePlan(title, goal, options, heuristic, (board, proof, tables) => {
    if (metric.slides) {
      const value = tables?.value(board.tiles) ?? 0;
      if (value < 0) throw wrongTable();
      return { bound: Math.max(metric.plainBound(board), value), steps: slideIda(board, proof, tables) };
    }
    const [estimator, memory] = [estimatorFor(goal, heuristic, tables), new Memory(limitMb)];
    const steps = stepIda(board, estimator, proof, weight, (length) => memory.words(length));
    return { bound: estimator.bound(estimator.score(board.tiles)), steps };
  });
}

export const IDA: SearchKind = {
  refusals: (options) => {
    const { heuristic } = options;
    const [isWeighted, { slides }] = [isGiven(options, 'weight'), metricOf(options)];
    const notWeighted = (other: string): string | false => isWeighted && `a weight above 1 can't go with ${other}`;
    return {
      all: notWeighted('all'),
      resume: notWeighted('resume'),
      heuristic: slides && heuristic !== 'manhattan' && countsSingleMoves(`the heuristic "${heuristic}"`),
      weight: slides && countsSingleMoves('a weight above 1'),
      queue: (isWeighted || isGiven(options, 'heuristic')) && ONLY_IDA_ON_A_QUEUE,
    };
  },
  plan: (goal, options) => {
    const heuristic = idaHeuristic(goal, options);
    const isInKernel = heuristic === 'tables' && !isGiven(options, 'weight') && tablesFor(goal, options).kind.Stack;
    return isInKernel ? kernelPlan(goal, options) : plainPlan(goal, options, heuristic);
  },
};
