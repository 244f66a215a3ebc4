import { badOption, quote } from '../puzzle/errors.js';
import { type Cell, EMPTY, isBoard, toCell, toCells, unpack } from './cells.js';
import type { Item } from './items.js';

/* One line without brackets, taken apart. */

/** The fields that hold the tiles, as for `slice`. */
export interface Columns {
  readonly start: number;
  readonly end: number;
}

export function toColumns(text: string): Columns {
  const [, first, last] = /^(\d+)\s*-\s*(\d+)$/.exec(String(text).trim())?.map(Number) ?? [];
  if (!(first >= 1 && last >= first))
    throw badOption(`the columns ${quote(text)} are not FIRST-LAST, counted from 1, such as 2-17`);
  return { start: first - 1, end: last };
}

/** Each of , ; | and tab ends a field, even an empty one. Spaces and quotes only part tokens. */
export function tokensOf(text: string): string[] {
  const fields = text
    .replace(/^ *\|(.*)\| *$/, '$1')
    .replace(/([,;|])\t|\t([,;|])/g, '$1$2')
    .split(/[,;|\t]/);
  return fields.flatMap((field) => field.match(/[^\s"']+/g) ?? (fields.length > 1 ? [''] : []));
}

/** Whether more than half of the tokens could be cells. Such a line is never taken for a title. */
export function isMostlyCells(tokens: readonly string[]): boolean {
  const present = tokens.filter((token) => token !== '');
  const cells = toCells(present);
  const isCell = (cell: Cell, index: number): boolean =>
    typeof cell === 'number' ||
    present[index]
      .split('/')
      .every((part) => /^(0x)?[\da-fx_.*]*$/i.test(part) && (/\d/.test(present[index]) || part.length < 2));
  return cells.filter(isCell).length * 2 > present.length;
}

/** `/` always parts rows. `;` and `|` do only where each part has several cells. */
function rowTexts(text: string): string[] {
  const parts = (separator: string): string[] => text.split(separator).filter((part) => part.trim() !== '');
  if (text.includes('/')) return parts('/');
  for (const separator of [';', '|']) {
    const rows = parts(separator);
    if (rows.length > 1 && rows.every((row) => tokensOf(row.trim()).length > 1)) return rows;
  }
  return [text];
}

/** An index before the first row and a length after the last are no cells. */
function withoutLabels(rows: readonly (readonly Cell[])[]): readonly (readonly Cell[])[] {
  const last = rows.length - 1;
  if (rows.every((row) => row.length === rows[0].length)) return rows;
  const readings = [
    [1, 0],
    [0, 1],
    [1, 1],
  ]
    .filter(([front, back]) => (!front || Number.isFinite(rows[0][0])) && (!back || Number.isFinite(rows[last].at(-1))))
    .map(([front, back]) =>
      rows.map((row, index) => row.slice(index === 0 ? front : 0, row.length - (index === last ? back : 0))),
    );
  return readings.find((reading) => isBoard(reading, undefined)) ?? rows;
}

/** Shorter tokens are numbers unless something else says otherwise. */
const PACKED_LENGTH = 8;

function rowOf(tokens: readonly string[], line: number): Item {
  const present = tokens.filter((token) => token !== '');
  if (present.length === 0) return { kind: 'gap', line };
  const packed = present.filter((token) => token.length >= PACKED_LENGTH);
  const others = present.filter((token) => token.length < PACKED_LENGTH);
  if (packed.length === 1 && others.length <= 2 && others.every((token) => Number.isFinite(toCell(token)))) {
    const cells = unpack(packed[0]);
    if (cells) return { kind: 'whole', line, rows: [cells] };
  }
  const cells = toCells(tokens);
  const letters = present.every((token) => /^[a-f]$/i.test(token));
  if (present.length > 1) return { kind: 'row', line, cells, letters };
  return { kind: 'row', line, cells: cells.filter((cell) => cell !== EMPTY), token: present[0] };
}

export function itemOfTokens(tokens: readonly string[], line: number, columns: Columns | undefined): Item {
  const chosen =
    columns && (tokens.length > 2 || columns.end <= tokens.length) ? tokens.slice(columns.start, columns.end) : tokens;
  const present = chosen.some((token) => token !== '');
  if (present ? !isMostlyCells(chosen) : tokens.some((token) => token !== '')) {
    return { kind: 'words', line, text: tokens.join(' ').trim() };
  }
  return rowOf(chosen, line);
}

export function itemOfLine(written: string, line: number, columns: Columns | undefined): Item {
  // "7:" and "7)" before a board are its index.
  const text = written.replace(/^( *\d+)[:)](?=\s)/, '$1');
  const tokens = tokensOf(text);
  const [, width, height] = /^(\d{1,3}) ?[x×] ?(\d{1,3})$/i.exec(tokens.join(' ').trim()) ?? [];
  if (width && !/ x /i.test(text) && width !== '0')
    return { kind: 'size', line, size: { width: Number(width), height: Number(height) } };
  const texts = columns || !isMostlyCells(tokens) ? [] : rowTexts(text);
  if (texts.length < 2)
    return itemOfTokens(
      text.includes('/') && (columns || texts.length) ? tokensOf(text.replaceAll('/', ' ')) : tokens,
      line,
      columns,
    );

  const rows = texts.map((row) => tokensOf(row.trim()));
  const packed = rows.every((row) => row.length === 1 && /^[\da-fx_.*]{2,8}$/i.test(row[0]));
  return { kind: 'whole', line, rows: withoutLabels(rows.map((row) => toCells(packed ? [...row[0]] : row))) };
}
