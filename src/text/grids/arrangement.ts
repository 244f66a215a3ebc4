import { badBoard, setOption } from '../../puzzle/errors.js';
import { cellCount, MAX_SIDE, type Size } from '../../puzzle/size.js';
import { commonest } from '../../puzzle/tiles.js';
import type { Cell, Item, Row } from '../items.js';
import { areTwoBoards, filled, hasExplicitBlank, isCount, isPermutation, OPEN, trimLine } from './cells.js';
import { isBoard } from './to-grid.js';

/* How a file's rows make boards. It is chosen once, from the first rows, by the rules in docs/input.md. */

/** A board on each line. With `fields`, each line has that many, of which `front` and `back` are not tiles. */
export interface ListLayout {
  readonly kind: 'list';
  readonly front: number;
  readonly back: number;
  readonly fields?: number;
}

/** A board every `height` rows, or without a height, in each block of rows. */
export interface GridLayout {
  readonly kind: 'grid';
  readonly width: number;
  readonly height: number | undefined;
}

export type Layout = ListLayout | GridLayout;

const PLAIN_LIST: ListLayout = { kind: 'list', front: 0, back: 0 };
/** Fewer cells on a line are a board only if the size is given. */
const LEAST_LINE_CELLS = 9;

/** The commonest, and of those the largest, since typos more often leave something out. */
function usual(counts: readonly number[]): number {
  return commonest(counts.toSorted((a, b) => b - a));
}

/** A row of one cell is a size, a count or an index instead. */
export function isDataRow(item: Item): item is Row & { readonly cells: { readonly 1: Cell } } {
  return item.kind === 'row' && item.cells.length > 1;
}

/** Neighbouring lines of a list hold the same values, and neighbouring rows of a grid hold different ones. */
function isGrid(rows: readonly (readonly Cell[])[], size: Size | undefined): boolean {
  let [grid, list] = [0, 0];
  for (let index = 1; index < rows.length; index++) {
    const [a, b] = [filled(rows[index - 1]), filled(rows[index])];
    const unlike = Math.abs(a.length - b.length) > 1 && Math.max(a.length, b.length) >= LEAST_LINE_CELLS;
    if (unlike || areTwoBoards(a, b, Math.min(LEAST_LINE_CELLS, size ? cellCount(size) : Infinity))) list++;
    else grid++;
  }
  return grid > 0 && grid >= list;
}

function listLayout(rows: readonly Row[], size: Size | undefined): ListLayout {
  const lines = rows.map(({ cells }) => trimLine(cells));
  const fields = usual(lines.map((cells) => cells.length));
  const typical = lines.filter((cells) => cells.length === fields);
  // Ten different numbers from 0 are a 2x5 board that lacks its size, not a 3x3 board with a 9 beside it.
  const isRectangle = [2, 3, 5, 7].some((side) => fields % side === 0 && fields > side);
  if (!size && isRectangle && typical.every(isPermutation)) return PLAIN_LIST;

  const readings = [
    [0, 0],
    [1, 0],
    [0, 1],
    [1, 1],
  ].map(([front, back]) => {
    const count = fields - front - back;
    const possible = size ? count === cellCount(size) : count >= LEAST_LINE_CELLS && Number.isInteger(Math.sqrt(count));
    const isLabelled = (cells: readonly Cell[]): boolean =>
      (!front || isCount(cells[0])) && (!back || isCount(cells.at(-1)));
    const parts = (possible ? typical : []).filter(isLabelled).map((cells) => cells.slice(front, front + count));
    // Boards with alike tiles show themselves by all having the same ones.
    const areAlike = parts.length > 1 && new Set(parts.map((cells) => String(cells.toSorted()))).size === 1;
    const boards = parts.filter((cells) => isPermutation(cells) || (areAlike && hasExplicitBlank(cells)));
    return { front, back, score: boards.length + boards.filter(hasExplicitBlank).length };
  });
  const [best, second] = readings.sort((a, b) => b.score - a.score);
  if (best.score === 0 || best.front + best.back === 0) return PLAIN_LIST;
  if (second.score === best.score) {
    const options = [best, second].map(({ front, back }) => `${front + 1}-${fields - back}`);
    throw badBoard(
      `the first or the last number is not a tile, and either could be`,
      rows[0].line,
      setOption('columns', ...options),
    );
  }
  return { kind: 'list', front: best.front, back: best.back, fields };
}

