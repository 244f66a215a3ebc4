import * as L from '../../kernel/layout';
import { cohortOf } from './cohort';
import { cells } from './shape';

/* Values from tables with a byte an entry, which holds the distance plus one. Sums saturate, so all ones stays. */

/** Starts each board's value. One that is no board is replaced by one that is safe to look up. */
function invertBoards(block: usize, count: u32): void {
  for (let index: u32 = 0, board = block; index < count; index++, board += cells()) {
    let seen: u32 = 0;
    for (let cell: u32 = 0; cell < cells(); cell++) {
      const tile = min<u32>(load<u8>(board + cell, L.BLOCK_BOARDS), cells());
      store<u8>(board + tile, cell, L.BLOCK_CELLS);
      seen |= 1 << tile;
    }
    const isBoard = seen === <u32>(1 << cells()) - 1;
    store<u16>(block + (index << 1), isBoard ? 0 : -1, L.BLOCK_VALUES);
    if (!isBoard) for (let tile: u32 = 0; tile < cells(); tile++) store<u8>(board + tile, tile, L.BLOCK_CELLS);
  }
}

function findEntries(block: usize, reader: usize, count: u32): void {
  const size = load<u32>(reader, L.READER_SIZE);
  for (let index: u32 = 0, board = block; index < count; index++, board += cells()) {
    let occupied: u32 = 0;
    let rank: u32 = 0;
    let weight: u32 = 1;
    for (let position: u32 = 0; position < size; weight *= ++position) {
      const boardCell = load<u8>(board + load<u8>(reader + position, L.READER_TILES), L.BLOCK_CELLS);
      const cell = <u32>load<u8>(reader + boardCell, L.READER_IMAGES);
      rank += weight * popcnt(occupied >> cell);
      occupied |= 1 << cell;
    }
    const cohort = cohortOf(occupied, load<u8>(reader + load<u8>(board, L.BLOCK_CELLS), L.READER_IMAGES));
    store<u32>(block + (index << 2), load<u32>(reader, L.READER_TABLE) + cohort * weight + rank, L.BLOCK_FOUND);
  }
  // Nothing but the loads that miss the cache.
  for (let found = block; found < block + (count << 2); found += 4)
    store<u32>(found, load<u8>(load<u32>(found, L.BLOCK_FOUND)), L.BLOCK_FOUND);
}

function addToView(block: usize, view: u32, count: u32): void {
  for (let at: u32 = 0; at < count << 1; at += 16) {
    const found = block + (at << 1);
    const bytes = i16x8.narrow_i32x4_u(v128.load(found, L.BLOCK_FOUND), v128.load(found, L.BLOCK_FOUND + 16));
    const sums = block + view * 2 * L.BLOCK + at;
    v128.store(sums, i16x8.add_sat_u(v128.load(sums, L.BLOCK_SUMS), i16x8.sub(bytes, i16x8.splat(1))), L.BLOCK_SUMS);
  }
}

/** Also clears the view's sums for the next block. */
function takeLargest(block: usize, view: u32, count: u32): void {
  for (let at = block; at < block + (count << 1); at += 16) {
    const sums = at + view * 2 * L.BLOCK;
    v128.store(at, i16x8.max_u(v128.load(at, L.BLOCK_VALUES), v128.load(sums, L.BLOCK_SUMS)), L.BLOCK_VALUES);
    v128.store(sums, i16x8.splat(0), L.BLOCK_SUMS);
  }
}

export function readBlock(block: usize, count: u32, readers: u32, views: u32): void {
  invertBoards(block, count);
  for (let index: u32 = 0; index < readers; index++) {
    const reader = block + L.BLOCK_READERS + index * L.READER_BYTES;
    findEntries(block, reader, count);
    for (let rest = load<u32>(reader, L.READER_VIEWS); rest !== 0; rest &= rest - 1) addToView(block, ctz(rest), count);
  }
  for (let view: u32 = 0; view < views; view++) takeLargest(block, view, count);
}
