import { MAX_COLOURS, MAX_SLIDE_CELLS } from '../../kernel/slide-layout.js';
import { cellCount, type Size, sizeName } from '../../puzzle/size.js';
import { factorial } from '../cohorts.js';
import { allLines, lineThrough, ROWS, readingOrder } from './lines.js';

/**
 * A table of the multi-tile metric. Tiles of one colour are alike, and an entry is a line and an order of the colours.
 * Its value is the number of steps to the goal's line on one axis, which is the axis of the last slide. Every step
 * changes that by exactly one, so bit 1 of it is enough. Each line has a plane of those bits, rows first.
 */
export interface Colouring extends Size {
  readonly kind: 'colouring';
  readonly key: string;
  /** A letter for each cell of the goal, and `_` for the blank. Where in its line that stands makes no difference. */
  readonly picture: string;
  readonly goalLine: number;
  /** The colours on the goal's line. The commonest is 0, so that colourings with the same counts share an index. */
  readonly colours: readonly number[];
  readonly counts: readonly number[];
  readonly ranks: number;
}

const MAX_RANKS = 2 ** 28;

export function hasColourings(size: Size): boolean {
  return cellCount(size) <= MAX_SLIDE_CELLS;
}

export function colouringFor({ width, height }: Size, axis: number, picture: string): Colouring {
  const size = { width, height };
  const blank = picture.indexOf('_');
  const goalLine = lineThrough(size, axis, blank);
  const letters = readingOrder(size, axis, blank).map((cell) => picture[cell]);
  const countOf = (letter: string): number => letters.filter((each) => each === letter).length;
  const palette = [...new Set(letters)].sort((a, b) => countOf(b) - countOf(a));
  const counts = palette.map(countOf);
  return {
    kind: 'colouring',
    key: `colouring-${sizeName(size)}-${axis === ROWS ? 'row' : 'column'}-${picture}`,
    ...size,
    picture,
    goalLine,
    colours: letters.map((letter) => palette.indexOf(letter)),
    counts,
    ranks: counts.reduce((orders, count) => orders / factorial(count), factorial(letters.length)),
  };
}

/** The colouring that a key describes, if the kernel can have it. */
export function checkedColouring(size: Size, axis: number, picture: string): Colouring | undefined {
  if (!hasColourings(size) || picture.length !== cellCount(size) || picture.split('_').length !== 2) return undefined;
  const colouring = colouringFor(size, axis, picture);
  return colouring.counts.length <= MAX_COLOURS && colouring.ranks <= MAX_RANKS ? colouring : undefined;
}

function planeBytes({ ranks }: Colouring): number {
  return Math.ceil(ranks / 32) * 4;
}

export function planeOffset(colouring: Colouring, line: number): number {
  return allLines(colouring).indexOf(line) * planeBytes(colouring);
}

export function colouringBytes(colouring: Colouring): number {
  return (colouring.width + colouring.height) * planeBytes(colouring);
}

export function colouringEntries({ width, height, ranks }: Colouring): number {
  return (width + height) * ranks;
}

/** Building takes three bitmaps: the nodes that are reached, those whose layer is done with, and the table. */
export function colouringRoom(colouring: Colouring): number {
  return 3 * colouringBytes(colouring);
}
