import { SHAPE_HAS_LEFT, SHAPE_HAS_RIGHT } from '../layout';
import { cells, width } from './shape';

/** The cells one step from those in `mask`: up, left, right or down for directions 0 to 3. */
export function stepped(mask: u32, direction: u32): u32 {
  if (direction === 0) return mask >> width();
  if (direction === 1) return (mask & load<u32>(SHAPE_HAS_LEFT)) >> 1;
  if (direction === 2) return (mask & load<u32>(SHAPE_HAS_RIGHT)) << 1;
  return mask << width();
}

/** What a step in a direction adds to a cell's number. */
export function stepSize(direction: u32): i32 {
  const size = <i32>(direction === 0 || direction === 3 ? width() : 1);
  return direction < 2 ? -size : size;
}

/** The cells that the blank can reach without moving a tile that stands in `occupied`. */
export function regionOf(occupied: u32, blank: u32): u32 {
  const free = ~occupied & ((1 << cells()) - 1);
  let region: u32 = 1 << blank;
  let before: u32 = 0;
  while (region !== before) {
    before = region;
    region |= (stepped(region, 0) | stepped(region, 3)) & free;
    region |= (stepped(region, 1) | stepped(region, 2)) & free;
  }
  return region;
}
