import type { Board } from '../../puzzle/board.js';
import { goalOf } from '../../puzzle/goal.js';
import { mixed } from '../../puzzle/loops.js';
import type { Metric } from '../../puzzle/metric.js';
import { directionAt, follow, movesFrom, Replay } from '../../puzzle/moves.js';
import { type Grid, sameGrid, sameTiles } from '../../puzzle/tiles.js';

/** A solution, and what is proven of its board. */
export interface Route {
  readonly path: string;
  readonly lowerBound: number;
}

interface Kept extends Route {
  readonly start: Board;
  /** Of the board after each number of moves. */
  readonly hashes: Int32Array;
  readonly isProven: boolean;
}

const MAX_ROUTES = 64;
const MAX_MOVES = 4e6;

function hashOf({ tiles }: Grid): number {
  return tiles.reduce((hash, tile, cell) => (tile === 0 ? hash : hash ^ mixed(tile, cell)), 0);
}

function hashesAlong(start: Grid, path: string): Int32Array {
  const replay = new Replay(start);
  const hashes = new Int32Array(path.length + 1).fill(hashOf(start));
  for (let index = 0; index < path.length; index++) {
    const to = replay.blank;
    const tile = replay.move(directionAt(path, index));
    hashes[index + 1] = hashes[index] ^ mixed(tile, to) ^ mixed(tile, replay.blank);
  }
  return hashes;
}

/** The solutions that a guide has found. Each tells of every board on it, and of those one move away. */
export class Routes {
  /** The latest last. */
  private kept: Kept[] = [];

  constructor(private readonly metric: Metric) {}

  add(start: Board, { path, lowerBound }: Route): void {
    const { metric } = this;
    const isOutdated = (route: Kept): boolean =>
      route.start.goal === start.goal &&
      sameGrid(route.start, start) &&
      route.path === path &&
      route.lowerBound <= lowerBound;
    const kept = this.kept.filter((route) => !isOutdated(route));
    const isFull = (): boolean =>
      kept.length >= MAX_ROUTES || kept.reduce((sum, route) => sum + route.path.length, 0) > MAX_MOVES;
    while (isFull())
      kept.splice(
        Math.max(
          0,
          kept.findIndex((route, index) => !route.isProven && index < kept.length / 2),
        ),
        1,
      );
    this.kept = [
      ...kept,
      { start, path, lowerBound, hashes: hashesAlong(start, path), isProven: metric.cost(path) <= lowerBound },
    ];
  }

  /** What each route that passes through the board after a move, or after none, says of the board. */
  private through(board: Board, move: string): Route[] {
    const tiles = follow(board, move) as number[];
    const hash = hashOf({ ...board, tiles });
    return this.kept.flatMap(({ start, path, lowerBound, hashes }) => {
      const at = hashes.lastIndexOf(hash);
      if (at < 0 || start.width !== board.width || !sameTiles(start.goal, board.goal)) return [];
      const before = path.slice(0, at);
      if (!sameTiles(follow(start, before) ?? [], tiles)) return [];
      return {
        path: move + path.slice(at),
        lowerBound: lowerBound - this.metric.cost(before) - this.metric.cost(move),
      };
    });
  }

  /** The shortest way known, with the highest bound, and whether the board lies on a route. */
  recall(board: Board): (Route & { readonly isOnRoute: boolean }) | undefined {
    const { metric } = this;
    if (goalOf(board).isReached(board.tiles)) return { path: '', lowerBound: 0, isOnRoute: true };
    const own = this.through(board, '');
    const all = [...own, ...movesFrom(board, metric.slides).flatMap((move) => this.through(board, move))];
    if (all.length === 0) return undefined;
    const { path } = all.reduce((best, next) => (metric.cost(next.path) < metric.cost(best.path) ? next : best));
    const lowerBound = metric.roundUp(
      board,
      Math.max(1, metric.bestBound(board), ...all.map((route) => route.lowerBound)),
    );
    return { path, lowerBound, isOnRoute: own.length > 0 };
  }
}
