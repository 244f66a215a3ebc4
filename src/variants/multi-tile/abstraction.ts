import { cellCount, type Size, sizeName } from '../../puzzle/size.js';
import { factorial } from '../../puzzle/tiles.js';
import { sizeInKey, type Table } from '../../tables/table.js';
import { MAX_COLOURS, MAX_SLIDE_CELLS } from './layout.js';
import { allLines, COLUMNS, lineThrough, ROWS, readingOrder } from './lines.js';

/**
 * The table of an abstraction in which tiles of one colour are alike. An entry is a line and an order of the colours.
 * Its value is the number of steps to the goal's line on one axis, which is the axis of the last slide. Every step
 * changes that by exactly one, so bit 1 of it is enough. Each line has a plane of those bits, rows first.
 */
export interface Abstraction extends Table {
  /** Where in its line the picture has the blank makes no difference. */
  readonly goalLine: number;
  /** The colours on the goal's line. The commonest is 0, so that abstractions with the same counts share an index. */
  readonly colours: readonly number[];
  readonly counts: readonly number[];
  readonly ranks: number;
}

const MAX_RANKS = 2 ** 28;

export function abstractionFor({ width, height }: Size, axis: number, picture: string): Abstraction {
  const size = { width, height };
  const blank = picture.indexOf('_');
  const goalLine = lineThrough(size, axis, blank);
  const letters = readingOrder(size, axis, blank).map((cell) => picture[cell]);
  const countOf = (letter: string): number => letters.filter((each) => each === letter).length;
  const byCount = [...new Set(letters)].sort((a, b) => countOf(b) - countOf(a));
  const counts = byCount.map(countOf);
  const colours = letters.map((letter) => byCount.indexOf(letter));
  const ranks = counts.reduce((orders, count) => orders / factorial(count), factorial(letters.length));
  const bytes = (width + height) * planeBytes(ranks);
  return {
    key: `colouring-${sizeName(size)}-${axis === ROWS ? 'row' : 'column'}-${picture}`,
    ...size,

    picture,
    description: `the table for the abstraction ${picture}`,
    header: { kind: 'colouring', width, height, line: goalLine, colours, ranks },
    entries: (width + height) * ranks,
    bytes,
    // Building takes three bitmaps: the nodes that are reached, those whose layer is done with, and the table.
    buildBytes: 3 * bytes,
    goalLine,
    colours,
    counts,
    ranks,
  };
}

/** The abstraction that a key describes, if the kernel can have it. */
export function abstractionOfKey(key: string): Abstraction | undefined {
  const [, width, height, axis, picture] = /^colouring-(\d)x(\d\d?)-(row|column)-([a-z]*_[a-z]*)$/.exec(key) ?? [];
  const size = sizeInKey(width, height);
  if (!size || cellCount(size) > MAX_SLIDE_CELLS || picture.length !== cellCount(size)) return undefined;
  const abstraction = abstractionFor(size, axis === 'row' ? ROWS : COLUMNS, picture);
  return abstraction.counts.length <= MAX_COLOURS && abstraction.ranks <= MAX_RANKS ? abstraction : undefined;
}

function planeBytes(ranks: number): number {
  return Math.ceil(ranks / 32) * 4;
}

export function planeOffset(abstraction: Abstraction, line: number): number {
  return allLines(abstraction).indexOf(line) * planeBytes(abstraction.ranks);
}
