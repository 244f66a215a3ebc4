import * as L from '../../kernel/layout';
import { cohortOf } from './cohort';
import { regionOf, stepped, stepSize } from './region';
import { width } from './shape';

/*
 * A table holds bit 1 of each value, and the parity of the tiles' Manhattan distance gives bit 0. Neighbours differ by
 * exactly one, so those two bits tell which neighbours lie downhill. The whole value is the number of steps downhill to
 * the goal. Each step waits for memory, so a board's walks, one for each slot, take turns: all propose a step, all their
 * bytes are fetched together, and then each takes its step or drops it.
 */

/** Far more steps than any pattern needs. Only an unreachable entry or a damaged table leads a walk this far. */
const MAX_STEPS = 1000;
const OTHER_TILE: i8 = 8;

// A walk's record.
/** u8 for each cell: the position of the pattern's tile there, or OTHER_TILE. */
const BOARD = 0;
/** For each direction, the cells whose tile would get nearer to its home that way. */
const EAGER = 32;
/** Eight masks of the cells whose tile can move: the eager ones by direction, and then the others. */
const CHOICES = 48;
/** A bit for each of those masks that is not empty. */
const LISTS = 80;
/** The address of the slot's record. */
const PATTERN = 84;
const RANK = 88;
const OCCUPIED = 92;
const VALUE_PLUS_ONE = 96;
/** Where the count of steps goes. */
const RESULT = 100;
// The proposed step.
const FROM = 104;
const TO = 108;
const NEXT_RANK = 112;
const COHORT = 116;
const BYTE = 120;
export const WALK_BYTES = 128;

/** What a tile adds to the rank by going down past the `width - 1` cells from `passed` on. */
function passingChange(tile: u32, passed: usize): i32 {
  const changes = L.PASSING + (tile << 6);
  let change = load<i32>(changes + ((<u32>load<u8>(passed)) << 2));
  if (width() > 2) change += load<i32>(changes + ((<u32>load<u8>(passed, 1)) << 2));
  if (width() > 3) change += load<i32>(changes + ((<u32>load<u8>(passed, 2)) << 2));
  if (width() > 4) change += load<i32>(changes + ((<u32>load<u8>(passed, 3)) << 2));
  return change;
}

