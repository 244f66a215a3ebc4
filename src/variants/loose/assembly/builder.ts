import * as G from '../../../ida/depth-first-layout';
import { gather, lanes } from '../../../kernel/assembly/lanes';
import * as A from '../layout';
import { choices } from './tables';

/* Breadth-first search in a loose goal's table, which the first record describes. Each thread has its own `at`. */

/** u32 for each colour: its digit of the present row. The builder has no use for the bits of cells that a search has there. */
const DIGITS = A.TABLE_BITS;
/** In the place of the other records lie each colour's masks in the four directions, and a list of entries' addresses. */
const MOVED = A.TABLE_BYTES;
const LIST = 2 * A.TABLE_BYTES;
const LIST_BYTES = 512;

/** The cells of a colour's digit, among those that are free. */
function cellsOf(at: usize, digit: u32, tiles: u32, free: u32): u32 {
  let mask: u32 = 0;
  for (let count = tiles, rest = free, left = digit; count > 0; ) {
    const highest = <u32>0x80000000 >> clz(rest);
    rest ^= highest;
    const below = choices(at, count, popcnt(rest));
    const isChosen = u32(below <= left);
    left -= below & -isChosen;
    mask |= highest & -isChosen;
    count -= isChosen;
  }
  return mask;
}

/** Sets the masks to those of the row that lies so many further on. Mostly only the last digit changes. Returns the free cells. */
function advanceRow(at: usize, table: usize, rows: u32, isFirst: bool): u32 {
  const end = table + (load<u32>(table, A.TABLE_COLOURS) << 2);
  let changed = end;
  for (let carry = rows; changed > table && (carry > 0 || isFirst); ) {
    changed -= 4;
    const base = load<u32>(changed, A.TABLE_BASES);
    const sum = carry + (isFirst ? 0 : load<u32>(changed, DIGITS));
    carry = sum < base ? 0 : sum / base;
    store<u32>(changed, sum - carry * base, DIGITS);
  }
  let free = load<u32>(table, A.TABLE_ALL_CELLS);
  for (let colour = table; colour < end; colour += 4) {
    if (colour >= changed)
      store<u32>(
        colour,
        cellsOf(at, load<u32>(colour, DIGITS), load<u32>(colour, A.TABLE_COUNTS), free),
        A.TABLE_MASKS,
      );
    free ^= load<u32>(colour, A.TABLE_MASKS);
  }
  return free;
}

/** For each lane: how many of its free cells come before the first of some others. */
function freeBefore(free: v128, cells: v128): v128 {
  const counts = i8x16.popcnt(v128.and(v128.andnot(free, cells), i32x4.add(cells, lanes(-1))));
  return i32x4.shr_u(i32x4.mul(counts, lanes(0x01010101)), 24);
}

/** In each lane the blank steps from one cell to another, or stays. Returns the entries' addresses, as `entryOf` would. */
function entriesAfter(at: usize, table: usize, blanks: v128, targets: v128, isFirstStep: bool): v128 {
  let free = v128.load32_splat(table, A.TABLE_ALL_CELLS);
  let rows = lanes(0);
  for (let index: u32 = 0, colours = load<u32>(table, A.TABLE_COLOURS); index < colours; index++) {
    const colour = table + (index << 2);
    const before = isFirstStep ? v128.load32_splat(colour, A.TABLE_MASKS) : v128.load(table + (index << 4), MOVED);
    const masks = v128.xor(before, v128.and(v128.or(blanks, targets), i32x4.eq(v128.and(before, targets), targets)));
    v128.store(table + (index << 4), masks, MOVED);
    rows = i32x4.add(i32x4.mul(rows, v128.load32_splat(colour, A.TABLE_BASES)), freeBefore(free, masks));
    for (let chosen: u32 = 2, rest = masks; chosen <= load<u32>(colour, A.TABLE_COUNTS); chosen++) {
      rest = v128.and(rest, i32x4.add(rest, lanes(-1)));
      const ways = i32x4.add(lanes(<i32>at + A.CHOICES + (chosen << 7)), i32x4.shl(freeBefore(free, rest), 2));
      rows = i32x4.add(rows, gather(ways));
    }
    free = v128.xor(free, masks);
  }
  const firsts = i32x4.mul(rows, v128.load32_splat(table, A.TABLE_ROW_LENGTH));
  return i32x4.add(i32x4.add(firsts, v128.load32_splat(table, A.TABLE_ADDRESS)), freeBefore(free, targets));
}

/**
 * Gives the listed entries a distance, unless they have one, and returns the end of the emptied list. It is a loop by
 * itself so that their cache misses overlap. Threads may write one entry at the same time, and then all write the same.
 */
function reach(list: usize, end: usize, distance: u32): usize {
  for (let item = list; item < end; item += 4) {
    const entry = load<u32>(item);
    store<u8>(entry, min(<u32>load<u8>(entry), distance));
  }
  return list;
}

/** Lists the entries that are up to so many steps from the blank's in a straight line. Returns the list's new end. */
function listNeighbors(at: usize, end: usize, blank: u32, tiles: u32): usize {
  const width = load<u32>(at, G.WIDTH);
  const y = blank / width;
  const x = blank - y * width;
  let blanks = lanes(1 << blank);
  for (let steps: u32 = 1; steps <= tiles; steps++) {
    const targets = i32x4(
      1 << (blank - width * min(steps, y)),
      1 << (blank - min(steps, x)),
      1 << (blank + min(steps, width - 1 - x)),
      1 << (blank + width * min(steps, load<u32>(at, G.HEIGHT) - 1 - y)),
    );
    v128.store(end + (steps - 1) * 16, inline.always(entriesAfter(at, at + A.TABLES, blanks, targets, steps === 1)));
    blanks = targets;
  }
  return end + tiles * 16;
}

/** A bit for each of 32 entries that has this distance. */
function entriesAt(address: usize, distance: v128): u32 {
  return (
    i8x16.bitmask(i8x16.eq(v128.load(address), distance)) |
    (i8x16.bitmask(i8x16.eq(v128.load(address, 16), distance)) << 16)
  );
}

/**
 * Gives the next distance to the new neighbours of some rows' entries at one distance, and returns how many those
 * entries are. A move takes up to `tiles` tiles.
 */
export function fillLayer(first: u32, end: u32, distance: u32, tiles: u32, at: usize): u32 {
  const table = at + A.TABLES;
  const rowLength = load<u32>(table, A.TABLE_ROW_LENGTH);
  const list = table + LIST;
  let listEnd = list;
  let count: u32 = 0;
  const address = load<u32>(table, A.TABLE_ADDRESS);
  const wanted = i8x16.splat(<i8>distance);
  for (let next = first * rowLength, before: u32 = 0; next < end * rowLength; ) {
    const ahead = entriesAt(address + next, wanted);
    next += ctz(ahead);
    if (ahead === 0) continue;
    const index = next / rowLength;
    if (index >= end) break;
    const row = address + index * rowLength;
    let found = entriesAt(row, wanted) & ((1 << rowLength) - 1);
    const free = advanceRow(at, table, index - before, count === 0);
    before = index;
    next = (index + 1) * rowLength;
    count += popcnt(found);
    for (let rest = free; found !== 0; found >>= 1, rest &= rest - 1) {
      if (!(found & 1)) continue;
      listEnd = inline.always(listNeighbors(at, listEnd, ctz(rest), tiles));
      if (listEnd > list + LIST_BYTES) listEnd = reach(list, listEnd, distance + 1);
    }
  }
  reach(list, listEnd, distance + 1);
  return count;
}
