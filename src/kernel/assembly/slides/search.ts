import {
  EDGE_COUNT_MASK,
  EDGE_COUNT_SHIFT,
  EDGE_MOVE_MASK,
  EDGE_TARGET_SHIFT,
  MAX_ROUND,
  NODE_BOARD,
  NODE_SLACKS,
  NODE_STATE,
  TRACK_BYTES,
  TRACK_EDGES,
  TRACK_GOAL_COUNT,
  TRACK_NODES_END,
  TRACK_OPEN_COUNT,
  TRACK_STACK,
  TRACK_TAKEN,
  VIEWS_COUNT,
  WORK_TRACKS,
} from '../../layout';
import {
  BATCH_BITS,
  BATCH_CHILDREN,
  BATCH_EDGES,
  BATCH_LIST,
  BATCH_PARENTS,
  BATCH_RANKS,
  CHILD_BYTES,
  CHILD_EDGE,
  CHILD_LEFT,
  CHILD_PARENT,
  CHILD_PENDING,
  CHILD_READINGS,
  CHILD_SLACKS,
  CHILD_TILES,
  GOAL_LINES,
  GOAL_TILES,
  LINE_MASK,
  NODE_LEFT,
  NODE_LINES,
  READING_BYTES,
  READING_PLANE,
} from '../../slide-layout';
import { addGoal, charge, settle, takeBatch } from '../tracks';
import { beginRank, bitAt, readingsFor, stepped } from './lines';
import { finishRanks } from './rank';

/* One iteration of IDA* by slides. Like the single-tile kernel, it takes a batch through passes without branches. */

function isGoal(work: usize, node: usize): bool {
  const line = load<u32>(node, NODE_STATE) & LINE_MASK;
  const differences = v128.xor(v128.load(node, NODE_BOARD), v128.load(work + ((line >> 3) << 4), GOAL_TILES));
  return line === load<u8>(work + (line >> 3), GOAL_LINES) && !v128.any_true(differences);
}

/** Adds the steps that the automaton allows from each parent to the list, and returns its new end. */
function listChildren(work: usize, track: usize, listEnd: usize, firstParent: usize, endParent: usize): usize {
  const edges = load<u32>(track, TRACK_EDGES);
  let child = listEnd;
  for (let entry = firstParent; entry < endParent; entry += 4) {
    const parent = load<u32>(entry, TRACK_STACK);
    if (load<u32>(parent, NODE_LEFT) === 0) {
      if (isGoal(work, parent)) addGoal(track, parent);
      continue;
    }
    const state = load<u32>(parent, NODE_STATE);
    const first = edges + ((state >> EDGE_TARGET_SHIFT) << 2);
    v128.store(child, v128.load(first), BATCH_EDGES);
    v128.store(child, i32x4.splat(parent), BATCH_PARENTS);
    if (FIXED_CELLS !== 16) {
      v128.store(child, v128.load(first, 16), BATCH_EDGES + 16);
      v128.store(child, i32x4.splat(parent), BATCH_PARENTS + 16);
    }
    child += ((state >> EDGE_COUNT_SHIFT) & EDGE_COUNT_MASK) << 2;
  }
  return child;
}

function makeChildren(work: usize, listEnd: usize): void {
  const views: u32 = (1 << load<u32>(work, VIEWS_COUNT)) - 1;
  for (let row = work, child = work + BATCH_CHILDREN; row < listEnd; row += 4, child += CHILD_BYTES) {
    const parent = load<u32>(row, BATCH_PARENTS);
    const edge = load<u32>(row, BATCH_EDGES);
    const left = load<u32>(parent, NODE_LEFT) - 1;
    const slacks = v128.load64_zero(parent, NODE_SLACKS);
    const tight = i8x16.bitmask(i8x16.eq(slacks, i8x16.splat(0))) & views;
    v128.store(child, stepped(work, v128.load(parent, NODE_BOARD), edge & EDGE_MOVE_MASK), CHILD_TILES);
    v128.store64_lane(child, slacks, 0, CHILD_SLACKS);
    store<u32>(child, edge, CHILD_EDGE);
    store<u32>(child, parent, CHILD_PARENT);
    store<u32>(child, readingsFor(work, left, edge & LINE_MASK), CHILD_READINGS);
    store<u32>(child, tight | ((tight ^ views) << 8), CHILD_PENDING);
    store<u32>(child, left, CHILD_LEFT);
    store<u32>(row, child, BATCH_LIST);
  }
}

/**
 * Reads one more view for each listed child, and drops those that it cuts. Only a view with no slack can cut, so those
 * come first. A child's distance is `left - 2 * slack` if the step went downhill, and otherwise differs from that in bit 1.
 */
