import * as L from '../../kernel/layout';

/*
 * The build compiles the kernel several times. FIXED_WIDTH and FIXED_CELLS are constants for the sizes that matter
 * most, and 0 in the kernel that serves any other.
 */

export function width(): u32 {
  return FIXED_WIDTH ? FIXED_WIDTH : load<u32>(L.SHAPE_WIDTH);
}

export function cells(): u32 {
  return FIXED_CELLS ? FIXED_CELLS : load<u32>(L.SHAPE_CELLS);
}

export function slotsOffset(): u32 {
  return (L.NODE_BOARD + cells() + 7) & ~7;
}
