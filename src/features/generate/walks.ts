import type { Scheduler } from '../../engine/scheduler.js';
import { type Board, boardAfter, boardOf } from '../../puzzle/board.js';
import { LimitError } from '../../puzzle/errors.js';
import type { Estimator } from '../../puzzle/estimator.js';
import { goalOf } from '../../puzzle/goal.js';
import { type Metric, type MetricName, metricOf } from '../../puzzle/metric.js';
import { DOWN, neighborTable, opposite, Replay, RIGHT, toPath, undoPath } from '../../puzzle/moves.js';
import type { Random } from '../../puzzle/random.js';
import { sizeName } from '../../puzzle/size.js';
import type { Watch } from '../../runtime/progress.js';
import { runPaced, type Steps } from '../../runtime/steps.js';
import type { PlanOptions } from '../../searches/options.js';
import { heuristicOf } from '../../tables/kind.js';
import { puzzleFor } from '../../variants/index.js';

/* Makes one board of an exact length, by a random walk whose ends are solved. */

export interface WalkOptions extends Watch {
  readonly metric?: MetricName;
  /** Whether only proven lengths may steer it. Otherwise it follows a solution, which must then be one thread's. */
  readonly onAnyThreads?: boolean;
}

/** The effort for one board is counted in steps and nodes, not in time, so that every machine gives up alike. */
const MAX_WALK_STEPS = 6_000_000;
const MAX_TABLE_NODES = 1_500_000_000;
const MAX_PLAIN_NODES = 100_000_000;
/** A climb is counted in boards solved. */
const MAX_CLIMBS = 2000;
const MAX_SMALL_CLIMBS = 30_000;

/** A random walk from the goal that never steps straight back. */
class Walk {
  readonly tiles: Uint16Array;
  readonly directions: number[] = [];
  private readonly neighbors: Int16Array;
  private readonly scores = new Float64Array(4);
  private blank: number;
  private back = -1;
  private score = 0;

  constructor(
    goal: Board,
    private readonly estimator: Estimator,
    private readonly random: Random,
  ) {
    this.tiles = Uint16Array.from(goal.tiles);
    this.blank = this.tiles.indexOf(0);
    this.neighbors = neighborTable(goal);
  }

  /** Walks on, for at least a step, until the heuristic is at least `bound`. Returns false if it gives up first. */
  *until(bound: number): Steps<boolean> {
    const { tiles, neighbors, estimator, scores } = this;
    while (this.directions.length < MAX_WALK_STEPS) {
      const direction = this.random.below(4);
      const from = neighbors[this.blank * 4 + direction];
      if (from < 0 || direction === this.back) continue;
      estimator.expand(tiles, this.blank, this.score, this.back, scores);
      this.score = scores[direction];
      tiles[this.blank] = tiles[from];
      tiles[from] = 0;
      this.blank = from;
      this.back = opposite(direction);
      if (this.directions.push(direction) % 2048 === 0) yield;
      if (estimator.bound(this.score) >= bound) return true;
    }
    return false;
  }
}

/** Advice on a board that the caller has never seen would only puzzle. */
function onSearch(onProgress: Watch['onProgress']): Watch['onProgress'] {
  return (
    onProgress &&
    ((progress) => (progress.type === 'note' && /long|stronger/.test(progress.code) ? undefined : onProgress(progress)))
  );
}

/** Takes back as many steps of a walk as its board is too far. That can't overshoot, since a step changes the distance by one. */
async function retraced(
  scheduler: Scheduler,
  end: Board,
  directions: number[],
  excess: number,
  length: number,
  options: PlanOptions,
): Promise<Board | undefined> {
  if (excess === 0) return end;
  const board = boardAfter(end, undoPath(toPath(directions.splice(-excess))));
  const found = await scheduler.solve(board, options);
  options.signal?.throwIfAborted();
  return found.length === undefined
    ? undefined
    : retraced(scheduler, board, directions, found.length - length, length, options);
}

/**
 * Walks until the heuristic suggests that the board is far enough, and solves it. If it is too far, the answer lies
 * along its solution, or along the walk; if too near, the walk goes on to a higher mark. The small
 * tables make the outcome the same wherever it runs.
 */
