import { cached } from './cached.js';
import type { Goal } from './goal.js';
import { turnPath } from './moves.js';
import { type Size, sizeName } from './size.js';
import { invert, type Tiles } from './tiles.js';

/**
 * A goal as the tables see it. The board is turned and flipped until it is no wider than high and the blank's home is
 * as near the bottom right as it can be, and each tile is named by its home cell. Only that home then tells goals
 * apart, so `first` and `last` share their tables.
 */
export interface Frame extends Domain {
  /** The frame's cell for each of the user's cells. */
  readonly cells: Tiles;
  /** The frame's name for each of the user's tiles, and the other way round. */
  readonly names: Tiles;
  readonly tiles: Tiles;
  /** The user's direction for each of the frame's. */
  readonly directions: Tiles;
}

function turned(goal: Goal, transpose: boolean, flipRows: boolean, flipColumns: boolean): Frame {
  const [width, height] = transpose ? [goal.height, goal.width] : [goal.width, goal.height];
  const cells = goal.tiles.map((_, cell) => {
    const row = Math.floor(cell / goal.width);
    const column = cell % goal.width;
    const y = flipRows ? goal.height - 1 - row : row;
    const x = flipColumns ? goal.width - 1 - column : column;
    return transpose ? x * width + y : y * width + x;
  });
  const directions = [0, 1, 2, 3].map((direction) => {
    const swapped = transpose ? direction ^ 1 : direction;
    return (swapped === 0 || swapped === 3 ? flipRows : flipColumns) ? 3 - swapped : swapped;
  });
  const names = goal.homes.map((home) => cells[home]);
  return { width, height, blankHome: names[0], cells, names, tiles: invert(names), directions };
}

const frames = new WeakMap<Goal, Frame>();

export function frameOf(goal: Goal): Frame {
  return cached(frames, goal, () =>
    [0, 1, 2, 3, 4, 5, 6, 7]
      .map((bits) => turned(goal, (bits & 4) > 0, (bits & 2) > 0, (bits & 1) > 0))
      .filter(({ width, height }) => width <= height)
      .reduce((best, next) => (next.blankHome > best.blankHome ? next : best)),
  );
}

export function boardInFrame({ cells, names }: Frame, tiles: ArrayLike<number>): number[] {
  const board = cells.slice();
  for (let cell = 0; cell < tiles.length; cell++) board[cells[cell]] = names[tiles[cell]];
  return board;
}

export function pathFromFrame(frame: Frame, path: string): string {
  return turnPath(path, frame.directions);
}

/** The user's tiles whose homes are these cells of the frame. */
export function tilesOf(cells: readonly number[], frame: Frame): number[] {
  return cells.map((cell) => frame.tiles[cell]).sort((a, b) => a - b);
}

/** A frame's size, and the blank's home in it: all that an exact goal's tables depend on. */
export interface Domain extends Size {
  readonly blankHome: number;
}

export function domainOf({ width, height, blankHome }: Domain): Domain {
  return { width, height, blankHome };
}

/** Such as `4x4/15`. */
export function domainKey(domain: Domain): string {
  return `${sizeName(domain)}/${domain.blankHome}`;
}

/** Remembers what a function gives for each domain. */
export function byDomain<Value>(make: (domain: Domain) => Value): (domain: Domain) => Value {
  const known = new Map<string, Value>();
  return (domain) => cached(known, domainKey(domain), () => make(domainOf(domain)));
}
