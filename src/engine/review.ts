import { type Board, boardOf } from '../puzzle/board.js';
import { metricOf } from '../puzzle/metric.js';
import { directionAt, follow, opposite, Replay, undoPath } from '../puzzle/moves.js';
import type { Clock } from '../search/steps.js';
import { formatMoves, type Notation, nameMoves } from '../text/notation.js';
import type { SolveFrom } from './call.js';
import type { SearchOptions } from './options.js';

/** One move of a solution. */
export interface Step {
  move: string;
  /** The distance from the goal after it. */
  left: number;
  /** How much it added to the solution's length. */
  wasted: number;
  /** If not, the two rest on the best solutions known, and the distance may be less. */
  proven: boolean;
  /** With `wasted`: a move that would have lost nothing. */
  better?: string;
}

/**
 * Where a solution lost moves. It goes from the goal back, so each board is known to be at most one farther than the
 * last, and only a search below that length is needed. When the time is up, the rest is not proven.
 */
export async function reviewMoves(
  solve: SolveFrom,
  board: Board,
  path: string,
  options: SearchOptions & { readonly notation: Notation; readonly timeLimitMs: number },
  clock: Clock,
): Promise<Step[]> {
  const { notation, signal } = options;
  const metric = metricOf(options);
  const [moves, names] = [metric.split(path), nameMoves(board, path, notation, metric)];
  const replay = new Replay({ ...board, tiles: follow(board, path) ?? [] });
  const deadline = clock.now() + options.timeLimitMs;
  const steps: Step[] = [];
  /** The best way known from the board after the move, with its first move last. */
  let way: string[] = [];
  let proven = true;
  for (let index = moves.length - 1; index >= 0; index--) {
    const [move, left] = [moves[index], way.length];
    for (let tile = 0; tile < move.length; tile++) replay.move(opposite(directionAt(move, 0)));
    const isUndone = way.at(-1) === undoPath(move);
    if (isUndone) way.pop();
    else way.push(move);
    if (proven && !isUndone) {
      const timeLimitMs = Math.max(0, deadline - clock.now());
      const own = { ...options, timeLimitMs, notation: 'blank', onProgress: undefined } as const;
      const found =
        timeLimitMs > 0
          ? await solve(boardOf(replay.tiles, board, board.goal), own, { length: way.length })
          : undefined;
      signal?.throwIfAborted();
      if (found?.moves !== undefined && Number(found.length) < way.length) way = metric.split(found.moves).reverse();
      proven = Number(found?.lowerBound) >= way.length;
    }
    const wasted = left + 1 - way.length;
    const better =
      wasted > 0 &&
      way.length > 0 &&
      formatMoves({ ...board, tiles: replay.tiles }, way.at(-1) as string, notation, metric);
    steps.push({ move: names[index], left, wasted, proven, ...(better && { better }) });
  }
  return steps.reverse();
}
