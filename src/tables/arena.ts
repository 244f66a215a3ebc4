import { Heap } from '../kernel/kernel.js';
import * as L from '../kernel/layout.js';
import { cellCount, type Size } from '../puzzle/size.js';
import { indexBytes, writeIndex } from './cohorts.js';
import { writeGeometry } from './geometry.js';
import { Lookup } from './lookup.js';
import type { Part } from './part.js';
import { writeShiftTable } from './ranks.js';
import { ColourIndex } from './slides/colour-index.js';
import type { Colouring } from './slides/colouring.js';

/** A part in memory. A table may be turned otherwise than its key draws it. */
export interface Placed {
  readonly part: Part;
  readonly address: number;
  readonly bytes: number;
}

/** The memory that holds the parts for one size, each once, for all threads and all plans. */
export class Arena {
  private readonly complete = new Map<string, Placed>();
  /** Places that were handed out and not filled, which the next try for the same part gets again. */
  private readonly reserved = new Map<string, Placed>();
  private readonly indexed = new Set<number>();
  private readonly colourIndexes = new Map<string, number>();
  private ownLookup: Lookup | undefined;

  private constructor(
    private readonly size: Size,
    readonly heap: Heap,
  ) {
    writeGeometry(heap.buffer, size);
  }

  static async open({ width, height }: Size, shared: boolean): Promise<Arena> {
    return new Arena({ width, height }, await Heap.open({ width, height }, shared));
  }

  /** For this thread. It has a work area of its own, so it can be used in the middle of a search. */
  get lookup(): Lookup {
    this.ownLookup ??= new Lookup(this.heap.machine, this.heap.take(L.WORK_LOOKUP_END));
    return this.ownLookup;
  }

  get placed(): Placed[] {
    return [...this.complete.values()];
  }

  find(key: string): Placed | undefined {
    return this.complete.get(key);
  }

  bytesAt({ address, bytes }: Placed): Uint8Array {
    return new Uint8Array(this.heap.buffer, address, bytes);
  }

  /** Room for a part. Nothing reads it until `accept` says that it is filled. */
  reserve(part: Part, bytes: number): Placed {
    const earlier = this.reserved.get(part.key);
    const placed = {
      part,
      bytes,
      address: earlier && earlier.bytes >= bytes ? earlier.address : this.heap.take(bytes),
    };
    this.reserved.set(part.key, placed);
    return placed;
  }

  accept(key: string): void {
    const placed = this.reserved.get(key) as Placed;
    if (placed.part.kind === 'table') this.index(placed.part.cells.length);
    if (placed.part.kind === 'colouring') this.indexOf(placed.part);
    this.reserved.delete(key);
    this.complete.set(key, placed);
  }

  /** The address of a colouring's index. */
  indexOf({ counts }: Colouring): number {
    let address = this.colourIndexes.get(counts.join());
    if (address === undefined) {
      const index = new ColourIndex(counts);
      address = this.heap.take(index.bytes);
      index.write(this.heap.buffer, address);
      this.colourIndexes.set(counts.join(), address);
    }
    return address;
  }

  /** This adds entries, or writes the same ones again, so searches under way don't notice. */
  private index(tiles: number): void {
    if (this.indexed.has(tiles)) return;
    const { heap, size } = this;
    const address = heap.take(indexBytes(size, tiles));
    writeIndex(heap.buffer, address, size, tiles);
    if (cellCount(size) > L.DIRECT_CELLS && tiles > Math.max(...this.indexed))
      writeShiftTable(new Uint16Array(heap.buffer, L.SHIFTS), tiles, size.width - 1, 'search');
    this.indexed.add(tiles);
  }
}
