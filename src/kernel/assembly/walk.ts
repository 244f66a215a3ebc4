import {
  HOMES,
  NEARER,
  NODE_BOARD,
  PASSING,
  PATTERN_BYTES,
  PATTERN_GOAL,
  PATTERN_HOMES,
  PATTERN_INDEX,
  PATTERN_ROW_BYTES,
  PATTERN_TABLE,
  PATTERNS,
  SLOT_CELLS_MASK,
  SLOT_VALUE_SHIFT,
  WORK_CHOICES,
  WORK_ROOT,
  WORK_WALK,
} from '../layout';
import { cohortOf, tableBit } from './cohort';
import { regionOf, stepped, stepSize } from './region';
import { cells, width } from './shape';

/** Far more steps than any pattern needs. Only an unreachable entry or a damaged table leads a walk this far. */
const MAX_WALK = 1000;
const OTHER_TILE: i8 = 8;

/** What a tile adds to the rank by going down past the `width - 1` cells from `passed` on. */
function passingChange(tile: u32, passed: usize): i32 {
  const changes = PASSING + (tile << 6);
  let change = load<i32>(changes + ((<u32>load<u8>(passed)) << 2));
  if (width() > 2) change += load<i32>(changes + ((<u32>load<u8>(passed, 1)) << 2));
  if (width() > 3) change += load<i32>(changes + ((<u32>load<u8>(passed, 2)) << 2));
  if (width() > 4) change += load<i32>(changes + ((<u32>load<u8>(passed, 3)) << 2));
  return change;
}

function eagerAt(pattern: u32, place: u32, cell: u32): v128 {
  return v128.and(v128.load((<u32>load<u8>((pattern << 3) + place, HOMES)) << 4, NEARER), i32x4.splat(1 << cell));
}

/** For each direction, the cells from which a step that way enters the region. */
function besideRegion(region: u32): v128 {
  let beside = i32x4.splat(stepped(region, 3));
  beside = i32x4.replace_lane(beside, 1, stepped(region, 2));
  beside = i32x4.replace_lane(beside, 2, stepped(region, 1));
  return i32x4.replace_lane(beside, 3, stepped(region, 0));
}

function nonEmpty(masks: v128): u32 {
  return i32x4.bitmask(i32x4.gt_s(masks, i32x4.splat(0)));
}

/** A table holds one bit of each value. The whole value is the number of steps downhill to the goal; -1 if none lead there. */
export function walkDownhill(work: usize, slot: usize, pattern: u32, view: u32, startBlank: u32): i32 {
  const node = load<u32>(work, WORK_ROOT);
  const record = PATTERNS + pattern * PATTERN_BYTES;
  const index = load<u32>(record, PATTERN_INDEX);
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
  // For each direction, the occupied cells whose tile would get nearer to its home that way.
  let eager = i32x4.splat(0);
  for (let rest = occupied; rest !== 0; rest &= rest - 1) {
    eager = v128.or(eager, eagerAt(pattern, load<u8>(board + ctz(rest)), ctz(rest)));
  }
  for (let steps = 0; steps < MAX_WALK; steps++) {
    if (occupied === load<u32>(record, PATTERN_HOMES) && row === load<u32>(record, PATTERN_TABLE)) {
      if (cohortOf(index, occupied, blank) === load<u32>(record, PATTERN_GOAL)) return steps;
    }
    const region = regionOf(occupied, blank);
    const uphillBit = (valuePlusOne >> 1) & 1;
    const movable = v128.and(besideRegion(region), i32x4.splat(occupied));
    // A step toward home is usually downhill, so those are tried first, and the first guess is mostly right.
    v128.store(work, v128.and(movable, eager), WORK_CHOICES);
    v128.store(work, v128.andnot(movable, eager), WORK_CHOICES + 16);
    let lists = nonEmpty(v128.and(movable, eager)) | (nonEmpty(v128.andnot(movable, eager)) << 4);
    for (;;) {
      if (lists === 0) return -1;
      const list = work + (ctz(lists) << 2);
      const direction = ctz(lists) & 3;
      const choices = load<u32>(list, WORK_CHOICES);
      const from = ctz(choices);
      const to = from + stepSize(direction);
      const tile = <u32>load<u8>(board + from);
      const sign = <i32>((direction + 1) >> 1) - 1;
      const change = sign * passingChange(tile, board + (min(from, to) + 1) * (sign & 1));
      const nextRow = row + change * load<u32>(record, PATTERN_ROW_BYTES);
      const nextOccupied = occupied ^ (1 << from) ^ (1 << to);
      if (tableBit(nextRow, cohortOf(index, nextOccupied, from)) !== uphillBit) {
        store<u8>(board + to, tile);
        store<u8>(board + from, OTHER_TILE);
        eager = v128.or(v128.andnot(eager, i32x4.splat(1 << from)), eagerAt(pattern, tile, to));
        row = nextRow;
        occupied = nextOccupied;
        blank = from;
        break;
      }
      store<u32>(list, choices & (choices - 1), WORK_CHOICES);
      if ((choices & (choices - 1)) === 0) lists &= lists - 1;
    }
    valuePlusOne--;
  }
  return -1;
}
