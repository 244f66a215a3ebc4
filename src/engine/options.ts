import { MAX_CELLS } from '../kernel/layout.js';
import { MAX_SLIDE_CELLS } from '../kernel/slide-layout.js';
import { badOption, quote } from '../puzzle/errors.js';
import { type Metric, type MetricName, metricOf } from '../puzzle/metric.js';
import { type Size, sizeName } from '../puzzle/size.js';
import { PLAIN_HEURISTICS } from '../search/estimator.js';
import type { Supplying } from '../supply/make.js';
import type { PartitionInput } from '../tables/catalog.js';
import { hasTables } from '../tables/part.js';
import { TRICKS, type Trick } from '../tables/views.js';
import { NOTATIONS, type Notation } from '../text/notation.js';

export const ALGORITHMS = ['ida', 'astar', 'bidirectional'] as const;
export type Algorithm = (typeof ALGORITHMS)[number];
export const HEURISTICS = ['tables', ...PLAIN_HEURISTICS] as const;
export type HeuristicName = (typeof HEURISTICS)[number];

const MAX_WEIGHT = 100;

/** How to search one board. */
export interface SearchOptions extends TableOptions {
  readonly algorithm?: Algorithm;
  readonly heuristic?: HeuristicName;
  readonly timeLimitMs?: number;
  readonly nodeLimit?: number;
  /** Find every optimal solution. */
  readonly all?: boolean;
  /** Also find every first move that lies on a shortest solution. */
  readonly bestMoves?: boolean;
  /** Find a short solution quickly, without the promise that it is the shortest. */
  readonly fast?: boolean;
  readonly notation?: Notation;
  /** Prove nothing, but say what each iteration would cost. */
  readonly estimate?: boolean;
  /** Take up what an earlier run saved in the store, and save this one there. */
  readonly resume?: boolean;
  /** Count the nodes of each iteration. */
  readonly stats?: boolean;
  /** Any of `mirror`, `pruning` and `spare`, as a list or parted by commas. */
  readonly without?: string | readonly string[];
  /** Order by g + weight * h, for a solution at most that many times as long as the shortest. */
  readonly weight?: number;
}

function checkChoice(name: string, value: unknown, choices: readonly string[]): void {
  if (value === undefined || choices.includes(value as string)) return;
  throw badOption(`the ${name} is one of ${choices.join(', ')}, not ${quote(value)}`);
}

export function checkWhole(name: string, value: unknown, least: number, most = Number.MAX_SAFE_INTEGER): void {
  if (value === undefined || (Number.isInteger(value) && (value as number) >= least && (value as number) <= most))
    return;
  const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
  throw badOption(`${name} must be a whole number ${range}, not ${quote(value)}`);
}

const NO_TRICKS: readonly Trick[] = [];

/** The tricks that the option names, in their own order. */
export function tricksIn(without: SearchOptions['without']): readonly Trick[] {
  if (without === undefined) return NO_TRICKS;
  const names = String(without)
    .split(/[\s,]+/)
    .filter(Boolean);
  for (const name of names) checkChoice('trick to do without', name, TRICKS);
  return TRICKS.filter((trick) => names.includes(trick));
}

function checkResearchOptions(options: SearchOptions): void {
  const { weight = 1, algorithm, stats, fast, estimate } = options;
  if (tricksIn(options.without).length > 0 && fast)
    throw badOption("fast picks its own search, so it can't go with without");
  if (stats && (fast || estimate))
    throw badOption(`stats counts the iterations of a search, so it can't go with ${fast ? 'fast' : 'estimate'}`);
  if (weight === 1) return;
  if (typeof weight !== 'number' || !(weight >= 1 && weight <= MAX_WEIGHT))
    throw badOption(`weight must be a number from 1 to ${MAX_WEIGHT}, not ${quote(weight)}`);
  if (algorithm === 'bidirectional') throw badOption('weight is only for the algorithms "ida" and "astar"');
  const other = (['all', 'bestMoves', 'fast', 'estimate', 'resume'] as const).find((name) => options[name]);
  if (other) throw badOption(`a weight above 1 can't go with ${other}`);
}

