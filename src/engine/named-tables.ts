import { endsOf, labellingCount } from '../puzzle/assignments.js';
import { badOption, quote } from '../puzzle/errors.js';
import { frameOf } from '../puzzle/frame.js';
import type { Goal } from '../puzzle/goal.js';
import { metricOf, SINGLE_TILE } from '../puzzle/metric.js';
import { cellCount } from '../puzzle/size.js';
import { isAuto, partitionsName, toPartitions } from '../tables/catalog.js';
import { factorial } from '../tables/cohorts.js';
import { hasTables } from '../tables/part.js';
import { SKETCHES, type Sketchbook, sketchbookFor } from '../tables/sketches/sketchbook.js';
import { toPalette } from '../tables/slides/palette.js';
import { planOf, planOfSketches, type Trick, type ViewPlan, withMirrorImages } from '../tables/views.js';
import { requireTables, type TableOptions } from './options.js';

/** Those of seven alike tiles. With more, a loose goal gets tables of its own. */
const MAX_LABELLINGS = 2520;
/** A labelling costs about as much to search as so many entries do to build. */
const ENTRIES_BY_LABELLING = 1000;

/** Tables as the user names them, in one goal's frame. */
export interface NamedTables extends ViewPlan {
  readonly name: string;
  /** Each of the partitions by itself. */
  readonly members: readonly ViewPlan[];
  readonly sketchbook?: Sketchbook;
}

const known = new WeakMap<Goal, Map<string, NamedTables>>();

function makeSketches(options: TableOptions, goal: Goal): NamedTables {
  const { partition } = options;
  if (!isAuto(partition) && partition !== SKETCHES)
    throw badOption(
      `with alike tiles or "?", this search has tables of its own, and can't use the partition ${quote(partition)}`,
    );
  const sketchbook = sketchbookFor(goal, metricOf(options).name);
  const plan = planOfSketches(sketchbook);
  return { ...plan, name: SKETCHES, members: [plan], sketchbook };
}

function makeTables({ partition, metric }: TableOptions, goal: Goal, without: readonly Trick[]): NamedTables {
  const frame = frameOf(goal);
  if (metricOf({ metric }).slides) {
    const palette = toPalette(partition, frame);
    return { ...planOf(palette, without), name: palette.name, members: [planOf(palette)] };
  }
  const partitions = toPartitions(partition, frame);
  const members = partitions.map((each) => planOf(each));
  return { ...withMirrorImages(partitions, without), name: partitionsName(partitions, frame), members };
}

export function tablesNamed(options: TableOptions, goal: Goal, without: readonly Trick[] = []): NamedTables {
  const { partition = 'auto' } = options;
  const metric = metricOf(options);
  requireTables(goal, goal.isExact ? metric : SINGLE_TILE);
  const named = typeof partition === 'string' ? partition : JSON.stringify(partition);
  const id = without.length > 0 || metric.slides ? `${named} in ${metric.name} without ${without}` : named;
  let tables = known.get(goal)?.get(id);
  if (!tables) {
    tables = goal.isExact ? makeTables(options, goal, without) : makeSketches(options, goal);
    known.set(goal, (known.get(goal) ?? new Map()).set(id, tables));
  }
  return tables;
}

/** Whether there are tables for `ida` to use by default, or the user insists on some. */
export function wantsTables(goal: Goal, options: TableOptions): boolean {
  const isWorthSketches = hasTables(goal) && labellingCount(goal) > MAX_LABELLINGS;
  return hasTables(goal, metricOf(options).name) || !isAuto(options.partition) || isWorthSketches;
}

/** Whether a loose goal is so nearly exact that its boards' labellings are searched, on the ordinary tables. */
export function usesLabellings(goal: Goal, options: TableOptions): boolean {
  if (goal.isExact || options.partition === SKETCHES || !hasTables(goal, metricOf(options).name)) return false;
  const count = labellingCount(goal);
  const boards = factorial(cellCount(goal)) / 2 / count;
  return count <= MAX_LABELLINGS && (!isAuto(options.partition) || count * ENTRIES_BY_LABELLING < boards);
}

/** The goals whose tables serve this one. */
export function goalsOfTables(goal: Goal, options: TableOptions): readonly Goal[] {
  return usesLabellings(goal, options) ? endsOf(goal) : [goal];
}
