import { endsOf } from '../puzzle/assignments.js';
import { badOption, setOption } from '../puzzle/errors.js';
import type { Goal } from '../puzzle/goal.js';
import { hasAlikeTiles } from '../puzzle/kinds.js';
import { type Metric, metricOf } from '../puzzle/metric.js';
import { defaultMemoryLimitMb, MB } from '../runtime/memory.js';
import type { PlainHeuristic } from '../search/estimator.js';
import { Solutions } from '../search/solutions.js';
import { isAuto } from '../tables/catalog.js';
import { type NamedTables, tablesNamed, usesLabellings, wantsTables } from './named-tables.js';
import { type Algorithm, checkSearchOptions, type SearchOptions, tricksIn } from './options.js';

/** The most memory that is used unasked, for beams and for lists of solutions. Both live partly on the heap. */
const MAX_DEFAULT_MB = 512;

/** How a board is searched. It is made in one place. */
export type Plan = {
  readonly metric: Metric;
  /** `fast` is a short solution first, and then, as long as there is time, `ida` beside ever wider beams. */
  readonly algorithm: Algorithm | 'fast';
  readonly all: boolean;
  /** Above 1 the solution need not be a shortest one. */
  readonly weight: number;
  /** For the boards that the search or its beams store, and its list of solutions. */
  readonly memoryLimitMb: number;
} & (
  | {
      readonly heuristic: 'tables';
      readonly tables: NamedTables;
      /** Whether the search may change its direction and its views as it goes. */
      readonly auto: boolean;
    }
  | { readonly heuristic: PlainHeuristic; readonly tables?: undefined }
  | {
      readonly heuristic: 'labellings';
      readonly tables?: undefined;
      /** The exact goals of a board's labellings, each with the plan for those. */
      readonly ends: readonly { readonly goal: Goal; readonly plan: Plan }[];
    }
);

export type TablePlan = Plan & { readonly heuristic: 'tables'; readonly algorithm: 'ida' };

function memoryFor({ memoryLimitMb, algorithm = 'ida', all, fast, estimate, weight = 1 }: SearchOptions): number {
  if (memoryLimitMb !== undefined) return memoryLimitMb;
  if (algorithm !== 'ida' || weight > 1) return defaultMemoryLimitMb();
  return all || fast || estimate ? Math.min(defaultMemoryLimitMb(), MAX_DEFAULT_MB) : 0;
}

function makePlan(goal: Goal, options: SearchOptions): Plan {
  checkSearchOptions(options);
  const { partition, all = false, weight = 1 } = options;
  const algorithm = options.fast ? 'fast' : (options.algorithm ?? 'ida');
  const forIda = wantsTables(goal, options) || options.estimate ? 'tables' : 'linear-conflict';
  const heuristic = options.heuristic ?? (algorithm === 'ida' || algorithm === 'fast' ? forIda : 'manhattan');
  const memoryLimitMb = memoryFor(options);
  const common = { metric: metricOf(options), algorithm, all, weight, memoryLimitMb } as const;
  if (options.notation === 'numbers' && hasAlikeTiles(goal.tiles))
    throw badOption("numbers can't tell alike tiles apart", setOption('notation', 'words'));
  if (options.estimate && !goal.isExact) throw badOption('estimate is only for goals without alike tiles or "?"');
  if (heuristic !== 'tables') return { ...common, heuristic };
  if (algorithm !== 'astar' && weight === 1 && usesLabellings(goal, options)) {
    const ends = endsOf(goal).map((end) => ({ goal: end, plan: makePlan(end, { ...options, fast: false }) }));
    return { ...common, heuristic: 'labellings', ends };
  }
  const without = tricksIn(options.without);
  const tables = tablesNamed(options, goal, without);
  // Counts are comparable only if nothing else changes with a trick.
  return { ...common, heuristic, tables, auto: isAuto(partition) && without.length === 0 };
}

/** Whether it is IDA* in the kernel, which alone can spread over threads and machines. */
export function isTableSearch(plan: Plan): plan is TablePlan {
  return plan.heuristic === 'tables' && plan.algorithm === 'ida' && plan.weight === 1 && !plan.tables.sketchbook;
}

/** A batch has one frozen set of options. */
let latest: { readonly goal: Goal; readonly options: SearchOptions; readonly plan: Plan } | undefined;

export function planFor(goal: Goal, options: SearchOptions): Plan {
  if (latest?.goal === goal && latest.options === options) return latest.plan;
  const plan = makePlan(goal, options);
  if (Object.isFrozen(options) && plan.memoryLimitMb === 0 && typeof options.partition !== 'object')
    latest = { goal, options, plan };
  return plan;
}

/** An empty list for all shortest solutions, if the plan asks for them. */
export function listOfAll({ all, memoryLimitMb }: Plan): Solutions | undefined {
  return all ? new Solutions(memoryLimitMb * MB) : undefined;
}
