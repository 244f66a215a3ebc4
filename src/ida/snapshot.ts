import { STACK_NODES } from '../kernel/layout.js';
import { solves } from '../puzzle/board.js';
import { goalOf } from '../puzzle/goal.js';
import type { Metric } from '../puzzle/metric.js';
import type { Iteration } from '../puzzle/objective.js';
import type { Problem } from '../puzzle/problem.js';
import { MAX_BOUND, type Stack, WHOLE_TREE } from './kernel.js';

/**
 * All that is proven of a problem. The stacks are paths, which mean the same under any views and any automaton, so a
 * search can take them up with other tables, and on any number of threads.
 */
export interface Snapshot extends OpenWork {
  readonly bound: number;
  /** The id of the search whose counts these are. Releases up to 1.1 wrote none. */
  readonly search?: string;
  readonly nodes: number;
  /** If they are known, they sum to `nodes`. */
  readonly iterations?: readonly Iteration[];
  readonly ms: number;
  /** The tables in use, by name. */
  readonly partition?: string;
}

/** Paths are in the problem's frame. */
export interface OpenWork {
  /** Whether the stacks are those of a search from the goal to the board, that is, of the `reversed` problem. */
  readonly backward?: boolean;
  /** Whether they are the depth-first kernel's. No other takes those up, since in slides their paths mean more. */
  readonly general?: boolean;
  /** If it is above 1, a solution of up to so many times the bound ends the search. */
  readonly weight?: number;
  /** The iteration's limit, if it is above the bound. */
  readonly limit?: number;
  /** What is left of the iteration. None if the search is finished. */
  readonly stacks: readonly Stack[];
  /** From the board to the goal: the shortest one known, or while enumerating, those of the bound's length so far. */
  readonly solutions: readonly string[];
  readonly enumerating: boolean;
  /** What a search made of searches has done beyond that. It checks this itself, when it takes it up. */
  readonly rest?: unknown;
}

/** The snapshot of a search that has proven a bound, and done nothing else. */
export function onlyBound(bound: number): Snapshot {
  return { bound, nodes: 0, ms: 0, stacks: [WHOLE_TREE], solutions: [], enumerating: false };
}

export function openWorkIn({ bound, search, nodes, iterations, ms, partition, ...work }: Snapshot): OpenWork {
  return work;
}

/** The same snapshot without its counts, for a search that takes over the proof but has done none of the work. */
export function onlyProven({ search, iterations, partition, ...proven }: Snapshot): Snapshot {
  return { ...proven, nodes: 0, ms: 0 };
}

/** Beside the open nodes, a kernel must have space left for a depth-first search to the highest bound. */
const MAX_OPEN = STACK_NODES - 2 * MAX_BOUND - 8;

export function isAmount(value: unknown): value is number {
  return typeof value === 'number' && Number.isFinite(value) && value >= 0;
}

function arePaths(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((path) => typeof path === 'string' && /^[ULRD]*$/.test(path));
}

export function areIterations(value: unknown): boolean {
  return Array.isArray(value) && value.every((each) => isAmount(each?.bound) && isAmount(each.nodes));
}

export function isStack(
  value: unknown,
  bound: number,
  metric: Metric,
  { general = false, weight = 1 }: Pick<OpenWork, 'general' | 'weight'>,
): boolean {
  if (!Array.isArray(value) || value.length > MAX_OPEN || (value.length > 1 && value.includes(''))) return false;
  const paths = general ? value.map((path) => (typeof path === 'string' ? path.replace(/[ulrd]/g, '') : path)) : value;
  return arePaths(paths) && paths.every((path) => metric.lengthOf(path) <= weight * bound + 2);
}

/** Whether the value is a list of paths, each of which passes the test. */
export function areSolutions(value: unknown, isSolution: (path: string) => boolean): boolean {
  return arePaths(value) && value.every(isSolution);
}

export function isSnapshot(value: unknown, problem: Problem): value is Snapshot {
  const saved = (value ?? {}) as Partial<Snapshot>;
  const { bound, stacks, solutions, enumerating, nodes, ms, iterations = [], partition = '', search = '' } = saved;
  if (!Number.isInteger(bound) || !isAmount(bound) || !isAmount(nodes) || !isAmount(ms)) return false;
  const { limit = bound } = saved;
  const { objective, start } = problem;
  const mayLead = objective.deepeningFor(goalOf(start)).firstLead > 0;
  if (!Number.isInteger(limit) || limit < bound || (limit > bound && !mayLead)) return false;
  if (!Array.isArray(stacks) || !stacks.every((stack) => isStack(stack, limit, objective.metric, saved))) return false;
  if (!areIterations(iterations) || !isAmount(saved.weight ?? 1)) return false;
  if (typeof enumerating !== 'boolean' || typeof partition !== 'string' || typeof search !== 'string') return false;
  const isSolution = (path: string): boolean => solves(start, problem.fromFrame(path)) && problem.price(path) >= bound;
  return areSolutions(solutions, isSolution) && (stacks.length > 0 || isProven(saved, problem));
}

/** Whether the first solution meets the bound. */
export function isProven({ bound = 0, solutions = [], weight = 1 }: Partial<Snapshot>, problem: Problem): boolean {
  return solutions.length > 0 && problem.price(solutions[0]) <= weight * bound;
}

/** Without a list, all of the nodes count for the bound that it had reached. */
export function iterationsIn({ bound, limit = bound, nodes, iterations }: Snapshot): readonly Iteration[] {
  return iterations ?? (nodes > 0 ? [{ bound: limit, nodes }] : []);
}
