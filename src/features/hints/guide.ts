import type { Solve } from '../../engine/scheduler.js';
import { type Board, isSolvable } from '../../puzzle/board.js';
import { badBoard } from '../../puzzle/errors.js';
import { type Metric, metricOf } from '../../puzzle/metric.js';
import { type Direction, nameSlide } from '../../puzzle/moves.js';
import { sameGrid } from '../../puzzle/tiles.js';
import type { Progress } from '../../runtime/progress.js';
import type { SearchOptions } from '../../search/options.js';
import { type Route, Routes } from './routes.js';

const USUAL_LIMIT_MS = 300;

export interface HintOptions extends Pick<SearchOptions, 'signal' | 'onProgress' | 'memoryLimitMb'> {
  /** How long to look for a better route, where it looks for one. 300 by default. With Infinity it goes on to a proof. */
  readonly timeLimitMs?: number;
}

export interface GuideOptions extends HintOptions, Pick<SearchOptions, 'metric' | 'partition'> {}

export interface Hint {
  /** The tile to slide; in the multi-tile metric, the farthest. These two are absent once the board is solved. */
  tile?: number;
  /** As the blank moves. */
  direction?: Direction;
  /** The length of the route, this move included. */
  left: number;
  /** Whether the route is proven to be a shortest one. */
  optimal: boolean;
  /** The whole route, as the blank moves. */
  moves: string;
  lowerBound: number;
}

/** Gives hints that agree with each other, by keeping to the best of the routes that it has made. */
export class Adviser {
  private readonly metric: Metric;
  private readonly routes: Routes;
  private last: Board | undefined;

  constructor(
    private readonly solve: Solve,
    private readonly options: GuideOptions,
  ) {
    this.metric = metricOf(options);
    this.routes = new Routes(this.metric);
  }

  private isProven({ path, lowerBound }: Route): boolean {
    return this.metric.cost(path) <= lowerBound;
  }

  /** What a search proves on its way is kept too, in case it is aborted. */
  private async search(board: Board, known: Route | undefined, options: GuideOptions): Promise<void> {
    const { metric, partition, signal, memoryLimitMb, timeLimitMs = USUAL_LIMIT_MS } = options;
    let lowerBound = known?.lowerBound ?? 0;
    const onProgress = (progress: Progress): void => {
      if (known && progress.type === 'search' && progress.lowerBound > lowerBound) {
        ({ lowerBound } = progress);
        this.routes.add(board, { path: known.path, lowerBound });
      }
      options.onProgress?.(progress);
    };
    const isEndless = timeLimitMs === Infinity;
    const effort = known && isEndless ? {} : { fast: true, timeLimitMs: isEndless ? 0 : timeLimitMs };
    const given = known && { path: known.path, length: this.metric.cost(known.path) };
    const found = await this.solve(board, { metric, partition, signal, memoryLimitMb, onProgress, ...effort }, given);
    signal?.throwIfAborted();
    this.routes.add(board, {
      path: found.moves ?? (known as Route).path,
      lowerBound: Math.max(lowerBound, Number(found.lowerBound)),
    });
  }

  /** It searches unless the player has just made a move that lies on a route, or the route is proven. */
  async hint(board: Board, own: HintOptions = {}): Promise<Hint> {
    const options = { ...this.options, ...own, metric: this.options.metric };
    options.signal?.throwIfAborted();
    if (!isSolvable(board)) throw badBoard("the board can't reach its goal, so there is no hint for it");
    const isAskedAgain = (this.last !== undefined && sameGrid(board, this.last)) || own.timeLimitMs !== undefined;
    this.last = board;
    let route = this.routes.recall(board);
    if (route && !route.isOnRoute) this.routes.add(board, route);
    const wantsSearch = options.timeLimitMs !== 0 && (isAskedAgain || !route?.isOnRoute);
    if (!route || (wantsSearch && !this.isProven(route))) await this.search(board, route, options);
    route = this.routes.recall(board) as Route & { readonly isOnRoute: boolean };
    if (wantsSearch && options.timeLimitMs === Infinity && !this.isProven(route)) return this.hint(board, own);

    const { path, lowerBound } = route;
    const hint = { left: this.metric.cost(path), optimal: this.isProven(route), moves: path, lowerBound };
    if (path === '') return hint;
    const [move] = this.metric.split(path.slice(0, board.width + board.height));
    return { ...nameSlide(board, move), ...hint };
  }
}
