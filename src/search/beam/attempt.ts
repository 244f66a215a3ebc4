import type { Metric } from '../../puzzle/metric.js';
import { cellCount, type Size } from '../../puzzle/size.js';
import { type Beam, type Finding, fitsBeam, keepFor, withinMemory } from './beam.js';
import type { Shuffle } from './shuffle.js';

/** A beam to run, on any thread, and what to do with its finding. */
export interface Attempt extends Beam {
  accept(finding: Finding): void;
}

/** Yields attempts, which may run side by side; `wait`, to go on only when all have ended; and pauses. */
// biome-ignore lint/suspicious/noConfusingVoidType: it hands on the pauses of `Steps`
export type Work<Result = void> = Generator<Attempt | 'wait' | void, Result>;

/** A first beam's layers have this many boards, unless it would then generate more than so many children. */
const FIRST_WIDTH = 2000;
const FIRST_NODES = 5e6;

/** About how many children a beam generates on a random board, for each board of a layer. */
function nodesByWidth(size: Size, metric: Metric): number {
  const sides = size.width + size.height;
  return cellCount(size) * sides * (metric.slides ? Math.max(size.width, size.height) / 7 : 1.2);
}

/** The same for a whole beam that keeps one board for each cell. */
export function leastNodes(size: Size, metric: Metric): number {
  return (cellCount(size) / (metric.slides ? 1 : 2)) * nodesByWidth(size, metric);
}

/** The width of a beam that answers at once. */
export function firstWidth(size: Size, metric: Metric): number {
  return Math.min(FIRST_WIDTH, 3 * cellCount(size) ** 2, FIRST_NODES / nodesByWidth(size, metric));
}

/** A beam of up to that width, unless there is nothing to solve, or no room. */
export function beamFor(wanted: Omit<Beam, 'keep'>, width: number, memoryBytes: number): Beam | undefined {
  const { shuffle, metric } = wanted;
  if (!fitsBeam(shuffle) || isSolved(shuffle)) return undefined;
  return withinMemory({ ...wanted, keep: keepFor(width, shuffle, metric) }, memoryBytes);
}

function isSolved({ homes, goal }: Shuffle): boolean {
  return homes.every((home, cell) => (goal ? goal.kindAt[home] === goal.kindAt[cell] : home === cell));
}
