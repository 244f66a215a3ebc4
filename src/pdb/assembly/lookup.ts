import {
  evenPairs,
  gather,
  gatherBackPairs,
  gatherFrontPairs,
  lanes,
  lowBytes,
  lowHalves,
  oddPairs,
  zipBacks,
  zipFronts,
} from '../../kernel/assembly/lanes';
import * as L from '../../kernel/layout';
import { INDEX_ENTRY_BYTES, lowBits } from './cohort';
import {
  BYTE_ADDRESS,
  CELLS,
  COHORT,
  EDGE,
  LATER_SLACKS,
  LOOKUP,
  MOVE,
  PARENT,
  RANK,
  REGION_FACTOR,
  ROW,
  SLACKS,
  STAGE_BYTES,
  SURVIVORS,
  TABLE,
  VIEWS,
} from './columns';
import { cells } from './shape';

/*
 * The table look-ups for a batch of children, four at a time. No pass has a branch that depends on the data, so the
 * processor never guesses wrong, and each is short, so that the cache misses of many children overlap.
 * Each loop tests at its end, since V8 hoists constants out of no other.
 * `offset` is how far a stage's columns lie from those of the first stage.
 */

export const ONE_SLACK_EACH = 0x01010101;

function isSmallBoard(): bool {
  return cells() <= <u32>L.DIRECT_CELLS;
}

function hasLaterViews(work: usize): bool {
  return load<u32>(work, L.VIEWS_COUNT) > 4;
}

/** Fills the last vector with copies of the first child, which are safe to look up and are already cut. */
function padList(work: usize, end: usize): void {
  v128.store(end, v128.load32_splat(work, PARENT), PARENT);
  v128.store(end, v128.load32_splat(work, EDGE), EDGE);
  v128.store(end, v128.load32_splat(work, LOOKUP), LOOKUP);
  v128.store(end, lanes(-1), SLACKS);
}

/** Before the stages: finds the tile that each move slides, and so its records. */
function findTiles(work: usize, end: usize): void {
  const stepSizes = v128.load(L.STEP_SIZES);
  let child = work;
  do {
    const moves = v128.and(v128.load(child, EDGE), lanes(L.EDGE_MOVE_MASK));
    const steps = i8x16.swizzle(stepSizes, v128.and(moves, lanes(3)));
    const from = lowBytes(i8x16.add(i32x4.shr_u(moves, 2), steps));
    const tiles = lowBytes(gather(i32x4.add(i32x4.add(v128.load(child, PARENT), from), lanes(L.NODE_BOARD))));
    const sideways = v128.and(i32x4.shl(i32x4.add(moves, lanes(1)), 4), lanes(L.LOOKUPS_SIDEWAYS));
    v128.store(child, i32x4.add(i32x4.shl(tiles, L.LOOKUPS_TILE_SHIFT), sideways), LOOKUP);
    child += 16;
  } while (child < end);
}

function copyLaterSlacks(work: usize, end: usize): void {
  for (let child = work; child < end; child += 4) {
    store<u32>(child, load<u32>(load<u32>(child, PARENT), L.NODE_SLACKS + 4), LATER_SLACKS);
  }
}

/** Pass 1: reads each look-up's record, its move and its slot, and moves the tile in the slot's mask. */
function moveTiles(work: usize, end: usize, offset: usize, records: usize): void {
  let child = work;
  do {
    const a = v128.load(load<u32>(child, LOOKUP) + records);
    const b = v128.load(load<u32>(child, LOOKUP + 4) + records);
    const c = v128.load(load<u32>(child, LOOKUP + 8) + records);
    const d = v128.load(load<u32>(child, LOOKUP + 12) + records);
    const offsets = evenPairs(zipFronts(a, b), zipFronts(c, d));
    v128.store(child, oddPairs(zipFronts(a, b), zipFronts(c, d)), TABLE);
    v128.store(child, evenPairs(zipBacks(a, b), zipBacks(c, d)), ROW);
    v128.store(child, oddPairs(zipBacks(a, b), zipBacks(c, d)), VIEWS);

    const moves = i32x4.add(i32x4.shr_u(offsets, 16), i32x4.shr_u(i32x4.shl(v128.load(child, EDGE), 25), 21));
    const frontMoves = gatherFrontPairs(moves);
    const backMoves = gatherBackPairs(moves);
    const flips = evenPairs(frontMoves, backMoves);
    v128.store(child, isSmallBoard() ? moves : flips, MOVE);
    v128.store(child, oddPairs(frontMoves, backMoves), REGION_FACTOR);

    const slots = i32x4.add(v128.load(child, PARENT), lowHalves(offsets));
    const frontSlots = gatherFrontPairs(slots);
    const backSlots = gatherBackPairs(slots);
    v128.store(child + offset, evenPairs(frontSlots, backSlots), RANK);
    v128.store(child + offset, v128.xor(oddPairs(frontSlots, backSlots), flips), CELLS);
    child += 16;
  } while (child < end);
}

