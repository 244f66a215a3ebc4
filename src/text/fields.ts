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

/** Shorter tokens are numbers unless something else says otherwise. */
const PACKED_LENGTH = 8;
const DATE_OR_TIME = /^(\d{1,4}[-./]\d\d?[-./]\d{1,4}|\d\d?:\d\d(:\d\d)?)(T\S+)?$/;

/** A cell, several with `/` or nothing between them, or a long run of them with a typo. */
function looksLikeCells(token: string): boolean {
  if (DATE_OR_TIME.test(token)) return false;
  if (typeof toCell(token) === 'number' || /^[a-fx_.*]?(\/[a-fx_.*]?)*$/i.test(token)) return true;
  const digits = token.replace(/\D/g, '').length;
  return (
    digits > 0 && (/^[\da-fx_.*/]+$/i.test(token) || (token.length >= PACKED_LENGTH && digits * 2 >= token.length))
  );
}

/** Whether more than half of the tokens could be cells. Such a line is never taken for a title. */
export function isMostlyCells(tokens: readonly string[]): boolean {
  const present = tokens.filter((token) => token !== '' && (token !== '-' || tokens.length === 1));
  return present.filter(looksLikeCells).length * 2 > present.length;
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
  // Cells that make a whole square as they are have only had a separator slip.
  if (rows.every((row) => row.length === rows[0].length) || isBoard([rows.flat()], undefined)) return rows;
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

function rowOf(tokens: readonly string[], line: number): Item {
  const present = tokens.filter((token) => token !== '');
  if (present.length === 0) return { kind: 'gap', line };
  const packed = present.filter((token) => token.length >= PACKED_LENGTH);
  const others = present.filter((token) => token.length < PACKED_LENGTH);
  if (packed.length === 1 && others.length <= 2 && others.every((token) => Number.isFinite(toCell(token)))) {
    const cells = unpack(packed[0]);
    if (cells) return { kind: 'whole', line, rows: [cells] };
  }
  const side = present.length;
  if (
    side > 2 &&
    present.every((token) => token.length === side) &&
    isBoard([toCells([...present.join('')])], undefined)
  ) {
    return { kind: 'whole', line, rows: [toCells([...present.join('')])] };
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
  const tooShort = columns !== undefined && tokens.length < columns.end && !isMostlyCells(tokens);
  // Of headers, only the one that pandas writes over an index and unnamed columns is all numbers.
  const isHeader =
    tokens.length > 9 && tokens.every((token, index) => token === (index === 0 ? '' : String(index - 1)));
  if (tooShort || isHeader || (present ? !isMostlyCells(chosen) : tokens.some((token) => token !== ''))) {
    return { kind: 'words', line, text: tokens.join(' ').trim() };
  }
  return rowOf(chosen, line);
}

/** "7:" and "7)" before a board are its index, "Board 7:" is its name, and "52 moves" after it is its length. */
function withoutWords(written: string, columns: Columns | undefined): string {
  const text = written.replace(/^( *\d+)[:)](?=\s)/, '$1');
  if (columns) return text;
  const bare = text.replace(/^ *[a-z]{2}[\w .-]{0,30}[:=] */i, '').replace(/(?<=\d) +(moves|steps)\W*$/i, '');
  const tokens = tokensOf(bare.replaceAll('/', ' '));
  const isWhole =
    tokens.length >= PACKED_LENGTH || bare.includes('/') || tokens.some((token) => token.length >= PACKED_LENGTH);
  return isWhole && isMostlyCells(tokensOf(bare)) ? bare : text;
}

export function itemOfLine(written: string, line: number, columns: Columns | undefined): Item {
  const text = withoutWords(written, columns);
  const tokens = tokensOf(text);
  // With spaces, 2 x 3 is a row with a blank; but no row has a number twice.
  const [, width, times, height] = /^([1-9]\d{0,2})( ?[x×] ?)(\d{1,3})$/i.exec(tokens.join(' ').trim()) ?? [];
  if (width && (!/ x /i.test(times) || width === height)) {
    return { kind: 'size', line, size: { width: Number(width), height: Number(height) }, text: width + times + height };
  }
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
