import { badOption, quote } from '../../puzzle/errors.js';
import type { Size } from '../../puzzle/size.js';
import type { CellRows, Item, Row, Whole } from '../items.js';
import { EMPTY, isCount, isPacked, toCell, toCells, unpack } from './cells.js';
import { isBoard } from './to-grid.js';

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

/** A # starts no comment in "Puzzle #1", nor in what a spreadsheet writes for an error, which is a bad cell. */
const COMMENT = /(?<![a-z]{2}\.? ?(?=#\d))#(?!N\/A|(?:DIV\/0|REF|VALUE|NUM|NULL)!|NAME\?)|(^|\s)\/\//i;

/** Where the line's comment starts, or else its length. A # inside a quoted text is part of that text. */
export function commentStart(text: string): number {
  const bare = text.includes('"') ? text.replace(/"[a-z][^"]*"/gi, (quoted) => '"'.repeat(quoted.length)) : text;
  const start = bare.search(COMMENT);
  return start < 0 ? text.length : start;
}

/** The rule of a drawn table, or the fence around a block of Markdown. */
export function isRule(text: string): boolean {
  return (/^[-=+|:\s]*$/.test(text) && /[-=].*[-=]/.test(text)) || /^\s*(```\w*|[*_~]{4,})\s*$/.test(text);
}

const TOKENS = /[^\s"']+/g;
/** As in `1,5E+01`, which spreadsheets write between semicolons, tabs or quotes. */
const DECIMAL_COMMA = /,(?<=(?:^|[;\t"])\d,)(?=\d+E\+\d)/gi;

/** Each of , ; | and tab ends a field, even an empty one. Spaces and quotes only part tokens. */
export function tokensOf(text: string): string[] {
  if (!/[,;|\t]/.test(text)) return text.match(TOKENS) ?? [];
  if (/^[\d,]*$/.test(text)) return text.split(',');
  const fields = text
    .replace(/^ *\|(.*)\| *$/, '$1')
    .replace(DECIMAL_COMMA, (comma) => (/[;\t"]/.test(text) ? '.' : comma))
    .replace(/([,;|])\t|\t([,;|])/g, '$1$2')
    .split(/[,;|\t]/);
  const tokens: string[] = [];
  for (const field of fields)
    for (const token of field.match(TOKENS) ?? (fields.length > 1 ? [''] : [])) tokens.push(token);
  return tokens;
}

/** Shorter tokens are numbers unless something else says otherwise. */
const PACKED_LENGTH = 8;
const DATE_OR_TIME = /^(\d{1,4}[-./]\d\d?[-./]\d{1,4}|\d\d?:\d\d(:\d\d)?)(T\S+)?$/;

/** A cell, several with `/` or nothing between them, or a long run of them with a typo. */
function looksLikeCells(token: string): boolean {
  if (DATE_OR_TIME.test(token)) return false;
  if (typeof toCell(token) === 'number' || /^[a-fx_.*?]?(\/[a-fx_.*?]?)*$/i.test(token)) return true;
  const digits = token.replace(/\D/g, '').length;
  return (
    digits > 0 && (/^[\da-fx_.*?/]+$/i.test(token) || (token.length >= PACKED_LENGTH && digits * 2 >= token.length))
  );
}

/** Whether more than half of the tokens could be cells. Such a line is never taken for a title. */
export function isMostlyCells(tokens: readonly string[]): boolean {
  const present = tokens.filter((token) => token !== '' && (token !== '-' || tokens.length === 1));
  return present.join() !== '?' && present.filter(looksLikeCells).length * 2 > present.length;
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
export function withoutCounts(rows: CellRows, size?: Size): CellRows {
  const last = rows.length - 1;
  // Cells that make a whole square as they are have only had a separator slip.
  if ((last > 0 && rows.every((row) => row.length === rows[0].length)) || isBoard([rows.flat()], size)) return rows;
  const readings = [
    [1, 0],
    [0, 1],
    [1, 1],
  ]
    .filter(([front, back]) => (!front || isCount(rows[0][0])) && (!back || isCount(rows[last].at(-1))))
    .map(([front, back]) =>
      rows.map((row, index) => row.slice(index === 0 ? front : 0, row.length - (index === last ? back : 0))),
    );
  return readings.find((reading) => isBoard(reading, size)) ?? rows;
}

/** The same item, with the index or name that stands before its cells. */
function named(item: Item, id: string | undefined): Item {
  return id && (item.kind === 'row' || item.kind === 'whole') ? { ...item, id } : item;
}

function rowOf(tokens: readonly string[], line: number, text: string | undefined): Item {
  const present = tokens.filter((token) => token !== '');
  if (present.length === 0) return { kind: 'gap', line };
  const packed = present.filter((token) => token.length >= PACKED_LENGTH);
  const others = present.filter((token) => token.length < PACKED_LENGTH);
  if (packed.length === 1 && others.length <= 2 && others.every((token) => Number.isFinite(toCell(token)))) {
    const cells = unpack(packed[0]);
    const id = present[0] === packed[0] ? undefined : present[0];
    if (cells) return { kind: 'whole', line, rows: [cells], id, hasCount: others.length > 0 };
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
  if (present.length > 1) return { kind: 'row', line, cells, text };
  return { kind: 'row', line, cells: cells.filter((cell) => cell !== EMPTY), token: present[0], text };
}

export function itemOfTokens(
  tokens: readonly string[],
  line: number,
  columns: Columns | undefined,
  text?: string,
): Item {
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
  const item = rowOf(chosen, line, columns ? undefined : text);
  const words = tokens.filter((token) => token > '9' && typeof toCell(token) === 'string').length;
  return named(
    item.kind === 'row' && words ? { ...item, words } : item,
    chosen !== tokens && columns?.start ? tokens[0] : undefined,
  );
}

/** Whether the text has enough cells for a board, and not just for a row of one. */
export function holdsBoard(text: string): boolean {
  const tokens = tokensOf(text.replaceAll('/', ' '));
  const isWhole =
    tokens.length >= PACKED_LENGTH || text.includes('/') || tokens.some((token) => token.length >= PACKED_LENGTH);
  return isWhole && isMostlyCells(tokensOf(text));
}

/** "7:" and "7)" before a board are its index. "Board 7:", "7 52 :", ": 52" and "52 moves" only tell about it. */
function withoutWords(written: string, columns: Columns | undefined): string {
  const text = written.replace(/^( *\d+)[:)](?=\s)/, columns || !written.includes('/') ? '$1' : '');
  if (columns) return text;
  const bare = text
    .replace(/^ *(?:[a-z]{2}[\w .#-]{0,30}[:=]|\d+(?:[\s,]+\d+){1,3}\s*:|\d+\s+:)\s*/i, '')
    .replace(/(?<=\d) +(moves|steps)\W*$/i, '')
    .replace(/\s:\s*\d+\s*$/, '');
  return bare !== text && holdsBoard(bare) ? bare : text;
}

/** A game ID, as in Simon Tatham's Fifteen: the size, a colon and the tiles. */
function gameOf(text: string, line: number): Whole | undefined {
  const [, width, height, rest] = /^[a-z :"]{0,30}(\d{1,3})x(\d{1,3}):(.*)/i.exec(text) ?? [];
  if (!rest) return undefined;
  const tokens = tokensOf(rest);
  if (tokens.length < 3 || !isMostlyCells(tokens)) return undefined;
  const rows = rowTexts(rest).map((row) => toCells(tokensOf(row)));
  return { kind: 'whole', line, rows, size: { width: Number(width), height: Number(height) } };
}

const [SPACE, SLASH, ZERO] = [...' /0'].map((char) => char.charCodeAt(0));

/** A short cut for what most long files hold: numbers and spaces, perhaps in even rows. */
export function plainItem(text: string, line: number): Row | Whole | undefined {
  const rows: number[][] = [[]];
  let [row, value, digits, fewestDigits] = [rows[0], 0, 0, Infinity];
  for (let index = 0; index <= text.length; index++) {
    const code = index < text.length ? text.charCodeAt(index) : SPACE;
    if (code >= ZERO && code <= ZERO + 9 && ++digits < PACKED_LENGTH) {
      value = value * 10 + code - ZERO;
      continue;
    }
    if (code !== SPACE && code !== SLASH) return undefined;
    if (digits > 0) {
      row.push(value);
      fewestDigits = Math.min(fewestDigits, digits);
      value = digits = 0;
    }
    if (code === SLASH) row = rows[rows.push([]) - 1];
  }
  // Without a number of one digit, the numbers may be rows of packed digits.
  if (fewestDigits > 1 || row.length < 2 || rows.some(({ length }) => length !== row.length)) return undefined;
  return rows.length > 1 ? { kind: 'whole', line, rows } : { kind: 'row', line, cells: row, text };
}

/** The boards of a line that holds several, each with spaces between its cells. */
export function boardsOfLine(text: string, line: number): Whole[] | undefined {
  if (!/^[^,;|\t]{17,}[,;|\t]\s*\S/.test(text)) return undefined;
  const wholes = (text.match(/[^,;|\t]*\d[^,;|\t]*/g) ?? []).map((part): Whole => {
    const rows = rowTexts(part).map((row) => toCells(tokensOf(row)));
    return { kind: 'whole', line, rows };
  });
  const sound = wholes.length > 1 && !/[a-z]{2}/i.test(text) && wholes.every(({ rows }) => isBoard(rows, undefined));
  return sound ? wholes : undefined;
}

export function itemOfLine(written: string, line: number, columns: Columns | undefined): Item {
  const known = gameOf(written, line) ?? (columns ? undefined : plainItem(written, line));
  if (known) return known;
  const text = withoutWords(written, columns);
  const before =
    text === written ? undefined : /^ *(?:(\d+)(?:[\s,]+\d+)* *[:)]|([a-z]{2}[\w .#-]*?) *[:=])/i.exec(written);
  return named(itemOfCells(text, line, columns), before?.[1] ?? before?.[2]);
}

function itemOfCells(text: string, line: number, columns: Columns | undefined): Item {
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
      text,
    );

  const rows = texts.map((row) => tokensOf(row.trim()));
  const packed = rows.every((row) => row.length === 1 && row[0].length <= PACKED_LENGTH && isPacked(row[0]));
  const cells = rows.map((row) => toCells(packed ? [...row[0]] : row));
  const kept = withoutCounts(cells);
  const id = kept[0].length < cells[0].length ? rows[0][0] : undefined;
  return { kind: 'whole', line, rows: kept, id, hasCount: kept !== cells };
}
