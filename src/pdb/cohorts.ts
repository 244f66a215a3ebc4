import * as L from '../kernel/layout.js';
import { Heap, instantiate } from '../kernel/machine.js';
import { cached } from '../puzzle/cached.js';
import { cellCount, type Size, sizeName } from '../puzzle/size.js';
import { bitCount, choiceTable, factorial } from '../puzzle/tiles.js';

/*
 * An entry of a table is (the occupied cells, the free region that holds the blank, the order of the tiles). The first
 * two make a cohort. Cohorts are numbered by ascending mask of occupied cells, and then by their region's first cell.
 */

const RECORD_WORDS = 3;

export interface CohortIndex {
  readonly count: number;
  /**
   * For each mask: its first cohort, and then four bits for each pair of neighbouring cells, the number of the region
   * that the pair touches. Two free neighbours are always in the same region.
   */
  readonly records: Uint32Array;
  /** Those masks, in ascending order. */
  readonly masks: Uint32Array;
  /** For each cohort: its mask, and its region. */
  readonly cohorts: Uint32Array;
}

function binomial(n: number, k: number): number {
  return k === 0 ? 1 : n < k ? 0 : (binomial(n - 1, k - 1) * n) / k;
}

export function maskOf(cells: Iterable<number>): number {
  let mask = 0;
  for (const cell of cells) mask |= 1 << cell;
  return mask;
}

export function cellsWhere(size: Size, test: (cell: number) => boolean): number {
  return maskOf([...Array(cellCount(size)).keys()].filter(test));
}

function lowBits(size: Size): number {
  return (cellCount(size) + 1) >> 1;
}

/** Cells are paired along a line that snakes through the rows. */
export function regionShifts({ width, height }: Size): Uint8Array {
  return new Uint8Array(width * height).map((_, cell) => {
    const row = Math.floor(cell / width);
    const along = row % 2 === 0 ? cell : row * width + width - 1 - (cell % width);
    return (along >> 1) * 4;
  });
}

/** No mask leaves more regions than its entry can number. */
const MOST_REGIONS = 16;

function makeIndex(size: Size, tiles: number): CohortIndex {
  const heap = Heap.open('cohorts', false, undefined, 0);
  const maskCount = binomial(cellCount(size), tiles);
  const [, ...lists] = [L.MAX_CELLS, 4 * maskCount, 4 * RECORD_WORDS * maskCount, 8 * MOST_REGIONS * maskCount].map(
    (bytes) => heap.take(bytes),
  );
  new Uint8Array(heap.buffer).set(regionShifts(size));
  const hasLeft = cellsWhere(size, (cell) => cell % size.width > 0);
  const { listCohorts } = instantiate<{ listCohorts(...args: number[]): number }>(heap.machine);
  const count = listCohorts(size.width, 2 ** cellCount(size) - 1, hasLeft, tiles, ...lists);
  const [masks, records, cohorts] = [maskCount, RECORD_WORDS * maskCount, 2 * count].map((length, list) =>
    new Uint32Array(heap.buffer, lists[list], length).slice(),
  );
  return { count, masks, records, cohorts };
}

const indexes = new Map<string, CohortIndex>();

export function cohortIndex(size: Size, tiles: number): CohortIndex {
  return cached(indexes, `${sizeName(size)}/${tiles}`, () => makeIndex(size, tiles));
}

/** Gives the cohort of so many tiles' cells and the blank's. */
export function cohortFinder(size: Size, tiles: number): (mask: number, blank: number) => number {
  const [{ records }, shifts, choices] = [cohortIndex(size, tiles), regionShifts(size), choiceTable()];
  return (mask, blank) => {
    let record = 0;
    for (let rest = mask, chosen = 32; rest !== 0; rest &= rest - 1, chosen += 32)
      record += RECORD_WORDS * choices[chosen + 31 - Math.clz32(rest & -rest)];
    return records[record] + ((records[record + 1 + (shifts[blank] >> 5)] >>> (shifts[blank] & 31)) & 15);
  };
}

/** A table has a row for each order of the tiles, and in a row a bit for each cohort, padded to 16. */
export function rowBytes(size: Size, tiles: number): number {
  return Math.ceil(cohortIndex(size, tiles).count / 16) * 2;
}

/** A lower bound on a table's size, which counts one region of the blank for each mask. */
export function leastTableBytes(size: Size, tiles: number): number {
  return (factorial(tiles) * binomial(cellCount(size), tiles)) / 8;
}

/** The builder keeps a run of bits for each cohort instead, padded to 128. */
export function cohortBytes(tiles: number): number {
  return Math.ceil(factorial(tiles) / 128) * 16;
}

export function bitmapBytes(size: Size, tiles: number): number {
  return rowBytes(size, tiles) * 8 * cohortBytes(tiles);
}

export function indexBytes(size: Size, tiles: number): number {
  return cellCount(size) <= L.DIRECT_CELLS ? 0 : cohortIndex(size, tiles).records.byteLength;
}

/**
 * Copies an index into the kernel's memory. A small board's records go where their masks point. A large board's stay
 * packed at `address`, and each high half of a mask points to its first.
 */
export function writeIndex(buffer: ArrayBufferLike, address: number, size: Size, tiles: number): void {
  const { records, masks } = cohortIndex(size, tiles);
  const words = new Uint32Array(buffer);
  if (cellCount(size) <= L.DIRECT_CELLS) {
    for (let record = 0; record < masks.length; record++) {
      words[L.INDEX / 4 + 2 * masks[record]] = records[record * RECORD_WORDS];
      words[L.INDEX / 4 + 2 * masks[record] + 1] = records[record * RECORD_WORDS + 1];
    }
    return;
  }
  const highHalves = (L.INDEX + (tiles << L.HIGH_HALVES_SHIFT)) / 4;
  const split = lowBits(size);
  words.set(records, address / 4);
  for (let record = masks.length - 1; record >= 0; record--) {
    words[highHalves + (masks[record] >> split)] = address + record * RECORD_WORDS * 4;
  }
}

export function writeLowRanks(buffer: ArrayBufferLike, size: Size): void {
  if (cellCount(size) <= L.DIRECT_CELLS) return;
  const lowRanks = new Uint16Array(buffer, L.LOW_RANKS, 1 << lowBits(size));
  const seen = new Uint16Array(L.MAX_CELLS);
  for (let low = 0; low < lowRanks.length; low++) lowRanks[low] = seen[bitCount(low)]++;
}
