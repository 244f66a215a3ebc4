import { Heap, instantiate, type Machine } from '../kernel/kernel.js';
import * as L from '../kernel/layout.js';
import type { Size } from '../puzzle/size.js';
import {
  bitmapBytes,
  cohortBytes,
  cohortIndex,
  entryCount,
  factorial,
  forEachCohort,
  goalCohort,
  indexBytes,
  rowBytes,
  tableBytes,
  writeIndex,
} from './cohorts.js';
import { oddCells, writeGeometry } from './geometry.js';
import { type AnyTable, type Part, type Table, tablesIn } from './part.js';
import { writeShiftTable } from './ranks.js';
import { colouringRoom } from './slides/colouring.js';

/** A range of cohorts, to take one layer further or else to put in the table's order; or a range of a colouring's ranks. */
export interface BuildJob {
  readonly first: number;
  readonly end: number;
  readonly layer?: { readonly depth: number; readonly parity: number };
  readonly sweep?: { readonly settings: number; readonly line: number; readonly depth: number; readonly work: number };
}

/** A table's bytes, which last until the next build, and the number of its entries at each distance. */
export interface Built {
  readonly bytes: Uint8Array;
  readonly histogram: readonly number[];
}

/** What one thread needs for its part in a build. */
export interface BuildStation {
  readonly machine: Machine;
  readonly scratch: number;
}

export interface BuildHooks {
  run(job: BuildJob): Promise<number>;
  /** Lets other work in, between two steps of this thread. */
  pause(): Promise<void> | undefined;
  onEntries(count: number): void;
}

/** A job of this many bits takes some milliseconds. */
const JOB_BITS = 2 ** 21;
/** A cohort costs about as much to visit as this many of its bits. */
const COHORT_COST_BITS = 512;
const CLEAR_BYTES = 2 ** 22;

/** A job's result is the number of entries that it found. */
export function buildWorker({ machine, scratch }: BuildStation): (job: BuildJob) => number {
  const kernel = instantiate(machine);
  return ({ first, end, layer, sweep }) => {
    if (sweep) return kernel.sweep(sweep.settings, scratch, sweep.line, first, end, sweep.depth, sweep.work);
    if (layer) return kernel.buildLayer(first, end, layer.depth, layer.parity, scratch);
    kernel.transpose(first, end);
    return 0;
  };
}

/** The memory that building these tables takes, one after another. */
export function roomBytes(parts: readonly Part[]): number {
  const bytes = ({ cells, width, height }: Table): number =>
    2 * bitmapBytes({ width, height }, cells.length) + 28 * cohortIndex({ width, height }, cells.length).count;
  const room = (table: AnyTable): number =>
    table.kind === 'table' ? bytes(table) : table.kind === 'colouring' ? colouringRoom(table) : table.entries;
  return Math.max(0, ...tablesIn(parts).map(room));
}

function parityOf(table: Table): number {
  return table.cells.filter((cell) => (oddCells(table) >> cell) & 1).length % 2;
}

/** Builds tables of one size in a memory of its own, which goes when the builder does. */
export class Builder {
  private readonly room: Record<'index' | 'cohorts' | 'counts' | 'closed' | 'bits', number>;
  private readonly scratch: number[];
  /** The number of tiles that the index and the lists are written for. */
  private tiles = 0;

  private constructor(
    private readonly size: Size,
    private readonly heap: Heap,
    sizes: readonly number[],
    threads: number,
  ) {
    const takeMost = (bytes: (tiles: number) => number): number => heap.take(Math.max(...sizes.map(bytes)));
    this.room = {
      index: takeMost((tiles) => indexBytes(size, tiles)),
      cohorts: takeMost((tiles) => cohortIndex(size, tiles).count * 8),
      counts: takeMost((tiles) => cohortIndex(size, tiles).count * 8),
      closed: takeMost((tiles) => bitmapBytes(size, tiles)),
      bits: takeMost((tiles) => bitmapBytes(size, tiles)),
    };
    this.scratch = Array.from({ length: threads }, () => takeMost((tiles) => cohortBytes(tiles) * 9));
    writeGeometry(heap.buffer, size);
  }

  static async open(tables: readonly Table[], threads: number, shared: boolean): Promise<Builder> {
    const sizes = tables.map(({ cells }) => cells.length);
    return new Builder(tables[0], await Heap.open(tables[0], shared), sizes, threads);
  }

  /**
   * A byte for each entry of a table, at `cohort * ranks + rank`: its distance plus one, or 0 if it can't reach the goal.
   * This runs at once, on this thread.
   */
  static distances(table: Table, beside: Machine): Uint8Array {
    const tiles = table.cells.length;
    const builder = new Builder(table, Heap.beside(beside), [tiles], 1);
    const work = buildWorker(builder.station(0));
    const distances = new Uint8Array(entryCount(table, tiles));
    builder.seed(table);
    for (let depth = 0, found = 1; found > 0; ) {
      builder.markFrontier(distances, depth);
      const layer = { depth: ++depth, parity: parityOf(table) };
      found = work({ first: 0, end: cohortIndex(table, tiles).count, layer });
    }
    return distances;
  }

