import { cellCount, type Size } from '../../puzzle/size.js';
import * as S from './layout.js';

/* A line is a row or a column, numbered as `layout.ts` says. */

export const [ROWS, COLUMNS] = [0, 1];
export const AXES = [ROWS, COLUMNS];

export function axisOf(line: number): number {
  return line >> 3;
}

export function lineThrough({ width }: Size, axis: number, cell: number): number {
  return axis === ROWS ? Math.floor(cell / width) : S.MAX_LINES + (cell % width);
}

/** The rows, or the columns. */
export function linesOn({ width, height }: Size, axis: number): number[] {
  return Array.from({ length: axis === ROWS ? height : width }, (_, number) => axis * S.MAX_LINES + number);
}

export function allLines(size: Size): number[] {
  return AXES.flatMap((axis) => linesOn(size, axis));
}

/** Where a row and a column meet, in either order. */
export function cellAt({ width }: Size, line: number, other: number): number {
  return Math.min(line, other) * width + Math.max(line, other) - S.MAX_LINES;
}

/** The cells in reading order along an axis, less the blank's. */
export function readingOrder(size: Size, axis: number, blank: number): number[] {
  const { width, height } = size;
  const cells: number[] = [];
  for (let index = 0; index < cellCount(size); index++) {
    const cell = axis === ROWS ? index : (index % height) * width + Math.floor(index / height);
    if (cell !== blank) cells.push(cell);
  }
  return cells;
}

export function stepCode(line: number, next: number): number {
  return (line % S.MAX_LINES) * 16 + next;
}

/** For each position in the order after a step, the position that its tile had before. */
function stepShuffle(size: Size, line: number, next: number): number[] {
  const blank = cellAt(size, line, next);
  const before = readingOrder(size, axisOf(line), blank);
  return readingOrder(size, axisOf(next), blank).map((cell) => before.indexOf(cell));
}

/** A shuffle as the kernel takes it: the lanes that are left over come out as 0. */
export function writeShuffle(bytes: Uint8Array, at: number, shuffle: readonly number[]): void {
  bytes.fill(255, at, at + 16).set(shuffle, at);
}

/** What both a search and the builder need at the start of their records. */
export function writeSteps(records: Uint8Array, size: Size): void {
  records.set([size.width, size.height], S.LINE_LENGTHS);
  for (const line of allLines(size)) {
    for (const next of linesOn(size, 1 - axisOf(line)))
      writeShuffle(records, S.STEPS + 16 * stepCode(line, next), stepShuffle(size, line, next));
  }
}
