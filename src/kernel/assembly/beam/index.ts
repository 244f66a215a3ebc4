import {
  BOARD,
  CELL_AT,
  CELL_BYTES,
  CELL_COUNT,
  CELL_OFFERS,
  CELL_OFFERS_END,
  CELL_OPEN,
  CELL_REACH,
  CELL_SALT,
  CELL_SEEN,
  CELLS,
  DEPTH,
  GENERATED,
  HASH,
  HOME_SHIFT,
  KEEP,
  LAYER_END,
  LAYERS,
  MANHATTAN,
  NEAREST,
  NEAREST_DEPTH,
  NEXT_CELL,
  NODE_BYTES,
  PATIENCE,
  PLACE_CODE,
  PLACE_DISTANCE,
  RECORD,
  RECORD_BYTES,
  RECORDS_END,
  SALTS,
  SCORE,
  SEEN_SHIFT,
  SLIDES,
  TO_BEAT,
  TRAIL,
  WARMTH,
  WAY_CELLS,
} from '../../beam-layout';
import { selectLeast } from './select';
import { codeIn, neighboursChange, placeOf, reversedChange, step, wayOf } from './step';

/*
 * A breadth-first search that keeps, for each cell of the blank, only the boards of the lowest score. A child is first
 * just an offer to its blank's cell. It gets a board only if it is kept, and then makes its own offers at once.
 */

const MANY_OFFER_BYTES: u32 = 8 * 256;

function layerAt(depth: u32): usize {
  return load<u32>((depth & 1) << 2, LAYERS);
}

function parentOf(offered: i64, depth: u32): usize {
  return layerAt(depth - 1) + ((offered as u32) >> 8) * load<u32>(NODE_BYTES);
}

function distanceChange(from: usize, to: usize): i32 {
  return (load<u16>(to, PLACE_DISTANCE) as i32) - load<u16>(from, PLACE_DISTANCE);
}

/** Offers each move of a node in one direction. A longer slide is the shorter one and a step, so it makes and unmakes them. */
function offer(node: usize, number: u32, blank: usize, direction: u32, depth: u32): u32 {
  const onward = load<i32>(wayOf(direction), WAY_CELLS);
  const reach = load<u8>(blank + direction, CELL_REACH) as u32;
  const farthest = select<u32>(-1, load<u32>(TO_BEAT) - depth - 2, load<u32>(SLIDES));
  let score = load<i32>(node, SCORE);
  let manhattan = load<u32>(node, MANHATTAN);
  let to = blank;
  for (let tiles: u32 = 0; ; ) {
    const from = to + onward;
    const before = codeIn(node, from);
    const left = placeOf(from, before);
    const taken = placeOf(to, before);
    const after = load<u16>(taken, PLACE_CODE) as u32;
    manhattan += distanceChange(left, taken);
    score += load<i32>(taken) - load<i32>(left);
    score += inline.always(neighboursChange(node + load<u32>(to, CELL_AT), direction, before, after));
    score += inline.always(reversedChange(node, from, to, direction, before, after));

    const offers = from + ((~depth & 1) << 3);
    const end = load<u32>(offers, CELL_OFFERS_END);
    const rank = select(score, i32.MIN_VALUE, manhattan);
    store<i64>(end, (i64(rank) << 32) | i64((number << 8) | (tiles << 2) | direction));
    store<u32>(offers, end + (u32(manhattan <= farthest) << 3), CELL_OFFERS_END);
    if (++tiles === reach) break;
    step(node, from, to);
    to = from;
  }
  for (; to !== blank; to -= onward) step(node, to - onward, to);
  return reach;
}

/** `banned` has a bit for each direction that it need not try. */
export function expand(node: usize, number: u32, blank: usize, banned: u32, depth: u32): void {
  if (depth + 2 > load<u32>(TO_BEAT)) return;
  let children: u32 = 0;
  for (let open = load<u32>(blank, CELL_OPEN) & ~banned; open !== 0; open &= open - 1)
    children += inline.always(offer(node, number, blank, ctz(open), depth));
  store<u32>(GENERATED, load<u32>(GENERATED) + children);
}

