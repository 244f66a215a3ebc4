import * as G from '../../ida/depth-first-layout.js';
import type { Block } from '../../ida/depth-first-records.js';
import { cellCount, type Size } from '../../puzzle/size.js';
import { bitCount, choiceTable } from '../../puzzle/tiles.js';
import type { Abstraction } from './abstraction.js';
import * as A from './layout.js';

/**
 * Numbers an abstraction's entries. Each colour in turn chooses its cells among those that are left, and last the blank does.
 * Each choice is a digit, the first the highest. It holds one board, as a mask of cells for each colour.
 */
export class Ranking {
  readonly masks: Int32Array;
  /** The cells without a colour. */
  free = 0;
  private readonly choices = choiceTable();

  constructor(private readonly numbering: Numbering) {
    this.masks = new Int32Array(numbering.counts.length);
  }

  /** The first entry with these masks. It also sets `free`. */
  row(): number {
    const { masks, choices } = this;
    const { bases, allCells, rowLength } = this.numbering;
    let row = 0;
    let free = allCells;
    for (let colour = 0; colour < masks.length; colour++) {
      row *= bases[colour];
      for (let rest = masks[colour], chosen = 32; rest !== 0; rest &= rest - 1, chosen += 32)
        row += choices[chosen + bitCount(free & ~rest & (rest - 1))];
      free ^= masks[colour];
    }
    this.free = free;
    return row * rowLength;
  }

  /** How far into its row the entry with the blank in this cell is. */
  offsetOf(blank: number): number {
    return bitCount(this.free & ((1 << blank) - 1));
  }

  /** Moves the tile in one cell to the blank's. Returns whether it has a colour. */
  move(from: number, to: number): boolean {
    const { masks } = this;
    for (let colour = 0; colour < masks.length; colour++) {
      if (((masks[colour] >> from) & 1) === 0) continue;
      masks[colour] ^= (1 << from) | (1 << to);
      return true;
    }
    return false;
  }
}

/** How the entries of a table that lies at this address are numbered. */
export function numberingOf(abstraction: Abstraction, address: number): Numbering {
  const { counts } = abstraction;
  let left = cellCount(abstraction);
  const bases = Int32Array.from(counts, (count) => {
    left -= count;
    return choiceTable()[32 * count + left + count];
  });
  return { address, counts, bases, rowLength: left, allCells: 2 ** cellCount(abstraction) - 1 };
}

/** Where a loose goal's table is, and how its entries are numbered. */
export interface Numbering {
  readonly address: number;
  /** For each colour: how many tiles it has, and the ways in which they can choose their cells. */
  readonly counts: readonly number[];
  readonly bases: Int32Array;
  /** How many cells have no colour, and so how many entries share their masks. */
  readonly rowLength: number;
  readonly allCells: number;
}

/** The same, and how a goal's boards map to it. */
export interface LaidTable extends Numbering {
  /** The table's cell for each of the goal's, and its colour for each of the goal's tiles, or -1. */
  readonly cells: readonly number[];
  readonly colours: readonly number[];
}

/** Describes the tables to the kernel, for a search or for the builder. */
export function writeTables({ words }: Block, size: Size, tables: readonly Numbering[]): void {
  words[G.WIDTH / 4] = size.width;
  words[G.HEIGHT / 4] = size.height;
  words[A.TABLE_COUNT / 4] = tables.length;
  words.set(choiceTable(), A.CHOICES / 4);
  for (const [index, { address, counts, bases, rowLength, allCells }] of tables.entries()) {
    const record = words.subarray((A.TABLES + index * A.TABLE_BYTES) / 4).fill(0, 0, A.TABLE_BYTES / 4);
    record[A.TABLE_ADDRESS / 4] = address;
    record[A.TABLE_COLOURS / 4] = counts.length;
    record[A.TABLE_ROW_LENGTH / 4] = rowLength;
    record[A.TABLE_ALL_CELLS / 4] = allCells;
    record.set(counts, A.TABLE_COUNTS / 4);
    record.set(bases, A.TABLE_BASES / 4);
  }
}