async function boardOfLength(
  scheduler: Scheduler,
  goal: Board,
  length: number,
  random: Random,
  { signal, onProgress, onAnyThreads }: WalkOptions,
): Promise<Board | undefined> {
  const puzzle = puzzleFor(goalOf(goal), {});
  const set = puzzle.hasTables() ? puzzle.tables() : undefined;
  const partition = set?.nameFor(goalOf(goal));
  const loaded = set && (await scheduler.cache.load(scheduler.platform, set, { signal, onProgress }));
  const estimator =
    (loaded && heuristicOf(loaded, puzzle.goal).estimator?.()) ??
    puzzle.objective.estimator(puzzle.goal, 'linear-conflict');
  const walk = new Walk(goal, estimator, random);
  let nodeLimit = partition ? MAX_TABLE_NODES : MAX_PLAIN_NODES;
  for (let mark = Math.ceil(length * 0.85); await runPaced(walk.until(mark), signal); mark++) {
    const board = boardOf(walk.tiles, goal, goal.goal);
    const options = { signal, onProgress: onSearch(onProgress), partition, nodeLimit };
    const { moves, nodes } = await scheduler.solve(board, options);
    signal?.throwIfAborted();
    if (moves === undefined) break;
    if (moves.length >= length && onAnyThreads)
      return retraced(scheduler, board, walk.directions, moves.length - length, length, options);
    if (moves.length >= length) return boardAfter(board, moves.slice(0, moves.length - length));
    nodeLimit -= nodes;
  }
  return undefined;
}

/** The board after some random slides, each across the one before. */
function slid(board: Board, slides: number, random: Random): Board {
  const replay = new Replay(board);
  const { width, height } = board;
  for (let left = slides, sideways = random.below(2) === 0; left > 0; left--, sideways = !sideways) {
    const [at, side] = sideways ? [replay.blank % width, width] : [Math.floor(replay.blank / width), height];
    const steps = ((at + 1 + random.below(side - 1)) % side) - at;
    const forward = sideways ? RIGHT : DOWN;
    for (let step = 0; step < Math.abs(steps); step++) replay.move(steps > 0 ? forward : opposite(forward));
  }
  return boardOf(replay.tiles, board, board.goal);
}

/** The board after some random moves, none of which undoes the last. */
function stepped(board: Board, moves: number, random: Random): Board {
  const replay = new Replay(board);
  for (let left = moves, back = -1; left > 0; ) {
    const direction = random.below(4);
    if (direction !== back && replay.move(direction)) [left, back] = [left - 1, opposite(direction)];
  }
  return boardOf(replay.tiles, board, board.goal);
}

/**
 * For slides, and for loose goals. Goes on by as many moves as the board lacks, which can't overshoot. A board that is
 * nearer than the one before is seldom kept, so the walk climbs. Only proven lengths steer it, so any tables give the
 * same board.
 */
async function climbedBoard(
  scheduler: Scheduler,
  goal: Board,
  length: number,
  random: Random,
  { signal, onProgress, metric }: WalkOptions,
): Promise<Board | undefined> {
  const shuffled = metricOf({ metric }).slides ? slid : stepped;
  const puzzle = puzzleFor(goalOf(goal), { metric });
  const [exact] = puzzle.solvedAs() ?? [puzzle];
  const onTables = exact.hasTables();
  // An exact goal's tables soon end any search of up to 16 cells. Where nodes are counted, they must not depend on the store.
  let nodeLimit = onTables && exact.goal.isExact && goal.tiles.length <= 16 ? Infinity : MAX_PLAIN_NODES;
  const partition = onTables && nodeLimit < Infinity ? exact.tables().nameFor(exact.goal) : undefined;
  let [board, distance] = [goal, 0];
  for (let tries = goal.tiles.length <= 12 ? MAX_SMALL_CLIMBS : MAX_CLIMBS; tries > 0 && distance < length; tries--) {
    const next = shuffled(board, Math.min(length - distance, 1 + random.below(2 * length)), random);
    const found = await scheduler.solve(next, {
      signal,
      onProgress: onSearch(onProgress),
      nodeLimit,
      metric,
      partition,
    });
    signal?.throwIfAborted();
    if (found.length === undefined) break;
    nodeLimit = Math.max(0, nodeLimit - found.nodes);
    if (random.below(2 ** 30) < 2 ** (30 + 2 * (found.length - distance))) [board, distance] = [next, found.length];
  }
  return distance === length ? board : undefined;
}

export function tooRare(goal: Board, length: number, { noun }: Metric): never {
  throw new LimitError(
    'SEARCH_LIMIT',
    `can't make a ${sizeName(goal)} board of exactly ${length} ${noun}s: such boards are too rare, or too hard to prove, ` +
      'or there are none. Ask for a shorter length',
  );
}

/** `start` meets the goal. */
export async function walkedBoard(
  scheduler: Scheduler,
  start: Board,
  length: number,
  random: Random,
  options: WalkOptions,
): Promise<Board> {
  const metric = metricOf(options);
  const make = metric.slides || !goalOf(start).isExact ? climbedBoard : boardOfLength;
  return length === 0
    ? start
    : ((await make(scheduler, start, length, random, options)) ?? tooRare(start, length, metric));
}
