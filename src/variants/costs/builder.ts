import { MAX_PATTERN_TILES } from '../../kernel/layout.js';
import { Heap } from '../../kernel/machine.js';
import { cohortFinder, cohortIndex, maskOf } from '../../pdb/cohorts.js';
import { positionIn, shiftBytes, writeOrder, writeShiftTable } from '../../pdb/ranks.js';
import { neighborTable } from '../../puzzle/moves.js';
import { factorial } from '../../puzzle/tiles.js';
import type { Threads } from '../../runtime/host.js';
import { type BuildCall, type BuildHooks, type Built, callsOver, type TableBuilder } from '../../tables/kind.js';
import { buildBytesOf } from '../../tables/table.js';
import * as C from './layout.js';
import { type CostTable, MAX_ENTRY } from './table.js';

/*
 * Spreads the costs from the goal back, as Bellman and Ford do: each entry is lowered to a neighbour's plus the weight of
 * the tile between them, until none changes. That takes a dozen sweeps, but a sweep goes through whole rows, eight entries
 * at a time. Dijkstra's order scatters the reads, and takes ten times as long for the same table.
 */

/** A call on this many entries takes some milliseconds. */
const CALL_ENTRIES = 2 ** 19;

/** Builds tables in a memory of its own, which goes when the builder does. */
export class CostBuilder implements TableBuilder {
  private readonly heap: Heap;
  private readonly address: number;
  /** Where the lists for one table start. */
  private readonly lists: number;
  readonly workspace: TableBuilder['workspace'];

  constructor(tables: readonly CostTable[], { count, sharesMemory }: Threads) {
    this.heap = Heap.open('costs', sharesMemory);
    this.address = this.heap.take(buildBytesOf(tables));
    this.lists = this.heap.take(0);
    this.workspace = { machine: this.heap.machine, scratch: new Array(count).fill(0) };
  }

  private copied(list: Uint16Array | Uint32Array): number {
    const address = this.heap.take(list.byteLength);
    new Uint8Array(this.heap.buffer).set(new Uint8Array(list.buffer), address);
    return address;
  }

  /** At [position][rank]: the weight of the tile that stands there in the order. A row's padding is never lowered. */
  private writeWeights({ weights, rowLength }: CostTable): number {
    const rows = new Uint16Array(weights.length * rowLength).fill(MAX_ENTRY);
    const order = new Uint8Array(weights.length);
    for (let rank = 0; rank < factorial(order.length); rank++) {
      writeOrder(order, rank);
      for (let position = 0; position < order.length; position++)
        rows[position * rowLength + rank] = weights[order[position]];
    }
    return this.copied(rows);
  }

  /** Returns the address of the list of each cohort's first edge, which ends with the end of the last. */
  private writeEdges(table: CostTable): number {
    const [tiles, rowBytes] = [table.cells.length, 2 * table.rowLength];
    const { count, cohorts } = cohortIndex(table, tiles);
    const [neighbors, cohortOf] = [neighborTable(table), cohortFinder(table, tiles)];
    const ranks = new Uint16Array(shiftBytes(tiles) / 2);
    writeShiftTable(ranks, tiles, table.width - 1, 'builder');
    const [shifts, weights] = [this.copied(ranks), this.writeWeights(table)];
    const starts = new Uint32Array(count + 1);
    const edges = new Uint32Array(count * 4 * tiles * (C.EDGE_BYTES / 4));
    let end = 0;
    for (let cohort = 0; cohort < count; starts[++cohort] = end) {
      const [mask, region] = [cohorts[2 * cohort], cohorts[2 * cohort + 1]];
      for (let move = 0; move < neighbors.length; move++) {
        const from = neighbors[move];
        if (from < 0 || !((region >> (move >> 2)) & (mask >> from) & 1)) continue;
        const after = mask ^ (1 << from) ^ (1 << (move >> 2));
        const [before, position] = [positionIn(mask, from), positionIn(after, move >> 2)];
        const shift = shifts + 2 * (before * MAX_PATTERN_TILES + position) * factorial(tiles);
        edges[(end + C.EDGE_ROW) / 4] = this.address + cohortOf(after, from) * rowBytes;
        edges[(end + C.EDGE_WEIGHTS) / 4] = weights + before * rowBytes;
        edges[(end + C.EDGE_SHIFTS) / 4] = before === position ? 0 : shift;
        end += C.EDGE_BYTES;
      }
    }
    const first = this.copied(edges.slice(0, end / 4));
    return this.copied(starts.map((start) => first + start));
  }

  async build(table: CostTable, hooks: BuildHooks): Promise<Built> {
    const { heap, address } = this;
    const { cells, rowLength, blankHome } = table;
    heap.rewind(this.lists);
    const starts = this.writeEdges(table);
    const entries = new Uint16Array(heap.buffer, address, table.bytes / 2).fill(MAX_ENTRY);
    entries[cohortFinder(table, cells.length)(maskOf(cells), blankHome) * rowLength] = 0;

    // A sweep in one direction carries costs along all moves to later cells, so the two take turns.
    const [rows, step] = [entries.length / rowLength, Math.ceil(CALL_ENTRIES / rowLength)];
    const call = (first: number, end: number): BuildCall => ['lowerRows', first, end, starts, address, 2 * rowLength];
    const sweeps = [
      callsOver(rows, step, call),
      callsOver(rows, step, (first, end) => call(end - 1, first - 1)).reverse(),
    ];
    while ((await hooks.run(sweeps[0])) > 0) sweeps.reverse();
    return {
      bytes: new Uint8Array(heap.buffer, address, table.bytes),
      get histogram(): number[] {
        const counts = new Float64Array(MAX_ENTRY + 1);
        for (let entry = 0; entry < entries.length; entry++) counts[entries[entry]]++;
        return [...counts.subarray(0, counts.subarray(0, MAX_ENTRY).findLastIndex(Boolean) + 1)];
      },
    };
  }
}
