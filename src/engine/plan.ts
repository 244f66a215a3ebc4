import { defaultMemoryLimitMb } from '../classic/memory.js';
import { type Frame, frameOf } from '../puzzle/frame.js';
import type { Goal } from '../puzzle/goal.js';
import { type Metric, metricOf } from '../puzzle/metric.js';
import type { PlainHeuristic } from '../search/estimator.js';
import { isAuto, partitionsName, toPartitions } from '../tables/catalog.js';
import { hasTables } from '../tables/part.js';
import { toPalette } from '../tables/slides/palette.js';
import { planOf, type Trick, type ViewPlan, withMirrorImages } from '../tables/views.js';
import {
  type Algorithm,
  checkSearchOptions,
  requireTables,
  type SearchOptions,
  type TableOptions,
  tricksIn,
} from './options.js';

/** The most memory that is used unasked, for beams and for lists of solutions. Both live partly on the heap. */
const MAX_DEFAULT_MB = 512;

/** Tables as the user names them, in one goal's frame. */
export interface NamedTables extends ViewPlan {
  readonly name: string;
  /** Each of the partitions by itself. */
  readonly members: readonly ViewPlan[];
}

/** How a board is searched. It is made in one place. */
export type Plan = {
  readonly metric: Metric;
  /** `fast` is a short solution first, and then, as long as there is time, `ida` beside ever wider beams. */
  readonly algorithm: Algorithm | 'fast';
  readonly all: boolean;
  /** Above 1 the solution need not be a shortest one. */
  readonly weight: number;
  /** For the boards that the search stores, and its list of solutions. */
  readonly memoryLimitMb: number;
} & (
  | {
      readonly heuristic: 'tables';
      readonly tables: NamedTables;
      /** Whether the search may change its direction and its views as it goes. */
      readonly auto: boolean;
    }
  | { readonly heuristic: PlainHeuristic; readonly tables?: undefined }
);

export type TablePlan = Plan & { readonly heuristic: 'tables'; readonly algorithm: 'ida' };

const known = new WeakMap<Frame, Map<string, NamedTables>>();

function makeTables({ partition, metric }: TableOptions, frame: Frame, without: readonly Trick[]): NamedTables {
  if (metricOf({ metric }).name) {
    const palette = toPalette(partition, frame);
    return { ...planOf(palette, without), name: palette.name, members: [planOf(palette)] };
  }
  const partitions = toPartitions(partition, frame);
  const members = partitions.map((each) => planOf(each));
  return { ...withMirrorImages(partitions, without), name: partitionsName(partitions, frame), members };
}

export function tablesNamed(options: TableOptions, goal: Goal, without: readonly Trick[] = []): NamedTables {
  const { partition = 'auto' } = options;
  const metric = metricOf(options);
  requireTables(goal, metric);
  const frame = frameOf(goal);
  const named = typeof partition === 'string' ? partition : JSON.stringify(partition);
  const id = without.length > 0 || metric.name ? `${named} in ${metric.name} without ${without}` : named;
  let tables = known.get(frame)?.get(id);
  if (!tables) {
    tables = makeTables(options, frame, without);
    known.set(frame, (known.get(frame) ?? new Map()).set(id, tables));
  }
  return tables;
}

/** Whether there are tables for `ida` to use by default, or the user insists on some. */
export function wantsTables(goal: Goal, options: TableOptions): boolean {
  return hasTables(goal, metricOf(options).name) || !isAuto(options.partition);
}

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
  if (heuristic !== 'tables') return { ...common, heuristic };
  const without = tricksIn(options.without);
  const tables = tablesNamed(options, goal, without);
  // Counts are comparable only if nothing else changes with a trick.
  return { ...common, heuristic, tables, auto: isAuto(partition) && without.length === 0 };
}

/** Whether it is IDA* in the kernel, which alone can spread over threads and machines. */
export function isTableSearch(plan: Plan): plan is TablePlan {
  return plan.heuristic === 'tables' && plan.algorithm === 'ida' && plan.weight === 1;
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
