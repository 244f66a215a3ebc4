import { type Board, solves } from '../puzzle/board.js';
import { formatMoves, type Notation } from '../text/notation.js';
import type { SearchOptions } from './options.js';

export type Limit = 'time' | 'nodes' | 'memory' | 'interrupt';

export interface BoardFields {
  /** Row by row, with 0 for the blank. */
  board: number[];
  goal: number[];
  width: number;
  height: number;
}

export interface SolveResult extends BoardFields {
  status: 'solved' | 'unsolvable' | 'stopped';
  /** These four come only with `solved`. */
  length?: number;
  moves?: string;
  notation?: Notation;
  /** Whether the solution is proven to be a shortest one. Only `fast` can make it false. */
  optimal?: boolean;
  /** Proven: no solution is shorter. */
  lowerBound?: number;
  /** With `all`. */
  solutions?: string[];
  /** With `stopped`: what stopped the search. */
  limit?: Limit;
  /** Children generated over all iterations. */
  nodes: number;
  /** Search time, without loading or building tables. */
  ms: number;
  /** The tables that ended the search, if any were used. */
  partition?: string;
}

/** What a search found out. It has either `paths` or a `limit`. */
export interface Outcome {
  readonly paths?: readonly string[];
  readonly limit?: Limit;
  readonly lowerBound: number;
  readonly nodes: number;
  readonly ms: number;
  readonly partition?: string;
}

export function boardFields({ tiles, goal, width, height }: Board): BoardFields {
  return { board: [...tiles], goal: [...goal], width, height };
}

export function unsolvableResult(board: Board): SolveResult {
  return { ...boardFields(board), status: 'unsolvable', nodes: 0, ms: 0 };
}

/** No solution gets out without having been replayed. */
export function toResult(board: Board, outcome: Outcome, { notation = 'blank', all }: SearchOptions): SolveResult {
  const { paths, limit, lowerBound, nodes, partition } = outcome;
  // Field by field, since spreading objects takes a noticeable part of an easy board's time.
  const result = boardFields(board) as SolveResult;
  result.status = paths ? 'solved' : 'stopped';
  if (paths) {
    if (paths.length === 0 || !paths.every((path) => path.length >= lowerBound && solves(board, path))) {
      throw new Error(`the search returned a wrong solution for ${board.tiles.join(' ')}`);
    }
    const solutions = paths.toSorted().map((path) => formatMoves(board, path, notation));
    result.length = paths[0].length;
    result.moves = solutions[0];
    result.notation = notation;
    result.optimal = result.length === lowerBound;
    if (all) result.solutions = solutions;
  } else result.limit = limit;
  result.lowerBound = lowerBound;
  result.nodes = nodes;
  result.ms = Math.round(outcome.ms * 1000) / 1000;
  if (partition) result.partition = partition;
  return result;
}
