import type { Board } from '../puzzle/board.js';
import { badOption } from '../puzzle/errors.js';
import { sizeName } from '../puzzle/size.js';
import { sizeNamedBy } from '../tables/catalog.js';
import { type BoardInput, goalBoard, type ReadOptions, readBoard } from '../text/read.js';
import { type CheckOptions, type CheckResult, checkMoves } from './check.js';
import { type GenerateOptions, generateBoards } from './generate.js';
import type { HeuristicResult } from './heuristic.js';
import type { SearchOptions } from './options.js';
import type { SolveResult } from './result.js';
import type { Session, TableOptions } from './session.js';

/** Where tables are kept, and how many threads to use. A browser ignores both. */
export interface MachineOptions {
  /** By default `TILEPATH_STORE`, else a checkout's `pdb/`, else the user's cache folder. */
  readonly store?: string;
  /** All cores by default. */
  readonly threads?: number;
}

export interface SolveOptions extends SearchOptions, ReadOptions, MachineOptions {}
export interface HeuristicOptions extends TableOptions, ReadOptions, MachineOptions {}
export interface EngineOptions extends TableOptions, Pick<ReadOptions, 'size' | 'goal'>, MachineOptions {}

/** Tables for one size and goal, loaded once. */
export interface Engine {
  solve(board: BoardInput, options?: SearchOptions & ReadOptions): Promise<SolveResult>;
  /** Synchronous. */
  heuristic(board: BoardInput): HeuristicResult;
  /** Stops its threads, and lets go of the tables. Searches under way are rejected. */
  close(): Promise<void>;
}

/** The library's calls that need tables. They are the same in Node and in a browser. */
export interface Api {
  /** A shortest solution. A limit resolves as `stopped`; an abort rejects with the signal's reason. */
  solve(board: BoardInput, options?: SolveOptions): Promise<SolveResult>;
  /** Lower bounds, with each pattern's share. */
  heuristic(board: BoardInput, options?: HeuristicOptions): Promise<HeuristicResult>;
  /** Solvable boards: uniformly random ones, or ones of an exact optimal length. */
  generate(options?: GenerateOptions & Pick<MachineOptions, 'store'>): Promise<Board[]>;
  /** Replays moves: do they solve the board, and how far above optimal are they? */
  check(board: BoardInput, moves: string, options?: CheckOptions & ReadOptions & MachineOptions): Promise<CheckResult>;
  /** Loads or builds tables once, for many boards. */
  openEngine(options?: EngineOptions): Promise<Engine>;
}

export interface Sessions {
  /** The session that all calls with these options share. */
  shared(options: MachineOptions): Session;
  fresh(options: MachineOptions): Session;
}

/** The solved board of the size and goal that the options name. A partition's name can stand for its size. */
export function goalFor({ size, goal, partition }: EngineOptions): Board {
  return goalBoard({ size: size ?? sizeNamedBy(partition), goal });
}

async function solveIn(session: Session, board: Board, options: SearchOptions): Promise<SolveResult> {
  const result = await session.solve(board, options);
  options.signal?.throwIfAborted();
  return result;
}

/** An engine's `heuristic`, on a session that has loaded its tables. */
export function engineHeuristic(session: Session, options: EngineOptions): Engine['heuristic'] {
  const { size, goal, partition } = options;
  return (input) => {
    const board = readBoard(input, { size, goal });
    const result = session.heuristicNow(board, { partition });
    if (result) return result;
    throw badOption(
      `this engine has no tables for a ${sizeName(board)} board with that goal: open one with its size and goal`,
    );
  };
}

async function openEngineOn(session: Session, options: EngineOptions): Promise<Engine> {
  const { size, goal, partition } = options;
  try {
    await session.heuristic(goalFor(options), options);
  } catch (error) {
    await session.close();
    throw error;
  }
  return {
    solve: async (input, own = {}) => {
      const board = readBoard(input, { size: own.size ?? size, goal: own.goal ?? goal, columns: own.columns });
      return solveIn(session, board, { ...own, partition: own.partition ?? partition });
    },
    heuristic: engineHeuristic(session, options),
    close: () => session.close(),
  };
}

export function createApi(sessions: Sessions): Api {
  return {
    solve: async (input, options = {}) => solveIn(sessions.shared(options), readBoard(input, options), options),
    heuristic: async (input, options = {}) => sessions.shared(options).heuristic(readBoard(input, options), options),
    generate: async (options = {}) => {
      const boards: Board[] = [];
      for await (const board of generateBoards(sessions.shared({ store: options.store, threads: 1 }), options))
        boards.push(board);
      return boards;
    },
    check: async (input, moves, options = {}) =>
      checkMoves(sessions.shared(options), readBoard(input, options), moves, options),
    openEngine: async (options = {}) => openEngineOn(sessions.fresh(options), options),
  };
}
