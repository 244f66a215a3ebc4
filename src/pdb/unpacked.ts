import * as L from '../kernel/layout.js';
import { Heap, instantiate, type Machine } from '../kernel/machine.js';
import type { Frame } from '../puzzle/frame.js';
import { cellCount } from '../puzzle/size.js';
import { symmetriesOf } from '../puzzle/symmetry.js';
import type { BulkReader } from '../tables/kind.js';
import { distinct, entriesOf } from '../tables/table.js';
import { PatternBuilder } from './builder.js';
import { indexBytes, maskOf, writeIndex } from './cohorts.js';
import { writeGeometry } from './geometry.js';
import type { Partition } from './partition.js';
import { type PatternTable, tableFor, tablesOf } from './table.js';
import { layOn, type PatternExports, patternsIn } from './views.js';

/** Larger tables take too long to unpack, and too much memory. */
const MAX_UNPACKED_BYTES = 64e6;

/** Tables with a byte an entry. A board's value then takes one look-up for each pattern, and no walk to the goal. */
export class Unpacked implements BulkReader {
  private readonly heap: Heap;
  private readonly kernel: PatternExports;
  private readonly block: number;
  private readonly readers: number;

  private constructor(
    private readonly frame: Frame,
    private readonly views: readonly Partition[],
    tables: readonly PatternTable[],
    machine: Machine,
  ) {
    const heap = Heap.beside(machine);
    const patterns = patternsIn(views);
    [this.heap, this.kernel, this.readers] = [heap, instantiate(heap.machine), patterns.size];
    this.block = heap.take(L.BLOCK_READERS + patterns.size * L.READER_BYTES);
    writeGeometry(heap.buffer, frame);
    for (const tiles of new Set(tables.map(({ cells }) => cells.length))) {
      const address = heap.take(indexBytes(frame, tiles));
      writeIndex(heap.buffer, address, frame, tiles);
    }
    const addresses = tables.map((table) => {
      const address = heap.take(table.entries);
      new Uint8Array(heap.buffer, address).set(PatternBuilder.distances(table, machine));
      return address;
    });
    for (const [index, [mask, pattern]] of [...patterns].entries()) {
      const serving = tables.findIndex(({ key }) => key === tableFor(frame, pattern, frame.blankHome).key);
      const { symmetry, order } = layOn(tables[serving], frame, pattern);
      const record = new Uint8Array(heap.buffer, this.block + L.BLOCK_READERS + index * L.READER_BYTES, L.READER_BYTES);
      const words = new Uint32Array(heap.buffer, record.byteOffset);
      words[L.READER_TABLE / 4] = addresses[serving];
      words[L.READER_SIZE / 4] = pattern.length;
      words[L.READER_VIEWS / 4] = maskOf(
        [...views.keys()].filter((view) => views[view].patterns.map(maskOf).includes(mask)),
      );
      record.set(
        order.map((name) => frame.tiles[name]),
        L.READER_TILES,
      );
      record.set(
        frame.cells.map((cell) => symmetriesOf(frame)[symmetry][cell]),
        L.READER_IMAGES,
      );
    }
  }

  /** Undefined if the tables are too large. */
  static of(frame: Frame, views: readonly Partition[], machine: Machine): Unpacked | undefined {
    const tables = distinct(views.flatMap(tablesOf)) as PatternTable[];
    return entriesOf(tables) > MAX_UNPACKED_BYTES ? undefined : new Unpacked(frame, views, tables, machine);
  }

  /** The largest sum among the views, for each board; the largest u16 where it finds none. */
  read(boards: Uint8Array, values: Uint16Array): void {
    const { heap, block } = this;
    const cells = cellCount(this.frame);
    const [bytes, found] = [new Uint8Array(heap.buffer), new Uint16Array(heap.buffer, block + L.BLOCK_VALUES)];
    for (let first = 0; first < values.length; first += L.BLOCK) {
      const count = Math.min(L.BLOCK, values.length - first);
      bytes.set(boards.subarray(first * cells, (first + count) * cells), block + L.BLOCK_BOARDS);
      this.kernel.readBlock(block, count, this.readers, this.views.length);
      values.set(found.subarray(0, count), first);
    }
  }
}
