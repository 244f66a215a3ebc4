import { instantiate, type Kernel, type Machine } from '../kernel/kernel.js';
import type { Metric } from '../puzzle/metric.js';
import type { Domain } from './table.js';

/** What a search does beyond plain IDA*, and can do without. */
export const TRICKS = ['mirror', 'pruning', 'spare'] as const;
export type Trick = (typeof TRICKS)[number];

/**
 * A set of tables, laid out for the kernel. Each view is one heuristic, and a search takes the largest of their values.
 * It is plain data, and all that a thread needs to search by them.
 */
export interface Views {
  readonly domain: Domain;
  readonly without: readonly Trick[];
  /** The start of a work area. */
  readonly records: Uint8Array;
  readonly nodeBytes: number;
  /** The longest path that a node can hold. */
  readonly maxDepth: number;
  /** Its address. */
  readonly automaton: number;
}

/** A block of a machine's memory, in which one thread looks boards up or searches. */
export class WorkArea {
  readonly kernel: Kernel;
  /** The whole memory. */
  bytes = new Uint8Array(0);
  words = new Uint32Array(0);
  /** The metric whose automaton lies in the area, for searches that don't prune. */
  undoOnly: Metric | undefined;
  private records: Uint8Array | undefined;

  constructor(
    private readonly machine: Machine,
    readonly address: number,
  ) {
    this.kernel = instantiate(machine);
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
