/*
 * Lists the cohorts of a number of tiles, as `pdb/cohorts.ts` describes them. It is a small module of its own,
 * which can be compiled at once: JavaScript that runs only this once would take longer than a typical search.
 */

function regionAround(cell: u32, free: u32, width: u32, hasLeft: u32): u32 {
  let region = cell;
  for (let before: u32 = 0; region !== before; ) {
    before = region;
    region |= ((region >> width) | (region << width)) & free;
    region |= (((region & hasLeft) >> 1) | ((region << 1) & hasLeft)) & free;
  }
  return region;
}

/** Fills the three lists of a `CohortIndex`, and returns the count. Each cell's region shift stands at its own address. */
export function listCohorts(
  width: u32,
  all: u32,
  hasLeft: u32,
  tiles: u32,
  masks: usize,
  entries: usize,
  cohorts: usize,
): u32 {
  let count: u32 = 0;
  for (let mask: u32 = (1 << tiles) - 1; mask <= all; masks += 4, entries += 12) {
    store<u32>(masks, mask);
    store<u32>(entries, count);
    let numbers: u64 = 0;
    for (let free = all & ~mask, number: u64 = 0; free !== 0; number++) {
      const region = regionAround(free & -free, free, width, hasLeft);
      for (let rest = number > 0 ? region : 0; rest !== 0; rest &= rest - 1) numbers |= number << load<u8>(ctz(rest));
      store<u64>(cohorts + (count++ << 3), ((<u64>region) << 32) | mask);
      free &= ~region;
    }
    store<u64>(entries, numbers, 4);
    // The next larger number with as many bits set.
    const carried = mask + (mask & -mask);
    mask = carried | ((mask ^ carried) >> (ctz(mask) + 2));
  }
  return count;
}
