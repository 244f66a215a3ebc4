import * as L from '../../kernel/layout';
import { cohortOf } from './cohort';
import { stepped, stepSize } from './region';

/*
 * Backward breadth-first search over two bitmaps, each with a run of bits for each cohort:
 *
 *   closed  bits
 *     0      0     not reached yet
 *     0      1     in the frontier
 *     1      b     done, and b is bit 1 of the distance
 *
 * A move changes the colour of one occupied cell, so a layer lies in the cohorts of one parity and the layer before
 * it in the others. Each cohort pulls from its neighbours and writes only to itself: threads need no locks.
 *
 * In the builder's memory SHIFTS is at [position][new position][rank], since it sweeps over ranks.
 */

function frontierAt(offset: usize, closed: usize, bits: usize): v128 {
  return v128.andnot(v128.load(bits + offset), v128.load(closed + offset));
}

/** A move that passes no tile of the pattern keeps the rank, so whole words move. */
function pullUnshifted(reached: usize, closed: usize, bits: usize, bytes: usize): void {
  for (let offset: usize = 0; offset < bytes; offset += 16) {
    v128.store(reached + offset, v128.or(v128.load(reached + offset), frontierAt(offset, closed, bits)));
  }
}

/** Any other move changes the rank. Marks get a byte each, since a plain store doesn't wait for the one before. */
function pullShifted(marks: usize, closed: usize, bits: usize, bytes: usize, shift: usize): void {
  for (let offset: usize = 0; offset < bytes; offset += 8) {
    const ranks = shift + (offset << 4);
    for (let word = load<u64>(bits + offset) & ~load<u64>(closed + offset); word !== 0; word &= word - 1) {
      store<u8>(marks + load<u16>(ranks + ((<usize>ctz(word)) << 1)), 0x80);
    }
  }
}

/** For a thin frontier, skipping its empty stretches and setting bits directly beats marks. */
function pullSparse(reached: usize, closed: usize, bits: usize, bytes: usize, shift: usize): void {
  for (let block: usize = 0; block < bytes; block += 16) {
    const frontier = frontierAt(block, closed, bits);
    if (!v128.any_true(frontier)) continue;
    for (let used = i8x16.bitmask(i8x16.ne(frontier, i8x16.splat(0))); used !== 0; used &= used - 1) {
      const offset = block + ctz(used);
      for (let byte = <u32>load<u8>(bits + offset) & ~(<u32>load<u8>(closed + offset)); byte !== 0; byte &= byte - 1) {
        const rank = <u32>load<u16>(shift + (offset << 4) + (ctz(byte) << 1));
        store<u8>(reached + (rank >> 3), <u32>load<u8>(reached + (rank >> 3)) | (1 << (rank & 7)));
      }
    }
  }
}

function takeMarks(group: usize): u64 {
  const marks = <u32>i8x16.bitmask(v128.load(group)) | ((<u32>i8x16.bitmask(v128.load(group, 16))) << 16);
  v128.store(group, i8x16.splat(0));
  v128.store(group, i8x16.splat(0), 16);
  return marks;
}

/** Adds the marks to the reached bits, and clears them. */
function gatherMarks(reached: usize, marks: usize, bytes: usize): void {
  for (let offset: usize = 0; offset < bytes; offset += 8) {
    const group = marks + (offset << 3);
    store<u64>(reached + offset, load<u64>(reached + offset) | takeMarks(group) | (takeMarks(group + 32) << 32));
  }
}

/** Marks in `reached` the ranks of a cohort that are one move from the frontier. Returns whether any may be. */
function pullNeighbors(cohort: u32, reached: usize): bool {
  const bytes = load<u32>(L.BUILD_COHORT_BYTES);
  const marks = reached + bytes;
  const occupied = load<u32>(load<u32>(L.BUILD_COHORTS) + (cohort << 3));
  const region = load<u32>(load<u32>(L.BUILD_COHORTS) + (cohort << 3), 4);
  let pulled = false;
  let marked = false;
  for (let direction: u32 = 0; direction < 4; direction++) {
    for (let targets = stepped(occupied, direction) & region; targets !== 0; targets &= targets - 1) {
      const to = ctz(targets);
      const from = to - stepSize(direction);
      const moved = occupied ^ (1 << from) ^ (1 << to);
      const source = cohortOf(moved, from);
      const frontierSize = load<u32>(load<u32>(L.BUILD_COUNTS) + (source << 3));
      if (frontierSize === 0) continue;
      const closed = load<u32>(L.BUILD_CLOSED) + source * bytes;
      const bits = load<u32>(L.BUILD_BITS) + source * bytes;
      const placeThere = popcnt(moved & ((1 << to) - 1));
      const placeHere = popcnt(occupied & ((1 << from) - 1));
      pulled = true;
      if (placeThere === placeHere) {
        pullUnshifted(reached, closed, bits, bytes);
      } else {
        const shift = L.SHIFTS + (placeThere * L.MAX_PATTERN_TILES + placeHere) * load<u32>(L.BUILD_RANKS) * 2;
        const sparse = frontierSize < bytes >> 4;
        if (sparse) pullSparse(reached, closed, bits, bytes, shift);
        else pullShifted(marks, closed, bits, bytes, shift);
        marked = marked || !sparse;
      }
    }
  }
  if (marked) gatherMarks(reached, marks, bytes);
  return pulled;
}

