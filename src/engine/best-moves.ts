import { type Board, boardAfter } from '../puzzle/board.js';
import { metricOf } from '../puzzle/metric.js';
import { movesFrom } from '../puzzle/moves.js';
import { Iterations } from '../search/iterations.js';
import { formatMoves } from '../text/notation.js';
import { playMoves } from '../text/playback.js';
import type { SolveFrom } from './call.js';
import type { SearchOptions } from './options.js';
import type { AnyAnswer, SolveResult } from './result.js';

/**
 * Adds every first move of a shortest solution. After such a move the board is one nearer, so each needs only that
 * bound searched, and together they make one whole iteration of the board's own.
 */
export async function withBestMoves(solve: SolveFrom, board: Board, options: SearchOptions): Promise<AnyAnswer> {
  const { notation = 'blank', timeLimitMs = Infinity, nodeLimit = Infinity } = options;
  const metric = metricOf(options);
  const result = (await solve(board, { ...options, bestMoves: false })) as SolveResult;
  const { length, moves = '', solutions = [moves] } = result;
  if (length === undefined) return result as AnyAnswer;
  const best = new Set(
    solutions.flatMap((each) => metric.split(playMoves(board, each, notation, metric).path).slice(0, 1)),
  );
  const iterations = new Iterations(result.iterations);
  for (const move of length === 0 || options.all ? [] : movesFrom(board, metric.slides)) {
    if (best.has(move) || result.limit) continue;
    const limits = {
      timeLimitMs: Math.max(0, timeLimitMs - result.ms),
      nodeLimit: Math.max(0, nodeLimit - result.nodes),
    };
    const own = { ...options, ...limits, bestMoves: false, resume: false, onProgress: undefined };
    const after = await solve(boardAfter(board, move), own, { length });
    result.nodes += after.nodes;
    result.ms = Math.round((result.ms + after.ms) * 1000) / 1000;
    iterations.add(length, after.nodes);
    if (after.length === length - 1) best.add(move);
    else if (Number(after.lowerBound) < length) Object.assign(result, { status: 'stopped', limit: after.limit });
  }
  if (options.stats) result.iterations = iterations.list;
  result.bestMoves = [...best].sort().map((move) => formatMoves(board, move, notation, metric));
  return result as AnyAnswer;
}
