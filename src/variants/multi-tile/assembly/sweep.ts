import * as S from '../layout';
import { bitAt, codeFor, crossing, lengthOf, stepped } from './lines';
import { findRuns, finishRanks } from './rank';

/*
 * Breadth-first search of an abstraction. A layer lies on one axis, and the next on the other. While the layer is the
 * smaller side, its nodes push: they mark their neighbours. Then the nodes that are not reached pull: each looks for a
 * neighbour that is.
 */

const NODE_RANKS = 16 * S.SWEEP_BATCH;
const NEXT_RANKS = 20 * S.SWEEP_BATCH;

function planeOf(settings: usize, line: u32): usize {
  return load<u32>(settings + (line << 2), S.SWEEP_PLANES);
}

/** The last block that starts at or before a rank. */
function blockFrom(start: usize, rank: u32): usize {
  let block = start;
  for (let step: u32 = S.BLOCK_STRIDE * S.SWEEP_BLOCK_BYTES; load<u32>(block + step) <= rank; ) block += step;
  while (load<u32>(block, S.SWEEP_BLOCK_BYTES) <= rank) block += S.SWEEP_BLOCK_BYTES;
  return block;
}

function coloursAt(block: usize, rank: u32): v128 {
  const within = rank - load<u32>(block);
  const upper = within / load<u32>(block, 8);
  const first = upper / load<u32>(block, 4);
  const second = v128.load(load<u32>(block, 16) + ((upper - first * load<u32>(block, 4)) << 4));
  const third = v128.load(load<u32>(block, 20) + ((within - upper * load<u32>(block, 8)) << 4));
  return v128.or(v128.load(load<u32>(block, 12) + (first << 4)), v128.or(second, third));
}

/** Returns 1 unless another thread has just set it. */
function setBit(plane: usize, rank: u32): u32 {
  const word = plane + ((rank >> 5) << 2);
  if (ASC_FEATURE_THREADS) return (~atomic.or<u32>(word, 1 << rank) >> rank) & 1;
  const before = load<u32>(word);
  store<u32>(word, before | (1 << rank));
  return (~before >> rank) & 1;
}

function push(plane: usize, scratch: usize, count: u32): u32 {
  const end = scratch + (count << 2);
  let fresh = scratch;
  for (let row = scratch; row < end; row += 4) store<u32>(row, bitAt(plane, load<u32>(row, NEXT_RANKS)), NODE_RANKS);
  for (let row = scratch; row < end; row += 4) {
    store<u32>(fresh, load<u32>(row, NEXT_RANKS), NEXT_RANKS);
    fresh += (load<u32>(row, NODE_RANKS) ^ 1) << 2;
  }
  let found: u32 = 0;
  for (let row = scratch; row < fresh; row += 4) found += setBit(plane, load<u32>(row, NEXT_RANKS));
  return found;
}

/** Marks the nodes whose neighbour is reached, and keeps the others in the batch. Returns how many those are. */
function pull(plane: usize, batchPlane: usize, scratch: usize, count: u32): u32 {
  for (let row = scratch; row < scratch + (count << 2); row += 4)
    store<u32>(row, bitAt(plane, load<u32>(row, NEXT_RANKS)), NEXT_RANKS);
  let kept: u32 = 0;
  for (let node: u32 = 0; node < count; node++) {
    const hit = load<u32>(scratch + (node << 2), NEXT_RANKS);
    const rank = load<u32>(scratch + (node << 2), NODE_RANKS);
    const word = batchPlane + ((rank >> 5) << 2);
    store<u32>(word, load<u32>(word) | (hit << rank));
    store<u32>(scratch + (kept << 2), rank, NODE_RANKS);
    v128.store(scratch + (kept << 4), v128.load(scratch + (node << 4)));
    kept += hit ^ 1;
  }
  return kept;
}

/** Returns how many nodes the batch newly reaches. */
function spread(settings: usize, scratch: usize, line: u32, batch: u32, pulls: bool): u32 {
  const index = load<u32>(settings, S.SWEEP_INDEX);
  const reached = load<u32>(settings, S.SWEEP_REACHED);
  let count = batch;
  let found: u32 = 0;
  for (let position: u32 = 0; position < lengthOf(settings, line); position++) {
    const next = crossing(line, position);
    for (let node: u32 = 0; node < count; node++) {
      const colours = stepped(settings, v128.load(scratch + (node << 4)), codeFor(line, next));
      inline.always(findRuns(index, colours, scratch + (node << 2) + NEXT_RANKS));
    }
    finishRanks(scratch + NEXT_RANKS, scratch + NEXT_RANKS + (count << 2));
    const plane = reached + planeOf(settings, next);
    if (pulls) count = pull(plane, reached + planeOf(settings, line), scratch, count);
    else found += push(plane, scratch, count);
  }
  return found + batch - count;
}

/** The layer's nodes in a word, which get their bit and are closed. */
function close(settings: usize, word: usize, depth: u32): u32 {
  const reached = load<u32>(load<u32>(settings, S.SWEEP_REACHED) + word);
  const closed = load<u32>(settings, S.SWEEP_CLOSED) + word;
  const layer = reached & ~load<u32>(closed);
  if (layer === 0) return 0;
  store<u32>(closed, reached);
  const bits = load<u32>(settings, S.SWEEP_BITS) + word;
  if (depth & 2) store<u32>(bits, load<u32>(bits) | layer);
  return layer;
}

/** Takes the ranks from `first`, a multiple of 32, to `end` on one line. Returns how many nodes that newly reaches. */
export function sweep(settings: usize, line: u32, first: u32, end: u32, depth: u32, work: u32, scratch: usize): u32 {
  const plane = planeOf(settings, line);
  const reached = load<u32>(settings, S.SWEEP_REACHED);
  const ranks = load<u32>(settings, S.SWEEP_RANKS);
  let block: usize = load<u32>(settings, S.SWEEP_BLOCKS);
  let count: u32 = 0;
  let found: u32 = 0;
  for (let start = first; start < end; start += 32) {
    const word = plane + (start >> 3);
    let nodes = work === S.PULL ? ~load<u32>(reached + word) : close(settings, word, depth);
    if (work === S.CLOSE) continue;
    if (ranks - start < 32) nodes &= (1 << (ranks - start)) - 1;
    for (; nodes !== 0; nodes &= nodes - 1, count++) {
      const rank = start + ctz(nodes);
      if (load<u32>(block, S.SWEEP_BLOCK_BYTES) <= rank) block = blockFrom(block, rank);
      v128.store(scratch + (count << 4), coloursAt(block, rank));
      store<u32>(scratch + (count << 2), rank, NODE_RANKS);
    }
    if (count <= <u32>S.SWEEP_BATCH - 32) continue;
    found += spread(settings, scratch, line, count, work === S.PULL);
    count = 0;
  }
  return found + spread(settings, scratch, line, count, work === S.PULL);
}