function eagerAt(walk: usize, cell: u32): v128 {
  const home = <u32>load<u8>(load<u32>(walk, PATTERN) + load<u8>(walk + cell, BOARD), L.PATTERN_HOMES);
  return v128.and(v128.load(home << 4, L.NEARER), i32x4.splat(1 << cell));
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

/** Lists the steps from the walk's entry; none at the goal. A step toward home is usually downhill, so those come first. */
function listChoices(walk: usize, blank: u32): void {
  const record = load<u32>(walk, PATTERN);
  const occupied = load<u32>(walk, OCCUPIED);
  const movable = v128.and(besideRegion(regionOf(occupied, blank)), i32x4.splat(occupied));
  const eager = v128.and(movable, v128.load(walk, EAGER));
  v128.store(walk, eager, CHOICES);
  v128.store(walk, v128.xor(movable, eager), CHOICES + 16);
  store<u32>(walk, nonEmpty(eager) | (nonEmpty(v128.xor(movable, eager)) << 4), LISTS);
  if (occupied === load<u32>(record, L.PATTERN_HOME_MASK) && load<u32>(walk, RANK) === 0) {
    if (cohortOf(occupied, blank) === load<u32>(record, L.PATTERN_GOAL)) store<u32>(walk, 0, LISTS);
  }
}

export function clearWalk(walk: usize): void {
  v128.store(walk, i8x16.splat(OTHER_TILE), BOARD);
  v128.store(walk, i8x16.splat(OTHER_TILE), BOARD + 16);
}

export function putTile(walk: usize, cell: u32, position: u32): void {
  store<u8>(walk + cell, position, BOARD);
}

/** Sets a walk up from a node's slot, once its tiles are put. */
export function startWalk(walk: usize, pattern: usize, slot: usize, blank: u32, result: usize): void {
  store<u32>(walk, pattern, PATTERN);
  store<u32>(walk, load<u16>(slot), RANK);
  store<u32>(walk, load<u32>(slot, 4) & L.SLOT_CELLS_MASK, OCCUPIED);
  store<u32>(walk, load<u32>(slot, 4) >> L.SLOT_VALUE_SHIFT, VALUE_PLUS_ONE);
  store<u32>(walk, result, RESULT);
  store<i32>(result, 0);
  let eager = i32x4.splat(0);
  for (let rest = load<u32>(walk, OCCUPIED); rest !== 0; rest &= rest - 1)
    eager = v128.or(eager, eagerAt(walk, ctz(rest)));
  v128.store(walk, eager, EAGER);
  listChoices(walk, blank);
}

/** Takes the first choice off its list, and works out where its entry is. */
function propose(walk: usize): void {
  const record = load<u32>(walk, PATTERN);
  const lists = load<u32>(walk, LISTS);
  const list = walk + (ctz(lists) << 2);
  const direction = ctz(lists) & 3;
  const choices = load<u32>(list, CHOICES);
  store<u32>(list, choices & (choices - 1), CHOICES);
  store<u32>(walk, lists & (lists - <u32>((choices & (choices - 1)) === 0)), LISTS);

  const from = ctz(choices);
  const to = from + stepSize(direction);
  // A sideways step passes nothing, and its sign is 0.
  const sign = <i32>((direction + 1) >> 1) - 1;
  const change = sign * passingChange(load<u8>(walk + from, BOARD), walk + BOARD + (min(from, to) + 1) * (sign & 1));
  const rank = load<u32>(walk, RANK) + change;
  const row = load<u32>(record, L.PATTERN_TABLE) + rank * load<u32>(record, L.PATTERN_ROW_BYTES);
  const cohort = cohortOf(load<u32>(walk, OCCUPIED) ^ (1 << from) ^ (1 << to), from);
  store<u32>(walk, from, FROM);
  store<u32>(walk, to, TO);
  store<u32>(walk, rank, NEXT_RANK);
  store<u32>(walk, cohort, COHORT);
  store<u32>(walk, row + (cohort >> 3), BYTE);
}

/** Takes the proposed step if it leads downhill. A walk that has no step left, short of the goal, ends in -1. */
function decide(walk: usize): void {
  const result = load<u32>(walk, RESULT);
  const bit = load<u32>(walk, BYTE) >> (load<u32>(walk, COHORT) & 7);
  const uphill = ((bit ^ (load<u32>(walk, VALUE_PLUS_ONE) >> 1)) & 1) === 0;
  if (uphill || load<i32>(result) === MAX_STEPS) {
    if (load<u32>(walk, LISTS) === 0) store<i32>(result, -1);
    return;
  }
  const from = load<u32>(walk, FROM);
  const to = load<u32>(walk, TO);
  store<u8>(walk + to, load<u8>(walk + from, BOARD), BOARD);
  store<u8>(walk + from, OTHER_TILE, BOARD);
  v128.store(walk, v128.or(v128.andnot(v128.load(walk, EAGER), i32x4.splat(1 << from)), eagerAt(walk, to)), EAGER);
  store<u32>(walk, load<u32>(walk, NEXT_RANK), RANK);
  store<u32>(walk, load<u32>(walk, OCCUPIED) ^ (1 << from) ^ (1 << to), OCCUPIED);
  store<u32>(walk, load<u32>(walk, VALUE_PLUS_ONE) - 1, VALUE_PLUS_ONE);
  store<i32>(result, load<i32>(result) + 1);
  listChoices(walk, from);
}

/** Takes started walks, whose records stand in a row, to their ends. `list` has space for their addresses. */
export function finishWalks(first: usize, end: usize, list: usize): void {
  let listEnd = list;
  for (let walk = first; walk < end; walk += WALK_BYTES) {
    store<u32>(listEnd, walk);
    listEnd += (<u32>(load<u32>(walk, LISTS) !== 0)) << 2;
  }
  while (listEnd > list) {
    for (let entry = list; entry < listEnd; entry += 4) propose(load<u32>(entry));
    for (let entry = list; entry < listEnd; entry += 4) {
      store<u32>(load<u32>(entry), load<u8>(load<u32>(load<u32>(entry), BYTE)), BYTE);
    }
    let kept = list;
    for (let entry = list; entry < listEnd; entry += 4) {
      const walk = load<u32>(entry);
      decide(walk);
      store<u32>(kept, walk);
      kept += (<u32>(load<u32>(walk, LISTS) !== 0)) << 2;
    }
    listEnd = kept;
  }
}
