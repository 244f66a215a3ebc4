import { checkOptions } from '../engine/options.js';
import type { SolveAnswer } from '../engine/result.js';
import type { Solve } from '../engine/scheduler.js';
import type { Board } from '../puzzle/board.js';
import { InputError, setOption } from '../puzzle/errors.js';
import { goalOf } from '../puzzle/goal.js';
import { hasAlikeTiles } from '../puzzle/kinds.js';
import { MAX_PATH_MOVES } from '../puzzle/loops.js';
import type { Metric } from '../puzzle/metric.js';
import { nounFor } from '../puzzle/words.js';
import { NOTATION_DESCRIPTIONS } from '../text/notation.js';
import { illegalMove, type Playback, playMoves } from '../text/playback.js';
import { puzzleFor } from '../variants/index.js';
import { type CheckOptions, otherReading, searchOptionsOf, statusOf } from './check.js';

export type ShortenOptions = Omit<CheckOptions, 'steps' | 'stages'>;

/** `moves` is in the notation that the given ones were read in. */
export type ShortenResult = SolveAnswer & {
  status: 'solved';
  /** The length of the given solution. */
  before: number;
};

function notASolution(board: Board, moves: string, playback: Playback, metric: Metric): InputError {
  const { path, notation } = playback;
  const length = metric.lengthOf(path);
  const fact =
    illegalMove(playback, metric)?.fact ??
    `this doesn't solve it: the board is not at its goal after ${length} ${nounFor(length, metric.noun)}`;
  const other = otherReading(board, moves, notation, metric);
  if (!other) return new InputError('INVALID_MOVES', fact, undefined, playback.remedy);
  const hint = `The moves do solve it in the other direction convention, ${NOTATION_DESCRIPTIONS[other]}`;
  return new InputError('INVALID_MOVES', `${fact}. ${hint}`, undefined, setOption('notation', other));
}

export async function shortenMoves(
  solve: Solve,
  board: Board,
  moves: string,
  options: ShortenOptions,
): Promise<ShortenResult> {
  // A record may have brought an objective that `shorten` refuses.
  checkOptions(options, 'shorten');
  const { metric } = puzzleFor(goalOf(board), options).objective;
  const playback = playMoves(board, moves, options.notation, metric, MAX_PATH_MOVES);
  const { path } = playback;
  const { notation: wanted = playback.notation } = options;
  const notation = wanted === 'numbers' && hasAlikeTiles(board.tiles) ? 'words' : wanted;
  if (statusOf(board, playback) !== 'solved') throw notASolution(board, moves, playback, metric);
  const searchOptions = { ...searchOptionsOf(options), notation, fast: true };
  const before = metric.lengthOf(path);
  return { ...(await solve(board, searchOptions, { path, price: before })), before } as ShortenResult;
}
