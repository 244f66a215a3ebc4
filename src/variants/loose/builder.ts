import { blockAt } from '../../ida/depth-first-records.js';
import { Heap } from '../../kernel/machine.js';
import { UP } from '../../puzzle/moves.js';
import type { Threads } from '../../runtime/host.js';
import { type BuildHooks, type Built, callsOver, type TableBuilder } from '../../tables/kind.js';
import { buildBytesOf } from '../../tables/table.js';
import { type Abstraction, BLANK, LETTERS } from './abstraction.js';
import { TABLES_END, UNREACHED } from './layout.js';
import { numberingOf, Ranking, writeTables } from './ranking.js';

/** A call on this many entries takes some milliseconds. */
const CALL_ENTRIES = 2 ** 18;
/** The kernel reads so many entries at a time. */
const READ_BYTES = 32;

/** Builds abstractions in a memory of its own, which goes when the builder does. */
export class LooseBuilder implements TableBuilder {
  private readonly heap: Heap;
  private readonly address: number;
  readonly workspace: TableBuilder['workspace'];

  constructor(abstractions: readonly Abstraction[], { count, sharesMemory }: Threads) {
    const heap = Heap.open('loose', sharesMemory);
    this.heap = heap;
    this.address = heap.take(buildBytesOf(abstractions) + READ_BYTES);
    this.workspace = { machine: heap.machine, scratch: Array.from({ length: count }, () => heap.take(TABLES_END)) };
  }

  /** Breadth-first search from all the boards that look like the picture. */
  async build(abstraction: Abstraction, hooks: BuildHooks): Promise<Built> {
    const { address, heap } = this;
    const { entries } = abstraction;
    const bytes = new Uint8Array(heap.buffer, address, entries).fill(UNREACHED);
    const numbering = numberingOf(abstraction, address);
    for (const at of this.workspace.scratch)
      writeTables(blockAt(heap.buffer, at, TABLES_END), abstraction, [numbering]);
    const index = new Ranking(numbering);
    const marks = [...abstraction.picture];
    for (const [cell, mark] of marks.entries())
      if (LETTERS.includes(mark)) index.masks[LETTERS.indexOf(mark)] |= 1 << cell;
    const row = index.row();
    for (const [cell, mark] of marks.entries()) if (mark === BLANK) bytes[row + index.offsetOf(cell)] = 0;

    const [rows, step] = [entries / numbering.rowLength, Math.ceil(CALL_ENTRIES / numbering.rowLength)];
    const tiles = abstraction.metric.continues(UP, UP) ? abstraction.height - 1 : 1;
    const histogram: number[] = [];
    for (let distance = 0; distance + 1 < UNREACHED; distance++) {
      const count = await hooks.run(callsOver(rows, step, (first, end) => ['fillLayer', first, end, distance, tiles]));
      if (count === 0) return { bytes, histogram };
      histogram.push(count);
    }
    throw new Error(`the distances of ${abstraction.key} don't fit in a byte`);
  }
}