/** Closes a cohort's old frontier, makes the unseen part of `reached` its new one, and returns that one's size. */
function advanceFrontier(cohort: u32, reached: usize, oldBit: u32): u32 {
  const bytes = load<u32>(L.BUILD_COHORT_BYTES);
  const closed = load<u32>(L.BUILD_CLOSED) + cohort * bytes;
  const bits = load<u32>(L.BUILD_BITS) + cohort * bytes;
  const keepOld = i32x4.splat(-(<i32>oldBit));
  let counts = i16x8.splat(0);
  for (let offset: usize = 0; offset < bytes; offset += 16) {
    const wasClosed = v128.load(closed + offset);
    const wasBits = v128.load(bits + offset);
    const seen = v128.or(wasClosed, wasBits);
    const fresh = v128.andnot(v128.load(reached + offset), seen);
    v128.store(closed + offset, seen);
    v128.store(bits + offset, v128.or(v128.and(wasBits, v128.or(wasClosed, keepOld)), fresh));
    v128.store(reached + offset, i8x16.splat(0));
    counts = i16x8.add(counts, i16x8.extadd_pairwise_i8x16_u(i8x16.popcnt(fresh)));
  }
  // No cohort has 2^16 ranks, so one multiplication adds four lanes up.
  const sums = i64x2.extract_lane(counts, 0) + i64x2.extract_lane(counts, 1);
  return <u32>(<u64>(sums * 0x0001000100010001) >> 48);
}

/**
 * Finds the entries at distance `depth` in a range of cohorts, and returns their number. `parity` is that of the
 * goal's occupied odd cells, and `scratch` is nine cohorts' worth of zeros.
 */
export function buildLayer(first: u32, end: u32, depth: u32, parity: u32, scratch: usize): u32 {
  let found: u32 = 0;
  for (let cohort = first; cohort < end; cohort++) {
    const occupied = load<u32>(load<u32>(L.BUILD_COHORTS) + (cohort << 3));
    if (((popcnt(occupied & load<u32>(L.SHAPE_ODD_CELLS)) ^ parity ^ depth) & 1) !== 0) continue;
    const counts = load<u32>(L.BUILD_COUNTS) + (cohort << 3);
    const unseen = load<u32>(counts, 4);
    const pulled = unseen > 0 && pullNeighbors(cohort, scratch);
    if (!pulled && load<u32>(counts) === 0) continue;
    const fresh = advanceFrontier(cohort, scratch, ((depth - 2) >> 1) & 1);
    store<u32>(counts, fresh);
    store<u32>(counts, unseen - fresh, 4);
    found += fresh;
  }
  return found;
}

/**
 * Turns a range of cohorts (in multiples of 16) from the builder's order into the table's, a row for each rank, over
 * the closed bitmap. Most moves keep the rank, so a search then finds many of its entries in the cache.
 */
export function transpose(first: u32, end: u32): void {
  const bytes = load<u32>(L.BUILD_COHORT_BYTES);
  const rowBytes = load<u32>(L.BUILD_ROW_BYTES);
  const bits = load<u32>(L.BUILD_BITS);
  const table = load<u32>(L.BUILD_CLOSED);
  for (let column: u32 = 0; column << 3 < load<u32>(L.BUILD_RANKS); column++) {
    for (let cohort = first; cohort < end; cohort += 16) {
      let low: u64 = 0;
      let high: u64 = 0;
      for (let lane: u32 = 0; lane < 8; lane++) {
        const source = bits + (cohort + lane) * bytes + column;
        low |= (<u64>load<u8>(source)) << (lane << 3);
        high |= (<u64>load<u8>(source + (bytes << 3))) << (lane << 3);
      }
      let lanes = i64x2.replace_lane(i64x2.splat(low), 1, high);
      for (let bit = 7; bit >= 0; bit--) {
        store<u16>(table + ((column << 3) + bit) * rowBytes + (cohort >> 3), i8x16.bitmask(lanes));
        lanes = i8x16.add(lanes, lanes);
      }
    }
  }
}
