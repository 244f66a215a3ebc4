import {
  MIRROR_CELLS,
  NODE_BOARD,
  PASSING,
  PATTERN_BYTES,
  PATTERN_GOAL,
  PATTERN_HOMES,
  PATTERN_INDEX,
  PATTERN_ROW_BYTES,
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
  WORK_INPUT,
  WORK_ROOT,
  WORK_VALUES,
  WORK_WALK,
} from '../layout';
import { cohortOf, tableBit } from './cohort';
import { regionOf, stepped, stepSize } from './region';
import { cells, patterns, slotsOffset, views, width } from './shape';

/** Far more steps than any pattern needs. Only an unreachable entry or a damaged table leads a walk this far. */
const MAX_WALK = 1000;
const OTHER_TILE: i8 = 8;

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

/** What a tile adds to the rank by going down past the `width - 1` cells from `passed` on. */
function passingChange(tile: u32, passed: usize): i32 {
  const changes = PASSING + (tile << 6);
  let change = load<i32>(changes + ((<u32>load<u8>(passed)) << 2));
  if (width() > 2) change += load<i32>(changes + ((<u32>load<u8>(passed, 1)) << 2));
  if (width() > 3) change += load<i32>(changes + ((<u32>load<u8>(passed, 2)) << 2));
  if (width() > 4) change += load<i32>(changes + ((<u32>load<u8>(passed, 3)) << 2));
  return change;
}

/** A table holds one bit of each value. The whole value is the number of steps downhill to the goal; -1 if none lead there. */
function walkDownhill(work: usize, pattern: u32, view: u32, startBlank: u32): i32 {
  const node = load<u32>(work, WORK_ROOT);
  const record = PATTERNS + pattern * PATTERN_BYTES;
  const index = load<u32>(record, PATTERN_INDEX);
  const slot = slotOf(node, pattern, view);
  const board = work + WORK_WALK;
  // The walk's board holds the places of the pattern's tiles, and OTHER_TILE elsewhere.
  for (let half: u32 = 0; half < 32; half += 16) {
    const labels = v128.load(node + view * cells() + half, NODE_BOARD);
    v128.store(board + half, i8x16.min_u(i8x16.sub(labels, i8x16.splat(<i8>(pattern << 3))), i8x16.splat(OTHER_TILE)));
  }
  store<u8>(board + startBlank, OTHER_TILE);

  let row = load<u32>(slot);
  let occupied = load<u32>(slot, 4) & SLOT_CELLS_MASK;
  let valuePlusOne = load<u32>(slot, 4) >> SLOT_VALUE_SHIFT;
  let blank = startBlank;
  for (let steps = 0; steps < MAX_WALK; steps++) {
    if (occupied === load<u32>(record, PATTERN_HOMES) && row === load<u32>(record, PATTERN_TABLE)) {
      if (cohortOf(index, occupied, blank) === load<u32>(record, PATTERN_GOAL)) return steps;
    }
    const region = regionOf(occupied, blank);
    const uphillBit = (valuePlusOne >> 1) & 1;
    let moved = false;
    for (let direction: u32 = 0; direction < 4 && !moved; direction++) {
      const sign = <i32>((direction + 1) >> 1) - 1;
      for (let targets = stepped(occupied, direction) & region; targets !== 0; targets &= targets - 1) {
        const to = ctz(targets);
        const from = to - stepSize(direction);
        const tile = <u32>load<u8>(board + from);
        const change = sign === 0 ? 0 : sign * passingChange(tile, board + min(from, to) + 1);
        const nextRow = row + change * load<u32>(record, PATTERN_ROW_BYTES);
        const nextOccupied = occupied ^ (1 << from) ^ (1 << to);
        if (tableBit(nextRow, cohortOf(index, nextOccupied, from)) === uphillBit) continue;
        store<u8>(board + to, tile);
        store<u8>(board + from, OTHER_TILE);
        row = nextRow;
        occupied = nextOccupied;
        blank = from;
        moved = true;
        break;
      }
    }
    if (!moved) break;
    valuePlusOne--;
  }
  return -1;
}

/** Places the input board, and writes each pattern's value in each view. */
export function evaluate(work: usize, blank: u32): void {
  place(work, blank);
  for (let view: u32 = 0; view < views(); view++) {
    for (let pattern: u32 = 0; pattern < patterns(); pattern++) {
      store<i32>(
        work + ((2 * pattern + view) << 2),
        walkDownhill(work, pattern, view, inView(blank, view)),
        WORK_VALUES,
      );
    }
  }
}
