import * as B from '../layout';
import { selectLeast } from './select';
import { codeIn, neighboursChange, placementOf, reversedChange, step, wayOf } from './step';

/*
 * A breadth-first search that keeps, for each cell of the blank, only the boards of the lowest score. A child is first
 * just an offer to its blank's cell. It gets a board only if it is kept, and then makes its own offers at once.
 */

const MANY_OFFER_BYTES: u32 = 8 * 256;

function layerAt(depth: u32): usize {
  return load<u32>((depth & 1) << 2, B.LAYERS);
}

function parentOf(offered: i64, depth: u32): usize {
  return layerAt(depth - 1) + ((offered as u32) >> 8) * load<u32>(B.NODE_BYTES);
}

function distanceChange(from: usize, to: usize): i32 {
  return (load<u16>(to, B.PLACEMENT_DISTANCE) as i32) - load<u16>(from, B.PLACEMENT_DISTANCE);
}

/** Offers each move of a node in one direction. A longer slide is the shorter one and a step, so it makes and unmakes them. */
function offer(node: usize, number: u32, blank: usize, direction: u32, depth: u32): u32 {
  const onward = load<i32>(wayOf(direction), B.WAY_CELLS);
  const reach = load<u8>(blank + direction, B.CELL_REACH) as u32;
  const farthest = select<u32>(-1, load<u32>(B.TO_BEAT) - depth - 2, load<u32>(B.SLIDES));
  let score = load<i32>(node, B.SCORE);
  let manhattan = load<u32>(node, B.MANHATTAN);
  let to = blank;
  for (let tiles: u32 = 0; ; ) {
    const from = to + onward;
    const before = codeIn(node, from);
    const left = placementOf(from, before);
    const taken = placementOf(to, before);
    const after = load<u16>(taken, B.PLACEMENT_CODE) as u32;
    manhattan += distanceChange(left, taken);
    score += load<i32>(taken) - load<i32>(left);
    score += inline.always(neighboursChange(node + load<u32>(to, B.CELL_AT), direction, before, after));
    score += inline.always(reversedChange(node, from, to, direction, before, after));

    const offers = from + ((~depth & 1) << 3);
    const end = load<u32>(offers, B.CELL_OFFERS_END);
    const rank = select(score, i32.MIN_VALUE, manhattan);
    store<i64>(end, (i64(rank) << 32) | i64((number << 8) | (tiles << 2) | direction));
    store<u32>(offers, end + (u32(manhattan <= farthest) << 3), B.CELL_OFFERS_END);
    if (++tiles === reach) break;
    step(node, from, to);
    to = from;
  }
  for (; to !== blank; to -= onward) step(node, to - onward, to);
  return reach;
}

/** `banned` has a bit for each direction that it need not try. */
export function expand(node: usize, number: u32, blank: usize, banned: u32, depth: u32): void {
  if (depth + 2 > load<u32>(B.TO_BEAT)) return;
  let children: u32 = 0;
  for (let open = load<u32>(blank, B.CELL_OPEN) & ~banned; open !== 0; open &= open - 1)
    children += inline.always(offer(node, number, blank, ctz(open), depth));
  store<u32>(B.GENERATED, load<u32>(B.GENERATED) + children);
}

/** Makes the node that an offer stands for. Returns false if that board has been seen. */
function make(node: usize, offered: i64, blank: usize, depth: u32): bool {
  const move = (offered as u32) & 255;
  const bytes = load<u32>(B.NODE_BYTES);
  const parent = parentOf(offered, depth);
  for (let at: u32 = 0; at < bytes; at += 32) {
    v128.store(node + at, v128.load(parent + at));
    v128.store(node + at, v128.load(parent + at, 16), 16);
  }
  const onward = load<i32>(wayOf(move & 3), B.WAY_CELLS);
  let hash = load<u32>(parent, B.HASH);
  let manhattan = load<u32>(parent, B.MANHATTAN);
  for (let to = blank - onward * ((move >> 2) + 1); to !== blank; to += onward) {
    const from = to + onward;
    const code = codeIn(node, from);
    hash +=
      load<u32>((code >> B.HOME_SHIFT) << 2, B.SALTS) * (load<u32>(to, B.CELL_SALT) - load<u32>(from, B.CELL_SALT));
    manhattan += distanceChange(placementOf(from, code), placementOf(to, code));
    step(node, from, to);
  }
  store<u64>(node, (load<u64>(parent, B.TRAIL) << (2 + 6 * load<u32>(B.SLIDES))) | move, B.TRAIL);
  store<i32>(node, (offered >> 32) as i32, B.SCORE);
  store<u32>(node, hash, B.HASH);
  store<u32>(node, manhattan, B.MANHATTAN);
  const seen = load<u32>(blank, B.CELL_SEEN) + ((hash >> load<u32>(B.SEEN_SHIFT)) << 2);
  const isNew = load<u32>(seen) !== hash || manhattan === 0;
  store<u32>(seen, hash);
  return isNew;
}

