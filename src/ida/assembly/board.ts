import * as G from '../depth-first-layout';

/* The board, and how a step changes its distances without tables. `at` is where the kernel's part of the work area starts. */

export function tileAt(at: usize, cell: u32): u32 {
  return load<u32>(at + (cell << 2), G.BOARD);
}

export function kindOf(tile: u32): u32 {
  return tile >> 16;
}

export function movesFrom(at: usize, cell: u32): u32 {
  return load<u8>(at + cell * G.CELL_BYTES, G.CELLS + G.CELL_MOVES);
}

export function neighbor(at: usize, cell: u32, direction: u32): u32 {
  return cell + load<u32>(at + (direction << 2), G.STEP_SIZES);
}

/** 0 for up and down, and 1 for left and right. */
export function axisOf(direction: u32): u32 {
  return (6 >> direction) & 1;
}

/** The cell's row, or for the second axis its column. */
export function lineOf(at: usize, cell: u32, axis: u32): i32 {
  return load<u8>(at + cell * G.CELL_BYTES + axis, G.CELLS);
}

/** The same of a tile's home. For a tile without one it is no line's number. */
export function homeLineOf(tile: u32, axis: u32): i32 {
  return axis ? (tile >> 8) & 255 : tile & (G.HOMELESS | 255);
}

/** The border that the blank crosses by a step from a cell. It has the number of the line before it. */
export function borderOf(at: usize, blank: u32, direction: u32): i32 {
  return lineOf(at, blank, axisOf(direction)) - i32(direction < 2);
}

/** The address of the surplus that a tile without a home changes, if the blank steps onto it. */
export function surplusAt(at: usize, tile: u32, blank: u32, direction: u32): usize {
  const height = load<u32>(at, G.HEIGHT);
  const first = (tile & (G.HOMELESS - 1)) * (height + load<u32>(at, G.WIDTH)) + axisOf(direction) * height;
  return at + G.SURPLUSES + ((first + borderOf(at, blank, direction)) << 1);
}

export function isCounted(tile: u32): bool {
  return (tile & G.UNCOUNTED) !== G.UNCOUNTED;
}

/** Whether a counted tile comes nearer to its home, or lessens its kind's surplus, if the blank steps onto it. */
export function isDownhill(at: usize, tile: u32, blank: u32, direction: u32): bool {
  const goesForward = direction < 2;
  if (!(tile & G.HOMELESS)) return homeLineOf(tile, axisOf(direction)) > borderOf(at, blank, direction) === goesForward;
  const surplus = load<i16>(surplusAt(at, tile, blank, direction));
  return goesForward ? surplus > 0 : surplus < 0;
}

/** `isDownhill` for each direction, where all tiles have homes. Directions that leave the board get any answer. */
export function downhillMoves(at: usize, blank: u32, width: u32): u32 {
  const row = lineOf(at, blank, 0);
  const column = lineOf(at, blank, 1);
  const cell = at + (blank << 2);
  return (
    u32(<i32>load<u8>(cell, G.BOARD - 4 + 1) >= column) * 2 +
    u32(<i32>load<u8>(cell, G.BOARD + 4 + 1) <= column) * 4 +
    u32(<i32>load<u8>(cell + G.BOARD - (width << 2)) >= row) +
    u32(<i32>load<u8>(cell + (width << 2), G.BOARD) <= row) * 8
  );
}

export function isSolved(at: usize): bool {
  for (let cell: u32 = 0, cells = load<u32>(at, G.WIDTH) * load<u32>(at, G.HEIGHT); cell < cells; cell++)
    if (kindOf(tileAt(at, cell)) !== load<u16>(at + cell * G.CELL_BYTES, G.CELLS + G.CELL_KIND)) return false;
  return true;
}
