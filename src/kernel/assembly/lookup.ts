import {
  DIRECT_CELLS,
  DIRECT_INDEX,
  EDGE_MOVE_MASK,
  LOW_RANKS,
  MOVE_BYTES,
  MOVE_SIDEWAYS,
  MOVE_UPRIGHT,
  MOVES,
  PACKINGS,
  PASSING_HIGH,
  PASSING_LOW,
  PATTERN_INDEX,
  PATTERN_ROW_BYTES,
  PATTERNS,
  SLOT_CELLS_MASK,
  SLOT_VALUE_SHIFT,
  STATUS_CUT,
} from '../layout';
import {
  BYTE_ADDRESS,
  CELLS,
  COHORT,
  EDGE,
  OFFSETS,
  PARENT,
  REGION_FACTOR,
  ROW,
  SIDEWAYS_CELLS,
  SIDEWAYS_TILE,
  SLACK_UNIT,
  STATUS,
  SURVIVORS,
  TILE,
} from './batch';
import { INDEX_ENTRY_BYTES, lowBits } from './cohort';
import { evenLanes, gather, gatherPairs, lanes, lowBytes, oddLanes } from './lanes';
import { cells, slotsOffset, views, width } from './shape';

/*
 * The table look-ups for a batch of children, four at a time. No pass has a branch that depends on the data, so the
 * processor never guesses wrong, and each is short, so that the cache misses of many children overlap.
 */

export function moveRecord(edge: u32): usize {
  return MOVES + (edge & EDGE_MOVE_MASK) * MOVE_BYTES;
}

function patternField(tiles: v128, field: i32): v128 {
  return gather(i32x4.add(i32x4.shl(v128.and(tiles, lanes(0xf8)), 2), lanes(PATTERNS + field)));
}

/** Fills the last vector with copies of the first child, which are safe to look up and are already cut. */
function padList(work: usize, end: usize): void {
  v128.store(end, v128.load32_splat(work, PARENT), PARENT);
  v128.store(end, v128.load32_splat(work, EDGE), EDGE);
  v128.store(end, lanes(0xffff), STATUS);
}

/** Pass 1: reads each move's record, the tile that moves, and that tile's slot, and moves the tile in the slot's mask. */
function moveTiles(work: usize, end: usize, kind: usize): void {
  for (let child = work; child < end; child += 16) {
    const a = v128.load(moveRecord(load<u32>(child, EDGE)) + kind);
    const b = v128.load(moveRecord(load<u32>(child, EDGE + 4)) + kind);
    const c = v128.load(moveRecord(load<u32>(child, EDGE + 8)) + kind);
    const d = v128.load(moveRecord(load<u32>(child, EDGE + 12)) + kind);
    const offsets = evenLanes(oddPairs(a, b), oddPairs(c, d));
    const units = oddLanes(oddPairs(a, b), oddPairs(c, d));
    v128.store(child, oddLanes(evenPairs(a, b), evenPairs(c, d)), REGION_FACTOR);
    v128.store(child, offsets, OFFSETS);
    v128.store(child, units, SLACK_UNIT);

    const parents = v128.load(child, PARENT);
    const tiles = lowBytes(gather(i32x4.add(parents, lowBytes(offsets))));
    // The slot for (pattern, view) is 16 * pattern + 8 * view bytes in, and the slack unit is 1 << 8 * view.
    const viewOffsets = v128.and(i32x4.shr_u(units, 5), lanes(8));
    const slots = i32x4.add(i32x4.add(parents, viewOffsets), i32x4.shl(v128.and(tiles, lanes(0xf8)), 1));
    const first = gatherPairs(
      i32x4.extract_lane(slots, 0) + slotsOffset(),
      i32x4.extract_lane(slots, 1) + slotsOffset(),
    );
    const last = gatherPairs(
      i32x4.extract_lane(slots, 2) + slotsOffset(),
      i32x4.extract_lane(slots, 3) + slotsOffset(),
    );
    v128.store(child, tiles, TILE);
    v128.store(child, evenLanes(first, last), ROW);
    v128.store(child, v128.xor(oddLanes(first, last), evenLanes(evenPairs(a, b), evenPairs(c, d))), CELLS);
  }
}

