import type { Kinds } from './kinds.js';
import { coordinates, MAX_SIDE } from './size.js';

/*
 * The lower bounds that need no table. `tiles` is the tile in each cell, and `homes` the home cell of each tile.
 * The blank counts in none of them, and a tile without a home of its own only in the first.
 */

export function hamming(tiles: ArrayLike<number>, { kindAt, kindOf }: Kinds): number {
  let misplaced = 0;
  for (let cell = 0; cell < tiles.length; cell++) {
    const tile = tiles[cell];
    if (tile !== 0 && kindOf[tile] !== kindAt[cell]) misplaced++;
  }
  return misplaced;
}

export function manhattan(tiles: ArrayLike<number>, homes: ArrayLike<number>, width: number): number {
  const { rows, columns } = coordinates(width);
  let steps = 0;
  for (let cell = 0; cell < tiles.length; cell++) {
    const home = homes[tiles[cell]];
    if (tiles[cell] !== 0 && home >= 0)
      steps += Math.abs(rows[home] - rows[cell]) + Math.abs(columns[home] - columns[cell]);
  }
  return steps;
}

const runEnds = new Int32Array(MAX_SIDE);

/**
 * How many tiles must leave a line so that the others can pass: of those whose home is in the line, all but a longest
 * increasing subsequence. Counting reversed pairs instead would overestimate.
 */
export function lineConflicts(
  tiles: ArrayLike<number>,
  homes: ArrayLike<number>,
  width: number,
  line: number,
  isRow: boolean,
): number {
  const first = isRow ? line * width : line;
  const end = isRow ? first + width : tiles.length;
  const step = isRow ? 1 : width;
  let members = 0;
  let longest = 0;
  const { columns } = coordinates(width);
  for (let cell = first; cell < end; cell += step) {
    const tile = tiles[cell];
    const home = homes[tile];
    if (tile === 0 || (isRow ? home < first || home >= end : columns[home] !== line)) continue;
    members++;
    let length = longest;
    while (length > 0 && runEnds[length - 1] > home) length--;
    runEnds[length] = home;
    if (length === longest) longest++;
  }
  return members - longest;
}

/** What linear conflict adds to the Manhattan distance: two moves for each tile that must leave its line. */
export function conflictMoves(tiles: ArrayLike<number>, homes: ArrayLike<number>, width: number): number {
  let leavers = 0;
  for (let row = 0; row * width < tiles.length; row++) leavers += lineConflicts(tiles, homes, width, row, true);
  for (let column = 0; column < width; column++) leavers += lineConflicts(tiles, homes, width, column, false);
  return 2 * leavers;
}