/** The occupied cells before the one that `flips` has in common with them. */
function tilesBefore(occupied: v128, flips: v128): v128 {
  return v128.and(occupied, i32x4.add(v128.and(occupied, flips), lanes(-1)));
}

/** For a child's lane of `passed`: how the tiles in those cells stand to the one that moves, as lanes of PASSING_LOW. */
function passedTiles(child: usize, records: usize, passed: v128): v128 {
  const tiles = i8x16.swizzle(v128.load(load<u32>(child, PARENT), L.NODE_BOARD), passed);
  return i8x16.swizzle(v128.load(load<u32>(child, LOOKUP) + records, L.LOOKUP_OTHERS), tiles);
}

function passingOf(child: usize): v128 {
  return v128.load64_zero(load<u32>(child, MOVE), L.MOVE_PASSED);
}

/**
 * Pass 2, unless all moves are sideways in their tables: a tile that passes others of its pattern changes the rank.
 * A small board fits a vector, and so the passed tiles are read off it, one for each byte of a lane.
 */
function passTiles(work: usize, end: usize, offset: usize, records: usize): void {
  const lows = v128.load(L.PASSING_LOW);
  const highs = v128.load(L.PASSING_HIGH);
  let child = work;
  do {
    const front = zipFronts(passingOf(child), passingOf(child + 4));
    const back = zipFronts(passingOf(child + 8), passingOf(child + 12));
    const passed = evenPairs(front, back);
    const first = i32x4.shuffle(
      passedTiles(child, records, passed),
      passedTiles(child + 4, records, passed),
      0,
      5,
      2,
      7,
    );
    const last = i32x4.shuffle(
      passedTiles(child + 8, records, passed),
      passedTiles(child + 12, records, passed),
      0,
      5,
      2,
      7,
    );
    const others = i64x2.shuffle(first, last, 0, 3);
    const low = i16x8.extadd_pairwise_i8x16_s(i8x16.swizzle(lows, others));
    const high = i16x8.extadd_pairwise_i8x16_s(i8x16.swizzle(highs, others));
    const change = i32x4.dot_i16x8_s(i16x8.add(low, i16x8.shl(high, 7)), oddPairs(front, back));
    v128.store(child + offset, i32x4.add(v128.load(child + offset, RANK), change), RANK);
    child += 16;
  } while (child < end);
}

/** Pass 2, on a large board: the same, by the tile's positions in the order before and after, and a table. */
function shiftRanks(work: usize, end: usize, offset: usize): void {
  let child = work;
  do {
    const flips = v128.load(child, MOVE);
    const occupied = v128.load(child + offset, CELLS);
    const before = tilesBefore(v128.xor(occupied, flips), flips);
    const after = tilesBefore(occupied, flips);
    const counts = i8x16.add(i32x4.shl(i8x16.popcnt(before), 3), i8x16.popcnt(after));
    const positions = i32x4.dot_i16x8_s(i16x8.extadd_pairwise_i8x16_u(counts), i16x8.splat(2));
    const entries = i32x4.add(i32x4.shl(lowHalves(v128.load(child + offset, RANK)), L.SHIFTS_ROW_SHIFT), positions);
    store<u16>(child + offset, load<u16>(i32x4.extract_lane(entries, 0), L.SHIFTS), RANK);
    store<u16>(child + offset, load<u16>(i32x4.extract_lane(entries, 1), L.SHIFTS), RANK + 4);
    store<u16>(child + offset, load<u16>(i32x4.extract_lane(entries, 2), L.SHIFTS), RANK + 8);
    store<u16>(child + offset, load<u16>(i32x4.extract_lane(entries, 3), L.SHIFTS), RANK + 12);
    child += 16;
  } while (child < end);
}

