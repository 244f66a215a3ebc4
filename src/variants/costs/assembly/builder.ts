import * as C from '../layout';

/* One step of a sweep through a table of costs. A thread writes only its own rows, and any value that it reads is a true cost. */

/** Eight entries of a row, at the ranks in a list. */
function gatherEntries(row: usize, ranks: usize): v128 {
  let entries = v128.load16_splat(row + ((<u32>load<u16>(ranks)) << 1));
  entries = v128.load16_lane(row + ((<u32>load<u16>(ranks, 2)) << 1), entries, 1);
  entries = v128.load16_lane(row + ((<u32>load<u16>(ranks, 4)) << 1), entries, 2);
  entries = v128.load16_lane(row + ((<u32>load<u16>(ranks, 6)) << 1), entries, 3);
  entries = v128.load16_lane(row + ((<u32>load<u16>(ranks, 8)) << 1), entries, 4);
  entries = v128.load16_lane(row + ((<u32>load<u16>(ranks, 10)) << 1), entries, 5);
  entries = v128.load16_lane(row + ((<u32>load<u16>(ranks, 12)) << 1), entries, 6);
  return v128.load16_lane(row + ((<u32>load<u16>(ranks, 14)) << 1), entries, 7);
}

/** Lowers a row by way of one edge, and returns whether that changed it. */
function lowerRow(row: usize, rowBytes: u32, edge: usize, isShifted: bool): bool {
  const other = load<u32>(edge, C.EDGE_ROW);
  const weights = load<u32>(edge, C.EDGE_WEIGHTS);
  const shifts = load<u32>(edge, C.EDGE_SHIFTS);
  let changes = i16x8.splat(0);
  for (let at: u32 = 0; at < rowBytes; at += 16) {
    const beyond = isShifted ? inline.always(gatherEntries(other, shifts + at)) : v128.load(other + at);
    const before = v128.load(row + at);
    const least = i16x8.min_u(before, i16x8.add_sat_u(beyond, v128.load(weights + at)));
    v128.store(row + at, least);
    changes = v128.or(changes, v128.xor(before, least));
  }
  return v128.any_true(changes);
}

/** Goes from one row to just before another, up or down. It returns 0 if none has changed, and else about its share of a build's entries. */
export function lowerRows(first: i32, end: i32, starts: usize, table: usize, rowBytes: u32): u32 {
  let changed: u32 = 0;
  for (let cohort = first; cohort !== end; cohort += first < end ? 1 : -1) {
    const row = table + cohort * rowBytes;
    let isChanged: u32 = 0;
    for (
      let edge = load<u32>(starts + (cohort << 2));
      edge < load<u32>(starts + (cohort << 2), 4);
      edge += C.EDGE_BYTES
    ) {
      if (load<u32>(edge, C.EDGE_SHIFTS)) isChanged |= u32(inline.always(lowerRow(row, rowBytes, edge, true)));
      else isChanged |= u32(inline.always(lowerRow(row, rowBytes, edge, false)));
    }
    changed += isChanged;
  }
  return (changed * rowBytes) >> 4;
}
