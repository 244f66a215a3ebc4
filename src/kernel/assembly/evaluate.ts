import {
  MIRROR_CELLS,
  NODE_BOARD,
  PATTERN_BYTES,
  PATTERN_INDEX,
  PATTERN_TABLE,
  PATTERNS,
  SLOT_BYTES,
  SLOT_CELLS_MASK,
  SLOT_VALUE_SHIFT,
  TILE_BYTES,
  TILE_EARLIER,
  TILE_LABEL,
  TILE_ODD_CELLS,
  TILE_WEIGHT,
  TILES,
  WORK_COLUMNS,
  WORK_INPUT,
  WORK_ROOT,
  WORK_VALUES,
} from '../layout';
import { cohortOf, tableBit } from './cohort';
import { cells, patterns, slotsOffset, views } from './shape';
import { finishWalks, startWalk, WALK_BYTES } from './walk';

function slotOf(node: usize, pattern: u32, view: u32): usize {
  return node + slotsOffset() + (2 * pattern + view) * SLOT_BYTES;
}

function inView(cell: u32, view: u32): u32 {
  return view === 0 ? cell : load<u8>(cell, MIRROR_CELLS);
}

function placeView(work: usize, view: u32, blank: u32): void {
  const node = load<u32>(work, WORK_ROOT);
  const board = node + NODE_BOARD + view * cells();
  for (let pattern: u32 = 0; pattern < patterns(); pattern++) {
    store<u64>(slotOf(node, pattern, view), load<u32>(pattern * PATTERN_BYTES, PATTERNS + PATTERN_TABLE));
  }
  let tilesInLaterCells: u32 = 0;
  for (let cell = <i32>cells() - 1; cell >= 0; cell--) {
    if (cell === blank) continue;
    const tile = inView(load<u8>(work + inView(cell, view), WORK_INPUT), view);
    const record = TILES + tile * TILE_BYTES;
    const label = load<u32>(record, TILE_LABEL);
    const slot = slotOf(node, label >> 3, view);
    store<u8>(board + cell, label);
    const inversions = popcnt(tilesInLaterCells & load<u32>(record, TILE_EARLIER));
    // A value has the parity of its tiles' Manhattan distance.
    const oddDistance = (load<u32>(record, TILE_ODD_CELLS) >> cell) & 1;
    store<u32>(slot, load<u32>(slot) + inversions * load<u32>(record, TILE_WEIGHT));
    store<u32>(slot, load<u32>(slot, 4) ^ (1 << cell) ^ (oddDistance << SLOT_VALUE_SHIFT), 4);
    tilesInLaterCells |= 1 << tile;
  }
  for (let pattern: u32 = 0; pattern < patterns(); pattern++) {
    const slot = slotOf(node, pattern, view);
    const occupied = load<u32>(slot, 4);
    const index = load<u32>(pattern * PATTERN_BYTES, PATTERNS + PATTERN_INDEX);
    const cohort = cohortOf(index, occupied & SLOT_CELLS_MASK, blank);
    store<u32>(slot, (occupied | (tableBit(load<u32>(slot), cohort) << 31)) + (1 << SLOT_VALUE_SHIFT), 4);
  }
}

/** Fills the root node's boards and slots from the input board. */
export function place(work: usize, blank: u32): void {
  for (let view: u32 = 0; view < views(); view++) placeView(work, view, inView(blank, view));
}

/** Places the input board, and writes each pattern's value in each view. The walks borrow the batch's columns. */
export function evaluate(work: usize, blank: u32): void {
  place(work, blank);
  const node = load<u32>(work, WORK_ROOT);
  let walk = work + WORK_COLUMNS;
  for (let view: u32 = 0; view < views(); view++) {
    for (let pattern: u32 = 0; pattern < patterns(); pattern++) {
      const result = work + WORK_VALUES + ((2 * pattern + view) << 2);
      startWalk(
        walk,
        pattern,
        node + NODE_BOARD + view * cells(),
        slotOf(node, pattern, view),
        inView(blank, view),
        result,
      );
      walk += WALK_BYTES;
    }
  }
  finishWalks(work + WORK_COLUMNS, walk, walk);
}
