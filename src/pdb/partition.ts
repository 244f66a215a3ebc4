import { MAX_PATTERN_TILES } from '../kernel/layout.js';
import type { Domain } from '../puzzle/frame.js';
import { cellCount, type Size, sizeName } from '../puzzle/size.js';
import { mirrorOf } from '../puzzle/symmetry.js';
import { sizeInKey } from '../tables/table.js';

/** A pattern is its tiles' home cells, in ascending order. */
export type Pattern = readonly number[];

/** Patterns whose values add up: every cell but the blank's home is in exactly one pattern. */
export interface Partition extends Domain {
  readonly patterns: readonly Pattern[];
}

const BLANK = '_';
const FIRST_LETTER = 'a'.charCodeAt(0);

/** From a picture with a character for each cell: `_` for the blank's home, and the same one throughout a pattern. */
export function partitionFromPicture({ width, height }: Size, picture: readonly string[]): Partition {
  const marks = [...new Set(picture)].filter((mark) => mark !== BLANK);
  const patterns = marks.map((mark) => [...picture.keys()].filter((cell) => picture[cell] === mark));
  return { width, height, blankHome: picture.indexOf(BLANK), patterns };
}

function pictureOf(partition: Partition): string[] {
  const picture = new Array<string>(cellCount(partition)).fill(BLANK);
  partition.patterns
    .toSorted((a, b) => a[0] - b[0])
    .forEach((pattern, index) => {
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
  const [, width, height, picture] = /^(\d)x(\d\d?)-([a-x]*_[a-x]*)$/.exec(key) ?? [];
  const size = sizeInKey(width, height);
  if (!size || picture.length !== cellCount(size)) return undefined;
  const partition = partitionFromPicture(size, [...picture]);
  const fits = partition.patterns.every((pattern) => pattern.length <= MAX_PATTERN_TILES);
  return fits && partitionKey(partition) === key ? partition : undefined;
}

/** The same patterns in the board's mirror image, in the same order, if the blank's home allows one. */
export function mirrorImage(partition: Partition): Partition | undefined {
  const mirror = mirrorOf(partition);
  const image = (pattern: Pattern): Pattern => pattern.map((cell) => mirror?.[cell] ?? cell).sort((a, b) => a - b);
  return mirror && { ...partition, patterns: partition.patterns.map(image) };
}
