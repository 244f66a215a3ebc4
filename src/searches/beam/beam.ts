import type { Metric } from '../../puzzle/metric.js';
import { cellCount, type Size } from '../../puzzle/size.js';
import * as B from './layout.js';
import { modelOf } from './model.js';
import type { Shuffle } from './shuffle.js';

/* What a beam is asked for, and the memory that it takes. */

export interface Beam {
  readonly shuffle: Shuffle;
  readonly metric: Metric;
  /** How many boards a layer keeps for each cell of the blank. */
  readonly keep: number;
  /** Only a solution shorter than this is of use. */
  readonly toBeat: number;
}

/** The way to the board that came nearest to the goal, and whether that is the goal. */
export interface Finding {
  readonly path: string;
  readonly solves: boolean;
  readonly nodes: number;
}

/** A cell remembers the boards of a few layers, since more would miss the cache. A narrow beam needs more, or it circles. */
const SEEN_LAYERS = 2;
const LEAST_SEEN = 512;
/** The kernel can't pause within a cell. */
const MAX_KEEP = 32_768;
/** So that a node's number has 24 bits. */
const MAX_BYTES = 2e9;

export function fitsBeam(size: Size): boolean {
  return cellCount(size) <= B.MAX_BEAM_CELLS && Math.max(size.width, size.height) <= B.MAX_BEAM_SIDE;
}

/** The cells that a layer's blanks can be in. Single moves leave them all on one colour of the chessboard. */
function cellsOfLayer(size: Size, metric: Metric): number {
  return Math.ceil((cellCount(size) * modelOf(metric).offerLists) / 2);
}

/** What to keep for each cell, for layers of about this many boards. */
export function keepFor(width: number, size: Size, metric: Metric): number {
  return Math.ceil(width / cellsOfLayer(size, metric));
}

/** The bytes of a node, and of each part of a beam's memory. */
export function bytesOf(beam: Beam): Record<'node' | 'placements' | 'layers' | 'offers' | 'seen' | 'records', number> {
  const { shuffle, metric, keep, toBeat } = beam;
  const { width, height } = shuffle;
  const cells = cellCount(shuffle);
  const node = 32 * Math.ceil((B.BOARD + 2 * ((width + 1) * (height + 2) + 1)) / 32);
  const layer = keep * cellsOfLayer(shuffle, metric);
  return {
    node,
    placements: cells * cells * B.PLACEMENT_BYTES,
    layers: 2 * layer * node,
    offers: cells * keep * modelOf(metric).mostOffers(shuffle) * B.OFFER_BYTES,
    seen: cells * 4 * 2 ** Math.ceil(Math.log2(Math.max(keep * SEEN_LAYERS, LEAST_SEEN))),
    records: Math.floor(toBeat / modelOf(metric).trailLength) * layer * B.RECORD_BYTES,
  };
}

/** The beam, made as much narrower as it must be to stay within so much memory, if it can. */
export function withinMemory(beam: Beam, limitBytes: number): Beam | undefined {
  for (let keep = Math.min(beam.keep, MAX_KEEP); keep > 0; keep = Math.floor(keep * 0.95)) {
    const bytes = Object.values(bytesOf({ ...beam, keep })).reduce((sum, part) => sum + part, B.BEAM_FIXED_END);
    if (bytes <= Math.min(limitBytes, MAX_BYTES)) return { ...beam, keep };
  }
  return undefined;
}

/** A beam to run, on any thread, and what to do with its finding. */
export interface Attempt extends Beam {
  accept(finding: Finding): void;
}

/** Yields attempts, which may run side by side; `wait`, to go on only when all have ended; and pauses. */
// biome-ignore lint/suspicious/noConfusingVoidType: it hands on the pauses of `Steps`
export type Attempts<Result = void> = Generator<Attempt | 'wait' | void, Result>;

/** A first beam's layers have this many boards, unless it would then generate more than so many children. */
const FIRST_WIDTH = 2000;
const FIRST_NODES = 5e6;

/** About how many children a beam generates on a random board, for each board of a layer. */
function nodesByWidth(size: Size, metric: Metric): number {
  const sides = size.width + size.height;
  return cellCount(size) * sides * modelOf(metric).nodeFactor(size);
}

/** The same for a whole beam that keeps one board for each cell. */
export function leastNodes(size: Size, metric: Metric): number {
  return ((cellCount(size) * modelOf(metric).offerLists) / 2) * nodesByWidth(size, metric);
}

/** The width of a beam that answers at once. */
export function firstWidth(size: Size, metric: Metric): number {
  return Math.min(FIRST_WIDTH, 3 * cellCount(size) ** 2, FIRST_NODES / nodesByWidth(size, metric));
}

/** A beam of up to that width, unless there is nothing to solve, or no memory. */
export function beamFor(wanted: Omit<Beam, 'keep'>, width: number, memoryBytes: number): Beam | undefined {
  const { shuffle, metric } = wanted;
  if (!fitsBeam(shuffle) || isSolved(shuffle)) return undefined;
  return withinMemory({ ...wanted, keep: keepFor(width, shuffle, metric) }, memoryBytes);
}

function isSolved({ homes, goal }: Shuffle): boolean {
  return homes.every((home, cell) => (goal ? goal.kindAt[home] === goal.kindAt[cell] : home === cell));
}
