import { badBoard } from '../../puzzle/errors.js';
import { cellCount, type Size } from '../../puzzle/size.js';
import { type Emit, type Item, note, type Remark, type Row } from '../items.js';
import { withBlankInGap } from './alignment.js';
import { isDataRow } from './arrangement.js';
import { asHex, filled, hasExplicitBlank, isPacked, isPermutation, shareValues, toCells, unpack } from './cells.js';
import { isBoard } from './to-grid.js';
import { tokensOf } from './typed-line.js';

/* Second thoughts on the first rows of a file, now that they can be seen together. */

function isRow(item: Item): item is Row {
  return item.kind === 'row';
}

/** The length of the rows, if they hold a cell in each digit, as `123` does. A column of numbers would repeat a digit at once. */
export function packedWidth(items: readonly Item[], size: Size | undefined): number | undefined {
  const rows = items.filter(isRow);
  const tokens = rows.map(({ token }) => token ?? '').filter((token) => token.length > 1);
  if (tokens.length === 0 || rows.some(isDataRow)) return undefined;
  const [first, second = ''] = tokens;
  const singles = rows.length - tokens.length;
  const distinct =
    first.length === second.length && singles < tokens.length && new Set(first + second).size === first.length * 2;
  return distinct || (size && first.length === cellCount(size)) ? first.length : undefined;
}

/** Among packed rows, `fedc` is no title, and `4x2` is no size, unless the rows below it have those digits. */
export function unpackRow(item: Item, width: number, below: readonly Item[] = []): Item {
  if (isRow(item))
    return item.token && item.token.length > 1
      ? { ...item, cells: unpack(item.token) ?? toCells([...item.token]) }
      : item;
  if (item.kind !== 'words' && item.kind !== 'size') return item;
  if (item.text.length !== width || new Set(item.text).size !== width) return item;
  const digitsBelow = below.map((next) => (isRow(next) ? next.token : '')).join('');
  const isCells = isPacked(item.text) && !item.text.match(/\d/g)?.some((digit) => digitsBelow.includes(digit));
  return isCells ? { kind: 'row', line: item.line, cells: toCells([...item.text]) } : item;
}

/** A start and its goal may be laid out differently, so a labelled line that is a board is one in any layout. */
export function withLabelledLines(items: readonly Item[]): Item[] {
  return items.map((item, index) => {
    const [above, below] = [items[index - 1], items[index + 1]];
    if (!isRow(item) || above?.kind !== 'label' || above.role === 'board' || item.cells.length < 6) return item;
    const isAlone = !below || !isRow(below) || below.cells.length !== item.cells.length;
    const isWhole = isAlone && hasExplicitBlank(item.cells) && isPermutation(item.cells);
    return isWhole ? { kind: 'whole', line: item.line, rows: [item.cells] } : item;
  });
}

/** In a spreadsheet's only grid, a number that no other row has is no size or count, but a row with empty cells. */
export function withSparseRows(items: readonly Item[]): Item[] {
  const rows = items.filter(isRow);
  const cells = rows.flatMap((row) => filled(row.cells));
  if (!rows.some(isDataRow) || new Set(cells).size < cells.length) return [...items];
  return items.map((item) =>
    isRow(item) && item.token && item.text ? { ...item, cells: toCells(tokensOf(item.text)) } : item,
  );
}

/** Reads `A B C D` or `0 1 2 3` above a grid as a header, `4 3` above rows of 4 or of 3 as a size, and a column as a board. */
export function reconsider(items: readonly Item[], complete: boolean, emit: Emit<Remark>): Item[] {
  const lines = items.filter(isRow);
  if (complete && lines.length >= 4 && !lines.some(isDataRow))
    return [{ ...lines[0], token: undefined, cells: lines.flatMap(({ cells }) => cells) }];
  const rows = lines.slice(Math.max(lines.findIndex(isDataRow), 0));
  const [first, second, third] = rows;
  const replace = (item: Item): Item[] => items.map((old) => (old === first ? item : old));
  if (!second) return [...items];

  // As hex digits, a header's letters would repeat tiles of the board below, or exceed them all.
  const square = rows.slice(1, 1 + first.cells.length).map(({ cells }) => cells);
  const below = square.flat().map(asHex);
  const names = filled(first.cells);
  const isAlphabet =
    names.length > 1 && names.every((cell, index) => typeof cell === 'string' && asHex(cell) === 10 + index);
  const numbers = names.filter(Number.isFinite);
  const isCounting = [0, 1].some((from) => numbers.length > 2 && numbers.every((cell, at) => cell === from + at));
  const isAboveGrid = complete && rows.length % names.length === 1 && rows.length > 3 && isBoard(square, undefined);
  // The numbers would be a whole board, so the word is no blank, and the row below has a number in its place.
  const hasName =
    (first.words ?? 0) > (second.words ?? 0) && (numbers[0] === 0 || Number.isInteger(Math.sqrt(numbers.length)));
  const isHeader = isCounting && (isAboveGrid || (hasName && numbers.length > 5));
  if (isHeader) emit(note(`taking line ${first.line} as a header that numbers the columns`));
  else if (isCounting && numbers.length > 3 && shareValues(names, second.cells))
    emit(note(`taking line ${first.line} as a board; if it is a header that numbers the columns, remove it`));
  if (isHeader || (isAlphabet && (below.includes(10) || !below.includes(9))))
    return reconsider(replace({ kind: 'words', line: first.line, text: '' }), complete, emit);

  const sides = names.map(Number);
  const { length } = filled(second.cells);
  if (sides.length !== 2 || !sides.every((side) => side >= 2)) return [...items];
  // The first row of a wider grid may have two numbers, if its blank is a gap or an empty cell.
  const [a, b] = sides;
  const tiles = rows.slice(1, 1 + (a * b) / length).flatMap(({ cells }) => cells);
  const fits = tiles.length === a * b && isPermutation(tiles);
  const hasEmptyCell = a !== b && first.cells.length === length && !below.slice(0, length * (length - 1)).includes(a);
  if (!fits && (hasEmptyCell || [2, 3, 4, 5].some((height) => withBlankInGap(rows.slice(0, height)))))
    return [...items];
  if (fits && length === a * b && a !== b)
    throw badBoard(`either number could be the width; write the size as ${a}x${b} or ${b}x${a}`, first.line);
  const isList = length > 2 && (!third || length === a * b || shareValues(second.cells, third.cells));
  // In a grid two wide, the pair is a size only if its board is followed by nothing, or by what can't be a row.
  const next = rows[1 + (a * b) / 2]?.cells;
  if (length === 2 && !(fits && (next ? next.includes(2) || next[0] === next[1] : complete))) return [...items];
  const width = Math.max(length, filled(third?.cells ?? []).length);
  if (isList ? a === b && length >= a * b - 1 : sides.includes(width)) {
    const size = isList || width === a ? { width: a, height: b } : { width: b, height: a };
    return replace({ kind: 'size', line: first.line, size, text: '' });
  }
  return [...items];
}
