import * as L from '../kernel/layout.js';
import { bitCount, factorial } from '../puzzle/tiles.js';

/*
 * Number a pattern's tiles from 0 by their home cells. The rank of their order on the board is the sum, over the tiles
 * t, of t! times the number of lower tiles in later cells. So the goal has rank 0, and two tiles that pass each other
 * change the rank by the factorial of the higher one.
 */

/** What `tile` adds to the rank by moving from just before `other` to just after it. */
export function passingChange(tile: number, other: number): number {
  return other > tile ? factorial(other) : -factorial(tile);
}

/** Fills in the tiles, in the order on the board that has this rank. */
export function writeOrder(order: Uint8Array, rank: number): void {
  for (let tile = 0, digits = rank; tile < order.length; tile++) {
    const position = tile - (digits % (tile + 1));
    digits = Math.floor(digits / (tile + 1));
    for (let later = tile; later > position; later--) order[later] = order[later - 1];
    order[position] = tile;
  }
}

/**
 * Fills in the rank after the tile at one position in the order moves to one at most `reach` away, for the search at
 * `[rank][from][to]`, or for the builder at `[from][to][rank]`. A pattern with fewer tiles has the same ranks as one
 * whose other tiles come last, so the search's table serves it too.
 */
export function writeShiftTable(shifts: Uint16Array, tiles: number, reach: number, user: 'search' | 'builder'): void {
  const ranks = factorial(tiles);
  const [rankStep, moveStep] = user === 'search' ? [L.MAX_PATTERN_TILES ** 2, 1] : [1, ranks];
  const changes = new Int32Array(tiles * tiles).map((_, pair) => passingChange(Math.floor(pair / tiles), pair % tiles));
  const order = new Uint8Array(tiles);
  for (let rank = 0; rank < ranks; rank++) {
    writeOrder(order, rank);
    for (let from = 0; from < tiles; from++) {
      for (let to = from, moved = rank; to < tiles && to <= from + reach; to++) {
        if (to > from) moved += changes[order[from] * tiles + order[to]];
        shifts[(from * L.MAX_PATTERN_TILES + to) * moveStep + rank * rankStep] = moved;
        shifts[(to * L.MAX_PATTERN_TILES + from) * moveStep + moved * rankStep] = rank;
      }
    }
  }
}

/** The size of the table that `writeShiftTable` fills in for the builder. */
export function shiftBytes(tiles: number): number {
  return 2 * L.MAX_PATTERN_TILES * tiles * factorial(tiles);
}

/** How many of a mask's cells come before this one. */
export function positionIn(mask: number, cell: number): number {
  return bitCount(mask & ((1 << cell) - 1));
}
