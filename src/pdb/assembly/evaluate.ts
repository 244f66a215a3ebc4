import * as L from '../../kernel/layout';
import { cohortOf, tableBit } from './cohort';
import { slotsOffset } from './shape';
import { clearWalk, finishWalks, putTile, startWalk, WALK_BYTES } from './walk';

export function patternOf(work: usize, index: u32): usize {
  return work + L.PATTERNS + index * L.PATTERN_BYTES;
}

export function slotOf(node: usize, index: u32): usize {
  return node + slotsOffset() + index * L.SLOT_BYTES;
}

/** A cell of the board, as the pattern's table has it. */
function imageOf(pattern: usize, cell: u32): u32 {
  return load<u8>(load<u32>(pattern, L.PATTERN_SYMMETRY) * L.IMAGES_BYTES + cell, L.IMAGES);
}

function cellOf(work: usize, pattern: usize, position: u32): u32 {
  return imageOf(pattern, load<u8>(work + load<u8>(pattern + position, L.PATTERN_TILES), L.WORK_CELLS));
}

function fillSlot(work: usize, pattern: usize, slot: usize, blank: u32): void {
  let occupied: u32 = 0;
  let rank: u32 = 0;
  for (let position: u32 = 0, weight: u32 = 1; position < load<u32>(pattern, L.PATTERN_SIZE); weight *= ++position) {
    const cell = cellOf(work, pattern, position);
    rank += weight * popcnt(occupied >> cell);
    occupied |= 1 << cell;
  }
  // A value has the parity of its tiles' Manhattan distance.
  const parity = popcnt((occupied ^ load<u32>(pattern, L.PATTERN_HOME_MASK)) & load<u32>(L.SHAPE_ODD_CELLS)) & 1;
  const row = load<u32>(pattern, L.PATTERN_TABLE) + rank * load<u32>(pattern, L.PATTERN_ROW_BYTES);
  const valueMod4 = 2 * tableBit(row, cohortOf(occupied, imageOf(pattern, blank))) + parity;
  store<u32>(slot, rank | ((<u32>(slot - work - L.WORK_ROOT)) << 16));
  store<u32>(slot, occupied | ((valueMod4 + 1) << L.SLOT_VALUE_SHIFT), 4);
}

/** Fills the root node's slots from the tiles' cells. */
export function fillRoot(work: usize, blank: u32): void {
  for (let index: u32 = 0; index < load<u32>(work, L.VIEWS_SLOTS); index++) {
    fillSlot(work, patternOf(work, index), slotOf(work + L.WORK_ROOT, index), blank);
  }
}

/** Fills the root node, and writes each slot's value. The walks borrow the batch's columns. */
export function evaluate(work: usize, blank: u32): void {
  fillRoot(work, blank);
  let walk = work + L.WORK_COLUMNS;
  for (let index: u32 = 0; index < load<u32>(work, L.VIEWS_SLOTS); index++, walk += WALK_BYTES) {
    const pattern = patternOf(work, index);
    clearWalk(walk);
    for (let tile: u32 = 0; tile < load<u32>(pattern, L.PATTERN_SIZE); tile++)
      putTile(walk, cellOf(work, pattern, tile), tile);
    startWalk(
      walk,
      pattern,
      slotOf(work + L.WORK_ROOT, index),
      imageOf(pattern, blank),
      work + L.WORK_VALUES + (index << 2),
    );
  }
  finishWalks(work + L.WORK_COLUMNS, walk, walk);
}
