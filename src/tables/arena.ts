import { WORK_LOOKUP_END } from '../kernel/layout.js';
import { Heap } from '../kernel/machine.js';
import type { Size } from '../puzzle/size.js';
import type { Table } from './table.js';
import { WorkArea, workBytesFor } from './work-area.js';

/** A table in memory. It may be turned otherwise than its key draws it. */
export interface Placed {
  readonly table: Table;
  readonly address: number;
  readonly bytes: number;
}

/** The memory that holds the tables for one module and size, each once, for all threads and all searches. */
export class Arena {
  readonly heap: Heap;
  private readonly workBytes: number;
  private readonly complete = new Map<string, Placed>();
  /** Blocks that were handed out and not filled, which the next try for the same table gets again. */
  private readonly reserved = new Map<string, Placed>();
  /** The addresses of what the kinds of table keep beside their tables, by names of their own. */
  readonly indexes = new Map<string, number>();
  private area: WorkArea | undefined;

  constructor(module: string, size: Size, shared: boolean) {
    this.heap = Heap.open(module, shared, size);
    this.workBytes = workBytesFor(size);
  }

  /** Returns the address of a new work area for searches. */
  takeWorkArea(): number {
    return this.heap.take(this.workBytes);
  }

  /** For look-ups on this thread. No search runs in it, so it can be used in the middle of one. */
  get lookupArea(): WorkArea {
    this.area ??= new WorkArea(this.heap.machine, this.heap.take(WORK_LOOKUP_END));
    return this.area;
  }

  get tables(): Table[] {
    return Array.from(this.complete.values(), ({ table }) => table);
  }

  find(key: string): Placed | undefined {
    return this.complete.get(key);
  }

  /** The table must be there. */
  addressOf({ key }: Table): number {
    return (this.find(key) as Placed).address;
  }

  bytesAt({ address, bytes }: Placed): Uint8Array {
    return new Uint8Array(this.heap.buffer, address, bytes);
  }

  /** Memory for a table. Nothing reads it until `accept` says that it is filled. */
  reserve(table: Table, bytes: number): Placed {
    const earlier = this.reserved.get(table.key);
    const placed = {
      table,
      bytes,
      address: earlier && earlier.bytes >= bytes ? earlier.address : this.heap.take(bytes),
    };
    this.reserved.set(table.key, placed);
    return placed;
  }

  accept(key: string): Table {
    const placed = this.reserved.get(key) as Placed;
    this.reserved.delete(key);
    this.complete.set(key, placed);
    return placed.table;
  }
}