function keep(node: usize, depth: u32): void {
  if ((depth & select(7, 31, load<u32>(B.SLIDES))) === 0) {
    const record = load<u32>(B.RECORDS_END);
    store<u64>(record, load<u64>(node, B.TRAIL), B.TRAIL);
    store<u32>(record, load<u32>(node, B.RECORD), B.RECORD);
    store<u32>(node, record, B.RECORD);
    store<u32>(B.RECORDS_END, record + B.RECORD_BYTES);
  }
  if (load<u32>(node, B.MANHATTAN) >= load<u32>(B.NEAREST + B.MANHATTAN)) return;
  memory.copy(B.NEAREST, node, B.BOARD);
  store<u32>(B.NEAREST_DEPTH, depth);
}

/** Brings the parents of some offers, and the cell's seen boards, into the cache. These reads don't wait for each other. */
function warm(start: usize, end: usize, blank: usize, depth: u32): void {
  const bytes = load<u32>(B.NODE_BYTES);
  const seen = load<u32>(blank, B.CELL_SEEN);
  let sum: u32 = 0;
  for (let at = seen + (4 << (32 - load<u32>(B.SEEN_SHIFT))); at > seen; at -= 64) sum += load<u8>(at - 1);
  for (let next = start; next < end; next += 8) {
    const parent = parentOf(load<i64>(next), depth);
    for (let at: u32 = 0; at < bytes; at += 64) sum += load<u8>(parent + at);
  }
  store<u32>(B.WARMTH, sum);
}

/** Takes the best of a cell's offers into the layer. */
function fill(blank: usize, depth: u32): void {
  const offers = blank + ((depth & 1) << 3);
  const end = load<u32>(offers, B.CELL_OFFERS_END);
  let next = load<u32>(offers, B.CELL_OFFERS);
  if (next === end) return;
  store<u32>(offers, next, B.CELL_OFFERS_END);
  const bytes = load<u32>(B.NODE_BYTES);
  let number = load<u32>(B.LAYER_END);
  const full = number + load<u32>(B.KEEP);
  while (number < full && next < end) {
    const cut = min(end, next + ((full - number) << 3));
    selectLeast(next, cut, end);
    if (cut - next > MANY_OFFER_BYTES) warm(next, cut, blank, depth);
    for (; next < cut; next += 8) {
      const node = layerAt(depth) + number * bytes;
      const offered = load<i64>(next);
      if (!inline.always(make(node, offered, blank, depth))) continue;
      keep(node, depth);
      const direction = (offered as u32) & 3;
      // After a slide, the next one turns.
      expand(node, number++, blank, (8 >> direction) | (load<u32>(B.SLIDES) << direction), depth);
    }
  }
  store<u32>(B.LAYER_END, number);
}

/** Generates about this many children. Returns whether the beam has ended: on the goal, empty, or out of patience. */
export function advance(children: u32): bool {
  store<u32>(B.GENERATED, 0);
  while (load<u32>(B.GENERATED) < children) {
    const depth = load<u32>(B.DEPTH);
    const cell = load<u32>(B.NEXT_CELL);
    if (cell < load<u32>(B.CELL_COUNT)) {
      fill(B.CELLS + cell * B.CELL_BYTES, depth);
      store<u32>(B.NEXT_CELL, cell + 1);
      if (load<u32>(B.NEAREST + B.MANHATTAN) === 0) return true;
    } else {
      if (load<u32>(B.LAYER_END) === 0 || depth > load<u32>(B.NEAREST_DEPTH) + load<u32>(B.PATIENCE)) return true;
      store<u32>(B.DEPTH, depth + 1);
      store<u32>(B.NEXT_CELL, 0);
      store<u32>(B.LAYER_END, 0);
    }
  }
  return false;
}
