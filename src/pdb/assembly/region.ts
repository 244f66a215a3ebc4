import * as L from '../../kernel/layout';
import { cells, width } from './shape';

/** The cells one step from those in `mask`: up, left, right or down for directions 0 to 3. */
export function stepped(mask: u32, direction: u32): u32 {
  if (direction === 0) return mask >> width();
  if (direction === 1) return (mask & load<u32>(L.SHAPE_HAS_LEFT)) >> 1;
  if (direction === 2) return (mask & load<u32>(L.SHAPE_HAS_RIGHT)) << 1;
  return mask << width();
}

/** What a step in a direction adds to a cell's number. */
export function stepSize(direction: u32): i32 {
  const upright = 1 - (((direction + 1) >> 1) & 1);
  return <i32>(1 + upright * (width() - 1)) * (<i32>(direction & 2) - 1);
}

function spread(region: u32, free: u32): u32 {
  const taller = region | ((stepped(region, 0) | stepped(region, 3)) & free);
  return taller | ((stepped(taller, 1) | stepped(taller, 2)) & free);
}

/** The cells that the blank can reach without moving a tile that stands in `occupied`. */
export function regionOf(occupied: u32, blank: u32): u32 {
  const free = ~occupied & ((1 << cells()) - 1);
  let region = spread(spread(1 << blank, free), free);
  for (let before: u32 = 0; region !== before; region = spread(spread(region, free), free)) before = region;
  return region;
}