function storeEntry(child: usize, offset: usize, firstCohorts: v128, shiftedRegions: v128): void {
  const cohorts = i32x4.add(firstCohorts, i32x4.shr_u(shiftedRegions, 28));
  const rowBytes = isSmallBoard()
    ? v128.load(child, ROW)
    : v128.and(v128.load(child, ROW), lanes((1 << L.LOOKUP_SIZE_SHIFT) - 1));
  const rows = i32x4.add(v128.load(child, TABLE), i32x4.mul(lowHalves(v128.load(child + offset, RANK)), rowBytes));
  v128.store(child, cohorts, COHORT);
  v128.store(child, i32x4.add(rows, i32x4.shr_u(cohorts, 3)), BYTE_ADDRESS);
}

function directEntry(maskAddress: usize): v128 {
  return v128.load64_zero((<u32>load<u16>(maskAddress, CELLS)) << 3, L.INDEX);
}

/** Pass 3, on a small board: finds each cohort, and so the entry's position in its table. */
function locateDirectly(work: usize, end: usize, offset: usize): void {
  let child = work;
  do {
    const front = zipFronts(directEntry(child + offset), directEntry(child + offset + 4));
    const back = zipFronts(directEntry(child + offset + 8), directEntry(child + offset + 12));
    storeEntry(
      child,
      offset,
      evenPairs(front, back),
      i32x4.mul(oddPairs(front, back), v128.load(child, REGION_FACTOR)),
    );
    child += 16;
  } while (child < end);
}

/** Pass 3, on a large board: the same, after ranking the mask. */
function locateByRank(work: usize, end: usize, offset: usize): void {
  let child = work;
  do {
    const masks = v128.and(v128.load(child + offset, CELLS), lanes(L.SLOT_CELLS_MASK));
    const index = i32x4.shl(i32x4.shr_u(v128.load(child, ROW), L.LOOKUP_SIZE_SHIFT), L.HIGH_HALVES_SHIFT);
    const highs = i32x4.add(index, i32x4.shl(i32x4.shr_u(masks, lowBits()), 2));
    const lows = i32x4.shl(v128.and(masks, lanes((1 << lowBits()) - 1)), 1);
    const firstEntries = gather(i32x4.add(highs, lanes(L.INDEX)));
    const lowRanks = gather(i32x4.add(lows, lanes(L.LOW_RANKS)));
    v128.store(child, i32x4.add(firstEntries, i32x4.dot_i16x8_s(lowRanks, lanes(INDEX_ENTRY_BYTES))), COHORT);
    child += 16;
  } while (child < end);
  child = work;
  do {
    const a = v128.load(load<u32>(child, COHORT));
    const b = v128.load(load<u32>(child, COHORT + 4));
    const c = v128.load(load<u32>(child, COHORT + 8));
    const d = v128.load(load<u32>(child, COHORT + 12));
    const factors = v128.load(child, REGION_FACTOR);
    const regions = v128.bitselect(
      evenPairs(zipBacks(a, b), zipBacks(c, d)),
      oddPairs(zipFronts(a, b), zipFronts(c, d)),
      i32x4.shr_s(factors, 31),
    );
    const shifted = i32x4.mul(regions, v128.and(factors, lanes(0x7fffffff)));
    storeEntry(child, offset, evenPairs(zipFronts(a, b), zipFronts(c, d)), shifted);
    child += 16;
  } while (child < end);
}

