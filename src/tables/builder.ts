import { AddressPlan, instantiate, type Machine } from '../kernel/kernel.js';
import * as L from '../kernel/layout.js';
import { cellDistance } from '../puzzle/size.js';
import {
  cellsWhere,
  cohortIndex,
  factorial,
  forEachCohort,
  goalCohort,
  indexBytes,
  rowBytes,
  tableBytes,
  writeGeometry,
  writeIndex,
} from './cohorts.js';
import type { Partition, Pattern } from './partition.js';
import { shiftTableBytes, writeShiftTable } from './ranks.js';

/** Where a build keeps things. It has room for the partition's largest pattern, and is used for each in turn. */
export interface BuildPlan {
  readonly bytes: number;
  readonly index: number;
  readonly cohorts: number;
  readonly counts: number;
  readonly shifts: number;
  readonly closed: number;
  readonly bits: number;
  /** For each thread. */
  readonly scratch: readonly number[];
}

export interface BuildSite {
  readonly machine: Machine;
  readonly plan: BuildPlan;
}

/** A range of cohorts, to take one layer further, or (without `layer`) to put in the table's order. */
export interface BuildJob {
  readonly first: number;
  readonly end: number;
  readonly layer?: { readonly depth: number; readonly parity: number };
}

/** A job of this many bits takes some milliseconds. */
const JOB_BITS = 2 ** 21;
/** A cohort costs about as much to visit as this many of its bits. */
const COHORT_COST_BITS = 512;

function cohortBytes(tiles: number): number {
  return Math.ceil(factorial(tiles) / 128) * 16;
}

function bitmapBytes(partition: Partition, tiles: number): number {
  return rowBytes(partition, tiles) * 8 * cohortBytes(tiles);
}

export function planBuild(partition: Partition, threads: number): BuildPlan {
  const most = (bytes: (tiles: number) => number): number =>
    Math.max(...partition.patterns.map((pattern) => bytes(pattern.length)));
  const addresses = new AddressPlan();
  const take = (bytes: (tiles: number) => number): number => addresses.take(most(bytes));
  return {
    index: take((tiles) => indexBytes(partition, tiles)),
    cohorts: take((tiles) => cohortIndex(partition, tiles).count * 8),
    counts: take((tiles) => cohortIndex(partition, tiles).count * 8),
    shifts: take(shiftTableBytes),
    closed: take((tiles) => bitmapBytes(partition, tiles)),
    bits: take((tiles) => bitmapBytes(partition, tiles)),
    scratch: Array.from({ length: threads }, () => take((tiles) => cohortBytes(tiles) * 9)),
    bytes: addresses.end,
  };
}

/** One thread's part in a build. A job's result is the number of entries that it found. */
export function buildWorker({ machine, plan }: BuildSite, thread: number): (job: BuildJob) => number {
  const kernel = instantiate(machine);
  return ({ first, end, layer }) => {
    if (layer) return kernel.buildLayer(first, end, layer.depth, layer.parity, plan.scratch[thread]);
    kernel.transpose(first, end);
    return 0;
  };
}

/** Clears the bitmaps, and makes the goal the whole frontier. */
function prepare({ machine, plan }: BuildSite, partition: Partition, pattern: Pattern): void {
  const { buffer } = machine.memory;
  const tiles = pattern.length;
  const words = new Uint32Array(buffer);
  writeGeometry(buffer, partition);
  writeIndex(buffer, plan.index, partition, tiles);
  writeShiftTable(new Uint16Array(buffer, plan.shifts), tiles, partition.width - 1);
  words[L.BUILD_INDEX / 4] = plan.index;
  words[L.BUILD_COHORTS / 4] = plan.cohorts;
  words[L.BUILD_COUNTS / 4] = plan.counts;
  words[L.BUILD_SHIFTS / 4] = plan.shifts;
  words[L.BUILD_CLOSED / 4] = plan.closed;
  words[L.BUILD_BITS / 4] = plan.bits;
  words[L.BUILD_RANKS / 4] = factorial(tiles);
  words[L.BUILD_COHORT_BYTES / 4] = cohortBytes(tiles);
  words[L.BUILD_ROW_BYTES / 4] = rowBytes(partition, tiles);
  words[L.BUILD_ODD_CELLS / 4] = cellsWhere(partition, (cell) => isOdd(partition, cell));

  const cohorts = new Uint32Array(buffer, plan.cohorts);
  const counts = new Uint32Array(buffer, plan.counts);
  const ranks = factorial(tiles);
  let at = 0;
  forEachCohort(partition, tiles, (mask, region) => {
    cohorts[at] = mask;
    counts[at++] = 0;
    cohorts[at] = region;
    counts[at++] = ranks;
  });
  const goal = goalCohort(partition, pattern, partition.blankHome);
  counts.set([1, ranks - 1], goal * 2);
  words[(plan.bits + goal * cohortBytes(tiles)) / 4] = 1;
}

function isOdd({ width }: Partition, cell: number): boolean {
  return cellDistance(width, 0, cell) % 2 === 1;
}

export interface BuiltTable {
  /** A view of the site's memory: copy it before the next build. */
  readonly bytes: Uint8Array;
  /** The number of entries at each distance. */
  readonly histogram: number[];
}

export interface BuildHooks {
  run(job: BuildJob): Promise<number>;
  /** Lets other work in, between two steps of this thread. */
  pause(): Promise<void> | undefined;
  onEntries(count: number): void;
}

async function clear({ machine }: BuildSite, address: number, bytes: number, hooks: BuildHooks): Promise<void> {
  const step = 2 ** 22;
  for (let done = 0; done < bytes; done += step) {
    new Uint32Array(machine.memory.buffer, address + done, Math.min(step, bytes - done) / 4).fill(0);
    await hooks.pause();
  }
}

/** Builds one pattern's table by breadth-first search from the goal, a layer at a time. */
export async function buildTable(
  site: BuildSite,
  partition: Partition,
  pattern: Pattern,
  hooks: BuildHooks,
): Promise<BuiltTable> {
  const tiles = pattern.length;
  for (const bitmap of [site.plan.closed, site.plan.bits])
    await clear(site, bitmap, bitmapBytes(partition, tiles), hooks);
  prepare(site, partition, pattern);

  const sweep = async (cohorts: number, step: number, layer?: BuildJob['layer']): Promise<number> => {
    const jobs = Array.from({ length: Math.ceil(cohorts / step) }, async (_, index) => {
      const found = await hooks.run({ first: index * step, end: Math.min((index + 1) * step, cohorts), layer });
      hooks.onEntries(found);
      return found;
    });
    return (await Promise.all(jobs)).reduce((sum, found) => sum + found);
  };

  const step = Math.ceil(JOB_BITS / (factorial(tiles) + COHORT_COST_BITS));
  const parity = pattern.filter((cell) => isOdd(partition, cell)).length % 2;
  const histogram = [1];
  // A layer is closed by the next one of its parity, so the search ends with two empty layers.
  while (histogram.at(-1) !== 0 || histogram.at(-2) !== 0) {
    histogram.push(await sweep(cohortIndex(partition, tiles).count, step, { depth: histogram.length, parity }));
  }
  await sweep(rowBytes(partition, tiles) * 8, Math.ceil(step / 512) * 512);
  return {
    bytes: new Uint8Array(site.machine.memory.buffer, site.plan.closed, tableBytes(partition, tiles)),
    histogram: histogram.slice(0, -2),
  };
}
