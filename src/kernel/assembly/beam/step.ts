import {
  BLANK_KIND,
  CELL_AT,
  CELL_LINE,
  CELL_PLACES,
  CELL_REVERSED,
  CHANGE_BYTES,
  CHANGES,
  HOME_SHIFT,
  KIND_MASK,
  PLACE_CODE,
  WAY_ACROSS,
  WAY_BYTES,
  WAY_KINDS,
  WAY_LINE_BYTES,
  WAY_STEP,
  WAYS,
} from '../../beam-layout';

/* One tile's step, from the cell `from` to the blank's cell `to`. Both are the addresses of their records. */

export function wayOf(direction: u32): usize {
  return WAYS + direction * WAY_BYTES;
}

export function codeIn(node: usize, cell: usize): u32 {
  return load<u16>(node + load<u32>(cell, CELL_AT));
}

export function placeOf(cell: usize, code: u32): usize {
  return load<u32>(cell, CELL_PLACES) + ((code >> HOME_SHIFT) << 3);
}

export function step(node: usize, from: usize, to: usize): void {
  store<u16>(node + load<u32>(to, CELL_AT), load<u16>(placeOf(to, codeIn(node, from)), PLACE_CODE));
  store<u16>(node + load<u32>(from, CELL_AT), 2 * BLANK_KIND);
}

function changeFor(changes: usize, at: usize): i32 {
  return load<i16>(changes + (load<u8>(at) & KIND_MASK));
}

export function neighboursChange(blank: usize, direction: u32, before: u32, after: u32): i32 {
  const along = load<i32>(wayOf(direction), WAY_STEP);
  const across = load<i32>(wayOf(direction), WAY_ACROSS);
  const changes = CHANGES + ((direction << 6) + (before & KIND_MASK) + u32(before !== after)) * CHANGE_BYTES;
  let at = blank - along;
  let sum = changeFor(changes, at - across) + changeFor(changes + 64, at) + changeFor(changes + 128, at + across);
  sum += changeFor(changes + 192, blank - across) + changeFor(changes + 256, blank + across);
  at = blank + along;
  sum += changeFor(changes + 320, at - across) + changeFor(changes + 384, at + across);
  at += along;
  return (
    sum + changeFor(changes + 448, at - across) + changeFor(changes + 512, at) + changeFor(changes + 576, at + across)
  );
}

/** The pairs that a tile reverses by coming into its home line, or puts right by leaving it. */
export function reversedChange(node: usize, from: usize, to: usize, direction: u32, before: u32, after: u32): i32 {
  const way = wayOf(direction);
  const kinds = load<u32>(way, WAY_KINDS);
  const enters = (kinds >> (after >> 1)) & 1;
  if ((enters | ((kinds >> (before >> 1)) & 1)) === 0) return 0;
  const cell = select(to, from, enters);
  const line = cell + (((direction + 1) & 2) << 2);
  const own = node + load<u32>(cell, CELL_AT);
  const across = load<i32>(way, WAY_ACROSS);
  const start = node + load<u32>(line, CELL_LINE);
  const end = start + load<u32>(way, WAY_LINE_BYTES);
  let pairs: u32 = 0;
  for (let at = start; at < end; at += across) {
    const other = load<u16>(at) as u32;
    pairs += (kinds >> (other >> 1)) & (u32(other < before) ^ u32(at < own));
  }
  return pairs * load<i32>(line, CELL_REVERSED) * (2 * enters - 1);
}
