import { instantiate } from '../kernel/kernel.js';
import * as L from '../kernel/layout.js';
import { cellDistance } from '../puzzle/size.js';
import {
  bitmapBytes,
  cellsWhere,
  cohortBytes,
  cohortIndex,
  factorial,
  forEachCohort,
  goalCohort,
  rowBytes,
} from './cohorts.js';
import type { Partition } from './partition.js';
import { writeShiftTable } from './ranks.js';
import type { TableSet } from './table-set.js';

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
const CLEAR_BYTES = 2 ** 22;

/** One thread's part in a build. A job's result is the number of entries that it found. */
export function buildWorker({ machine, plan }: TableSet, thread: number): (job: BuildJob) => number {
  const kernel = instantiate(machine);
  return ({ first, end, layer }) => {
    if (layer) return kernel.buildLayer(first, end, layer.depth, layer.parity, plan.build.scratch[thread]);
    kernel.transpose(first, end);
    return 0;
  };
}

/** Tells the kernel which table to build, and makes the goal the whole frontier. */
function prepare({ partition, machine, plan }: TableSet, index: number): void {
  const { buffer } = machine.memory;
  const pattern = partition.patterns[index];
  const tiles = pattern.length;
  const words = new Uint32Array(buffer);
  writeShiftTable(new Uint16Array(buffer, plan.build.shifts), tiles, partition.width - 1);
  words[L.BUILD_INDEX / 4] = plan.indexes[index];
  words[L.BUILD_COHORTS / 4] = plan.build.cohorts;
  words[L.BUILD_COUNTS / 4] = plan.build.counts;
  words[L.BUILD_SHIFTS / 4] = plan.build.shifts;
  words[L.BUILD_CLOSED / 4] = plan.tables[index];
  words[L.BUILD_BITS / 4] = plan.build.bits;
  words[L.BUILD_RANKS / 4] = factorial(tiles);
  words[L.BUILD_COHORT_BYTES / 4] = cohortBytes(tiles);
  words[L.BUILD_ROW_BYTES / 4] = rowBytes(partition, tiles);
  words[L.BUILD_ODD_CELLS / 4] = cellsWhere(partition, (cell) => isOdd(partition, cell));

  const cohorts = new Uint32Array(buffer, plan.build.cohorts);
  const counts = new Uint32Array(buffer, plan.build.counts);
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
  words[(plan.build.bits + goal * cohortBytes(tiles)) / 4] = 1;
}

function isOdd({ width }: Partition, cell: number): boolean {
  return cellDistance(width, 0, cell) % 2 === 1;
}

export interface BuildHooks {
  run(job: BuildJob): Promise<number>;
  /** Lets other work in, between two steps of this thread. */
  pause(): Promise<void> | undefined;
  onEntries(count: number): void;
}

/**
 * Builds one of a set's tables in place, by breadth-first search from the goal, a layer at a time. Returns the number
 * of entries at each distance.
 */
export async function buildTable(set: TableSet, index: number, hooks: BuildHooks): Promise<number[]> {
  const { partition, machine, plan } = set;
  const pattern = partition.patterns[index];
  const tiles = pattern.length;
  const bytes = bitmapBytes(partition, tiles);
  for (const bitmap of [plan.tables[index], plan.build.bits]) {
    for (let done = 0; done < bytes; done += CLEAR_BYTES) {
      new Uint32Array(machine.memory.buffer, bitmap + done, Math.min(CLEAR_BYTES, bytes - done) / 4).fill(0);
      await hooks.pause();
    }
  }
  prepare(set, index);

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
  return histogram.slice(0, -2);
}
