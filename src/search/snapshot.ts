import { STACK_NODES } from '../kernel/layout.js';
import { toGoal } from '../puzzle/goal.js';
import { metricOf } from '../puzzle/metric.js';
import { follow } from '../puzzle/moves.js';
import { invert, sameTiles } from '../puzzle/tiles.js';
import { type Place, placeKey } from '../tables/partition.js';
import type { Iteration } from './iterations.js';

/** A board in its goal's frame, where each tile is named by its home. Boards that differ only in their frames are one. */
export interface Problem {
  readonly place: Place;
  readonly board: readonly number[];
  /** A loose goal. It has no frame, so the board and all paths are then as the user has them. */
  readonly goal?: readonly number[];
}

/**
 * All that is proven of a problem. The stacks are paths, which mean the same under any views and any automaton, so a
 * search can take them up with other tables, and on any number of threads.
 */
export interface Snapshot {
  readonly bound: number;
  /** Whether the stacks are those of a search from the goal to the board, that is, of the `reversed` problem. */
  readonly backward?: boolean;
  /** What is left of the iteration. None if the search is finished. */
  readonly stacks: readonly (readonly string[])[];
  /** From the board to the goal: the shortest one known, or while enumerating, those of the bound's length so far. */
  readonly solutions: readonly string[];
  readonly enumerating: boolean;
  readonly nodes: number;
  /** If they are known, they sum to `nodes`. */
  readonly iterations?: readonly Iteration[];
  readonly ms: number;
  /** The tables in use, by name. */
  readonly partition?: string;
}

/** Keeps snapshots, so that a search can outlive its process. */
export interface Journal {
  recall(problem: Problem): Promise<Snapshot | undefined> | undefined;
  /** Is told of each step of a search, and of its end. It takes a snapshot whenever it wants one. */
  record(problem: Problem, snapshot: () => Snapshot, state: 'open' | 'finished' | 'stopped'): void;
}

export function problemKey({ place, board, goal }: Problem): string {
  return `${placeKey(place)}/${board}${goal ? `/${goal}` : ''}`;
}

/** A board that took less is solved again sooner than it is read back. */
export const LEAST_SAVED_NODES = 1000;
export const MAX_BOUND = 400;
/** The kernel's stack must keep room for a depth-first search to the highest bound. */
const MAX_OPEN = STACK_NODES - 2 * MAX_BOUND - 8;

export function isAmount(value: unknown): value is number {
  return typeof value === 'number' && Number.isFinite(value) && value >= 0;
}

function arePaths(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((path) => typeof path === 'string' && /^[ULRD]*$/.test(path));
}

export function isStack(value: unknown, bound: number, place: Place): boolean {
  const { cost } = metricOf(place);
  const fits = arePaths(value) && value.length <= MAX_OPEN && value.every((path) => cost(path) <= bound + 2);
  return fits && (value.length === 1 || !value.includes(''));
}

/** Replays each one. */
export function areSolutions(value: unknown, bound: number, { place, board, goal }: Problem): boolean {
  const { width, height, blankHome } = place;
  const withZeroBlank = (name: number): number => (name === blankHome ? 0 : name === 0 ? blankHome : name);
  const start = { width, height, tiles: board.map(withZeroBlank) };
  const isSolved = (tiles: readonly number[] = []): boolean =>
    goal
      ? toGoal(goal, place).isReached(tiles)
      : sameTiles(
          tiles,
          board.map((_, cell) => withZeroBlank(cell)),
        );
  return arePaths(value) && value.every((path) => metricOf(place).cost(path) >= bound && isSolved(follow(start, path)));
}

export function isSnapshot(value: unknown, problem: Problem): value is Snapshot {
  const { bound, stacks, solutions, enumerating, nodes, ms, partition = '' } = (value ?? {}) as Partial<Snapshot>;
  if (!Number.isInteger(bound) || !isAmount(bound) || !isAmount(nodes) || !isAmount(ms)) return false;
  if (!Array.isArray(stacks) || !stacks.every((stack) => isStack(stack, bound, problem.place))) return false;
  const { iterations = [] } = value as Snapshot;
  if (!Array.isArray(iterations) || !iterations.every((each) => isAmount(each?.bound) && isAmount(each.nodes)))
    return false;
  if (typeof enumerating !== 'boolean' || typeof partition !== 'string') return false;
  return (
    areSolutions(solutions, bound, problem) && (stacks.length > 0 || isProven({ bound, solutions }, problem.place))
  );
}

/** Whether the first solution meets the bound. */
export function isProven(
  { bound, solutions = [] }: Pick<Partial<Snapshot>, 'bound' | 'solutions'>,
  place: Pick<Place, 'metric'>,
): boolean {
  return solutions.length > 0 && metricOf(place).cost(solutions[0]) === bound;
}

/**
 * The same problem from its other end: the goal is the board, and each tile is named by the cell where it starts.
 * The solutions of each, undone, are those of the other.
 */
export function reversed({ place, board }: Problem): Problem {
  return { place: { ...place, blankHome: board.indexOf(place.blankHome) }, board: invert(board) };
}

/** Without a list, all of the nodes count for the bound that it had reached. */
export function iterationsIn({
  bound,
  nodes,
  iterations,
}: Pick<Snapshot, 'bound' | 'nodes' | 'iterations'>): readonly Iteration[] {
  return iterations ?? (nodes > 0 ? [{ bound, nodes }] : []);
}
