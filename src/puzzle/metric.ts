import type { Board } from './board.js';
import { type CostInput, costsOf } from './costs.js';
import { Crossings } from './crossings.js';
import { linearConflictOf, manhattan, manhattanOf } from './distances.js';
import { badOption, quote } from './errors.js';
import { type Goal, goalOf } from './goal.js';
import { directionAt, Replay } from './moves.js';
import { cellDistance } from './size.js';
import type { Grid } from './tiles.js';

export const METRIC_NAMES = ['single', 'multi', 'stm', 'mtm'] as const;
export type MetricName = (typeof METRIC_NAMES)[number];

/** How moves are counted. In both metrics a path has a letter for each tile that it moves. */
export interface Metric {
  /** As results and domains have it: the usual metric goes unnamed. */
  readonly name: 'multi' | undefined;
  /** Whether several tiles can go in one move. */
  readonly slides: boolean;
  /** What it counts. */
  readonly noun: string;
  /** The length of a solution. */
  lengthOf(path: string): number;
  /** If tiles cost different amounts to move: the units of each. All bounds then count those, and not moves. */
  readonly costs?: readonly number[];
  /** Its moves, each as a path. */
  split(path: string): string[];
  /** With an exact goal, the lengths of a board's solutions differ by multiples of this, so it is the step from one bound to the next. */
  readonly step: number;
  /** About how many times as large each iteration is as the one before. */
  readonly growth: number;
  /** The least length that is at least `bound`, and that a solution of the board could have. */
  roundUp(board: Board, bound: number): number;
  /** Lower bounds that need no table: one that costs next to nothing, and the best. */
  plainBound(board: Board): number;
  bestBound(board: Board): number;
}

/** Each tile that slides is a move. A move takes the blank one step, so if that has one home, all lengths have one parity. */
export const SINGLE_TILE: Metric = {
  name: undefined,
  slides: false,
  noun: 'move',
  lengthOf: (path) => path.length,
  split: (path) => [...path],
  step: 2,
  growth: 6,
  roundUp: (board, bound) => {
    const [home] = goalOf(board).homes;
    return home < 0 ? bound : bound + ((bound + cellDistance(board.width, board.tiles.indexOf(0), home)) & 1);
  },
  plainBound: (board) => manhattanOf(board),
  bestBound: (board) => linearConflictOf(board),
};

/** Tiles of one line that slide together are one move. */
export const MULTI_TILE: Metric = {
  name: 'multi',
  slides: true,
  noun: 'slide',
  lengthOf: (path) => {
    let slides = 0;
    for (let index = 0; index < path.length; index++)
      if (path.charCodeAt(index) !== path.charCodeAt(index - 1)) slides++;
    return slides;
  },
  split: (path) => path.match(/(.)\1*/g) ?? [],
  step: 1,
  growth: 3.5,
  roundUp: (_, bound) => bound,
  plainBound: (board) => new Crossings(board.tiles, goalOf(board)).bound,
  bestBound: (board) => MULTI_TILE.plainBound(board),
};

/** The metric that some options, a result or a domain name. */
export function metricOf({ metric }: { readonly metric?: MetricName }): Metric {
  if (metric === undefined || metric === 'single' || metric === 'stm') return SINGLE_TILE;
  if (metric === 'multi' || metric === 'mtm') return MULTI_TILE;
  throw badOption(`the metric is one of ${METRIC_NAMES.join(', ')}, not ${quote(metric)}`);
}

const withCosts = new WeakMap<readonly number[], Metric>();

/** A step either follows a tile's Manhattan distance or adds twice the tile's cost to it, so all costs have its parity. */
function metricWith(costs: readonly number[]): Metric {
  const plainBound = (board: Board): number => manhattan(board.tiles, goalOf(board).homes, board.width, costs);
  const roundUp = (board: Board, bound: number): number => bound + Math.abs((bound - plainBound(board)) % 2);
  return costs.every((cost) => cost <= 1)
    ? SINGLE_TILE
    : { ...SINGLE_TILE, costs, roundUp, plainBound, bestBound: plainBound };
}

/** `metricOf`, with the costs that the options give to a goal's tiles. */
export function metricFor(goal: Goal, options: { readonly metric?: MetricName; readonly cost?: CostInput }): Metric {
  const metric = metricOf(options);
  if (options.cost === undefined) return metric;
  if (metric.slides) throw badOption('a cost is for single moves, so it can\'t go with the metric "multi"');
  if (!goal.isExact && options.cost !== 'unit')
    throw badOption('a cost needs an exact goal, with neither alike tiles nor "?"');
  const { units } = costsOf(options.cost, goal);
  if (!withCosts.has(units)) withCosts.set(units, metricWith(units));
  return withCosts.get(units) as Metric;
}

/** What a search makes least: a legal path's length, or the units of the tiles that it moves. */
export function costOf(metric: Pick<Metric, 'lengthOf' | 'costs'>, start: Grid, path: string): number {
  const { costs } = metric;
  if (!costs) return metric.lengthOf(path);
  const replay = new Replay(start);
  let sum = 0;
  for (let index = 0; index < path.length; index++) sum += costs[replay.move(directionAt(path, index))];
  return sum;
}
