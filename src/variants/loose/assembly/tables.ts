import * as A from '../layout';

/* A loose goal's tables. Each record holds the board as a mask of cells for each colour. */

export function choices(at: usize, chosen: u32, from: u32): u32 {
  return load<u32>(at + (chosen << 7) + (from << 2), A.CHOICES);
}

/** The address of the entry for a record's masks, with the blank in the cell of this bit. */
function entryOf(at: usize, table: usize, blankBit: u32): usize {
  let free = load<u32>(table, A.TABLE_ALL_CELLS);
  let row: u32 = 0;
  for (let colour = table, end = table + (load<u32>(table, A.TABLE_COLOURS) << 2); colour < end; colour += 4) {
    const mask = load<u32>(colour, A.TABLE_MASKS);
    row = row * load<u32>(colour, A.TABLE_BASES) + popcnt(free & ~mask & (mask - 1));
    for (let rest = mask & (mask - 1), chosen: u32 = 2; rest !== 0; rest &= rest - 1, chosen++)
      row += choices(at, chosen, popcnt(free & ~rest & (rest - 1)));
    free ^= mask;
  }
  return load<u32>(table, A.TABLE_ADDRESS) + row * load<u32>(table, A.TABLE_ROW_LENGTH) + popcnt(free & (blankBit - 1));
}

function bitOf(table: usize, cell: u32): u32 {
  return load<u32>(table + (cell << 2), A.TABLE_BITS);
}

function tablesEnd(at: usize): usize {
  return at + A.TABLES + load<u32>(at, A.TABLE_COUNT) * A.TABLE_BYTES;
}

/** Moves a tile from either of two cells to the other. */
function flip(table: usize, kind: u32, from: u32, to: u32): void {
  const colour = table + ((<u32>load<u8>(table + kind, A.TABLE_COLOUR_OF)) << 2);
  store<u32>(colour, load<u32>(colour, A.TABLE_MASKS) ^ bitOf(table, from) ^ bitOf(table, to), A.TABLE_MASKS);
}

/** These have the methods of `NoTables`. */
export class Abstractions {
  move(at: usize, kind: u32, from: u32, to: u32): void {
    for (let table = at + A.TABLES, end = tablesEnd(at); table < end; table += A.TABLE_BYTES)
      flip(table, kind, from, to);
  }

  value(at: usize, blank: u32, enough: i32): i32 {
    return this.valueAfter(at, 0, blank, blank, enough);
  }

  /** The largest of the tables' values after a tile has moved. */
  valueAfter(at: usize, kind: u32, from: u32, to: u32, enough: i32): i32 {
    let most = 0;
    for (let table = at + A.TABLES, end = tablesEnd(at); table < end && most <= enough; table += A.TABLE_BYTES) {
      flip(table, kind, from, to);
      most = max(most, <i32>load<u8>(entryOf(at, table, bitOf(table, from))));
      flip(table, kind, from, to);
    }
    return most;
  }
}
