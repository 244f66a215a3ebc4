import { cellCount, type Size } from '../../puzzle/size.js';
import type { Item, Row } from '../items.js';
import { withBlankInGap } from './alignment.js';
import { isDataRow } from './arrangement.js';
import { asHex, filled, hasExplicitBlank, isPermutation, shareValues, toCells, unpack } from './cells.js';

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
  const isCells = item.kind === 'words' ? /^[a-fx_.*?]+$/i.test(item.text) : !digitsBelow.includes(item.text[0]);
  return isCells ? { kind: 'row', line: item.line, cells: toCells([...item.text]) } : item;
}

/** A start and its goal may be laid out differently, so a labelled line that is a board is one in any layout. */
export function withLabelledLines(items: readonly Item[]): Item[] {
  return items.map((item, index) => {
    const [above, below] = [items[index - 1], items[index + 1]];
    if (!isRow(item) || above?.kind !== 'label' || above.role === 'board' || item.cells.length < 6) return item;
    const isAlone = !below || !isRow(below) || below.cells.length !== item.cells.length;
    const isBoard = isAlone && hasExplicitBlank(item.cells) && isPermutation(item.cells);
    return isBoard ? { kind: 'whole', line: item.line, rows: [item.cells] } : item;
  });
}

/** Reads `A B C D` above decimal rows as a header, `4 3` above rows of 4 or of 3 as a size, and a column as a board. */
export function reconsider(items: readonly Item[], complete: boolean): Item[] {
  const rows = items.filter(isRow);
  const [first, second, third] = rows;
  const replace = (item: Item): Item[] => items.map((old) => (old === first ? item : old));
  if (!second) return [...items];

  if (complete && rows.length >= 4 && !rows.some(isDataRow)) {
    return [{ ...first, token: undefined, cells: rows.flatMap(({ cells }) => cells) }];
  }
  // As hex digits, a header's letters would repeat tiles of the board below, or exceed them all.
  const below = rows.slice(1, 1 + first.cells.length).flatMap(({ cells }) => cells.map(asHex));
  const names = filled(first.cells);
  const isAlphabet =
    names.length > 1 && names.every((cell, index) => typeof cell === 'string' && asHex(cell) === 10 + index);
  if (isAlphabet && (below.includes(10) || !below.includes(9))) {
    return reconsider(replace({ kind: 'words', line: first.line, text: '' }), complete);
  }

  const sides = filled(first.cells).map(Number);
  const { length } = filled(second.cells);
  if (sides.length !== 2 || !sides.every((side) => side >= 2)) return [...items];
  // The first row of a grid three wide has two numbers, if its blank is a gap.
  if ([2, 3, 4, 5].some((height) => withBlankInGap(rows.slice(0, height)))) return [...items];
  const [a, b] = sides;
  const isList = length > 2 && (!third || shareValues(second.cells, third.cells));
  if (length === 2 && !isList) {
    // In a grid two wide, the pair is a size only if there is a row too many and it fits the rest.
    const fits =
      complete &&
      sides.includes(2) &&
      rows.length - 1 === (a * b) / 2 &&
      isPermutation(rows.slice(1).flatMap(({ cells }) => cells));
    if (!fits) return [...items];
  }
  const width = Math.max(length, filled(third?.cells ?? []).length);
  if (isList ? a === b && length >= a * b - 1 : sides.includes(width)) {
    const size = isList || width === a ? { width: a, height: b } : { width: b, height: a };
    return replace({ kind: 'size', line: first.line, size, text: '' });
  }
  return [...items];
}
