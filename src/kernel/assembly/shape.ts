import {
  NODE_BOARD,
  SHAPE_CELLS,
  SHAPE_NODE_BYTES,
  SHAPE_PATTERNS,
  SHAPE_VIEWS,
  SHAPE_WIDTH,
  SLOT_BYTES,
} from '../layout';

/*
 * The build compiles the kernel several times. FIXED_WIDTH, FIXED_CELLS, FIXED_PATTERNS and FIXED_NODE_BYTES are
 * constants for the shapes that matter most, and 0 in the kernel that serves any other.
 */

export function width(): u32 {
  return FIXED_WIDTH ? FIXED_WIDTH : load<u32>(SHAPE_WIDTH);
}

export function cells(): u32 {
  return FIXED_CELLS ? FIXED_CELLS : load<u32>(SHAPE_CELLS);
}

export function patterns(): u32 {
  return FIXED_PATTERNS ? FIXED_PATTERNS : load<u32>(SHAPE_PATTERNS);
}

export function nodeBytes(): u32 {
  return FIXED_NODE_BYTES ? FIXED_NODE_BYTES : load<u32>(SHAPE_NODE_BYTES);
}

export function views(): u32 {
  return load<u32>(SHAPE_VIEWS);
}

export function slotsOffset(): u32 {
  return (NODE_BOARD + 2 * cells() + 7) & ~7;
}

export function pathOffset(): u32 {
  return slotsOffset() + 2 * SLOT_BYTES * patterns();
}