function checkSlideOptions({ algorithm = 'ida', heuristic = 'tables', weight = 1 }: SearchOptions): void {
  const refuse = (what: string): Error =>
    badOption(`${what} counts single moves, so it can't go with the metric "multi"`);
  if (algorithm !== 'ida') throw refuse(`the algorithm "${algorithm}"`);
  if (heuristic !== 'tables' && heuristic !== 'manhattan') throw refuse(`the heuristic "${heuristic}"`);
  if (weight > 1) throw refuse('a weight above 1');
}

/** Refuses options that no board could make sense of. */
export function checkSearchOptions(options: SearchOptions): void {
  const { algorithm = 'ida', heuristic, all, fast } = options;
  checkChoice('algorithm', algorithm, ALGORITHMS);
  checkChoice('heuristic', heuristic, HEURISTICS);
  checkChoice('notation', options.notation, NOTATIONS);
  for (const name of ['timeLimitMs', 'nodeLimit', 'memoryLimitMb'] as const) {
    const value = options[name];
    if (value === undefined || (typeof value === 'number' && value >= 0)) continue;
    throw badOption(`${name} must be a number of at least 0, not ${quote(value)}`);
  }
  checkResearchOptions(options);
  if (metricOf(options).slides) checkSlideOptions(options);
  if (algorithm === 'bidirectional' && heuristic === 'tables') {
    throw badOption('bidirectional search can\'t use the heuristic "tables": they know only the distance to the goal');
  }
  if (all && algorithm !== 'ida') throw badOption(`only the algorithm "ida" finds all solutions, not "${algorithm}"`);
  if (fast && all)
    throw badOption('fast finds one short solution, and all finds every shortest one: choose one of them');
  for (const other of ['fast', 'all', 'bestMoves', 'resume'] as const) {
    if (options.estimate && options[other]) throw badOption(`estimate runs no search, so it can't go with ${other}`);
  }
  if (options.estimate && (algorithm !== 'ida' || (heuristic ?? 'tables') !== 'tables'))
    throw badOption('estimate is only for the algorithm "ida" on tables');
  if (fast && options.bestMoves) throw badOption("fast proves no length, so it can't tell the best moves");
  if (fast && options.resume) throw badOption('fast saves nothing, so it has nothing to resume');
  if (fast && (algorithm !== 'ida' || (heuristic ?? 'tables') !== 'tables')) {
    throw badOption('fast picks its own algorithm and heuristic');
  }
}

export function requireTables(size: Size, metric: Metric): void {
  if (hasTables(size, metric.name)) return;
  const [which, most] = metric.slides ? [' for the metric "multi"', MAX_SLIDE_CELLS] : ['', MAX_CELLS];
  throw badOption(`a ${sizeName(size)} board has no tables${which}: they serve up to ${most} cells`);
}

export interface TableOptions extends Supplying {
  /** `auto` (the default), a name such as `7-8` or `large`, lists of tiles, or several of those joined by `+`. */
  readonly partition?: PartitionInput;
  /** `single` (the default) counts each tile that moves, and `multi` each slide of one or more. */
  readonly metric?: MetricName;
}

/** Empty, unless a search's counts are to be compared. They are then kept apart from those of any other search. */
export function countingKey({ stats, without, partition, algorithm, heuristic }: SearchOptions): string {
  const tricks = tricksIn(without);
  return stats || tricks.length > 0 ? ` ${JSON.stringify([stats, tricks, partition, algorithm, heuristic])}` : '';
}

/** Searches with the same key take up each other's checkpoints. */
export function searchKey(options: SearchOptions): string {
  return `${options.all === true}${metricOf(options).name ?? ''}${countingKey(options)}`;
}
