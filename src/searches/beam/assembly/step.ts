import * as B from '../layout';

/* One tile's step, from the cell `from` to the blank's cell `to`. Both are the addresses of their records. */

export function wayOf(direction: u32): usize {
  return B.WAYS + direction * B.WAY_BYTES;
}

export function codeIn(node: usize, cell: usize): u32 {
  return load<u16>(node + load<u32>(cell, B.CELL_AT));
}

export function placementOf(cell: usize, code: u32): usize {
  return load<u32>(cell, B.CELL_PLACEMENTS) + ((code >> B.HOME_SHIFT) << 3);
}

export function step(node: usize, from: usize, to: usize): void {
  store<u16>(node + load<u32>(to, B.CELL_AT), load<u16>(placementOf(to, codeIn(node, from)), B.PLACEMENT_CODE));
  store<u16>(node + load<u32>(from, B.CELL_AT), 2 * B.BLANK_KIND);
}

function changeFor(changes: usize, at: usize): i32 {
  return load<i16>(changes + (load<u8>(at) & B.KIND_MASK));
}

export function neighboursChange(blank: usize, direction: u32, before: u32, after: u32): i32 {
  const along = load<i32>(wayOf(direction), B.WAY_STEP);
  const across = load<i32>(wayOf(direction), B.WAY_ACROSS);
  const changes = B.CHANGES + ((direction << 6) + (before & B.KIND_MASK) + u32(before !== after)) * B.CHANGE_BYTES;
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
  const kinds = load<u32>(way, B.WAY_KINDS);
  const enters = (kinds >> (after >> 1)) & 1;
  if ((enters | ((kinds >> (before >> 1)) & 1)) === 0) return 0;
  const cell = select(to, from, enters);
  const line = cell + (((direction + 1) & 2) << 2);
  const movedAt = node + load<u32>(cell, B.CELL_AT);
  const across = load<i32>(way, B.WAY_ACROSS);
  const start = node + load<u32>(line, B.CELL_LINE);
  const end = start + load<u32>(way, B.WAY_LINE_BYTES);
  let pairs: u32 = 0;
  for (let at = start; at < end; at += across) {
    const other = load<u16>(at) as u32;
    pairs += (kinds >> (other >> 1)) & (u32(other < before) ^ u32(at < movedAt));
  }
  return pairs * load<i32>(line, B.CELL_REVERSED) * (2 * enters - 1);
}