function evenPairs(a: v128, b: v128): v128 {
  return i64x2.shuffle(a, b, 0, 2);
}

function oddPairs(a: v128, b: v128): v128 {
  return i64x2.shuffle(a, b, 1, 3);
}

/** Pass 2, for upright moves: the tile passes `width - 1` cells, and those of its own pattern change the rank. */
function passTiles(work: usize, end: usize): void {
  const beyondRow = width() > 4 ? lanes(0) : lanes(-1 << ((width() - 1) << 3));
  for (let child = work; child < end; child += 16) {
    const tiles = v128.load(child, TILE);
    // From here on, each of a lane's four bytes is about one passed cell.
    const passed = gather(i32x4.add(v128.load(child, PARENT), lowBytes(i32x4.shr_u(v128.load(child, OFFSETS), 16))));
    const tile = i8x16.shuffle(tiles, tiles, 0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12);
    const place = i8x16.splat(7);
    const ownPattern = i8x16.eq(v128.or(passed, place), v128.or(tile, place));
    const lowerPassed = v128.and(i8x16.gt_s(tile, passed), i8x16.splat(8));
    const lane = v128.or(v128.and(i8x16.max_s(tile, passed), place), v128.or(lowerPassed, beyondRow));
    const low = v128.and(i8x16.swizzle(v128.load(PASSING_LOW), lane), ownPattern);
    const high = v128.and(i8x16.swizzle(v128.load(PASSING_HIGH), lane), ownPattern);
    const halves = i16x8.add(i16x8.extadd_pairwise_i8x16_s(low), i16x8.shl(i16x8.extadd_pairwise_i8x16_s(high), 7));
    const units = v128.load(child, SLACK_UNIT);
    const rankChange = i32x4.dot_i16x8_s(halves, i16x8.shuffle(units, units, 1, 1, 3, 3, 5, 5, 7, 7));
    const rowChange = i32x4.mul(rankChange, patternField(tiles, PATTERN_ROW_BYTES));
    v128.store(child, i32x4.add(v128.load(child, ROW), rowChange), ROW);
  }
}

function storeEntry(child: usize, firstCohorts: v128, regions: v128): void {
  const cohorts = i32x4.add(firstCohorts, i32x4.shr_u(i32x4.mul(regions, v128.load(child, REGION_FACTOR)), 28));
  v128.store(child, cohorts, COHORT);
  v128.store(child, i32x4.add(v128.load(child, ROW), i32x4.shr_u(cohorts, 3)), BYTE_ADDRESS);
}

function directEntry(maskAddress: usize): usize {
  return DIRECT_INDEX + ((<u32>load<u16>(maskAddress, CELLS)) << 3);
}

/** Pass 3, on a small board: finds each cohort, and so the entry's place in its table. */
function locateDirectly(work: usize, end: usize): void {
  for (let child = work; child < end; child += 16) {
    const first = gatherPairs(directEntry(child), directEntry(child + 4));
    const last = gatherPairs(directEntry(child + 8), directEntry(child + 12));
    storeEntry(child, evenLanes(first, last), oddLanes(first, last));
  }
}

/** Pass 3, on a large board: the same, after ranking the mask. */
function locateByRank(work: usize, end: usize): void {
  for (let child = work; child < end; child += 16) {
    const masks = v128.and(v128.load(child, CELLS), lanes(SLOT_CELLS_MASK));
    const index = patternField(v128.load(child, TILE), PATTERN_INDEX);
    const firstEntries = gather(i32x4.add(index, i32x4.shl(i32x4.shr_u(masks, lowBits()), 2)));
    const lowHalves = v128.and(masks, lanes((1 << lowBits()) - 1));
    const lowRanks = gather(i32x4.add(i32x4.shl(lowHalves, 1), lanes(LOW_RANKS)));
    v128.store(child, i32x4.add(firstEntries, i32x4.dot_i16x8_s(lowRanks, lanes(INDEX_ENTRY_BYTES))), COHORT);
  }
  for (let child = work; child < end; child += 16) {
    const entries = v128.load(child, COHORT);
    storeEntry(child, gather(entries), gather(i32x4.add(entries, i32x4.shr_u(v128.load(child, OFFSETS), 24))));
  }
}

