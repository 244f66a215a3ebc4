import { LARGE_BOARD_BYTES, MAX_ORDINARY_CELLS, WORK_END } from '../kernel/layout.js';
import { instantiate, type Machine } from '../kernel/machine.js';
import type { Domain } from '../puzzle/frame.js';
import { cellCount, type Size } from '../puzzle/size.js';

/** What a search does beyond plain IDA*, and can do without. */
export const TRICKS = ['mirror', 'pruning', 'spare'] as const;
export type Trick = (typeof TRICKS)[number];

/** How a search goes, whatever its tables. */
export interface Tuning {
  readonly without: readonly Trick[];
  /** It cuts where g + weight * h exceeds weight * bound, and so no node with g + h within the bound. */
  readonly weight: number;
}

export const USUAL_TUNING: Tuning = { without: [], weight: 1 };

/**
 * A set of tables, laid out for a kernel. Each view is one heuristic, and a search takes the largest of their values.
 * It is plain data, and all that a thread needs to search by them.
 */
export interface Views extends Tuning {
  /** The name of the kernel that searches by them. */
  readonly kernel: string;
  readonly domain: Domain;
  /** From one bound to the next. */
  readonly step: number;
  /** The deepest tree that can be sampled. For a kernel that expands batches, no path is longer. */
  readonly maxDepth: number;
}

/** For a kernel that expands batches of nodes. */
export interface BatchViews extends Views {
  /** The bytes that describe the views to the loop. They are copied to the start of a work area. */
  readonly records: Uint8Array;
  readonly nodeBytes: number;
  /** The address of the pruning automaton. */
  readonly automaton: number;
}

/** The size of a work area for searches. */
export function workBytesFor(size: Size): number {
  return WORK_END + (cellCount(size) > MAX_ORDINARY_CELLS ? LARGE_BOARD_BYTES : 0);
}

/** A block of a machine's memory, in which one thread looks boards up or searches. */
export class WorkArea {
  /** The exports of the machine's module. Whoever laid the views knows what they are. */
  readonly exports: unknown;
  /** The whole memory. */
  bytes = new Uint8Array(0);
  words = new Uint32Array(0);

  private records: Uint8Array | undefined;

  constructor(
    readonly machine: Machine,
    readonly address: number,
  ) {
    this.exports = instantiate(machine);
  }

  /** A memory that is not shared empties its arrays when it grows, and a shared one leaves them short. */
  refresh(): void {
    const { buffer } = this.machine.memory;
    if (buffer === this.bytes.buffer) return;
    this.bytes = new Uint8Array(buffer);
    this.words = new Uint32Array(buffer);
  }

  /** Has the kernel read by these records from now on. */
  use(records: Uint8Array): void {
    if (this.bytes.length === 0) this.refresh();
    if (records !== this.records) this.bytes.set(records, this.address);
    this.records = records;
  }
}
