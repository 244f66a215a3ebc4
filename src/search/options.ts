import { readCost } from '../puzzle/costs.js';
import { badOption, quote } from '../puzzle/errors.js';
import { PLAIN_HEURISTICS } from '../puzzle/estimator.js';
import { metricOf } from '../puzzle/metric.js';
import type { Watch } from '../runtime/progress.js';
import { isAuto } from '../tables/kind.js';
import type { TableOptions } from '../tables/kinds.js';
import { TRICKS, type Trick } from '../tables/work-area.js';
import type { GoalInput } from '../text/goal-text.js';
import { NOTATIONS, type Notation } from '../text/notation.js';

export const ALGORITHMS = ['ida', 'astar', 'bidirectional'] as const;
export type Algorithm = (typeof ALGORITHMS)[number];
export const HEURISTICS = ['tables', ...PLAIN_HEURISTICS] as const;
export type HeuristicName = (typeof HEURISTICS)[number];

/** Estimates the moves that a board needs. It may read the tiles, row by row with 0 for the blank, but not keep them. */
export type HeuristicFunction = (tiles: readonly number[]) => number;

const MAX_WEIGHT = 100;

/** How to search one board. */
export interface SearchOptions extends TableOptions {
  readonly algorithm?: Algorithm;
  readonly heuristic?: HeuristicName | HeuristicFunction;
  /** Declares that a heuristic function never overestimates. Only then does it prove anything. */
  readonly admissible?: boolean;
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
  /** Goals to meet in turn before the board's own; or `['lines']`, for an outer row or column at a time. */
  readonly stages?: readonly GoalInput[];
  /** Leave finished outer rows and columns where they are. */
  readonly lock?: boolean;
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

/** With those that say where a search runs. */
export interface PlanOptions extends SearchOptions {
  readonly threads?: number;
  /** Whether the user has asked for a queue. */
  readonly queue?: boolean;
  /** For hints: the time limit covers every wait, and missing tables are built behind the search. */
  readonly isUrgent?: boolean;
  /** Under `auto`: the nodes that beams get for each node of IDA*, if not the usual share. */
  readonly beamShare?: number;
}

export type OptionName = Exclude<keyof PlanOptions, keyof Watch | 'isUrgent' | 'beamShare'>;

interface OptionTraits {
  /** Whether its value asks for anything. By default any truthy one does. */
  isGiven?(options: PlanOptions): boolean;
  /** Whether it may differ between two runs of one search, since it changes nothing that they count. */
  readonly perRun?: true;
}

/** Every option of a search. One that a plan doesn't honour, and no kind of search refuses, gets a note. */
export const OPTIONS: Record<OptionName, OptionTraits> = {
  algorithm: { isGiven: ({ algorithm = 'ida' }) => algorithm !== 'ida' },
  heuristic: { isGiven: ({ heuristic = 'tables' }) => heuristic !== 'tables' },
  admissible: {},
  metric: { isGiven: (options) => metricOf(options).slides },
  cost: { isGiven: ({ cost = 'unit' }) => cost !== 'unit' },
  partition: { isGiven: ({ partition }) => !isAuto(partition) },
  without: { isGiven: ({ without }) => tricksIn(without).length > 0 },
  weight: { isGiven: ({ weight = 1 }) => weight !== 1 },
  all: {},
  bestMoves: {},
  fast: {},
  estimate: {},
  stats: {},
  stages: { isGiven: ({ stages = [] }) => stages.length > 0 },
  lock: {},
  notation: { perRun: true },
  resume: { perRun: true },
  timeLimitMs: { perRun: true, isGiven: ({ timeLimitMs = Infinity }) => timeLimitMs < Infinity },
  nodeLimit: { perRun: true, isGiven: ({ nodeLimit = Infinity }) => nodeLimit < Infinity },
  memoryLimitMb: { perRun: true },
  threads: { perRun: true, isGiven: ({ threads = 1 }) => threads > 1 },
  queue: { perRun: true, isGiven: ({ queue }) => queue === true },
};

export function isGiven(options: PlanOptions, name: OptionName): boolean {
  return OPTIONS[name].isGiven?.(options) ?? Boolean(options[name]);
}

/** For a plan: the named options, and those that every search honours. */
export function honoured(options: PlanOptions, ...names: OptionName[]): PlanOptions {
  const { notation, timeLimitMs, memoryLimitMb } = options;
  const own: Record<string, unknown> = { metric: metricOf(options).name, notation, timeLimitMs, memoryLimitMb };
  for (const name of names) own[name] = isGiven(options, name) ? options[name] : undefined;
  return own;
}

/** Refuses values that no search could make sense of. */
export function checkValues(options: SearchOptions): void {
  const { weight = 1 } = options;
  checkChoice('algorithm', options.algorithm, ALGORITHMS);
  if (typeof options.heuristic !== 'function') checkChoice('heuristic', options.heuristic, HEURISTICS);
  if (![undefined, true, false].includes(options.admissible))
    throw badOption(`admissible is true or false, not ${quote(options.admissible)}`);
  checkChoice('notation', options.notation, NOTATIONS);
  for (const name of ['timeLimitMs', 'nodeLimit', 'memoryLimitMb'] as const) {
    const value = options[name];
    if (value === undefined || (typeof value === 'number' && value >= 0)) continue;
    throw badOption(`${name} must be a number of at least 0, not ${quote(value)}`);
  }
  tricksIn(options.without);
  metricOf(options);
  if (options.cost !== undefined) readCost(options.cost);
  if (typeof weight !== 'number' || !(weight >= 1 && weight <= MAX_WEIGHT))
    throw badOption(`weight must be a number from 1 to ${MAX_WEIGHT}, not ${quote(weight)}`);
}
