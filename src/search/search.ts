import type { Forecast } from '../planner/board-planner.js';
import type { Planner, TableChoice } from '../planner/planner.js';
import type { Board } from '../puzzle/board.js';
import type { Goal } from '../puzzle/goal.js';
import { goalOf } from '../puzzle/goal.js';
import { costOf, metricFor } from '../puzzle/metric.js';
import type { Host } from '../runtime/host.js';
import { problemOf } from '../tables/problem.js';
import { WHOLE_TREE } from '../tables/stack.js';
import type { BeamThreads } from './beam/workspace.js';
import type { Executor } from './ida/task.js';
import type { OptionName, PlanOptions } from './options.js';
import type { Iteration } from './proof.js';
import { isProven, iterationsIn, type OpenWork, restoredPath, type Snapshot, savedPath } from './snapshot.js';

/*
 * What the engine knows of searches. Each folder beside this file has one kind of search, and `kinds.ts` lists them.
 */

export interface SearchKind {
  /** For options that ask for this kind: why each other option can't go with it, on any board. */
  refusals(options: PlanOptions): Partial<Record<OptionName, string | false>> | undefined;
  /** The plan, if this is the kind for the goal and the options. A search made of searches has those planned by `plan`. */
  plan(goal: Goal, options: PlanOptions, plan: (goal: Goal, options: PlanOptions) => Plan): Plan | undefined;
}

/** How the boards of one goal are searched under some options. */
export interface Plan {
  /** What a note calls it. */
  readonly title: string;
  /**
   * Has a key for each option that takes effect, with the value that the search goes by. The engine derives the rest:
   * notes on the other options, which limits it applies, whether the search is saved, and what it may take up.
   */
  readonly honours: PlanOptions;
  /** The tables, if the search runs on one choice of them from its start. */
  readonly tables?: TableChoice;
  /** It may wait for tables, and does no other work. */
  start(board: Board, resources: Resources, from: Start): Search | Promise<Search>;
}

/** What the searches of one session share. */
export interface Resources {
  readonly host: Host;
  readonly planner: Planner;
  readonly executor: Executor;
  readonly beams: BeamThreads;
}

/** A length that the caller has a solution of, or no use for. The search ends once nothing shorter is left. */
export interface Known {
  readonly length: number;
  /** That solution, for `fast` to start from. */
  readonly path?: string;
}

export interface Start {
  /** Saved work, whose counts are this search's own. */
  readonly earlier?: Snapshot;
  readonly known?: Known;
}

/** What a search may still spend. */
export interface Allowance {
  readonly nodes: number;
  readonly ms: number;
}

/**
 * Any algorithm, on one board. Paths lead from the board to its goal, as the user has them. Where tiles have
 * costs, every length here is a cost, in its units.
 */
export interface Search {
  /** `unstoppable` is a search that has promised an answer, and has none yet. */
  readonly state: 'unstoppable' | 'open' | 'finished' | 'out-of-memory';
  /** Proven: no solution is shorter. */
  readonly lowerBound: number;
  /** The length of the shortest solution known. */
  readonly upperBound: number;
  readonly nodes: number;
  /** The time that it has worked, on all threads together. */
  readonly workMs: number;
  /** Whether its next steps need memory of their own, so that few such searches should be under way at once. */
  readonly holdsMemory: boolean;
  /** Works for a short while. Work on other threads may go on in between. */
  advance(allowance: Allowance): Promise<void>;
  /** Gives up the work under way, and so ends an `advance` that waits for it. */
  halt(): void;
  findings(): Findings;
  /** Null until there is one. A search that makes none has its future guessed from how its iterations have grown. */
  readonly forecast?: Forecast | null;
  /** What it can take up again beyond its bound. */
  openWork?(): OpenWork;
}

export interface Findings {
  /** The shortest solutions so far. */
  readonly paths: readonly string[];
  /** The tables in use, by name. */
  readonly partition?: string;
  readonly backward?: boolean;
  readonly iterations?: readonly Iteration[];
  /** The first moves that lie on a shortest solution, as paths. */
  readonly bestMoves?: readonly string[];
  /** What this kind of search adds to a result. */
  readonly fields?: object;
}

export function snapshotOf(
  search: Search,
  board: Board,
  { all = false, stats }: PlanOptions,
  ms = 0,
  id?: string,
): Snapshot {
  const { paths, partition, backward, iterations } = search.findings();
  // A search may work its first bound out only when it is asked, and its stacks must be those of that bound.
  const bound = search.lowerBound;
  const finished = search.state === 'finished';
  const work = search.openWork?.() ?? {
    stacks: finished ? [] : [WHOLE_TREE],
    enumerating: all && finished,
    solutions: finished ? paths.map((path) => savedPath(board, path)) : [],
  };
  return {
    bound,
    search: id,
    nodes: search.nodes,
    ms,
    iterations: stats ? iterations : undefined,
    partition,
    backward,
    ...work,
  };
}

/** Starts a plan's search. One that an earlier run has finished needs no tables, and is finished at once. */
export function startSearch(plan: Plan, board: Board, resources: Resources, from: Start): Search | Promise<Search> {
  const { earlier } = from;
  const { all, bestMoves } = plan.honours;
  if (!earlier || bestMoves) return plan.start(board, resources, from);
  const metric = metricFor(goalOf(board), plan.honours);
  const isFinished = all
    ? earlier.enumerating && earlier.stacks.length === 0
    : isProven(earlier, problemOf(board, metric));
  if (!isFinished) return plan.start(board, resources, from);
  const { bound, nodes, solutions, partition, backward } = earlier;
  const paths = (all ? solutions : solutions.slice(0, 1)).map((path) => restoredPath(board, path));
  return {
    state: 'finished',
    lowerBound: bound,
    upperBound: costOf(metric, board, paths[0]),
    nodes,
    workMs: 0,
    holdsMemory: false,
    advance: async () => undefined,
    halt: () => undefined,
    findings: () => ({ paths, partition, backward, iterations: iterationsIn(earlier) }),
  };
}