  /** The layer before stays in the frontier for another turn, and is marked already. */
  private markFrontier(distances: Uint8Array, depth: number): void {
    const { size, room, tiles } = this;
    const words = new Int32Array(this.heap.buffer);
    const [ranks, run] = [factorial(tiles), cohortBytes(tiles) / 4];
    for (let cohort = 0, { count } = cohortIndex(size, tiles); cohort < count; cohort++) {
      if (words[room.counts / 4 + 2 * cohort] === 0) continue;
      const [bits, closed] = [room.bits / 4 + cohort * run, room.closed / 4 + cohort * run];
      marking: for (let word = 0; word < run; word++) {
        for (let rest = words[bits + word] & ~words[closed + word]; rest !== 0; rest &= rest - 1) {
          const entry = cohort * ranks + 32 * word + 31 - Math.clz32(rest & -rest);
          if (distances[entry] > 0) break marking;
          distances[entry] = depth + 1;
        }
      }
    }
  }

  station(thread: number): BuildStation {
    return { machine: this.heap.machine, scratch: this.scratch[thread] };
  }

  private prepareFor(tiles: number): void {
    const { size, room } = this;
    const { buffer } = this.heap;
    const words = new Uint32Array(buffer);
    writeIndex(buffer, room.index, size, tiles);
    writeShiftTable(new Uint16Array(buffer, L.SHIFTS), tiles, size.width - 1, 'builder');
    words[L.BUILD_COHORTS / 4] = room.cohorts;
    words[L.BUILD_COUNTS / 4] = room.counts;
    words[L.BUILD_CLOSED / 4] = room.closed;
    words[L.BUILD_BITS / 4] = room.bits;
    words[L.BUILD_RANKS / 4] = factorial(tiles);
    words[L.BUILD_COHORT_BYTES / 4] = cohortBytes(tiles);
    words[L.BUILD_ROW_BYTES / 4] = rowBytes(size, tiles);
    let at = room.cohorts / 4;
    forEachCohort(size, tiles, (mask, region) => {
      words[at++] = mask;
      words[at++] = region;
    });
    this.tiles = tiles;
  }

  private async clear({ cells }: Table, hooks: BuildHooks): Promise<void> {
    const { size, room, heap } = this;
    const bytes = bitmapBytes(size, cells.length);
    // The first table finds the memory clear.
    for (const bitmap of this.tiles === 0 ? [] : [room.closed, room.bits]) {
      for (let done = 0; done < bytes; done += CLEAR_BYTES) {
        new Uint32Array(heap.buffer, bitmap + done, Math.min(CLEAR_BYTES, bytes - done) / 4).fill(0);
        await hooks.pause();
      }
    }
  }

  /** Makes the goal the whole frontier. */
  private seed({ cells, blankHome }: Table): void {
    const { size, room, heap } = this;
    const tiles = cells.length;
    if (tiles !== this.tiles) this.prepareFor(tiles);
    const ranks = factorial(tiles);
    const goal = goalCohort(size, cells, blankHome);
    new BigUint64Array(heap.buffer, room.counts, cohortIndex(size, tiles).count).fill(BigInt(ranks) << 32n);
    new Uint32Array(heap.buffer, room.counts).set([1, ranks - 1], goal * 2);
    new Uint8Array(heap.buffer)[room.bits + goal * cohortBytes(tiles)] = 1;
  }

  /** Breadth-first search from the goal, a layer at a time. */
  async build(table: Table, hooks: BuildHooks): Promise<Built> {
    const { size } = this;
    const tiles = table.cells.length;
    await this.clear(table, hooks);
    this.seed(table);

    const sweep = async (cohorts: number, step: number, layer?: BuildJob['layer']): Promise<number> => {
      const jobs = Array.from({ length: Math.ceil(cohorts / step) }, async (_, index) => {
        const found = await hooks.run({ first: index * step, end: Math.min((index + 1) * step, cohorts), layer });
        hooks.onEntries(found);
        return found;
      });
      return (await Promise.all(jobs)).reduce((sum, found) => sum + found);
    };

    const step = Math.ceil(JOB_BITS / (factorial(tiles) + COHORT_COST_BITS));
    const parity = parityOf(table);
    const histogram = [1];
    // A layer is closed by the next one of its parity, so the search ends with two empty layers.
    while (histogram.at(-1) !== 0 || histogram.at(-2) !== 0) {
      histogram.push(await sweep(cohortIndex(size, tiles).count, step, { depth: histogram.length, parity }));
    }
    await sweep(rowBytes(size, tiles) * 8, Math.ceil(step / 512) * 512);
    const bytes = new Uint8Array(this.heap.buffer, this.room.closed, tableBytes(size, tiles));
    return { bytes, histogram: histogram.slice(0, -2) };
  }
}
