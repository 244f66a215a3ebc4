import type { Board } from '../puzzle/board.js';
import { goalOf } from '../puzzle/goal.js';
import { type Metric, metricOf } from '../puzzle/metric.js';
import { withRemedy } from '../puzzle/remedy.js';
import type { Platform } from '../runtime/platform.js';
import type { Notation } from '../text/notation.js';
import { type Playback, playMoves } from '../text/playback.js';
import type { SolveFrom } from './call.js';
import type { TableOptions } from './options.js';
import { type BoardFields, boardFields } from './result.js';
import { reviewMoves, type Step } from './review.js';

/** The time limit of `check` and `shorten`, unless another is given. */
export const USUAL_LIMIT_MS = 3000;

export interface CheckOptions extends TableOptions {
  /** By default numbers are `numbers`, and letters are `blank`. */
  readonly notation?: Notation;
  /** The time allowed for finding the optimum. 3000 by default. */
  readonly timeLimitMs?: number;
  /** Also tell of each move how much it lost. That may take as long again. */
  readonly steps?: boolean;
}

export interface CheckResult extends BoardFields {
  /** `unsolved`: every move is legal, but they don't end on the goal. */
  status: 'solved' | 'unsolved' | 'illegal';
  notation: Notation;
  /** The number of legal moves made. */
  length: number;
  /** With `metric`: how many tiles they move. */
  singleMoves?: number;
  /** With `illegal`: the next move, and why it can't be made. */
  error?: string;
  /** Unless `solved`: the board that the legal moves leave. */
  left?: number[];
  /** Unless `solved`: the other direction convention, if the moves solve the board in that one. */
  solvesAs?: Notation;
  /** With `solved`: the optimal length if it was proven in time, and in any case a proven bound. */
  optimum?: number;
  lowerBound?: number;
  /** With `steps` and `solved`. */
  steps?: Step[];
}

export function statusOf(board: Board, { error, tiles }: Playback): CheckResult['status'] {
  return error ? 'illegal' : goalOf(board).isReached(tiles) ? 'solved' : 'unsolved';
}

/** The other direction convention, if the moves solve the board in that one. */
export function otherReading(board: Board, moves: string, notation: Notation, metric: Metric): Notation | undefined {
  const other = notation === 'blank' ? 'tile' : 'blank';
  const hasLetters = notation === 'blank' || notation === 'tile';
  return hasLetters && statusOf(board, playMoves(board, moves, other, metric)) === 'solved' ? other : undefined;
}

/** Replays moves and, if they solve the board, compares them with the optimum. */
export async function checkMoves(
  solve: SolveFrom,
  board: Board,
  moves: string,
  options: CheckOptions,
  { wording, clock }: Pick<Platform, 'wording' | 'clock'>,
): Promise<CheckResult> {
  const metric = metricOf(options);
  const playback = playMoves(board, moves, options.notation, metric);
  const { notation, path, error, tiles } = playback;
  const length = metric.cost(path);
  const result: CheckResult = {
    ...boardFields(board),
    status: statusOf(board, playback),
    notation,
    length,
    ...(metric.name && { metric: metric.name, singleMoves: path.length }),
  };
  if (result.status !== 'solved') {
    const solvesAs = otherReading(board, moves, notation, metric);
    return {
      ...result,
      ...(error && { error: withRemedy(error, playback.remedy, wording) }),
      left: tiles,
      ...(solvesAs && { solvesAs }),
    };
  }

  const { signal, onProgress, partition, memoryLimitMb, timeLimitMs = USUAL_LIMIT_MS } = options;
  const own = { signal, onProgress, partition, memoryLimitMb, timeLimitMs, metric: metric.name };
  const { status, lowerBound } = await solve(board, own, { length });
  signal?.throwIfAborted();
  const proven = status === 'solved' || lowerBound === length;
  const steps = options.steps && (await reviewMoves(solve, board, path, { ...own, notation }, clock));
  return { ...result, ...(proven && { optimum: lowerBound }), lowerBound, ...(steps && { steps }) };
}
