import { MAX_SIDE } from '../../puzzle/size.js';
import { largest } from '../../puzzle/tiles.js';
import type { CellRows, Row } from '../items.js';
import { isPermutation } from './cells.js';

interface Span {
  readonly start: number;
  readonly end: number;
}

function spansOf(text: string): Span[] {
  return [...text.matchAll(/\d+/g)].map(({ 0: digits, index }) => ({ start: index, end: index + digits.length }));
}

function overlap(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

/**
 * The rows of a grid whose blank is only spaces, with 0 put in, if its columns are aligned and leave one place for it.
 * `doubt` is the line of a row that just ends early, which is also how a row looks whose blank was forgotten.
 */
export function withBlankInGap(rows: readonly Row[]): { rows: CellRows; doubt: number | undefined } | undefined {
  const width = largest(rows.map(({ cells }) => cells.length));
  const short = rows.find(({ cells }) => cells.length < width);
  if (!short?.text || rows.length > MAX_SIDE || rows.some(({ text }) => text === undefined || text.includes('\t')))
    return undefined;
  const tiles = rows.flatMap(({ cells }) => cells);
  if (tiles.length !== width * rows.length - 1 || !isPermutation([...tiles, 0])) return undefined;

  const full = rows.filter((row) => row !== short).map(({ text = '' }) => spansOf(text));
  if (full.some((spans) => spans.length !== width)) return undefined;
  const columns = full[0].map((_, column) => ({
    start: Math.min(...full.map((spans) => spans[column].start)),
    end: Math.max(...full.map((spans) => spans[column].end)),
  }));
  if (columns.some((column, index) => index > 0 && column.start <= columns[index - 1].end)) return undefined;

  const spans = spansOf(short.text);
  const gap = columns.findIndex((column) => !spans.some((span) => overlap(span, column)));
  const fits = columns.toSpliced(gap, 1).every((column, index) => spans[index] && overlap(spans[index], column));
  // Wider numbers that are one space apart may straddle a column, and leave no gap.
  const hasGap = gap === 0 || /\d\D* {2}/.test(short.text);
  if (gap < 0 || !fits || !(hasGap || gap === width - 1)) return undefined;
  return {
    rows: rows.map((row) => (row === short ? row.cells.toSpliced(gap, 0, 0) : row.cells)),
    doubt: !hasGap || short.text.length <= columns[gap].start ? short.line : undefined,
  };
}
