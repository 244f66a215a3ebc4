import type { PlainHeuristic } from '../puzzle/estimator.js';
import { type Goal, isGoalName, nameOfGoal, toGoal } from '../puzzle/goal.js';
import { metricOf } from '../puzzle/metric.js';
import { cellCount, sizeName, toSize } from '../puzzle/size.js';
import type { Grid } from '../puzzle/tiles.js';
import { MAX_BOUND } from './stack.js';
import type { Domain } from './table.js';
import type { Tuning, Views } from './work-area.js';

/** Where a loose goal's table is, and how its entries are numbered. */
export interface Numbering {
  readonly address: number;
  /** For each colour: how many tiles it has, and the ways in which they can choose their cells. */
  readonly counts: readonly number[];
  readonly bases: Int32Array;
  readonly rowLength: number;
  readonly allCells: number;
}

/** The same, and how a goal's boards map to it. */
export interface LaidTable extends Numbering {
  /** The table's cell for each of the goal's, and its colour for each of the goal's tiles, or -1. */
  readonly cells: readonly number[];
  readonly colours: readonly number[];
}

/** For the general kernel, which takes the largest of a lower bound without tables and of any tables' values. */
export interface GeneralViews extends Views {
  readonly goal: Grid;
  /** In the multi-tile metric the bound is always that of the crossings. */
  readonly heuristic: PlainHeuristic;
  readonly tables: readonly LaidTable[];
}

export function generalViews(
  domain: Domain,
  { width, height, tiles, homes }: Goal,
  { without, weight }: Tuning,
  heuristic: PlainHeuristic,
  tables: readonly LaidTable[] = [],
): GeneralViews {
  const step = homes[0] < 0 ? 1 : metricOf(domain).step;
  return { domain, without, weight, step, maxDepth: MAX_BOUND, goal: { width, height, tiles }, heuristic, tables };
}

/** For the key of a set that serves one goal. */
export function goalKey(goal: Goal): string {
  return `${sizeName(goal)}:${nameOfGoal(goal) ?? goal.tiles}`;
}

export function goalOfKey(key = ''): Goal | undefined {
  const [name, tiles = ''] = key.split(':');
  try {
    const size = toSize(name);
    const goal = toGoal(isGoalName(tiles) ? tiles : tiles.split(',').map(Number), size);
    return goal.tiles.length === cellCount(size) ? goal : undefined;
  } catch {
    return undefined;
  }
}
