import { checkOptions, strayOptions } from '../engine/options.js';
import { boardsAlong } from '../puzzle/board.js';
import { badBoard, badOption, mention, quote } from '../puzzle/errors.js';
import { PlainEstimator } from '../puzzle/estimator.js';
import { goalOf } from '../puzzle/goal.js';
import { FEWEST_MOVES } from '../puzzle/objective.js';
import { knownOptions } from '../puzzle/option-names.js';
import { Problem } from '../puzzle/problem.js';
import { defaultMemoryLimitMb, Memory } from '../runtime/memory.js';
import { runToEnd, type Steps } from '../runtime/steps.js';
import { astar } from '../searches/best-first/astar.js';
import type { HeuristicFunction } from '../searches/options.js';
import { estimatorOf } from '../searches/own-heuristic/index.js';
import { PacedProof } from '../searches/stepwise.js';
import type { GoalInput } from '../text/goal-text.js';
import { Board, type BoardFields, publicBoard } from './board.js';

const HEURISTICS = ['manhattan', 'hamming', 'linear-conflict'] as const;

export interface SolverOptions {
  /** In place of the board's own. */
  readonly goal?: GoalInput;
  /** The priority, on top of the moves made. `manhattan` by default. A function that overestimates may give a longer solution. */
  readonly heuristic?: (typeof HEURISTICS)[number] | HeuristicFunction;
  /** Tell an unsolvable board the course's way, by searching its twin in lockstep, and not by parity. */
  readonly twin?: boolean;
  /** By default half of what is free, and at most 8192. */
  readonly memoryLimitMb?: number;
}

/** Exactly one of a board and its twin is solvable, so whichever search ends first settles both. */
function inLockstep(original: Steps<string | undefined>, twin: Steps<string | undefined>): string | undefined {
  for (;;) {
    const step = original.next();
    if (step.done) return step.value;
    const twinStep = twin.next();
    if (twinStep.done) return twinStep.value === undefined ? runToEnd(original) : undefined;
  }
}

/** The Solver of Princeton's 8-Puzzle assignment: A*, run by the constructor. It throws if it runs out of memory. */
export class Solver {
  readonly #board: Board;
  readonly #path: string | undefined;

  constructor(given: Board | BoardFields, options: SolverOptions = {}) {
    if (typeof given?.width !== 'number') throw badBoard(`a Solver needs a Board, not ${quote(given)}`);
    const board =
      given instanceof Board && options.goal === undefined ? given : new Board(given, { goal: options.goal });
    const { heuristic = 'manhattan', twin = false, memoryLimitMb = defaultMemoryLimitMb() } = options;
    if (typeof heuristic !== 'function' && !HEURISTICS.includes(heuristic)) {
      throw badOption(
        `a Solver's heuristic is one of ${HEURISTICS.join(', ')}, or a function, not ${quote(heuristic)}`,
      );
    }
    checkOptions(knownOptions(options), 'Solver');
    // A Solver has no way to give a note.
    const [stray] = strayOptions(options, 'Solver');
    if (stray) throw badOption(`${mention(stray.name)} can't go with Solver`);
    if (!(memoryLimitMb > 0)) throw badOption(`memoryLimitMb must be above 0, not ${quote(memoryLimitMb)}`);

    const memory = new Memory(memoryLimitMb);
    const goal = goalOf(board);
    const estimator =
      typeof heuristic === 'function' ? estimatorOf(heuristic, goal) : new PlainEstimator(heuristic, goal);
    const search = (start: Board): Steps<string | undefined> =>
      astar(start, estimator, memory, new PacedProof(new Problem(start, FEWEST_MOVES)));
    this.#board = board;
    if (twin && goalOf(board).isExact) this.#path = inLockstep(search(board), search(board.twin()));
    else this.#path = board.isSolvable() ? runToEnd(search(board)) : undefined;
  }

  isSolvable(): boolean {
    return this.#path !== undefined;
  }

  /** The fewest moves that solve the board; -1 if none do. */
  moves(): number {
    return this.#path?.length ?? -1;
  }

  /** The boards of a shortest solution, from the start to the goal; null if there is none. */
  solution(): Board[] | null {
    return this.#path === undefined ? null : Array.from(boardsAlong(this.#board, this.#path), publicBoard);
  }
}
