import { neighborTable, opposite } from '../../puzzle/moves.js';
import type { BuildHooks, Built } from '../kind.js';
import { type Abstraction, BLANK, LETTERS, UNREACHED } from './abstraction.js';
import { Ranking } from './ranking.js';

const STEP_ENTRIES = 8192;

/** Breadth-first search from all the boards that look like the picture. */
class LooseBuilder {
  readonly table: Uint8Array;
  private readonly index: Ranking;
  private readonly neighbors: Int16Array;
  private readonly reach: number;
  private row = -Infinity;

  constructor(private readonly abstraction: Abstraction) {
    this.table = new Uint8Array(abstraction.entries).fill(UNREACHED);
    this.index = new Ranking(abstraction);
    this.neighbors = neighborTable(abstraction);
    this.reach = abstraction.metric ? abstraction.height : 1;
  }

  seed(): void {
    const { index, table } = this;
    const marks = [...this.abstraction.picture];
    for (const [cell, mark] of marks.entries())
      if (LETTERS.includes(mark)) index.masks[LETTERS.indexOf(mark)] |= 1 << cell;
    const row = index.row();
    for (const [cell, mark] of marks.entries()) if (mark === BLANK) table[row + index.offsetOf(cell)] = 0;
  }

  /** Gives the entry's new neighbours a distance. */
  expand(entry: number, distance: number): void {
    const { index, table, neighbors, reach } = this;
    if (entry < this.row || entry >= this.row + index.rowLength) {
      this.row = entry - (entry % index.rowLength);
      index.select(this.row);
    }
    const { free } = index;
    let later = free;
    for (let offset = entry - this.row; offset > 0; offset--) later &= later - 1;
    const start = 31 - Math.clz32(later & -later);
    for (let direction = 0; direction < 4; direction++) {
      let blank = start;
      let row = this.row;
      for (let tiles = 0; tiles < reach && neighbors[4 * blank + direction] >= 0; tiles++) {
        const from = neighbors[4 * blank + direction];
        if (((free >> from) & 1) === 0 && index.move(from, blank)) row = index.row();
        blank = from;
        const next = row + index.offsetOf(blank);
        if (table[next] === UNREACHED) table[next] = distance;
      }
      for (; row !== this.row && blank !== start; blank = neighbors[4 * blank + opposite(direction)])
        index.move(neighbors[4 * blank + opposite(direction)], blank);
      index.free = free;
    }
  }
}

/** It runs on this thread. */
export async function build(abstraction: Abstraction, { onEntries, pause }: BuildHooks): Promise<Built> {
  const builder = new LooseBuilder(abstraction);
  const { table } = builder;
  const histogram: number[] = [];
  builder.seed();
  for (let depth = 0; table.includes(depth); depth++) {
    if (depth + 1 === UNREACHED) throw new Error(`the distances of ${abstraction.key} don't fit in a byte`);
    let count = 0;
    for (let entry = table.indexOf(depth); entry >= 0; entry = table.indexOf(depth, entry + 1)) {
      builder.expand(entry, depth + 1);
      if (++count % STEP_ENTRIES === 0) await pause();
    }
    histogram.push(count);
    onEntries(count);
    await pause();
  }
  return { bytes: table, histogram };
}
