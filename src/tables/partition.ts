import { MAX_CELLS, MAX_PATTERN_TILES } from '../kernel/layout.js';
import type { Shape } from '../kernel/variants.js';
import { cellCount, type Size, sizeName } from '../puzzle/size.js';

/** A pattern is its tiles' home cells in the frame, in ascending order. */
export type Pattern = readonly number[];

/** All that a set of tables depends on. Every cell but the blank's home is in exactly one pattern. */
export interface Partition extends Size {
  readonly blankHome: number;
  /** In the order of their first cells. */
  readonly patterns: readonly Pattern[];
}

const BLANK = '_';
const FIRST_LETTER = 'a'.charCodeAt(0);

export function hasTables(size: Size): boolean {
  return cellCount(size) <= MAX_CELLS;
}

/** From a picture with a character for each cell: `_` for the blank's home, and the same one throughout a pattern. */
export function partitionFromPicture({ width, height }: Size, picture: readonly string[]): Partition {
  const marks = [...new Set(picture)].filter((mark) => mark !== BLANK);
  const patterns = marks.map((mark) => [...picture.keys()].filter((cell) => picture[cell] === mark));
  return { width, height, blankHome: picture.indexOf(BLANK), patterns };
}

function pictureOf(partition: Partition): string[] {
  const picture = new Array<string>(cellCount(partition)).fill(BLANK);
  partition.patterns.forEach((pattern, index) => {
    for (const cell of pattern) picture[cell] = String.fromCharCode(FIRST_LETTER + index);
  });
  return picture;
}

/** Such as `4x4-abbbaaccaaccacc_`. Equal partitions have equal keys. */
export function partitionKey(partition: Partition): string {
  return `${sizeName(partition)}-${pictureOf(partition).join('')}`;
}

/** The partition that has this key, if any has. */
export function partitionOfKey(key: string): Partition | undefined {
  const match = /^(\d)x(\d\d?)-([a-x]*_[a-x]*)$/.exec(key);
  if (!match) return undefined;
  const size = { width: Number(match[1]), height: Number(match[2]) };
  if (size.width < 2 || size.width > size.height || !hasTables(size) || match[3].length !== cellCount(size)) {
    return undefined;
  }
  const partition = partitionFromPicture(size, [...match[3]]);
  const fits = partition.patterns.every((pattern) => pattern.length <= MAX_PATTERN_TILES);
  return fits && partitionKey(partition) === key ? partition : undefined;
}

/** The mirror image of each cell in the main diagonal, if that leaves the blank's home in place. */
export function mirrorOf({ width, height, blankHome }: Partition): number[] | undefined {
  const mirror = Array.from({ length: width * height }, (_, cell) => (cell % width) * width + Math.floor(cell / width));
  return width === height && mirror[blankHome] === blankHome ? mirror : undefined;
}

export function shapeOf(partition: Partition): Shape {
  return { width: partition.width, cells: cellCount(partition), patterns: partition.patterns.length };
}