/** Makes the node that an offer stands for. Returns false if that board has been seen. */
function make(node: usize, offered: i64, blank: usize, depth: u32): bool {
  const move = (offered as u32) & 255;
  const bytes = load<u32>(NODE_BYTES);
  const parent = parentOf(offered, depth);
  for (let at: u32 = 0; at < bytes; at += 32) {
    v128.store(node + at, v128.load(parent + at));
    v128.store(node + at, v128.load(parent + at, 16), 16);
  }
  const onward = load<i32>(wayOf(move & 3), WAY_CELLS);
  let hash = load<u32>(parent, HASH);
  let manhattan = load<u32>(parent, MANHATTAN);
  for (let to = blank - onward * ((move >> 2) + 1); to !== blank; to += onward) {
    const from = to + onward;
    const code = codeIn(node, from);
    hash += load<u32>((code >> HOME_SHIFT) << 2, SALTS) * (load<u32>(to, CELL_SALT) - load<u32>(from, CELL_SALT));
    manhattan += distanceChange(placeOf(from, code), placeOf(to, code));
    step(node, from, to);
  }
  store<u64>(node, (load<u64>(parent, TRAIL) << (2 + 6 * load<u32>(SLIDES))) | move, TRAIL);
  store<i32>(node, (offered >> 32) as i32, SCORE);
  store<u32>(node, hash, HASH);
  store<u32>(node, manhattan, MANHATTAN);
  const seen = load<u32>(blank, CELL_SEEN) + ((hash >> load<u32>(SEEN_SHIFT)) << 2);
  const isNew = load<u32>(seen) !== hash || manhattan === 0;
  store<u32>(seen, hash);
  return isNew;
}

function keep(node: usize, depth: u32): void {
  if ((depth & select(7, 31, load<u32>(SLIDES))) === 0) {
    const record = load<u32>(RECORDS_END);
    store<u64>(record, load<u64>(node, TRAIL), TRAIL);
    store<u32>(record, load<u32>(node, RECORD), RECORD);
    store<u32>(node, record, RECORD);
    store<u32>(RECORDS_END, record + RECORD_BYTES);
  }
  if (load<u32>(node, MANHATTAN) >= load<u32>(NEAREST + MANHATTAN)) return;
  memory.copy(NEAREST, node, BOARD);
  store<u32>(NEAREST_DEPTH, depth);
}

/** Brings the parents of some offers, and the cell's seen boards, into the cache. These reads don't wait for each other. */
function warm(start: usize, end: usize, blank: usize, depth: u32): void {
  const bytes = load<u32>(NODE_BYTES);
  const seen = load<u32>(blank, CELL_SEEN);
  let sum: u32 = 0;
  for (let at = seen + (4 << (32 - load<u32>(SEEN_SHIFT))); at > seen; at -= 64) sum += load<u8>(at - 1);
  for (let next = start; next < end; next += 8) {
    const parent = parentOf(load<i64>(next), depth);
    for (let at: u32 = 0; at < bytes; at += 64) sum += load<u8>(parent + at);
  }
  store<u32>(WARMTH, sum);
}

/** Takes the best of a cell's offers into the layer. */
function fill(blank: usize, depth: u32): void {
  const offers = blank + ((depth & 1) << 3);
  const end = load<u32>(offers, CELL_OFFERS_END);
  let next = load<u32>(offers, CELL_OFFERS);
  if (next === end) return;
  store<u32>(offers, next, CELL_OFFERS_END);
  const bytes = load<u32>(NODE_BYTES);
  let number = load<u32>(LAYER_END);
  const full = number + load<u32>(KEEP);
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
      expand(node, number++, blank, (8 >> direction) | (load<u32>(SLIDES) << direction), depth);
    }
  }
  store<u32>(LAYER_END, number);
}

/** Generates about this many children. Returns whether the beam has ended: on the goal, empty, or out of patience. */
export function advance(children: u32): bool {
  store<u32>(GENERATED, 0);
  while (load<u32>(GENERATED) < children) {
    const depth = load<u32>(DEPTH);
    const cell = load<u32>(NEXT_CELL);
    if (cell < load<u32>(CELL_COUNT)) {
      fill(CELLS + cell * CELL_BYTES, depth);
      store<u32>(NEXT_CELL, cell + 1);
      if (load<u32>(NEAREST + MANHATTAN) === 0) return true;
    } else {
      if (load<u32>(LAYER_END) === 0 || depth > load<u32>(NEAREST_DEPTH) + load<u32>(PATIENCE)) return true;
      store<u32>(DEPTH, depth + 1);
      store<u32>(NEXT_CELL, 0);
      store<u32>(LAYER_END, 0);
    }
  }
  return false;
}