/** Runs of rows that nothing stands between. */
function blocksOf(items: readonly Item[]): (readonly Cell[])[][] {
  const blocks: (readonly Cell[])[][] = [[]];
  for (const item of items) {
    if (isDataRow(item)) blocks[blocks.length - 1].push(item.cells);
    else if (item.kind !== 'label' || !item.beside) blocks.push([]);
  }
  return blocks.filter((block) => block.length > 0);
}

/** The number of different values tells a board's size. One typo hardly changes it, so it can't split a board up. */
function heightByValues(rows: readonly (readonly Cell[])[], width: number): number {
  const counts = new Map<Cell, number>();
  for (const cell of rows.flatMap(filled)) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  const times = usual([...counts.values()]);
  const values = [...counts.values()].filter((count) => count * 2 >= times).length;
  const nearest = [Math.round(values / width), Math.floor(values / width), Math.ceil(values / width)];
  const fitting = nearest.find((height) => rows.length % height === 0 && Math.abs(height * width - values) <= 2);
  return Math.max(2, Math.min(fitting ?? nearest[0], rows.length));
}

function chunksOf(rows: readonly (readonly Cell[])[], height: number): (readonly Cell[])[][] {
  return Array.from({ length: Math.ceil(rows.length / height) }, (_, index) =>
    rows.slice(index * height, (index + 1) * height),
  );
}

/**
 * Alike tiles hide a board's size from its values. But each board has one blank, and so has a goal without `?`. Cells
 * that all differ have no alike tiles, so a second blank among those is a mistake, and starts no other board.
 */
function heightByBlanks(rows: readonly (readonly Cell[])[]): number | undefined {
  const isOne = (cells: readonly Cell[]): boolean => {
    const blanks = cells.filter((cell) => hasExplicitBlank([cell])).length;
    const tiles = filled(cells);
    if (new Set(tiles).size === tiles.length && !isPermutation(cells)) return false;
    return blanks === 1 || (blanks === 0 && (cells.includes(OPEN) || cells.length === filled(cells).length + 1));
  };
  for (let height = 2; height <= Math.min(rows.length, MAX_SIDE); height++)
    if (rows.length % height === 0 && chunksOf(rows, height).every((chunk) => isOne(chunk.flat()))) return height;
  return undefined;
}

function gridLayout(items: readonly Item[], size: Size | undefined, side: number | undefined): GridLayout {
  const blocks = blocksOf(items);
  const rows = blocks.flat();
  const width = usual(rows.map((cells) => filled(cells).length));
  if (width > MAX_SIDE)
    throw badBoard(
      `a board has at most ${MAX_SIDE} cells a side, and these rows have ${width}`,
      items.find(isDataRow)?.line,
    );
  if (size) return { kind: 'grid', width, height: size.height };

  const height = side === width ? side : heightByValues(rows, width);
  const chunks = chunksOf(rows, height);
  const rowsInBoards = (groups: (readonly Cell[])[][]): number =>
    groups.filter((group) => group.length > 1 && isBoard(group, undefined)).flat().length;
  if (side !== width && rowsInBoards(chunks) + rowsInBoards(blocks) === 0) {
    const [first] = blocks;
    // The last block may be cut off.
    const ofFirst = blocks.length > 1 && first.length > 1 ? heightByBlanks(first) : undefined;
    const byBlanks = ofFirst ?? heightByBlanks(rows);
    if (byBlanks) return { kind: 'grid', width, height: byBlanks };
  }
  const byBlocks =
    blocks.length > 1 && rowsInBoards(blocks) * 2 > rows.length && rowsInBoards(blocks) >= rowsInBoards(chunks);
  // Blocks that have the height, give or take a row, show where a board that lacks one ends.
  const regular =
    blocks.length > 1 && blocks.every((block) => Math.abs(block.length - height) <= 1) && rows.length % height !== 0;
  return { kind: 'grid', width, height: byBlocks || regular ? undefined : height };
}

/** `side` is a lone number above the first row, if there is one. */
export function chooseLayout(items: readonly Item[], size: Size | undefined, side: number | undefined): Layout {
  const rows = items.filter(isDataRow);
  if (rows.length === 0) return PLAIN_LIST;
  return isGrid(
    rows.map(({ cells }) => cells),
    size,
  )
    ? gridLayout(items, size, side)
    : listLayout(rows, size);
}