/** Pass 4: nothing but the loads that miss the cache, so that as many as possible are under way at once. */
function fetchBytes(work: usize, end: usize): void {
  let child = work;
  do {
    store<u32>(child, load<u8>(load<u32>(child, BYTE_ADDRESS)), BYTE_ADDRESS);
    store<u32>(child, load<u8>(load<u32>(child, BYTE_ADDRESS + 4)), BYTE_ADDRESS + 4);
    store<u32>(child, load<u8>(load<u32>(child, BYTE_ADDRESS + 8)), BYTE_ADDRESS + 8);
    store<u32>(child, load<u8>(load<u32>(child, BYTE_ADDRESS + 12)), BYTE_ADDRESS + 12);
    child += 16;
  } while (child < end);
}

/**
 * Pass 5: reads each entry's bit, which tells uphill from downhill. A step uphill uses up a unit of slack. It lists the
 * children that have slack left in every view, and closes up their rows. Returns the end of those.
 */
function keepSurvivors(work: usize, end: usize, offset: usize, later: bool): usize {
  const bitMasks = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0);
  let children = i32x4.add(lanes(<i32>(work + offset)), i32x4(0, 4, 8, 12));
  let kept = work;
  let child = work;
  do {
    const bytes = v128.load(child, BYTE_ADDRESS);
    const bits = v128.and(bytes, i8x16.swizzle(bitMasks, v128.and(v128.load(child, COHORT), lanes(7))));
    const before = v128.load(child + offset, CELLS);
    const downhill = v128.xor(i32x4.gt_s(bits, lanes(0)), i32x4.shr_s(before, 31));
    const step = i32x4.add(lanes(1 << L.SLOT_VALUE_SHIFT), i32x4.shl(downhill, 31));
    const used = v128.andnot(v128.load(child, VIEWS), downhill);
    v128.store(child + offset, i32x4.add(before, step), CELLS);

    const slacks = i8x16.sub(v128.load(child, SLACKS), v128.and(used, lanes(ONE_SLACK_EACH)));
    const others = later
      ? i8x16.sub(v128.load(child, LATER_SLACKS), v128.and(i32x4.shr_u(used, 1), lanes(ONE_SLACK_EACH)))
      : slacks;
    const uncut = i32x4.bitmask(i32x4.eq(v128.and(v128.or(slacks, others), i8x16.splat(-128)), lanes(0)));
    const packing = v128.load(uncut << 4, L.PACKINGS);
    v128.store(kept + offset, i8x16.swizzle(children, packing), SURVIVORS);
    v128.store(kept, i8x16.swizzle(v128.load(child, PARENT), packing), PARENT);
    v128.store(kept, i8x16.swizzle(v128.load(child, EDGE), packing), EDGE);
    v128.store(kept, i8x16.swizzle(v128.load(child, LOOKUP), packing), LOOKUP);
    v128.store(kept, i8x16.swizzle(slacks, packing), SLACKS);
    if (later) v128.store(kept, i8x16.swizzle(others, packing), LATER_SLACKS);
    kept += popcnt(uncut) << 2;
    children = i32x4.add(children, lanes(16));
    child += 16;
  } while (child < end);
  return kept;
}

/** Takes the PARENT, EDGE and SLACKS of a list of children, and leaves those that survive. Returns their end. */
export function lookUp(work: usize, listEnd: usize): usize {
  const stages = load<u32>(work, L.VIEWS_STAGES);
  const later = hasLaterViews(work);
  let end = listEnd;
  if (end === work) return end;
  padList(work, end);
  findTiles(work, end);
  if (later) copyLaterSlacks(work, end);
  for (let stage: u32 = 0; stage < stages && end > work; stage++) {
    const offset = stage * STAGE_BYTES;
    if (stage > 0) padList(work, end);
    const records = work + L.LOOKUPS + stage * L.LOOKUPS_STAGE_BYTES;
    moveTiles(work, end, offset, records);
    if ((load<u32>(work, L.VIEWS_RANKING_STAGES) >> stage) & 1) {
      if (isSmallBoard()) passTiles(work, end, offset, records);
      else shiftRanks(work, end, offset);
    }
    if (isSmallBoard()) locateDirectly(work, end, offset);
    else locateByRank(work, end, offset);
    fetchBytes(work, end);
    end = later
      ? inline.always(keepSurvivors(work, end, offset, true))
      : inline.always(keepSurvivors(work, end, offset, false));
  }
  return end;
}