/** Pass 4: nothing but the loads that miss the cache, so that as many as possible are under way at once. */
function fetchBytes(work: usize, end: usize): void {
  for (let child = work; child < end; child += 16) {
    store<u32>(child, load<u8>(load<u32>(child, BYTE_ADDRESS)), BYTE_ADDRESS);
    store<u32>(child, load<u8>(load<u32>(child, BYTE_ADDRESS + 4)), BYTE_ADDRESS + 4);
    store<u32>(child, load<u8>(load<u32>(child, BYTE_ADDRESS + 8)), BYTE_ADDRESS + 8);
    store<u32>(child, load<u8>(load<u32>(child, BYTE_ADDRESS + 12)), BYTE_ADDRESS + 12);
  }
}

/** Pass 5: reads each entry's bit, which tells uphill from downhill. A step uphill uses up a unit of slack. */
function readEntries(work: usize, end: usize): void {
  const bitMasks = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0);
  for (let child = work; child < end; child += 16) {
    const bytes = v128.load(child, BYTE_ADDRESS);
    const bits = v128.and(bytes, i8x16.swizzle(bitMasks, v128.and(v128.load(child, COHORT), lanes(7))));
    const before = v128.load(child, CELLS);
    const downhill = v128.xor(i32x4.gt_s(bits, lanes(0)), i32x4.shr_s(before, 31));
    const step = i32x4.add(lanes(1 << SLOT_VALUE_SHIFT), i32x4.shl(downhill, 31));
    const used = v128.andnot(v128.and(v128.load(child, SLACK_UNIT), lanes(0xffff)), downhill);
    v128.store(child, i32x4.add(before, step), CELLS);
    v128.store(child, i32x4.sub(v128.load(child, STATUS), used), STATUS);
  }
}

function lookUpView(work: usize, end: usize, kind: usize): void {
  padList(work, end);
  moveTiles(work, end, kind);
  if (kind === MOVE_UPRIGHT) passTiles(work, end);
  if (cells() <= <u32>DIRECT_CELLS) locateDirectly(work, end);
  else locateByRank(work, end);
  fetchBytes(work, end);
  readEntries(work, end);
}

/** A bit for each of four children that still has slack in every view. */
function withinBound(child: usize): u32 {
  return i32x4.bitmask(i32x4.eq(v128.and(v128.load(child, STATUS), lanes(STATUS_CUT)), lanes(0)));
}

/** Pass 6, after the sideways look-up: packs the children that it spared to the front. Returns their end. */
function keepSpared(work: usize, end: usize): usize {
  let kept = work;
  for (let child = work; child < end; child += 16) {
    const spared = withinBound(child);
    const packing = v128.load(spared << 4, PACKINGS);
    v128.store(kept, i8x16.swizzle(v128.load(child, PARENT), packing), PARENT);
    v128.store(kept, i8x16.swizzle(v128.load(child, EDGE), packing), EDGE);
    v128.store(kept, i8x16.swizzle(v128.load(child, STATUS), packing), STATUS);
    v128.store(kept, i8x16.swizzle(v128.load(child, TILE), packing), SIDEWAYS_TILE);
    v128.store(kept, i8x16.swizzle(v128.load(child, CELLS), packing), SIDEWAYS_CELLS);
    kept += popcnt(spared) << 2;
  }
  return kept;
}

/** Pass 6, after the upright look-up: lists the survivors. Returns the list's end. */
function listSurvivors(work: usize, end: usize): usize {
  let kept = work;
  for (let child = work; child < end; child += 16) {
    const spared = withinBound(child);
    const children = i32x4.add(lanes(<i32>child), i32x4(0, 4, 8, 12));
    v128.store(kept, i8x16.swizzle(children, v128.load(spared << 4, PACKINGS)), SURVIVORS);
    kept += popcnt(spared) << 2;
  }
  return kept;
}

/** Takes the PARENT, EDGE and STATUS of a list of children, and returns the end of the list of SURVIVORS. */
export function lookUp(work: usize, listEnd: usize): usize {
  let end = listEnd;
  if (views() > 1) {
    lookUpView(work, end, MOVE_SIDEWAYS);
    end = keepSpared(work, end);
  }
  lookUpView(work, end, MOVE_UPRIGHT);
  return listSurvivors(work, end);
}