function lookUp(work: usize, listEnd: usize): usize {
  for (let row = work; row < listEnd; row += 4) {
    const child = load<u32>(row, BATCH_LIST);
    const reading = load<u32>(child, CHILD_READINGS) + (ctz(load<u32>(child, CHILD_PENDING)) & 7) * READING_BYTES;
    inline.always(beginRank(reading, v128.load(child, CHILD_TILES), row + BATCH_RANKS));
    store<u32>(row, load<u32>(reading, READING_PLANE), BATCH_BITS);
  }
  finishRanks(work + BATCH_RANKS, listEnd + BATCH_RANKS);
  for (let row = work; row < listEnd; row += 4)
    store<u32>(row, bitAt(load<u32>(row, BATCH_BITS), load<u32>(row, BATCH_RANKS)), BATCH_BITS);
  let end = work;
  for (let row = work; row < listEnd; row += 4) {
    const child = load<u32>(row, BATCH_LIST);
    const pending = load<u32>(child, CHILD_PENDING);
    const view = child + (ctz(pending) & 7);
    const before = <u32>load<u8>(view, CHILD_SLACKS);
    const bit = load<u32>(row, BATCH_BITS);
    const slack = before - ((bit ^ before ^ (load<u32>(child, CHILD_LEFT) >> 1)) & 1);
    store<u8>(view, slack, CHILD_SLACKS);
    store<u32>(child, pending & (pending - 1), CHILD_PENDING);
    store<u32>(end, child, BATCH_LIST);
    end += (~slack >> 29) & 4;
  }
  return end;
}

/** Leaves the survivors in the list, in their order. Returns its end. */
function sift(work: usize, listEnd: usize): usize {
  makeChildren(work, listEnd);
  let end = listEnd;
  for (let stage = load<u32>(work, VIEWS_COUNT); stage > 0; stage--) end = lookUp(work, end);
  return end;
}

/** Makes nodes of a track's survivors, in place of the `taken` nodes at its top. Returns where the next track's start. */
function pushChildren(track: usize, first: usize, end: usize, taken: u32): usize {
  const nodesEnd = load<u32>(track, TRACK_NODES_END);
  let free = track + (load<u32>(track, TRACK_OPEN_COUNT) << 2);
  let open = free - (taken << 2);
  let row = first;
  for (; row < end; row += 4, open += 4, free += 4) {
    const child = load<u32>(row, BATCH_LIST);
    const parent = load<u32>(child, CHILD_PARENT);
    if (parent >= nodesEnd) break;
    const node = load<u32>(free, TRACK_STACK);
    store<u32>(free, load<u32>(open, TRACK_STACK), TRACK_STACK);
    store<u32>(open, node, TRACK_STACK);

    const edge = load<u32>(child, CHILD_EDGE);
    const left = load<u32>(child, CHILD_LEFT);
    store<u32>(node, edge, NODE_STATE);
    store<u32>(node, left, NODE_LEFT);
    store<u64>(node, load<u64>(child, CHILD_SLACKS), NODE_SLACKS);
    v128.store(node, v128.load(child, CHILD_TILES), NODE_BOARD);
    v128.store(node, v128.load(parent, NODE_LINES), NODE_LINES);
    v128.store(node, v128.load(parent, NODE_LINES + 16), NODE_LINES + 16);
    const lines = <u32>load<u8>(parent + (left >> 1), NODE_LINES) | ((edge & LINE_MASK) << ((left & 1) << 2));
    store<u8>(node + (left >> 1), lines, NODE_LINES);
    store<u32>(row, parent, BATCH_PARENTS);
  }
  return row;
}

/** As `search`, except that a goal is listed when it leaves the stack. It lasts until the next call. */
export function searchSlides(work: usize, tracks: u32, budget: u32): u32 {
  const endTrack = work + WORK_TRACKS + tracks * TRACK_BYTES;
  let generated: u32 = 0;
  let halted = false;
  while (!halted && generated < budget) {
    let listEnd = work;
    for (let track = work + WORK_TRACKS, room: u32 = MAX_ROUND; track < endTrack; track += TRACK_BYTES) {
      const taken = takeBatch(track, room);
      const top = track + (load<u32>(track, TRACK_OPEN_COUNT) << 2);
      const end = listChildren(work, track, listEnd, top - (taken << 2), top);
      charge(track, <u32>(end - listEnd) >> 2);
      room -= taken;
      listEnd = end;
    }
    generated += <u32>(listEnd - work) >> 2;
    const survivors = sift(work, listEnd);
    for (let track = work + WORK_TRACKS, first = work; track < endTrack; track += TRACK_BYTES) {
      const taken = load<u32>(track, TRACK_TAKEN);
      if (taken === 0) continue;
      const end = pushChildren(track, first, survivors, taken);
      if (settle(track, <u32>(end - first) >> 2)) halted = true;
      first = end;
    }
  }
  return generated;
}

/** As `expand`. */
export function expandSlides(work: usize, track: usize, first: u32, count: u32): usize {
  store<u32>(track, 0, TRACK_GOAL_COUNT);
  const end = sift(work, listChildren(work, track, work, track + (first << 2), track + ((first + count) << 2)));
  pushChildren(track, work, end, 0);
  store<u32>(track, load<u32>(track, TRACK_OPEN_COUNT) + (<u32>(end - work) >> 2), TRACK_OPEN_COUNT);
  return work + BATCH_PARENTS;
}

/** As `makeChild`. */
export function makeSlideChild(work: usize, track: usize, parent: usize, edge: u32): usize {
  store<u32>(work, parent, BATCH_PARENTS);
  store<u32>(work, edge, BATCH_EDGES);
  if (load<u32>(parent, NODE_LEFT) === 0 || sift(work, work + 4) === work) return 0;
  pushChildren(track, work, work + 4, 0);
  return load<u32>(track + (load<u32>(track, TRACK_OPEN_COUNT) << 2), TRACK_STACK);
}
