import { cellDistance } from './size.js';
import type { Tiles } from './tiles.js';

/**
 * A move swaps the blank with a tile and takes it one step. So the parity of the permutation, blank included, and
 * the parity of the blank's distance from home flip together, and a board can reach its goal just if they agree.
 */
export function canReach(tiles: Tiles, homes: Tiles, width: number): boolean {
  const cells = tiles.map((tile) => homes[tile]);
  let swaps = 0;
  for (let cell = 0; cell < cells.length; cell++) {
    for (let home = cells[cell]; home !== cell; home = cells[cell], swaps++) {
      cells[cell] = cells[home];
      cells[home] = home;
    }
  }
  return (swaps + cellDistance(width, tiles.indexOf(0), homes[0])) % 2 === 0;
}

/** Flips solvability, in place, by swapping the first two tiles. */
export function swapTwoTiles(tiles: number[]): void {
  const first = tiles[0] === 0 ? 1 : 0;
  const second = tiles[first + 1] === 0 ? first + 2 : first + 1;
  [tiles[first], tiles[second]] = [tiles[second], tiles[first]];
}
